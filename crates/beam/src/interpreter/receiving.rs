//! Messages and signals.
//!
//! Both come through the kernel's mailbox, in order. A message moves to a queue in the block when a
//! receive has seen all before it, or when there is a signal behind it.

use mote_heap::{Address, Word};
use mote_isa::beam::term::NIL;
use mote_isa::beam::{Helper, atom};
use mote_kernel::Message;

use super::Pause;
use crate::context::continuation;
use crate::machine::Machine;
use crate::marks::{AFTER_SIGNAL, UNPACKING};
use crate::stop::{OrStop, Result, Stop};
use crate::terms::Root;

impl Machine<'_> {
    pub(super) fn send_message(&mut self, end: usize) -> Result<()> {
        let [receiver, message] = *self.registers.x.first_chunk().or_fault()?;
        self.live = Some(2);
        if let Some(pid) = self.terms.pid(receiver) {
            return self.send(pid, message, false).map(drop);
        }
        self.ensure_stack(1)?;
        self.registers.push(continuation(end)).or_fault()?;
        self.go_on(self.program.entry(Helper::Send));
        self.fuel -= 1;
        Ok(())
    }

    /// Takes what is first in the mailbox, and says whether there was anything. For a signal, it stops
    /// with [`Stop::Diverted`]. `top` moves up past what is there to stay.
    pub fn fetch(&mut self, top: &mut Address) -> Result<bool> {
        let Some((message, words)) = self.mail.first() else { return Ok(false) };
        if message == Message::Value {
            let term = self.unpack(words)?;
            self.terms.enqueue(term)?;
        } else {
            self.ensure_diversion()?;
            let signal = self.new_signal(message, words)?;
            self.divert(self.program.entry(Helper::Signal), &[signal], AFTER_SIGNAL)?;
            self.holds_signals = true;
        }
        self.mail.take();
        self.fuel -= 1;
        *top = self.terms.heap.top();
        if message == Message::Value { Ok(true) } else { Err(Stop::Diverted) }
    }

    fn new_signal(&mut self, message: Message, words: &[u32]) -> Result {
        let terms = &mut self.terms;
        let signal: &[Word] = match message {
            Message::Value | Message::Signal => return self.unpack(words),
            Message::Down(pid, reason) => {
                &[atom::DOWN, terms.new_pid(pid)?, terms.new_binary(reason.as_bytes())?]
            }
            Message::Severed(pid, reason) => {
                &[atom::SEVERED, terms.new_pid(pid)?, terms.new_binary(reason.as_bytes())?]
            }
            Message::Event(event) => &[
                atom::EVENT,
                terms.new_i64(event.source.0.into())?,
                terms.new_i64(event.value.into())?,
            ],
            Message::Data(length) => &[
                atom::DATA,
                terms.new_binary(bytemuck::must_cast_slice(words).get(..length).or_fault()?)?,
            ],
        };
        terms.new_tuple(signal)
    }

    /// Between two instructions, goes to the handler if a signal has come and need not wait.
    pub fn take_signals(&mut self, top: &mut Address) -> Result<()> {
        let is_between = self.task.is_none_or(|task| task.progress == UNPACKING);
        while is_between && !self.holds_signals && self.mail.is_urgent() {
            *top = self.terms.heap.top();
            match self.fetch(top) {
                Ok(true) if self.fuel <= 0 && self.mail.is_urgent() => return Err(Stop::Paused),
                Ok(true) => {}
                Ok(false) | Err(Stop::Diverted) => break,
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }

    pub(super) fn peek(&mut self, top: &mut Address) -> Result<Option<Word>> {
        self.live = Some(0);
        if self.terms.current_message().is_none() {
            self.fetch(top)?;
        }
        Ok(self.terms.current_message())
    }

    pub(super) fn wait(&mut self, again: usize, due: Option<u64>) -> Pause {
        (self.pc, self.live) = (again, Some(0));
        Pause::Waiting(due)
    }

    /// Until when to wait, or `None` once the time is up.
    pub(super) fn deadline(&mut self, timeout: Word) -> Result<Option<Option<u64>>> {
        // An x register does not outlast a wait, so the time-out is read only before the first.
        let set = self.terms.root(Root::Deadline);
        if set == atom::INFINITY || set == NIL && timeout == atom::INFINITY {
            return self.terms.set_root(Root::Deadline, atom::INFINITY).map(|()| Some(None));
        }
        if let Some(due) = self.terms.integer(set).map(|it| it.wrapped() as u64) {
            let is_early = self.board.micros() < due;
            return if is_early {
                Ok(Some(Some(due)))
            } else {
                self.terms.end_receive().map(|()| None)
            };
        }
        let millis = self.terms.integer(timeout).and_then(|it| it.to_i64());
        let Some(micros) = millis.filter(|&it| it >= 0).and_then(|it| it.checked_mul(1000)) else {
            self.terms.end_receive()?;
            return Err(Stop::Error(atom::TIMEOUT_VALUE));
        };
        if micros == 0 {
            return self.terms.end_receive().map(|()| None);
        }
        let due = (self.board.micros() as i64).saturating_add(micros);
        let kept = self.terms.new_i64(due)?;
        self.terms.set_root(Root::Deadline, kept).map(|()| Some(Some(due as u64)))
    }
}
