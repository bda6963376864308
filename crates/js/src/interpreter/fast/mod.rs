//! The fast loop.
//!
//! Every `?` in it means the same: this instruction needs more. So an arm changes nothing that can be
//! seen, and keeps nothing that it allocated, unless it finishes. The loop never throws, or lends a native
//! the machine: it hands such a call over, and leaves anything else to the general step.

mod accessors;
mod arms;
mod calls;
mod cursor;
mod dispatch;
mod entering;
mod glances;
mod handover;
mod literals;
mod registers;

use mote_heap::{Heap, Word};
use mote_isa::js::Types;

pub use self::cursor::Cursor;
use super::conversions::quick_type;
use crate::machine::{Machine, Result, global_address};
use crate::value::{Value, constant};

/// The loop as machine code, which `mote-js-fast` has.
#[derive(Clone, Copy, Debug)]
pub struct FastLoop(fn(&mut Machine) -> Result<()>);

impl FastLoop {
    /// Compiles the loop into the crate that calls this.
    #[inline(always)]
    pub fn instantiate() -> FastLoop {
        // Where flash is scarce there is only the loop that checks every register.
        FastLoop(|machine| match cfg!(target_pointer_width = "64") && machine.is_roomy() {
            true => run::<true>(machine),
            false => run::<false>(machine),
        })
    }

    /// Runs until the slice is over, or an instruction needs the general step.
    #[inline(always)]
    pub(super) fn run(self, machine: &mut Machine) -> Result<()> {
        self.0(machine)
    }
}

#[inline(never)]
fn run<const ROOMY: bool>(machine: &mut Machine) -> Result<()> {
    while let Some(mut rest) = machine.cursor.go_to(machine.program, machine.pc) {
        // An arm gets the machine and, beside it, the registers.
        let mut stack = core::mem::take(&mut machine.stack);
        // Only calls and returns need it, so it is kept out of the processor's registers.
        core::hint::black_box(&mut stack);
        loop {
            arms::run::<ROOMY>(&mut rest, &mut stack, machine);
            let is_stuck = machine.fuel > 0 && machine.cursor.handover.is_none();
            let Some(next) =
                is_stuck.then(|| accessors::call::<ROOMY>(machine, stack, rest)).flatten()
            else {
                break;
            };
            rest = next;
            if machine.spend().is_none() {
                break;
            }
        }
        (machine.stack, machine.pc) = (stack, machine.cursor.address(rest));
        let Some(handover) = machine.cursor.handover.take() else { break };
        machine.attempt(|machine| handover.finish(machine))?;
        if machine.is_slice_over() {
            break;
        }
    }
    Ok(())
}

impl<'a> Machine<'a> {
    /// Goes on from a jump of `size` bytes.
    #[inline(always)]
    fn branch(
        &mut self,
        rest: &mut &'a [u8],
        size: usize,
        is_taken: bool,
        distance: impl Fn() -> isize,
    ) -> Option<()> {
        if !is_taken {
            *rest = rest.get(size..)?;
            return Some(());
        }
        *rest = self.cursor.jump(rest, size, distance())?;
        self.spend()
    }

    /// Spends a reduction, and leaves the loop if it was the last.
    #[inline(always)]
    fn spend(&mut self) -> Option<()> {
        self.fuel -= 1;
        (self.fuel > 0).then_some(())
    }
}

/// A global's value, unless its slot says that it has none.
#[inline(always)]
fn occupied(heap: &Heap, global: u16) -> Option<Word> {
    let word = *heap.ram().get(global_address(global.into()).index())?;
    (word.0 | constant::PAIR_BIT != constant::UNINITIALIZED.0).then_some(word)
}

#[inline(always)]
fn is_of_type(heap: &Heap, value: Value, types: u16) -> Option<bool> {
    Some(quick_type(heap, value)?.intersects(Types::from_bits_retain(types)))
}
