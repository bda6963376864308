//! What the three disassemblers have in common.

use core::fmt::{self, Formatter};
use core::ops::Range;

use mote_package::instruction_set::Decode;

/// A line for each instruction of a function, up to any that cannot be read. Each starts with its
/// offset, and `write` adds the rest, given where the instruction lies.
pub fn lines<'a, I: Decode<'a>>(
    out: &mut Formatter<'_>,
    code: &'a [u8],
    Range { mut start, end }: Range<u32>,
    write: impl Fn(&mut Formatter<'_>, I, Range<u32>) -> fmt::Result,
) -> fmt::Result {
    while start < end {
        write!(out, "{start:6}  ")?;
        let Some(instruction) = code.get(start as usize..).and_then(I::decode) else {
            return writeln!(out, "(not an instruction)");
        };
        let next = start + instruction.size() as u32;
        write(out, instruction, start..next)?;
        writeln!(out)?;
        start = next;
    }
    Ok(())
}
