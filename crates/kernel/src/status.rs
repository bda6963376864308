//! What the kernel reports.

use crate::App;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Status {
    /// The reductions ran out, and there is more to do.
    Ready,
    /// Nothing can run until [`Board::micros`](crate::Board::micros) reaches this, or an event comes.
    Sleeping { until: u64 },
    /// Nothing can run until an event comes, or the firmware calls in.
    Waiting,
    /// An app's first process has ended. This is said once, and any others that it has go on.
    Ended(App, Result<(), Failure>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.reason())]
#[non_exhaustive]
pub enum Failure {
    /// The program threw something that it did not catch, and has written it to the error stream.
    Uncaught = 1,
    OutOfMemory,
    /// The code asked for what no compiler would, such as a slot that its scope does not have.
    Fault,
    Killed,
    /// It ended itself, and gave a reason.
    Exited,
    Linked,
}

impl Failure {
    pub const ALL: [Failure; 6] = {
        use Failure::*;
        [Uncaught, OutOfMemory, Fault, Killed, Exited, Linked]
    };

    pub const fn reason(self) -> &'static str {
        match self {
            Failure::Uncaught => "uncaught error",
            Failure::OutOfMemory => "out of memory",
            Failure::Fault => "the package's code broke a rule of the machine",
            Failure::Killed => "killed",
            Failure::Exited => "exited",
            Failure::Linked => "a linked process failed",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// The most of the buffer that has been in use, in bytes.
    pub peak_bytes: u32,
    /// The most that one process has kept through a collection, in bytes.
    pub peak_live_bytes: u32,
    pub collections: u32,
    pub longest_pause_micros: u32,
    pub reductions: u64,
}
