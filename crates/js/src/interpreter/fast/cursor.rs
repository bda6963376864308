//! The code that the fast loop is running.

use core::hint::{black_box, cold_path};

use super::handover::Handover;
use crate::program::{CodeAddress, Program, UnitId};

/// The loop's place in it is the `rest` of the code, from the running instruction on, which the
/// methods here take and give.
pub struct Cursor<'a> {
    /// The running unit's code, and the address of its end.
    code: &'a [u8],
    end: CodeAddress,
    parked: &'a [u8],
    /// What the loop has left to have done.
    pub(super) handover: Option<Handover<'a>>,
}

impl<'a> Cursor<'a> {
    pub const NOWHERE: Self =
        Cursor { code: &[], end: CodeAddress::PACKAGE, parked: &[], handover: None };

    #[inline(always)]
    pub(super) fn unit(&self) -> UnitId {
        self.end.unit()
    }

    #[inline(always)]
    pub(super) fn switch_to(&mut self, program: &Program<'a>, unit: UnitId) {
        self.code = program.unit(unit).code;
        self.end = CodeAddress::new(unit, self.code.len());
    }

    #[inline(always)]
    pub(super) fn address(&self, rest: &[u8]) -> CodeAddress {
        CodeAddress(self.end.0.wrapping_sub(rest.len() as u32))
    }

    /// Keeps the place in memory, so that a call may have the processor's registers that it was in.
    #[inline(always)]
    pub(super) fn park(&mut self, rest: &'a [u8]) {
        self.parked = rest;
    }

    #[inline(always)]
    pub(super) fn unpark(&mut self) -> &'a [u8] {
        cold_path();
        black_box(self).parked
    }

    /// The last `length` bytes of the code.
    #[inline(always)]
    fn tail(&self, length: usize) -> Option<&'a [u8]> {
        self.code.get(self.code.len().checked_sub(length)?..)
    }

    /// An address in another unit is out of this one's bounds, so one check serves for both.
    #[inline(always)]
    pub(super) fn find(&self, address: CodeAddress) -> Option<&'a [u8]> {
        self.tail(self.end.0.wrapping_sub(address.0) as usize)
    }

    /// Goes to any unit whose code is not packed.
    #[inline(always)]
    pub(super) fn go_to(
        &mut self,
        program: &Program<'a>,
        address: CodeAddress,
    ) -> Option<&'a [u8]> {
        if let Some(rest) = self.find(address) {
            return Some(rest);
        }
        cold_path();
        let rest = program.code_at(address)?;
        self.switch_to(program, address.unit());
        Some(rest)
    }

    /// Where an instruction of `size` bytes leads, if it jumps.
    #[inline(always)]
    pub(super) fn jump(&self, rest: &[u8], size: usize, distance: isize) -> Option<&'a [u8]> {
        self.tail(rest.len().wrapping_sub(size).wrapping_sub(distance as usize))
    }
}
