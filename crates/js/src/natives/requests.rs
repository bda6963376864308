//! Natives that need more than the process's own block.
//!
//! Such a native stops the machine at its instruction. It is served with the block put down, when the
//! kernel is free to move and collect it, and never runs twice. So its arguments are good only until it
//! first asks for memory, and after that it must [read them again](Machine::waiting_argument).

use mote_isa::js::{Unpacked, op};

use crate::interpreter::{Arguments, Delivery, Link};
use crate::machine::{Cause, Machine, OrFault, Pause, Result};
use crate::program::UnitId;
use crate::value::Value;

/// A request's first arguments.
pub type Values = [Value; 3];

pub struct WaitingCall {
    pub native: u8,
    pub link: Link,
}

impl Machine<'_> {
    pub(super) fn request_service(&mut self, native: u8, arguments: Arguments) -> Result {
        let mut values = Values::default();
        for (index, value) in values.iter_mut().enumerate() {
            *value = arguments.get(self, index)?;
        }
        self.pause = Some(Pause::Request(native, values));
        Err(self.stop(Cause::Unfinished))
    }

    /// The call of a native that is the next instruction.
    pub fn waiting_call(&self) -> Option<WaitingCall> {
        self.read_waiting_call(&mut Unpacked::default()).map(|(call, _)| call)
    }

    pub fn waiting_argument(&self, index: usize) -> Result {
        Arguments::Registers(self.read_waiting_call(&mut Unpacked::default()).or_fault()?.1)
            .get(self, index)
    }

    /// The call, and the registers that hold its arguments.
    fn read_waiting_call<'c>(&'c self, room: &'c mut Unpacked) -> Option<(WaitingCall, &'c [u8])> {
        let code =
            self.program.fetch(self.pc, room).filter(|_| self.pc.unit() == UnitId::LIBRARY)?;
        let window = code.window().filter(|it| it[0] == op::CallNative::FIRST_BYTE)?;
        let op::CallNative { to, native, arguments } = op::CallNative::read(window);
        let size = op::CallNative::SIZE + usize::from(arguments);
        let link = Link::new(code.end(size), to.into(), Delivery::Store);
        Some((WaitingCall { native, link }, code.bytes.get(op::CallNative::SIZE..size)?))
    }
}
