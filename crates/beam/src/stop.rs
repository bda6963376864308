//! Why work did not finish.

use mote_heap::{Error, Word};
use mote_isa::beam::atom;

pub type Result<T = Word> = core::result::Result<T, Stop>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The code did what no compiler's would, unless the heap has noted that it refused some room.
    Fault,
    /// There is no more memory to be had.
    OutOfMemory,
    /// The stack needs so many more words.
    Stack(u32),
    /// An Erlang error, for this reason.
    Error(Word),
    /// No frame has a handler for an exception.
    Uncaught,
    /// The turn is over. The instruction will run again, and find any [task](crate::pace) that it left.
    Paused,
    /// Control has gone elsewhere: to a handler, or to the library and then back to the instruction.
    Diverted,
    /// It is for the kernel to finish.
    Request,
}

pub const BADARG: Stop = Stop::Error(atom::BADARG);
pub const BADARITH: Stop = Stop::Error(atom::BADARITH);
pub const SYSTEM_LIMIT: Stop = Stop::Error(atom::SYSTEM_LIMIT);

impl From<mote_heap::Stop> for Stop {
    #[inline(always)]
    fn from(_: mote_heap::Stop) -> Stop {
        Stop::Fault
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        if error == Error::Fault { Stop::Fault } else { Stop::OutOfMemory }
    }
}

pub trait OrStop<T> {
    fn or_fault(self) -> Result<T>;
    fn or_badarg(self) -> Result<T>;
}

impl<T> OrStop<T> for Option<T> {
    #[inline(always)]
    fn or_fault(self) -> Result<T> {
        self.ok_or(Stop::Fault)
    }

    #[inline(always)]
    fn or_badarg(self) -> Result<T> {
        self.ok_or(BADARG)
    }
}
