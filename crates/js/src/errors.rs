//! The errors that the engine itself throws, and stack traces.

use mote_heap::{Header, Layout, Word};
use mote_isa::js::Types;

use crate::bindings::Landmark;
use crate::machine::{Cause, Machine, Result, Stop};
use crate::object::{Attributes, Class, Object};
use crate::program::UnitId;
use crate::strings::{Str, name};
use crate::value::{Value, boxed};

pub const STACK_OVERFLOW: &str = "Maximum call stack size exceeded";

/// How much of a value a message quotes.
const LONGEST_SUBJECT: usize = 200;
/// How many frames a trace shows.
const TRACE_LENGTH: usize = 10;
/// How many it looks through for them, since the library's are left out.
const TRACE_REACH: usize = 64;

impl Machine<'_> {
    /// Throws a TypeError. Each `%` in the message stands for the next of `subjects`.
    #[cold]
    pub fn type_error(&mut self, message: &str, subjects: &[Value]) -> Stop {
        self.error(Landmark::TypeErrorPrototype, message, subjects)
    }

    /// What the lean profile does in place of work that only the full one can.
    #[cold]
    pub fn lacks(&mut self, part: &str) -> Stop {
        match self.new_latin1(part.as_bytes()) {
            Ok(part) => self.type_error("This runtime's profile has no %", &[part.into()]),
            Err(stop) => stop,
        }
    }

    #[cold]
    pub fn range_error(&mut self, message: &str) -> Stop {
        self.error(Landmark::RangeErrorPrototype, message, &[])
    }

    #[cold]
    pub fn uninitialized(&mut self, name: Value) -> Stop {
        self.error(
            Landmark::ReferenceErrorPrototype,
            "Cannot access '%' before initialization",
            &[name],
        )
    }

    #[cold]
    pub fn error(&mut self, prototype: Landmark, message: &str, subjects: &[Value]) -> Stop {
        match self.new_error(prototype, message, subjects) {
            Ok(error) => self.throw(error.into()),
            Err(stop) => stop,
        }
    }

    pub fn throw(&mut self, value: Value) -> Stop {
        self.thrown = value;
        self.stop(Cause::Throw)
    }

    pub fn new_error(
        &mut self,
        prototype: Landmark,
        message: &str,
        subjects: &[Value],
    ) -> Result<Object> {
        let (mut text, mut subjects) = (Str::EMPTY, subjects.iter());
        for piece in message.as_bytes().split(|&byte| byte == b'%') {
            let piece = self.new_latin1(piece)?;
            text = self.concatenate(text, piece)?;
            if let Some(&subject) = subjects.next() {
                let subject = self.describe(subject)?;
                let subject =
                    self.substring(subject, 0..self.text(subject)?.len().min(LONGEST_SUBJECT))?;
                text = self.concatenate(text, subject)?;
            }
        }
        self.new_error_with(prototype, text)
    }

    pub fn new_error_with(&mut self, prototype: Landmark, text: Str) -> Result<Object> {
        let trace = self.capture_trace()?;
        let error = self.new_object(Class::ERROR, Some(self.landmark(prototype)?), &[trace])?;
        self.add_stored(error, name::MESSAGE, Attributes::HIDDEN, text.0)?;
        Ok(error)
    }

    /// Names a value in a message, without running any code.
    fn describe(&mut self, value: Value) -> Result<Str> {
        let subject = match self.type_of(value)? {
            Types::FUNCTION => self.function_name(value)?,
            Types::SYMBOL => self.symbol_description(value)?,
            _ => value,
        };
        match self.primitive_to_string(subject)? {
            Some(text) if subject == value || !(subject.is_nullish() || text == Str::EMPTY) => {
                Ok(text)
            }
            _ => self.type_name(value),
        }
    }

    /// A vector of the code addresses of the innermost frames that are not the library's.
    pub fn capture_trace(&mut self) -> Result<Word> {
        let (mut addresses, mut count) = ([Word::ZERO; TRACE_LENGTH], 0);
        let in_package =
            self.frames().take(TRACE_REACH).filter(|(_, pc)| pc.unit() != UnitId::LIBRARY);
        for (slot, (_, pc)) in addresses.iter_mut().zip(in_package) {
            (*slot, count) = (pc.to_word(), count + 1);
        }
        self.new_vector(addresses.get(..count).unwrap_or_default())
    }

    pub fn new_vector(&mut self, words: &[Word]) -> Result<Word> {
        let vector = self.heap.allocate(Header::new(Layout::Vector, words.len()), Word::ZERO)?;
        self.heap.write(vector + 1, words)?;
        Ok(boxed(vector))
    }
}
