//! Walks each function's instructions.
//!
//! A function is taken in stretches, each as long as the scratch can describe. The instructions of
//! a stretch are checked and recorded, and then all the function's jumps and handlers are held
//! against that record. Every offset lies in one stretch, so every target is judged once.

use core::ops::ControlFlow::{Break, Continue};
use core::ops::Range;

use mote_package::instruction_set::{Decode, Flow};

use super::{Place, Progress, Rule, Starts};

/// An engine's code, once its function table has passed.
pub(crate) trait Code<'a> {
    type Instruction: Decode<'a>;
    /// What a function's instructions are held to.
    type Frame: Copy;

    fn section(&self) -> &'a [u8];

    /// Where a function's instructions lie. There is none after the last.
    fn function(&self, index: usize) -> Option<(Range<u32>, Self::Frame)>;

    /// Checks all but where it jumps to.
    fn check(&self, instruction: Self::Instruction, frame: Self::Frame) -> Result<(), Rule>;

    /// Whether every jump that it may make is admitted, given as a distance from its end.
    fn all_jumps(instruction: Self::Instruction, admits: impl FnMut(i32) -> bool) -> bool;

    /// Checks an entry of the handler table, unless that is for a function after `end`.
    fn handler(
        &self,
        _index: usize,
        _frame: Self::Frame,
        _end: u32,
        _admits: impl FnMut(u32) -> bool,
    ) -> Option<Result<(), Rule>> {
        None
    }
}

pub(crate) struct CodeCheck<Frame> {
    function: usize,
    body: Range<u32>,
    frame: Frame,
    /// The first handler that is not an earlier function's.
    first_handler: usize,
    pass: Pass,
}

#[derive(Clone, Copy)]
enum Pass {
    Entry,
    Instructions { offset: u32 },
    Jumps { offset: u32 },
    Handlers { index: usize },
}

impl<Frame: Copy + Default> CodeCheck<Frame> {
    pub fn new() -> Self {
        let frame = Frame::default();
        CodeCheck { function: 0, body: 0..0, frame, first_handler: 0, pass: Pass::Entry }
    }

    pub fn advance<'a>(
        &mut self,
        code: &impl Code<'a, Frame = Frame>,
        starts: &mut Starts<'_>,
    ) -> Progress {
        let function = self.function;
        let (next, place) = match self.pass {
            Pass::Entry => {
                let Some(entry) = code.function(function) else { return Ok(Break(())) };
                (self.body, self.frame) = entry;
                (Ok(self.stretch_from(starts, self.body.start)), Place::Function(function))
            }
            Pass::Instructions { offset } => {
                (self.instruction(code, starts, offset), Place::Instruction { function, offset })
            }
            Pass::Jumps { offset } => {
                (self.jumps(code, starts, offset), Place::Instruction { function, offset })
            }
            Pass::Handlers { index } => (self.handler(code, starts, index), Place::Handler(index)),
        };
        self.pass = next.map_err(|rule| rule.at(place))?;
        Ok(Continue(()))
    }

    fn stretch_from(&self, starts: &mut Starts<'_>, offset: u32) -> Pass {
        starts.cover(offset..self.body.end);
        Pass::Instructions { offset }
    }

    fn instruction<'a>(
        &self,
        code: &impl Code<'a, Frame = Frame>,
        starts: &mut Starts<'_>,
        at: u32,
    ) -> Result<Pass, Rule> {
        let (instruction, end) = decode(code, at)?;
        let flow = instruction.flow();
        Rule::Overrun.require(end < self.body.end || end == self.body.end && flow == Flow::Ends)?;
        code.check(instruction, self.frame)?;
        starts.record(at..end);
        Ok(match end < starts.end() {
            true => Pass::Instructions { offset: end },
            false => Pass::Jumps { offset: self.body.start },
        })
    }

    fn jumps<'a, C: Code<'a>>(
        &self,
        code: &C,
        starts: &mut Starts<'_>,
        at: u32,
    ) -> Result<Pass, Rule> {
        let (instruction, end) = decode(code, at)?;
        let admits = |distance| self.admits(starts, end.wrapping_add_signed(distance));
        Rule::JumpTarget.require(C::all_jumps(instruction, admits))?;
        Ok(match end < self.body.end {
            true => Pass::Jumps { offset: end },
            false => Pass::Handlers { index: self.first_handler },
        })
    }

    fn handler<'a>(
        &mut self,
        code: &impl Code<'a, Frame = Frame>,
        starts: &mut Starts<'_>,
        index: usize,
    ) -> Result<Pass, Rule> {
        match code.handler(index, self.frame, self.body.end, |it| self.admits(starts, it)) {
            Some(verdict) => verdict.map(|()| Pass::Handlers { index: index + 1 }),
            None if starts.end() < self.body.end => Ok(self.stretch_from(starts, starts.end())),
            None => {
                (self.function, self.first_handler) = (self.function + 1, index);
                Ok(Pass::Entry)
            }
        }
    }

    /// Whether an instruction of this function starts at `offset`, as far as this stretch can tell.
    fn admits(&self, starts: &mut Starts<'_>, offset: u32) -> bool {
        self.body.contains(&offset) && !starts.rules_out(offset)
    }
}

/// The instruction at `offset`, and where it ends.
fn decode<'a, C: Code<'a>>(code: &C, offset: u32) -> Result<(C::Instruction, u32), Rule> {
    let onward = code.section().get(offset as usize..).unwrap_or_default();
    match C::Instruction::decode(onward) {
        Some(instruction) => Ok((instruction, offset + instruction.size() as u32)),
        None if C::Instruction::has_opcode(onward) => Err(Rule::Overrun),
        None => Err(Rule::Opcode),
    }
}
