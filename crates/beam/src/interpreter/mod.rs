//! The interpreter: a fast loop for what needs no thought, and a general step for the rest.

mod appending;
mod arithmetic;
mod building;
mod calls;
mod comparing;
mod exceptions;
mod fast;
mod general;
mod maps;
mod matching;
mod receiving;

use mote_heap::{Address, Error, Need};

pub use self::exceptions::Culprit;
use crate::machine::Machine;
use crate::marks::ABANDONED;
use crate::requests::Request;
use crate::stop::{OrStop, Result, Stop};

/// Why the machine has stopped, with the process able to go on.
#[derive(Clone, Copy, Debug)]
pub enum Pause {
    Preempted,
    /// It has nothing to do, until this time if any.
    Waiting(Option<u64>),
    /// The instruction must run again once it has this much room.
    Short(Need),
    Request(Request),
}

impl Machine<'_> {
    /// Runs until it must stop, after ending the instruction that made a request with its `answer`.
    /// An error means that the process cannot go on.
    pub fn run(&mut self, answer: Option<Result>) -> Result<Pause> {
        let mut top = self.terms.heap.top();
        let mut outcome = answer.map_or(Ok(()), |answer| self.take_answer(answer));
        outcome = outcome.and_then(|()| self.ensure_stack(0));
        if outcome.is_ok() && self.mail.is_urgent() {
            outcome = self.take_signals(&mut top);
        }
        while outcome.is_ok() {
            self.live = None;
            if self.task.is_none() {
                self.run_fast();
                if self.fuel <= 0 {
                    return Ok(Pause::Preempted);
                }
            }
            top = self.terms.heap.top();
            match self.step(&mut top) {
                Ok(Some(pause)) => return Ok(pause),
                Ok(None) | Err(Stop::Diverted) => {}
                Err(stop) => outcome = Err(stop),
            }
        }
        match outcome {
            Ok(()) | Err(Stop::Paused) => Ok(Pause::Preempted),
            Err(Stop::Request) => self.request.take().map(Pause::Request).or_fault(),
            Err(stop) => self.shortage(stop, top).map(Pause::Short),
        }
    }

    /// The room that would let stopped work finish, if room is what it lacked. All that it has put on
    /// the heap above `top` is freed, and counted as needed again.
    pub fn shortage(&mut self, stop: Stop, top: Address) -> Result<Need> {
        // A packet may have been begun before a pause, and needs room for all of itself at once.
        let packet = self.task.take_if(|task| task.progress == ABANDONED);
        let top = packet.map_or(top, |packet| packet.object.address());
        // The work may have found room for a diversion before it found none on the heap.
        let kept = self.registers.top.min(2 * self.context_room()).max(self.context_room());
        let heap = &mut self.terms.heap;
        let made = heap.top().index().saturating_sub(top.index());
        let (heap_words, stack_words) = match (stop, heap.refusal()) {
            (Stop::Fault, Some(Error::Full)) => (made + heap.refused(), kept),
            (Stop::Fault, Some(_)) => return Err(Stop::OutOfMemory),
            (Stop::Stack(words), _) => (made, words as usize),
            _ => return Err(stop),
        };
        if self.task.is_some_and(|it| {
            it.object.is_pointer() && it.object.address() >= top && !it.object.address().in_rom()
        }) {
            self.task = None;
        }
        self.terms.heap.take_back(top);
        Ok(Need { heap_words, stack_slots: stack_words.div_ceil(2) })
    }
}
