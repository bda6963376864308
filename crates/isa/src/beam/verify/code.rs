//! Erlang's code, as the walk over each function sees it.

use core::ops::Range;

use super::operands;
use crate::beam::{Case, Decoded, Kind, Unit};
use crate::verify::{Code, Rule};

/// How many x and y registers a function has.
#[derive(Clone, Copy, Default)]
pub(crate) struct Frame {
    pub registers: u8,
    pub slots: u16,
}

impl<'a> Code<'a> for Unit<'a> {
    type Instruction = Decoded<'a>;
    type Frame = Frame;

    fn section(&self) -> &'a [u8] {
        self.code
    }

    fn function(&self, index: usize) -> Option<(Range<u32>, Frame)> {
        let function = Unit::function(self, index)?;
        Some((self.body(index)?, Frame { registers: function.registers, slots: function.slots }))
    }

    fn check(&self, instruction: Decoded<'a>, frame: Frame) -> Result<(), Rule> {
        operands::check(self, instruction, frame)
    }

    fn all_jumps(instruction: Decoded<'a>, mut admits: impl FnMut(i32) -> bool) -> bool {
        let (cases, _) = instruction.list.as_chunks();
        instruction.operands().all(|(kind, value)| match kind {
            Kind::Label | Kind::Jump | Kind::FarJump => admits(value),
            Kind::Cases => cases.iter().all(|&case| admits(Case::from_bytes(case).label.into())),
            _ => true,
        })
    }
}
