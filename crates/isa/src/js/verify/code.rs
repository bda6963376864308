//! JavaScript's code, as the walk over each function sees it.

use core::ops::Range;

use super::operands;
use crate::js::{Decoded, FunctionKind, Handler, Opcode, Prologue, Unit};
use crate::verify::{Code, Rule};

pub(super) struct Functions<'u, 'a> {
    pub unit: &'u Unit<'a>,
    pub is_guest: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    size: u8,
    is_entry: bool,
}

impl<'a> Code<'a> for Functions<'_, 'a> {
    type Instruction = Decoded<'a>;
    type Frame = Frame;

    fn section(&self) -> &'a [u8] {
        self.unit.code
    }

    fn function(&self, index: usize) -> Option<(Range<u32>, Frame)> {
        let body = self.unit.body(index)?;
        let size = self.unit.prologue(body.start - Prologue::SIZE as u32)?.frame_size;
        let is_entry = self.unit.function(index)?.kind == FunctionKind::Entry;
        Some((body, Frame { size, is_entry }))
    }

    fn check(&self, instruction: Decoded<'a>, frame: Frame) -> Result<(), Rule> {
        operands::check(self.unit, instruction, frame.size, self.is_guest)?;
        use Opcode::*;
        let reaches_out = matches!(
            instruction.opcode,
            LoadOuterScope | GetOuter | SetOuter | GetCaptured | GetPrivate | SetPrivate
        );
        Rule::EntryFunction.require(!(frame.is_entry && reaches_out))
    }

    fn all_jumps(instruction: Decoded<'a>, admits: impl FnMut(i32) -> bool) -> bool {
        instruction.jump().is_none_or(admits)
    }

    fn handler(
        &self,
        index: usize,
        frame: Frame,
        body_end: u32,
        mut admits: impl FnMut(u32) -> bool,
    ) -> Option<Result<(), Rule>> {
        let handler = self.unit.handler(index).filter(|it| it.start < body_end);
        handler.map(|Handler { start, end, target, register }| {
            Rule::HandlerBounds.require(admits(start) && (end == body_end || admits(end)))?;
            Rule::HandlerTarget.require(admits(target))?;
            operands::output(register, frame.size)
        })
    }
}
