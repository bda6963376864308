//! A board whose clock moves only when it is told to, and which has every pin and bus.

use motevm::io::{self, Command, Device, Hardware, Query, Settings};
use motevm::{Board, Stream};

#[derive(Default)]
pub struct Bench {
    pub output: String,
    pub now: u64,
    noise: u32,
}

impl Board for Bench {
    fn write(&mut self, _: Stream, text: &str) {
        self.output += text;
    }

    fn micros(&mut self) -> u64 {
        self.now
    }

    fn entropy(&mut self) -> u32 {
        self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.noise.rotate_left(16)
    }

    fn secret_bits(&mut self) -> Option<u32> {
        Some(self.entropy())
    }

    fn hardware(&mut self) -> Option<&mut dyn Hardware> {
        Some(self)
    }
}

impl Hardware for Bench {
    fn open(&mut self, _: Device, _: &Settings) -> io::Result {
        Ok(())
    }

    fn close(&mut self, _: Device) {}

    fn query(&mut self, _: Device, _: Query) -> io::Result<u32> {
        Ok(10)
    }

    fn command(&mut self, _: Device, _: Command) -> io::Result {
        Ok(())
    }

    fn transfer(&mut self, _: Device, write: &[u8], read: &mut [u8]) -> io::Result {
        assert!(write.len().max(read.len()) <= io::MOST_BYTES);
        read.fill(1);
        Ok(())
    }
}
