//! Raising, and finding the handler.

use mote_heap::Word;
use mote_isa::beam::term::{NIL, kind};
use mote_isa::beam::{Native, Opcode, atom, op};

use super::general::Step;
use crate::context::Shape;
use crate::machine::Machine;
use crate::marks::{AFTER_QUESTION, AFTER_SIGNAL, UNWINDING};
use crate::natives::Arguments;
use crate::pace::PIECE;
use crate::stop::{OrStop, Result, Stop};

/// The most places in a trace.
const DEPTH: usize = 8;

/// What a trace starts with, before the code that was running.
#[derive(Clone, Copy, Debug)]
pub enum Culprit {
    Code,
    Native(Native, Arguments),
    Operator(Opcode, [Word; 2]),
    /// `{Fun, Arguments}`
    Call(Word),
}

impl Machine<'_> {
    /// Ends an instruction that has failed.
    #[cold]
    pub(super) fn fail(&mut self, step: &Step, reason: Word) -> Result<()> {
        if let Some(target) = self.on_fail(step.end) {
            self.go_on(target);
            return Ok(());
        }
        let call = match &step.culprit {
            Culprit::Native(native, arguments) if native.name().0 != "mote_vm" => {
                let arguments = arguments.get(..native.arity().into()).or_fault()?;
                self.new_call(native.name(), arguments)?
            }
            Culprit::Operator(opcode, operands) => {
                self.new_call(("erlang", opcode.operator().or_fault()?), operands)?
            }
            Culprit::Call(call) => *call,
            _ => atom::UNDEFINED,
        };
        self.raise(atom::ERROR, reason, call)
    }

    /// Where the instruction that ends here goes if it fails, unless it raises an error.
    fn on_fail(&self, end: usize) -> Option<usize> {
        let next = self.program.unit.code.get(end..)?.first_chunk()?;
        let target = end + op::OnFail::SIZE + usize::from(op::OnFail::read(next).to);
        (next[0] == op::OnFail::FIRST_BYTE).then_some(target)
    }

    /// The same for a call in a guard, given where its mark is on the stack.
    fn on_failed_call(&self, mark: usize) -> Option<usize> {
        let start = self.diverted_from(mark)?;
        let call = self.program.unit.code.get(start..)?.first_chunk()?;
        let end =
            start + op::CallKeeping::SIZE + usize::from(op::CallKeeping::read(call).arguments);
        self.on_fail(end).filter(|_| call[0] == op::CallKeeping::FIRST_BYTE)
    }

    fn new_call(&mut self, (module, name): (&str, &str), arguments: &[Word]) -> Result {
        let (module, name) =
            (self.terms.new_atom(module.as_bytes())?, self.terms.new_atom(name.as_bytes())?);
        let fun = self.terms.new_export(module, name, Word::count(arguments.len()))?;
        let arguments = self.terms.new_list(arguments)?;
        self.terms.new_tuple(&[fun, arguments])
    }

    pub(super) fn refuse(&mut self, reason: Word) -> Result<()> {
        let unit = &self.program.unit;
        let function = unit.function_at(self.pc as u32).and_then(|it| unit.function(it));
        let arguments = self.argument_list(function.or_fault()?.arity)?;
        self.raise(atom::ERROR, reason, arguments)
    }

    pub fn raise(&mut self, class: Word, reason: Word, arguments: Word) -> Result<()> {
        let frames = self.registers.stack.get(self.registers.top..).unwrap_or_default();
        // A continuation is the end of its call, which may be the start of another line.
        let callers =
            frames.iter().take(DEPTH * PIECE).filter_map(|word| word.payload(kind::CONTINUATION));
        let (mut places, mut count) = ([Word::count(self.pc); DEPTH], 1);
        for offset in callers.map(|offset| Word::int(offset as i32 - 1)).take(8 * DEPTH) {
            // A function that has called itself shows once.
            if count < DEPTH && places[(count - 1) % DEPTH] != offset {
                places[count] = offset;
                count += 1;
            }
        }
        let places = self.terms.new_list(places.get(..count).or_fault()?)?;
        let trace = self.terms.new_tuple(&[class, places, arguments])?;
        self.reraise(class, reason, trace)
    }

    pub fn reraise(&mut self, class: Word, reason: Word, trace: Word) -> Result<()> {
        *self.registers.x.first_chunk_mut().or_fault()? = [class, reason, trace];
        self.fuel -= 1;
        self.unwind()
    }

    /// Pops frames until one has a handler. With none, the process cannot go on.
    pub(super) fn unwind(&mut self) -> Result<()> {
        let start = self.registers.top;
        let mut next_pause = start + PIECE;
        for at in start..self.registers.stack.len() {
            let word = *self.registers.stack.get(at).or_fault()?;
            if let Some(handler) = word.payload(kind::HANDLER) {
                self.go_on(handler as usize);
                return Ok(());
            } else if word == AFTER_QUESTION
                && let Some(target) = self.on_failed_call(at)
            {
                self.registers.top = at;
                self.end_diversion(NIL)?;
                self.go_on(target);
                return Ok(());
            } else if word == AFTER_QUESTION || word == AFTER_SIGNAL {
                let shape = self.registers.stack.get(at + 1).or_fault()?;
                self.holds_signals = Shape(*shape).holds_signals();
            } else if word.payload(kind::CONTINUATION).is_some() {
                self.registers.top = at + 1;
                if at >= next_pause {
                    next_pause = at + PIECE;
                    self.pace(PIECE, NIL, UNWINDING)?;
                }
            }
        }
        Err(Stop::Uncaught)
    }
}
