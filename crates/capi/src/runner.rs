//! What runs the apps: a plain runtime, or a device. It is a trait object, so that only a program which
//! makes a device links the app manager.

use motevm::{Call, Error, Status, Vm};

use crate::board::Firmware;
use crate::device::Manager;
use crate::machine::mote_vm_t;
use crate::status::Result;

pub(crate) type Runtime<'a> = Vm<'a, Firmware>;

pub(crate) trait Runner {
    /// Takes the machine's natives and pools.
    fn attach(&mut self, vm: &'static mote_vm_t);

    /// Calls `work` once.
    fn lend(&mut self, work: &mut dyn FnMut(&mut Runtime));

    fn step(&mut self, board: &mut Firmware, reductions: u32) -> Status;

    fn await_call(&mut self, board: &mut Firmware, call: Call, reductions: u32);

    fn plain(&mut self) -> Option<&mut Runtime<'static>> {
        None
    }

    fn manager(&mut self) -> Option<&mut Manager> {
        None
    }
}

impl dyn Runner {
    /// As [`Runner::lend`], for work with a result.
    pub fn with<T>(&mut self, work: impl FnOnce(&mut Runtime) -> Result<T>) -> Result<T> {
        let (mut work, mut result) = (Some(work), Err(Error::Busy.into()));
        self.lend(&mut |runtime| {
            if let Some(work) = work.take() {
                result = work(runtime);
            }
        });
        result
    }
}

impl Runner for Runtime<'static> {
    fn attach(&mut self, vm: &'static mote_vm_t) {
        self.set_natives(&vm.tables);
        self.set_loans(&vm.pools);
    }

    fn lend(&mut self, work: &mut dyn FnMut(&mut Runtime)) {
        work(self);
    }

    fn step(&mut self, board: &mut Firmware, reductions: u32) -> Status {
        Vm::step(self, board, reductions)
    }

    fn await_call(&mut self, board: &mut Firmware, call: Call, reductions: u32) {
        Vm::await_call(self, board, call, reductions);
    }

    fn plain(&mut self) -> Option<&mut Runtime<'static>> {
        Some(self)
    }
}
