//! The fast loop.
//!
//! Every `?` in it means the same: this instruction needs the general step. So an arm changes nothing
//! that can be seen, and keeps nothing that it allocated, unless it finishes. The loop never throws, or lends
//! a native the machine. Its state is in locals, and is saved once, on the way out.

mod arms;
mod dispatch;

use core::hint::cold_path;

use mote_heap::{Heap, Word};
use mote_isa::js::{Flags, Prologue, frame};

use super::{Delivery, Link};
use crate::machine::{Machine, global_address};
use crate::object::Closure;
use crate::program::{CodeAddress, Program, UnitId};
use crate::value::{Value, constant};

/// Where the loop has got to.
pub struct Cursor<'a> {
    code: &'a [u8],
    unit: UnitId,
    pc: usize,
    frame: usize,
    fuel: i32,
}

/// The running frame. In a roomy block it is seen through a window as wide as an operand can reach,
/// so that no access needs a check. The verifier keeps operands inside the frame itself.
struct Registers<'a>(&'a mut [u64]);

impl<'a> Registers<'a> {
    #[inline(always)]
    fn at<const ROOMY: bool>(stack: &'a mut [u64], frame: usize) -> Option<Self> {
        window::<ROOMY>(stack, frame, 256).map(Registers)
    }

    #[inline(always)]
    fn get(&self, register: u8) -> Option<Value> {
        Value::from_written_bits(*self.0.get(usize::from(register))?)
    }

    #[inline(always)]
    fn set(&mut self, register: u8, value: Value) -> Option<()> {
        self.0.get_mut(usize::from(register)).map(|bits| *bits = value.bits())
    }
}

/// The stack from `start` on: in a roomy block, exactly `width` registers of it.
#[inline(always)]
fn window<const ROOMY: bool>(stack: &mut [u64], start: usize, width: usize) -> Option<&mut [u64]> {
    // No stack is that deep, and knowing so saves a check for overflow.
    let start = start as u32 as usize;
    if ROOMY { stack.get_mut(start..start + width) } else { stack.get_mut(start..) }
}

/// A call that is ready to be made.
struct Call<'a> {
    callee: Value,
    this: Value,
    arguments: &'a [u8],
    link: Link,
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    fn go_to(&mut self, program: &Program<'a>, address: CodeAddress) {
        self.switch_to(program, address.unit());
        self.pc = address.offset() as usize;
    }

    /// A branch, which is predicted, where choosing the code afresh would make every call wait.
    #[inline(always)]
    fn switch_to(&mut self, program: &Program<'a>, unit: UnitId) {
        if unit != self.unit {
            cold_path();
            (self.unit, self.code) = (unit, program.unit(unit).code);
        }
    }

    /// The call that an instruction of `size` bytes, with `count` arguments after it, makes.
    #[inline(always)]
    fn call(
        &self,
        size: usize,
        count: u8,
        to: u8,
        delivery: Delivery,
        callee: Value,
        this: Value,
    ) -> Option<Call<'a>> {
        let end = self.pc + size + usize::from(count);
        let link = Link::new(CodeAddress::new(self.unit, end), to.into(), delivery);
        Some(Call { callee, this, arguments: self.code.get(self.pc + size..end)?, link })
    }

    /// Pushes a frame for a function that has none of the `unusual` flags.
    #[inline(always)]
    fn enter<const ROOMY: bool>(
        &mut self,
        program: &Program<'a>,
        heap: &Heap,
        stack: &mut [u64],
        call: Call,
        unusual: Flags,
    ) -> Option<()> {
        let code = Closure::of(heap, call.callee)?.code;
        let callee_code = if code.unit() == self.unit {
            self.code
        } else {
            cold_path();
            program.unit(code.unit()).code
        };
        let at = code.offset() as usize;
        let prologue =
            Prologue::from_bytes(*callee_code.get(at..at + Prologue::SIZE)?.first_chunk()?);
        let mut unusual = unusual | Flags::REST | Flags::ARGUMENTS | Flags::NEW_TARGET;
        unusual.set(Flags::SLOPPY_THIS, !call.this.is_object());
        if prologue.flags.intersects(unusual) || prologue.shortcut != 0 {
            return None;
        }
        let size = usize::from(prologue.frame_size);
        let start = self.frame.checked_sub(size)?;
        let frames = window::<ROOMY>(stack, start, Machine::REGISTER_REACH)?;
        *frames.first_chunk_mut()? =
            [call.link.of_frame(prologue.frame_size).0, call.callee.bits(), call.this.bits()];
        for index in 0..usize::from(prologue.parameters) {
            *frames.get_mut(usize::from(frame::FIRST_PARAMETER) + index)? =
                match call.arguments.get(index) {
                    Some(&register) => *frames.get(size + usize::from(register))?,
                    None => Value::UNDEFINED.bits(),
                };
        }
        self.frame = start;
        self.go_to(program, code.plus(Prologue::SIZE as i32));
        Some(())
    }

    /// Spends a reduction, and leaves the loop if it was the last.
    #[inline(always)]
    fn spend(&mut self) -> Option<()> {
        self.fuel -= 1;
        (self.fuel > 0).then_some(())
    }
}

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn run_fast<const ROOMY: bool>(&mut self) {
        let (unit, pc) = (self.pc.unit(), self.pc.offset() as usize);
        let mut cursor = Cursor {
            code: self.program.unit(unit).code,
            unit,
            pc,
            frame: self.frame,
            fuel: self.fuel,
        };
        if let Some(cache) = self.cache.view::<ROOMY>() {
            arms::run::<ROOMY>(&mut cursor, self.program, &mut self.heap, self.stack, &cache);
        }
        (self.pc, self.frame, self.fuel) =
            (CodeAddress::new(cursor.unit, cursor.pc), cursor.frame, cursor.fuel);
    }
}

/// A global's value, unless its slot says that it has none.
#[inline(always)]
fn occupied(heap: &Heap, global: u16) -> Option<Word> {
    let word = *heap.ram().get(global_address(global.into()).index())?;
    (word.0 | constant::PAIR_BIT != constant::UNINITIALIZED.0).then_some(word)
}
