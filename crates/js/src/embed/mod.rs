//! What firmware can do to a process between two of its instructions.
//!
//! Firmware never holds a reference, so unlike the engine it may allocate whenever it likes. And it
//! never runs a program's code: it leaves errands, which the process runs in its own turns.

mod errands;
mod handles;
mod making;
mod natives;
mod reading;

#[cfg(feature = "bootstrap")]
pub use errands::Errand;
pub use errands::{Outcome, is_held, take_errand};
pub use handles::Value;
use mote_kernel::Pid;
pub use natives::NativeNames;
pub use reading::{Kind, Memory, Place};

use self::handles::Desk;
use crate::machine::{Cause, Machine, Stop};
use crate::process::Process;
use crate::value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}", if let Error::Expected(_) = self { "expected " } else { "" }, self.reason())]
#[non_exhaustive]
pub enum Error {
    /// A native throws an `Error` with this message.
    Message(&'static str),
    /// A native throws this value.
    Throw(Value),
    /// A native throws a `TypeError`. The text is what was expected, such as "a number".
    Expected(&'static str),
    Stale,
    NeedsCode,
    Busy,
    /// From a native, this ends the process.
    OutOfMemory,
    Ended,
    Threw,
    Unfinished,
    OtherEngine,
}

impl Error {
    pub const fn reason(self) -> &'static str {
        match self {
            Error::Message(text) | Error::Expected(text) => text,
            Error::Throw(_) => "a value was thrown",
            Error::Stale => "the value has been released, or is another process's",
            Error::NeedsCode => "only the program's own code could do that",
            Error::Busy => "the process is in the middle of its work",
            Error::OutOfMemory => "out of memory",
            Error::Ended => "the process has ended",
            Error::Threw => "the function threw",
            Error::Unfinished => "the function has not returned yet",
            Error::OtherEngine => "only a JavaScript app can be called",
        }
    }
}

pub type Result<T> = core::result::Result<T, Error>;

/// One visit to a process. The values that it gives are good until it ends, unless they are retained.
pub struct Scope<'s, 'a, 'k> {
    process: &'s mut Process<'a, 'k>,
    natives: &'s dyn NativeNames,
    /// Tells this visit's values from all others.
    serial: u32,
    /// Whether the process has stopped at a call of a native.
    is_called: bool,
}

impl<'s, 'a, 'k> Scope<'s, 'a, 'k> {
    pub fn new(process: &'s mut Process<'a, 'k>, natives: &'s dyn NativeNames) -> Self {
        Scope { serial: process.kernel.next_serial(), process, natives, is_called: false }
    }

    pub fn process(&mut self) -> Result<Pid> {
        self.process.kernel.pid(self.process.index).map_err(|_| Error::Ended)
    }

    /// Charges the process for a native's long work.
    pub fn charge(&mut self, reductions: u32) {
        self.process.kernel.fuel = self.process.kernel.fuel.saturating_sub_unsigned(reductions);
    }

    /// Does work that may be repeated, and so allocates before it changes anything.
    fn work(&mut self, work: &mut dyn FnMut(&mut Visit) -> Attempt<value::Value>) -> Result<Value> {
        let mut result = Value::UNDEFINED;
        self.look(&mut |visit| work(visit).and_then(|it| visit.export(it)).map(|it| result = it))?;
        Ok(result)
    }

    /// As [`Self::work`], with no value to give.
    fn look(&mut self, look: &mut dyn FnMut(&mut Visit) -> Attempt<()>) -> Result<()> {
        if !self.process.kernel.is_alive(self.process.index) {
            return Err(Error::Ended);
        }
        let (serial, mut result) = (self.serial, Ok(()));
        let done = self.process.with_room(&mut |machine| {
            let desk = Desk::of(machine)?;
            result = match look(&mut Visit { machine, desk, serial }) {
                Ok(()) => Ok(()),
                Err(Setback::Refused(error)) => Err(error),
                Err(Setback::Engine(stop)) => return Err(stop),
            };
            Ok(value::Value::UNDEFINED)
        });
        match done {
            Ok(_) => result,
            Err(Cause::Full | Cause::TooLarge | Cause::Throw) => Err(Error::OutOfMemory),
            Err(cause) => {
                self.process.fail(cause);
                Err(Error::Ended)
            }
        }
    }
}

impl Drop for Scope<'_, '_, '_> {
    fn drop(&mut self) {
        if self.process.kernel.is_alive(self.process.index) {
            _ = self.process.with_room(&mut Desk::clear);
        }
    }
}

/// A scope with the process's block in hand.
struct Visit<'v, 'm> {
    machine: &'v mut Machine<'m>,
    desk: Desk,
    serial: u32,
}

/// Why work on a visit gave nothing.
enum Setback {
    Engine(Stop),
    Refused(Error),
}

type Attempt<T> = core::result::Result<T, Setback>;

impl From<Stop> for Setback {
    fn from(stop: Stop) -> Self {
        Setback::Engine(stop)
    }
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        Setback::Refused(error)
    }
}
