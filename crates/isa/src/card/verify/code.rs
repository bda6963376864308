//! The card's code, as the walk over each method sees it.

use core::ops::Range;

use super::frame::Frame;
use super::{Candidate, operands};
use crate::card::{Case, Decoded, Handler, Kind, Type};
use crate::verify::{Code, Rule};

impl<'a> Code<'a> for Candidate<'_, 'a> {
    type Instruction = Decoded<'a>;
    type Frame = Frame;

    fn section(&self) -> &'a [u8] {
        self.unit.code
    }

    fn function(&self, index: usize) -> Option<(Range<u32>, Frame)> {
        Some((self.unit.body(index)?, Frame::of(self.unit.methods.get(index)?)))
    }

    fn check(&self, instruction: Decoded<'a>, frame: Frame) -> Result<(), Rule> {
        operands::check(*self, instruction, frame)
    }

    fn all_jumps(instruction: Decoded<'a>, mut admits: impl FnMut(i32) -> bool) -> bool {
        let (cases, _) = instruction.list.as_chunks();
        instruction.operands().all(|(kind, value)| match kind {
            Kind::Label | Kind::FarLabel => admits(value),
            Kind::Cases => cases.iter().all(|&case| admits(Case::from_bytes(case).label.into())),
            _ => true,
        })
    }

    /// One that is out of order comes up with a later method, whose instructions it misses.
    fn handler(
        &self,
        index: usize,
        frame: Frame,
        body_end: u32,
        mut admits: impl FnMut(u32) -> bool,
    ) -> Option<Result<(), Rule>> {
        let handler = self.unit.handlers.get(index).filter(|it| u32::from(it.start) < body_end);
        handler.map(|&Handler { start, end, target, class, register }| {
            let [start, end, target] = [start, end, target].map(u32::from);
            Rule::TryRange.require(admits(start) && (end == body_end || admits(end)))?;
            Rule::CatchTarget.require(admits(target))?;
            Rule::Pool.require(usize::from(class) < self.unit.pools.classes.len())?;
            frame.output(register, Type::Reference)
        })
    }
}
