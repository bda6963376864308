//! Keeping a process's registers on its stack: between turns, and while the library interrupts it.
//!
//! ```text
//! top → | shape | any task | x registers | where to go on | the frames … |
//! ```
//!
//! The stack always has room for one more context, so a process can stop at any instruction.

use mote_heap::{Block, Need, Parts, Word};
use mote_isa::beam::Helper;
use mote_isa::beam::term::{NIL, kind};

use crate::machine::Machine;
use crate::marks::{AFTER_QUESTION, AFTER_SIGNAL};
use crate::pace::Task;
use crate::packing::relocate;
use crate::stop::{OrStop, Result, Stop};

/// A handler's three, which it may pass on without naming them.
const LEAST_LIVE: u8 = 3;

/// `live:8 has_task:1 holds_signals:1`, as an integer.
#[derive(Clone, Copy)]
pub struct Shape(pub Word);

impl Shape {
    fn new(live: u8, has_task: bool, holds_signals: bool) -> Shape {
        let flags = usize::from(has_task) << 1 | usize::from(holds_signals);
        Shape(Word::count(usize::from(live) << 2 | flags))
    }

    fn live(self) -> u8 {
        (self.0.to_count() >> 2) as u8
    }

    fn has_task(self) -> bool {
        self.0.to_count() & 2 != 0
    }

    pub fn holds_signals(self) -> bool {
        self.0.to_count() & 1 != 0
    }
}

#[inline(always)]
pub fn continuation(offset: usize) -> Word {
    Word::immediate(kind::CONTINUATION, offset as u32)
}

const FIRST_SLOTS: usize = 2;

/// What [`begin`] needs for a packed term of so many words.
pub fn room_to_begin(heap_words: usize) -> Need {
    Need { heap_words, stack_slots: FIRST_SLOTS }
}

/// Has a new process start at `entry` with a short packed term in x0, if its block has the room.
pub fn begin(block: &mut Block, entry: usize, packed: &[Word]) -> Option<()> {
    let Parts { mut heap, upper, stack_base, .. } = block.parts(&[]).ok()?;
    let stack = upper.get_mut(..stack_base)?.last_chunk_mut::<FIRST_SLOTS>()?;
    let (start, room) = heap.reserve(packed.len()).ok()?;
    room.copy_from_slice(packed);
    relocate(room, start, 0);
    let context = [NIL, Shape::new(1, false, false).0, *room.first()?, continuation(entry)];
    *stack = bytemuck::must_cast(context);
    let top = heap.top();
    block.record(top, FIRST_SLOTS);
    Some(())
}

impl Machine<'_> {
    /// The most words in a context, with the one that may fill its last slot.
    #[inline(always)]
    pub fn context_room(&self) -> usize {
        self.program.registers.max(LEAST_LIVE.into()) + 5
    }

    pub fn live(&self) -> u8 {
        self.live.unwrap_or_else(|| {
            let unit = &self.program.unit;
            let function = unit.function_at(self.pc as u32).and_then(|it| unit.function(it));
            function.map_or(0, |it| it.registers).max(LEAST_LIVE)
        })
    }

    #[inline]
    fn push_context(&mut self) -> Option<()> {
        let (live, registers) = (self.live(), &mut self.registers);
        registers.push(continuation(self.pc))?;
        let end = registers.top;
        registers.top = end.checked_sub(live.into())?;
        let places = registers.stack.get_mut(registers.top..end)?;
        places.copy_from_slice(&registers.x[..live.into()]);
        let task = self.task.take();
        if let Some(Task { object, progress }) = task {
            registers.push(object)?;
            registers.push(progress)?;
        }
        registers.push(Shape::new(live, task.is_some(), self.holds_signals).0)
    }

    #[inline]
    fn pop_context(&mut self) -> Option<()> {
        let registers = &mut self.registers;
        let shape = Shape(registers.pop()?);
        self.task = None;
        if shape.has_task() {
            self.task = Some(Task { progress: registers.pop()?, object: registers.pop()? });
        }
        let saved = registers.stack.get(registers.top..)?.get(..shape.live().into())?;
        registers.x[..saved.len()].copy_from_slice(saved);
        registers.top += saved.len();
        self.pc = registers.pop()?.payload(kind::CONTINUATION)? as usize;
        (self.live, self.holds_signals) = (Some(shape.live()), shape.holds_signals());
        Some(())
    }

    /// Leaves the whole of the process in its block, with a stack of whole slots.
    #[inline(always)]
    pub fn suspend(&mut self) -> Result<()> {
        self.push_context().or_fault()?;
        if self.registers.top % 2 == 1 { self.registers.push(NIL).or_fault() } else { Ok(()) }
    }

    #[inline(always)]
    pub fn resume(&mut self) -> Result<()> {
        let registers = &mut self.registers;
        registers.top += usize::from(registers.stack.get(registers.top) == Some(&NIL));
        self.pop_context().or_fault()
    }

    /// The instruction that a diversion will go back to, given where its mark is on the stack.
    pub fn diverted_from(&self, mark: usize) -> Option<usize> {
        let shape = Shape(*self.registers.stack.get(mark + 1)?);
        let at = mark + 2 + 2 * usize::from(shape.has_task()) + usize::from(shape.live());
        Some(self.registers.stack.get(at)?.payload(kind::CONTINUATION)? as usize)
    }

    /// Makes sure that [`Self::divert`] has room.
    pub fn ensure_diversion(&self) -> Result<()> {
        self.ensure_stack(usize::from(self.live()) + 5)
    }

    /// Calls a function from the middle of an instruction, which runs again when that returns.
    pub fn divert(&mut self, entry: usize, arguments: &[Word], then: Word) -> Result<()> {
        self.ensure_diversion()?;
        self.push_context().and_then(|()| self.registers.push(then)).or_fault()?;
        self.registers.x.iter_mut().zip(arguments).for_each(|(x, &argument)| *x = argument);
        (self.pc, self.live) = (entry, None);
        self.fuel -= 1;
        Ok(())
    }

    /// Gives what a function returns, which takes two runs of the instruction.
    pub fn ask_function(&mut self, entry: usize, arguments: &[Word]) -> Result {
        match self.task {
            Some(Task { object, progress: AFTER_QUESTION }) => Ok(object),
            _ => self.divert(entry, arguments, AFTER_QUESTION).and(Err(Stop::Diverted)),
        }
    }

    pub fn ask(&mut self, helper: Helper, arguments: &[Word]) -> Result {
        self.ask_function(self.program.entry(helper), arguments)
    }

    /// Returns from a [diversion](Self::divert), whose mark is on top of the stack.
    pub fn end_diversion(&mut self, result: Word) -> Result<()> {
        let mark = self.registers.pop().or_fault()?;
        self.pop_context().or_fault()?;
        self.fuel -= 1;
        match mark {
            AFTER_QUESTION => self.task = Some(Task { object: result, progress: AFTER_QUESTION }),
            AFTER_SIGNAL => {}
            _ => return Err(Stop::Fault),
        }
        Ok(())
    }
}

pub fn visit_stack(stack: &mut [u64], visit: &mut dyn FnMut(Word) -> Word) {
    let words: &mut [Word] = bytemuck::must_cast_slice_mut(stack);
    words.iter_mut().filter(|word| word.is_pointer()).for_each(|word| *word = visit(*word));
}
