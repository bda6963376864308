//! Walks each function's instructions.
//!
//! A function is taken in stretches, each as long as the scratch can describe. The instructions of
//! a stretch are checked and recorded, and then all the function's jumps and handlers are held
//! against that record. Every offset lies in one stretch, so every target is judged once.

use core::ops::ControlFlow::{Break, Continue};
use core::ops::Range;

use mote_package::instruction_set::Flow;

use super::{Place, Progress, Rule, Starts, operands};
use crate::js::{Decoded, FunctionKind, Handler, Opcode, Prologue, Unit};

#[derive(Default)]
pub(super) struct CodeCheck {
    function: usize,
    body: Range<u32>,
    frame_size: u8,
    is_entry: bool,
    is_guest: bool,
    /// The first handler that is not an earlier function's.
    first_handler: usize,
    pass: Pass,
}

#[derive(Clone, Copy, Default)]
enum Pass {
    #[default]
    Prologue,
    Instructions {
        offset: u32,
    },
    Jumps {
        offset: u32,
    },
    Handlers {
        index: usize,
    },
}

impl CodeCheck {
    pub fn new(is_guest: bool) -> Self {
        CodeCheck { is_guest, ..CodeCheck::default() }
    }

    pub fn advance(&mut self, unit: &Unit<'_>, starts: &mut Starts<'_>) -> Progress {
        let function = self.function;
        let (next, place) = match self.pass {
            Pass::Prologue if function == unit.functions.len() => return Ok(Break(())),
            Pass::Prologue => (self.enter(unit, starts), Place::Function(function)),
            Pass::Instructions { offset } => {
                (self.instruction(unit, starts, offset), Place::Instruction { function, offset })
            }
            Pass::Jumps { offset } => {
                (self.jump(unit, starts, offset), Place::Instruction { function, offset })
            }
            Pass::Handlers { index } => (self.handler(unit, starts, index), Place::Handler(index)),
        };
        self.pass = next.map_err(|rule| rule.at(place))?;
        Ok(Continue(()))
    }

    fn enter(&mut self, unit: &Unit<'_>, starts: &mut Starts<'_>) -> Result<Pass, Rule> {
        self.body = unit.body(self.function).ok_or(Rule::FunctionOrder)?;
        let prologue = unit.prologue(self.body.start - Prologue::SIZE as u32);
        self.frame_size = prologue.ok_or(Rule::FunctionOrder)?.frame_size;
        self.is_entry =
            unit.function(self.function).is_some_and(|it| it.kind == FunctionKind::Entry);
        Ok(self.stretch_from(starts, self.body.start))
    }

    fn stretch_from(&self, starts: &mut Starts<'_>, offset: u32) -> Pass {
        starts.cover(offset..self.body.end);
        Pass::Instructions { offset }
    }

    fn instruction(&self, unit: &Unit<'_>, starts: &mut Starts<'_>, at: u32) -> Result<Pass, Rule> {
        let (instruction, end) = decode(unit, at)?;
        let stops = instruction.opcode.flow() == Flow::Ends;
        Rule::Overrun.require(end < self.body.end || end == self.body.end && stops)?;
        operands::check(unit, instruction, self.frame_size, self.is_guest)?;
        let reaches_out = matches!(
            instruction.opcode,
            Opcode::LoadOuterScope | Opcode::GetOuter | Opcode::SetOuter
        );
        Rule::EntryFunction.require(!(self.is_entry && reaches_out))?;
        starts.record(at..end);
        Ok(match end < starts.end() {
            true => Pass::Instructions { offset: end },
            false => Pass::Jumps { offset: self.body.start },
        })
    }

    fn jump(&self, unit: &Unit<'_>, starts: &mut Starts<'_>, at: u32) -> Result<Pass, Rule> {
        let (instruction, end) = decode(unit, at)?;
        if let Some(distance) = instruction.jump() {
            Rule::JumpTarget.require(self.admits(starts, end.wrapping_add_signed(distance)))?;
        }
        Ok(match end < self.body.end {
            true => Pass::Jumps { offset: end },
            false => Pass::Handlers { index: self.first_handler },
        })
    }

    fn handler(
        &mut self,
        unit: &Unit<'_>,
        starts: &mut Starts<'_>,
        index: usize,
    ) -> Result<Pass, Rule> {
        match unit.handler(index) {
            Some(Handler { start, end, target, register }) if start < self.body.end => {
                let ends_well = end == self.body.end || self.admits(starts, end);
                Rule::HandlerBounds.require(self.admits(starts, start) && ends_well)?;
                Rule::HandlerTarget.require(self.admits(starts, target))?;
                operands::output(register, self.frame_size)?;
                Ok(Pass::Handlers { index: index + 1 })
            }
            _ if starts.end() < self.body.end => Ok(self.stretch_from(starts, starts.end())),
            _ => {
                (self.function, self.first_handler) = (self.function + 1, index);
                Ok(Pass::Prologue)
            }
        }
    }

    /// Whether an instruction of this function starts at `offset`, as far as this stretch can tell.
    fn admits(&self, starts: &mut Starts<'_>, offset: u32) -> bool {
        self.body.contains(&offset) && !starts.rules_out(offset)
    }
}

/// The instruction at `offset`, and where it ends.
fn decode<'a>(unit: &Unit<'a>, offset: u32) -> Result<(Decoded<'a>, u32), Rule> {
    let code = unit.code.get(offset as usize..).unwrap_or_default();
    match Decoded::read(code) {
        Some(instruction) => Ok((instruction, offset + instruction.size as u32)),
        None if code.first_chunk().and_then(Opcode::read).is_some() => Err(Rule::Overrun),
        None => Err(Rule::Opcode),
    }
}
