//! Frames that leave the stack and come back, for generators and async functions.
//!
//! A coroutine is a record of the instruction that it stopped at, or the hole while it is not
//! suspended, and a vector of its registers.

use mote_heap::{Address, Header, Layout};
use mote_isa::js::{Opcode, Unpacked, frame, op};

use super::Link;
use crate::machine::{Cause, Machine, OrFault, Result, Stop};
use crate::object::Class;
use crate::program::CodeAddress;
use crate::value::{Value, boxed, constant};

const HEADER: Header = Class::COROUTINE.header(2);
const STOPPED_AT: usize = 1;
const REGISTERS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resumption {
    Next,
    Throw,
    Return,
}

impl Machine<'_> {
    fn coroutine(&self, value: Value) -> Result<Address> {
        value.as_boxed().filter(|&at| self.heap.header(at) == Ok(HEADER)).or_fault()
    }

    /// All but the link.
    fn saved_registers(&self) -> Result<usize> {
        Link(self.register(frame::LINK)?.bits()).frame_size().checked_sub(1).or_fault()
    }

    pub(super) fn new_coroutine(&mut self) -> Result {
        let header = Header::new(Layout::Vector, self.saved_registers()?);
        let registers = self.heap.allocate(header, constant::UNDEFINED)?;
        Ok(Value::word(boxed(self.heap.push([HEADER.0, constant::HOLE, boxed(registers)])?)))
    }

    pub(super) fn suspend(&mut self, coroutine: Value, result: Value) -> Result {
        let coroutine = self.coroutine(coroutine)?;
        let (registers, count) =
            (self.word_at(coroutine + REGISTERS)?.address(), self.saved_registers()?);
        if self.heap.header(registers)?.items() != count {
            return Err(Stop);
        }
        for register in 1..=count {
            self.set_value(registers + register, self.register(register as u8)?)?;
        }
        self.set_word(coroutine + STOPPED_AT, self.pc.to_word())?;
        self.pop_frame(result)
    }

    pub fn is_suspended(&mut self, coroutine: Value) -> Result<bool> {
        Ok(self.word_at(self.coroutine(coroutine)? + STOPPED_AT)?.is_int())
    }

    pub fn resume(&mut self, coroutine: Value, how: Resumption, value: Value) -> Result {
        let coroutine = self.coroutine(coroutine)?;
        let [stopped_at, registers] = self.heap.array(coroutine + STOPPED_AT)?;
        let pc = stopped_at.is_int().then(|| CodeAddress::from_word(stopped_at)).or_fault()?;
        let mut room = Unpacked::default();
        let code = self.program.fetch(pc, &mut room).or_fault()?;
        let window = code.window().or_fault()?;
        let size = self.heap.header(registers.address())?.items() as u8 + 1;

        self.frame = self.reserve_frame(size)?;
        self.set_register(frame::LINK, Value::from_bits(self.link.of_frame(size).0))?;
        for register in 1..size {
            self.set_register(register, self.value_at(registers.address() + register.into())?)?;
        }
        self.set_word(coroutine + STOPPED_AT, constant::HOLE)?;
        self.pc = pc;
        if how == Resumption::Throw {
            return Err(self.throw(value));
        }

        let op::Yield { to, on_return, .. } = op::Yield::read(window);
        self.set_register(to, value)?;
        let yielded = Opcode::read(window) == Some(Opcode::Yield);
        self.pc = code.end(if yielded { op::Yield::SIZE } else { op::Suspend::SIZE });
        self.jump(if yielded && how == Resumption::Return { on_return.into() } else { 0 });
        Err(self.stop(Cause::Entered))
    }
}
