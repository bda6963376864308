//! What a process reports at the end of a slice.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Status {
    /// Its reductions ran out, and it has more to do.
    Ready,
    /// It has nothing to do until [`Board::micros`](crate::Board::micros) reaches this.
    Sleeping {
        until: u64,
    },
    Finished,
    Failed(Failure),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.reason())]
pub enum Failure {
    /// The program threw something that it did not catch, and has written it to the error stream.
    Uncaught,
    OutOfMemory,
    /// The code asked for what no compiler would, such as a slot that its scope does not have.
    Fault,
    /// The package needs an optional part that the runtime lacks, so it never started.
    MissingPart,
}

impl Failure {
    pub const fn reason(self) -> &'static str {
        match self {
            Failure::Uncaught => "uncaught error",
            Failure::OutOfMemory => "out of memory",
            Failure::Fault => "the package's code broke a rule of the machine",
            Failure::MissingPart => "the package needs a part that this runtime lacks",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    /// The largest that the process's block has been, in bytes.
    pub peak_bytes: u32,
    /// The most that was still in use after a collection, in bytes.
    pub peak_live_bytes: u32,
    pub collections: u32,
    pub longest_pause_micros: u32,
    pub reductions: u64,
}

impl Statistics {
    pub fn record_collection(&mut self, live_bytes: u32, block_bytes: u32, pause_micros: u32) {
        self.collections = self.collections.saturating_add(1);
        self.peak_live_bytes = self.peak_live_bytes.max(live_bytes);
        self.peak_bytes = self.peak_bytes.max(block_bytes);
        self.longest_pause_micros = self.longest_pause_micros.max(pause_micros);
    }
}
