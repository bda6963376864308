//! What firmware supplies.

use mote_io::{Device, Hardware};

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

    /// Bits that are fit for keys, if the board has a source of those.
    fn secret_bits(&mut self) -> Option<u32> {
        None
    }

    /// Asked between turns. Most boards answer from an [`Events`](crate::Events) queue.
    fn next_event(&mut self) -> Option<Event> {
        None
    }

    /// The pins and buses. They are polled between turns, beside [`Self::next_event`].
    fn hardware(&mut self) -> Option<&mut dyn Hardware> {
        None
    }

    /// No process holds the resource any longer. This closes a device, and so must an override.
    fn release(&mut self, resource: Resource) {
        if let Some((device, hardware)) = Device::from_id(resource.0).zip(self.hardware()) {
            hardware.close(device);
        }
    }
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
