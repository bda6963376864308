//! Pattern text to program, in three passes: find the groups and their names, parse and emit the
//! code, then work out from the code which characters each path can start with.

mod buffer;
mod class;
mod error;
mod escape;
mod group;
mod name;
mod optimize;
mod quantifier;
mod reader;
mod term;

use mote_package::Text;

use crate::Flags;
use crate::instruction::{op, search};
use crate::program::HEADER_WORDS;
use buffer::Buffer;
pub use error::Error;
use group::Group;
use reader::Reader;

/// How deep groups may nest.
pub const MAX_NESTING: usize = 256;
/// How many capturing groups a pattern may have.
pub const MAX_GROUPS: usize = 10_000;
/// How many of them may have names.
pub const MAX_NAMES: usize = 1_000;
/// How large a program may be.
pub const MAX_PROGRAM_BYTES: usize = 4 << 20;

type Result<T = (), E = Error> = core::result::Result<T, E>;

/// Writes the program at the start of `out`, and returns its length.
///
/// `out` is also the working space: it needs 20 bytes beyond the program for each level of nesting,
/// and [`Error::NoRoom`] asks for a larger one. The program does not depend on its size.
pub fn compile(pattern: Text, flags: Flags, out: &mut [u8]) -> Result<usize> {
    if flags.contains(Flags::UNICODE_SETS) {
        return Err(Error::UnsupportedUnicodeSets);
    }
    let mut compiler = Compiler {
        reader: Reader::new(pattern),
        out: Buffer::new(out),
        unicode: flags.contains(Flags::UNICODE),
        captures: 1,
        next_capture: 1,
        registers: 0,
        code_start: 0,
        group: Group::default(),
        depth: 0,
        open_literal: false,
    };
    compiler.program(flags)?;
    Ok(compiler.out.len() * 4)
}

struct Compiler<'a> {
    reader: Reader<'a>,
    out: Buffer<'a>,
    unicode: bool,
    /// In the whole pattern, counting the match itself.
    captures: u32,
    next_capture: u32,
    registers: u32,
    code_start: usize,
    /// The innermost open group. Those around it are stacked at the far end of `out`.
    group: Group,
    depth: usize,
    /// Whether the last word is Latin-1 text that another character may join.
    open_literal: bool,
}

impl Compiler<'_> {
    fn program(&mut self, flags: Flags) -> Result {
        self.out.extend(&[0; HEADER_WORDS])?;
        self.collect_groups()?;
        self.registers = 2 * self.captures;
        self.code_start = self.out.len();
        self.out.extend(&[encode(op::FAIL, 0), encode(op::SEARCH, search::ANYWHERE)])?;

        self.group = Group::outermost(flags, self.out.len());
        while let Some(char) = self.reader.next(self.unicode) {
            self.term(char)?;
        }
        if self.depth > 0 {
            return Err(Error::UnterminatedGroup);
        }
        self.end_alternatives();
        self.out.push(encode(op::ACCEPT, 0))?;
        self.optimize()?;

        let name_words = (self.code_start - HEADER_WORDS) as u32;
        if (name_words | self.registers) > 0xffff {
            return Err(Error::TooLarge);
        }
        self.out.set(0, halves(flags.bits().into(), self.captures));
        self.out.set(1, halves(self.registers, name_words));
        Ok(())
    }

    fn new_registers(&mut self, count: u32) -> u32 {
        self.registers += count;
        self.registers - count
    }

    /// The registers of the groups that have opened since `first_capture` did.
    fn captures_since(&self, first_capture: u32) -> u32 {
        halves(2 * first_capture, 2 * (self.next_capture - first_capture))
    }
}

const fn encode(opcode: u8, operand: u32) -> u32 {
    operand << 8 | opcode as u32
}

fn encode_jump(opcode: u8, from: usize, to: usize) -> u32 {
    encode(opcode, to.wrapping_sub(from) as u32)
}

/// A guard that rules nothing out, until the last pass knows better.
const OPEN_GUARD: u32 = u32::MAX;

const fn halves(low: u32, high: u32) -> u32 {
    high << 16 | low
}
