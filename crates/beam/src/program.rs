//! What all the processes of an app read from its package.

use mote_isa::beam::{Helper, Unit};
use mote_package::Manifest;

/// A package that has been verified.
#[derive(Clone, Copy, Debug)]
pub struct Program<'a> {
    pub(crate) unit: Unit<'a>,
    pub manifest: Manifest<'a>,
    /// Whether the first process prints what `start/0` returns.
    pub prints_result: bool,
    /// The most x registers that any function uses.
    pub(crate) registers: usize,
}

impl<'a> Program<'a> {
    pub fn new(unit: Unit<'a>, manifest: Manifest<'a>) -> Self {
        let registers = unit.function(Helper::Main as usize).map_or(0, |it| it.registers.into());
        Program { unit, manifest, prints_result: false, registers }
    }

    pub(crate) fn entry(&self, helper: Helper) -> usize {
        self.unit.entry(helper as usize).unwrap_or(0)
    }
}
