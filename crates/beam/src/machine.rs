//! A process's state while it runs.

use core::hint::cold_path;

use mote_heap::Word;
use mote_isa::beam::{Constant, Register, Source, Unit};
use mote_kernel::{Board, Kernel, Mail, Pid};

use crate::pace::Task;
use crate::program::Program;
use crate::requests::Request;
use crate::stop::{OrStop, Result, Stop};
use crate::terms::Terms;

/// The x registers. Each always holds a term that has been valid since the last collection.
pub type XRegisters = [Word; 256];

/// The x registers, and the stack whose top is the y registers. It grows down.
pub struct Registers<'a> {
    pub x: &'a mut XRegisters,
    pub stack: &'a mut [Word],
    pub top: usize,
}

impl Registers<'_> {
    #[inline(always)]
    pub fn get(&self, register: u8) -> Option<Word> {
        match Register::from_byte(register) {
            Register::X(x) => Some(self.x[usize::from(x)]),
            Register::Y(y) => {
                cold_path();
                self.stack.get(self.top.wrapping_add(y.into())).copied()
            }
        }
    }

    #[inline(always)]
    pub fn place(&mut self, register: Register) -> Option<&mut Word> {
        match register {
            Register::X(x) => Some(&mut self.x[usize::from(x)]),
            Register::Y(y) => self.stack.get_mut(self.top.wrapping_add(y.into())),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, register: u8, word: Word) -> Option<()> {
        if register >= Register::FIRST_Y {
            cold_path();
        }
        self.place(Register::from_byte(register)).map(|place| *place = word)
    }

    #[inline(always)]
    pub fn push(&mut self, word: Word) -> Option<()> {
        *self.stack.get_mut(self.top.wrapping_sub(1))? = word;
        self.top -= 1;
        Some(())
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Word> {
        let word = *self.stack.get(self.top)?;
        self.top += 1;
        Some(word)
    }

    /// Lending this, and not itself, lets the fast loop keep its own in the processor's registers.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Registers<'_> {
        Registers { x: self.x, stack: self.stack, top: self.top }
    }

    /// Takes the next of a list of sources.
    #[inline(always)]
    pub fn source(&self, unit: &Unit, sources: &mut &[u8]) -> Option<Word> {
        match Source::take(sources)? {
            Source::Register(register) => self.get(register),
            Source::Constant(operand) => Terms::constant(unit, Constant::from_operand(operand)),
        }
    }
}

pub struct Machine<'a> {
    pub terms: Terms<'a>,
    pub registers: Registers<'a>,
    pub program: &'a Program<'a>,
    pub board: &'a mut dyn Board,
    pub mail: Mail<'a>,
    pub pid: Pid,
    /// The offset of the instruction that is running, or is next.
    pub pc: usize,
    pub fuel: i32,
    /// How many x registers matter, where that is known without finding the function.
    pub live: Option<u8>,
    pub task: Option<Task>,
    pub holds_signals: bool,
    /// Whether a receive has taken a message.
    pub has_received: bool,
    /// What [`Stop::Request`] is for.
    pub request: Option<Request>,
}

impl Machine<'_> {
    #[inline(always)]
    pub fn get(&self, register: u8) -> Result {
        self.registers.get(register).or_fault()
    }

    #[inline(always)]
    pub fn set(&mut self, register: u8, word: Word) -> Result<()> {
        self.registers.set(register, word).or_fault()
    }

    #[inline(always)]
    pub fn source(&self, sources: &mut &[u8]) -> Result {
        self.registers.source(self.terms.unit, sources).or_fault()
    }

    /// Pays for so many simple steps.
    #[inline(always)]
    pub fn charge(&mut self, steps: usize) {
        self.fuel = self.fuel.saturating_sub_unsigned((steps / Kernel::STEPS_PER_REDUCTION) as u32);
    }

    /// Makes sure that so many words can be pushed, and a context after them.
    pub fn ensure_stack(&self, words: usize) -> Result<()> {
        let wanted = words + self.context_room();
        if self.registers.top < wanted { Err(Stop::Stack(wanted as u32)) } else { Ok(()) }
    }
}
