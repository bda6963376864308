//! What firmware supplies.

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
}
