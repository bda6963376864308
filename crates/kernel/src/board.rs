//! What firmware supplies.

use crate::{Event, Resource};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Output,
    Errors,
}

pub trait Board {
    /// Takes a piece of a program's text.
    fn write(&mut self, stream: Stream, text: &str);

    /// Microseconds since any fixed moment. It never goes back.
    fn micros(&mut self) -> u64;

    /// Milliseconds since 1970 began. A board without a calendar counts from its start.
    fn unix_millis(&mut self) -> i64 {
        (self.micros() / 1000) as i64
    }

    /// Bits that differ from one start to the next.
    fn entropy(&mut self) -> u32;

    /// Asked between turns. Most boards answer from an [`Events`](crate::Events) queue.
    fn next_event(&mut self) -> Option<Event> {
        None
    }

    /// No process holds the resource any longer.
    fn release(&mut self, _resource: Resource) {}
}

/// For work that runs no program.
#[derive(Clone, Copy, Debug)]
pub struct NoBoard;

impl Board for NoBoard {
    fn write(&mut self, _: Stream, _: &str) {}

    fn micros(&mut self) -> u64 {
        0
    }

    fn entropy(&mut self) -> u32 {
        0
    }
}
