//! Pattern text to program, in three passes: find the groups and their names, parse and emit the
//! code, then work out from the code which characters each path can start with.
//!
//! The compiler can pause between any two steps. A step is one call of the current [`Phase`]'s
//! method, or a few words of an edit that the last step asked of the [`Buffer`].

mod buffer;
mod class;
mod class_strings;
mod error;
mod escape;
mod group;
mod name;
mod needs;
mod optimize;
mod quantifier;
mod ranges;
mod reader;
mod state;
mod term;

use mote_package::Text;
use mote_unicode::properties::{Cursor, Properties};

use crate::Flags;
use crate::instruction::{op, search};
use crate::program::HEADER_WORDS;
use buffer::Buffer;
use class::Class;
pub use error::Error;
use group::Group;
use reader::Reader;
use state::{Phase, STATE_WORDS};
use term::Term;

/// How deep groups may nest, and classes too.
pub const MAX_NESTING: usize = 256;
/// How many capturing groups a pattern may have.
pub const MAX_GROUPS: usize = 10_000;
/// How many of them may have names.
pub const MAX_NAMES: usize = 1_000;
/// How many code units may spell a name, a number or one string of a `\q{…}`.
pub const MAX_TOKEN_LENGTH: usize = 256;
/// How large a program may be.
pub const MAX_PROGRAM_BYTES: usize = 4 << 20;

/// The fuel for a step that reads or writes only a few words.
const STEP_FUEL: usize = 4;

type Result<T = (), E = Error> = core::result::Result<T, E>;

/// Goes on compiling, taking what it spends from `fuel`. Any fuel at all makes progress.
///
/// `out` is all zeros at first, and is also the working space. The result is `None` if the fuel ran
/// out: call again with the same contents in every argument, though they may have moved. At last it
/// is the length of the program, at the start of `out`, or an error, and stays so.
/// [`Error::NoRoom`] asks for a fresh start in a larger buffer.
pub fn compile(
    pattern: Text,
    flags: Flags,
    properties: Properties,
    out: &mut [u8],
    fuel: &mut u32,
) -> Result<Option<usize>> {
    let (words, saved) =
        out.as_chunks_mut().0.split_last_chunk_mut::<STATE_WORDS>().ok_or(Error::NoRoom)?;
    let mut compiler = Compiler {
        reader: Reader::new(pattern),
        out: Buffer::new(words),
        properties,
        flags,
        unicode: flags.reads_code_points(),
        ..Compiler::default()
    };
    compiler.swap_state(saved);
    while *fuel > 0 && compiler.phase != Phase::Failed {
        compiler.work = STEP_FUEL;
        if !compiler.out.continue_edit() {
            if compiler.phase == Phase::Done {
                break;
            }
            let result = compiler.step();
            if let Err(error) = if compiler.reader.overran { Err(Error::LongToken) } else { result }
            {
                (compiler.phase, compiler.error) = (Phase::Failed, error);
            }
        }
        *fuel = fuel.saturating_sub(compiler.work as u32);
    }
    let outcome = match compiler.phase {
        Phase::Failed => Err(compiler.error),
        Phase::Done if !compiler.out.is_editing() => Ok(Some(compiler.out.len() * 4)),
        _ => Ok(None),
    };
    compiler.swap_state(saved);
    outcome
}

/// Places are indices of words in the output.
#[derive(Default)]
struct Compiler<'a> {
    reader: Reader<'a>,
    out: Buffer<'a>,
    properties: Properties,
    flags: Flags,
    unicode: bool,
    /// What the current step costs.
    work: usize,

    phase: Phase,
    error: Error,
    /// In the whole pattern, counting the match itself.
    captures: u32,
    next_capture: u32,
    registers: u32,
    code_start: usize,
    /// The innermost open group. Those around it are stacked at the far end of `out`.
    group: Group,
    depth: usize,
    term: Term,
    /// Whether the last word is Latin-1 text that another character may join.
    open_literal: bool,
    /// The innermost open class. Those around it are stacked too.
    class: Class,
    class_depth: usize,
    /// Where the ranges of the class's latest operand start, and whether it may hold strings.
    operand: usize,
    operand_has_strings: bool,
    /// Where the ranges that are being sorted or complemented start, and what follows each job.
    ranges: usize,
    after_merge: Phase,
    after_complement: Phase,
    members: Cursor,
    /// The variables of the loop that the phase is in. Its method names them.
    cursors: [usize; 3],
}

impl Compiler<'_> {
    fn step(&mut self) -> Result {
        match self.phase {
            Phase::Begin => self.begin(),
            Phase::CollectGroups => self.collect_groups(),
            Phase::CheckName => self.check_name(),
            Phase::Term => self.term(),
            Phase::CheckDuplicate => self.check_duplicate(),
            Phase::ReferByName => self.refer_by_name(),
            Phase::NextAlternative => self.next_alternative(),
            Phase::EndAlternatives => self.end_alternatives(),
            Phase::Quantifier => self.quantifier(),
            Phase::EndTerm => self.end_term(),
            Phase::ClassMember => self.class_member(),
            Phase::AddProperty => self.add_property(),
            Phase::EndOperand => self.end_operand(),
            Phase::NegateClass => self.negate_class(),
            Phase::LeaveClass => self.leave_class(),
            Phase::StartSet => self.start_set(),
            Phase::TrimSet => self.trim_set(),
            Phase::ClassString => self.class_string(),
            Phase::IdentifyString => self.identify_string(),
            Phase::StartStrings => self.start_strings(),
            Phase::EmitStrings => self.emit_strings(),
            Phase::Sort => self.sort(),
            Phase::Merge => self.merge(),
            Phase::AddCases => self.add_cases(),
            Phase::Invert => self.invert(),
            Phase::Guard => self.guard(),
            Phase::ChooseFilter => self.choose_filter(),
            Phase::Done | Phase::Failed => Ok(()),
        }
    }

    /// Names the next step's phase.
    fn then(&mut self, phase: Phase) -> Result {
        self.phase = phase;
        Ok(())
    }

    fn then_loop(&mut self, phase: Phase, cursors: [usize; 3]) -> Result {
        self.cursors = cursors;
        self.then(phase)
    }

    fn begin(&mut self) -> Result {
        // A string in a class is known by four times its position.
        if self.reader.pattern.len() >= 1 << 28 {
            return Err(Error::TooLarge);
        }
        (self.captures, self.next_capture) = (1, 1);
        self.out.extend(&[0; HEADER_WORDS])?;
        self.then(Phase::CollectGroups)
    }

    fn begin_code(&mut self) -> Result {
        (self.reader.position, self.class_depth) = (0, 0);
        self.registers = 2 * self.captures;
        self.code_start = self.out.len();
        self.out.extend(&[encode(op::FAIL, 0), encode(op::SEARCH, search::ANYWHERE)])?;
        self.group = Group::outermost(self.flags, self.out.len());
        self.then(Phase::Term)
    }

    fn end_code(&mut self) -> Result {
        self.out.push(encode(op::ACCEPT, 0))?;
        let name_words = (self.code_start - HEADER_WORDS) as u32;
        if (name_words | self.registers) > 0xffff {
            return Err(Error::TooLarge);
        }
        self.out.set(0, halves(self.flags.bits().into(), self.captures));
        self.out.set(1, halves(self.registers, name_words));
        self.then_loop(Phase::Guard, [self.body(), 0, 0])
    }

    fn ignores_case(&self) -> bool {
        self.group.flags.contains(Flags::IGNORE_CASE)
    }

    fn has_set_syntax(&self) -> bool {
        self.flags.contains(Flags::UNICODE_SETS)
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
