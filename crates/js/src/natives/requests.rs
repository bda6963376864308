//! Natives that need more than the process's own block.
//!
//! Such a native stops the machine at its instruction. It is served with the block put down, when the
//! kernel is free to move and collect it, and never runs twice. So its arguments are good only until it
//! first asks for memory, and after that it must [read them again](Machine::waiting_argument).

use mote_isa::js::{Opcode, op};

use crate::interpreter::{Arguments, Delivery, Link};
use crate::machine::{Cause, Machine, OrFault, Pause, Result};
use crate::program::UnitId;
use crate::value::Value;

/// A request's first arguments.
pub type Values = [Value; 3];

pub struct WaitingCall<'a> {
    pub native: u8,
    pub arguments: Arguments<'a>,
    pub link: Link,
}

impl<'a> Machine<'a> {
    pub(super) fn request_service(&mut self, native: u8, arguments: Arguments) -> Result {
        let mut values = Values::default();
        for (index, value) in values.iter_mut().enumerate() {
            *value = arguments.get(self, index)?;
        }
        self.pause = Some(Pause::Request(native, values));
        Err(self.stop(Cause::Unfinished))
    }

    /// The call of a native that is the next instruction.
    pub fn waiting_call(&self) -> Option<WaitingCall<'a>> {
        let code = self.program.code_at(self.pc).filter(|_| self.pc.unit() == UnitId::LIBRARY)?;
        let window =
            code.first_chunk().filter(|&it| Opcode::read(it) == Some(Opcode::CallNative))?;
        let op::CallNative { to, native, arguments } = op::CallNative::read(window);
        let size = op::CallNative::SIZE + usize::from(arguments);
        Some(WaitingCall {
            native,
            arguments: Arguments::Registers(code.get(op::CallNative::SIZE..size)?),
            link: Link::new(self.pc.plus(size as i32), to, Delivery::Store),
        })
    }

    pub fn waiting_argument(&self, index: usize) -> Result {
        self.waiting_call().or_fault()?.arguments.get(self, index)
    }
}
