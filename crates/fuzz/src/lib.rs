//! Feeds altered inputs to Mote. `docs/fuzzing.md` says what each target checks, and how to run them.

mod bench;
mod chip;
mod chunks;
mod mutator;
mod reader;
pub mod seeds;
mod survey;
mod targets;

pub use mutator::Mutator;
pub use survey::Survey;
pub use targets::TARGETS;

/// Something that reads untrusted bytes.
pub struct Target {
    pub name: &'static str,
    /// Good inputs, to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Changes an input, and repairs its checksums so that the change gets past them.
    pub alter: fn(&[u8], &mut Mutator) -> Vec<u8>,
    /// Panics if Mote does wrong by an input, which may be any bytes.
    pub check: fn(&[u8]) -> Fate,
}

impl Target {
    pub fn named(name: &str) -> Option<&'static Target> {
        TARGETS.iter().find(|target| target.name == name)
    }
}

/// What became of an input. None of these is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Refused,
    /// It was used to its end, or for as long as the target waits.
    Ran,
    /// It ended in an ordinary error, such as an exception or a lack of memory.
    Failed,
    /// The engine found that its code broke a rule of the machine, and ended that process.
    Faulted,
}
