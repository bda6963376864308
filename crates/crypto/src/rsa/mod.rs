//! RSA, as operations that are repeated until they are done. The argument is the key's length in bits.
//!
//! After a header of 16 bytes, which starts as zeros, come twelve places. Each holds half the key's length,
//! rounded up to 8 bytes, and a number of the full length takes two.
//!
//! | Place | 0 | 1 | 2 | 3 | 4 | 8, 9 | 10, 11 |
//! |---|---|---|---|---|---|---|---|
//! | A plain key | modulus | | exponent | | | | the value, then the result |
//! | A CRT key | p | q | dp | dq | q⁻¹ mod p | | the value, then the result |
//! | A new key | p | q | dp | dq | q⁻¹ mod p | private exponent | modulus |
//!
//! To make a key, the public exponent is given in the header's first four bytes. An operation spoils the key
//! that it is given.

mod accumulator;
pub mod crt;
pub mod generate;
mod number;
pub mod plain;
mod power;

use self::accumulator::Accumulator;
use crate::{Call, Error, Result};

const SHORTEST: usize = 512;
const LONGEST: usize = 4096;
const HEADER_SIZE: usize = 16;

/// How far an operation has come.
#[derive(Clone, Copy)]
struct Progress {
    /// Each operation numbers its own, from zero.
    stage: u8,
    /// How many of the two primes are finished with.
    primes_done: u8,
    /// How far the stage has come.
    position: u16,
    /// What has been learnt about each prime.
    findings: [u16; 2],
}

impl Progress {
    fn read(header: &[u8; HEADER_SIZE]) -> Self {
        let word = |at: usize| u16::from_be_bytes([header[at], header[at + 1]]);
        Self {
            stage: header[4],
            primes_done: header[5],
            position: word(6),
            findings: [word(8), word(10)],
        }
    }

    fn write(self, header: &mut [u8; HEADER_SIZE]) {
        header[4] = self.stage;
        header[5] = self.primes_done;
        header[6..8].copy_from_slice(&self.position.to_be_bytes());
        header[8..12].copy_from_slice(self.findings.map(u16::to_be_bytes).as_flattened());
    }

    fn enter(&mut self, stage: u8) {
        self.stage = stage;
        self.position = 0;
    }

    fn finding(&mut self) -> &mut u16 {
        &mut self.findings[usize::from(self.primes_done & 1)]
    }
}

/// What one call of an operation works with.
struct Job<'a> {
    bits: usize,
    /// The size of a place.
    half: usize,
    public_exponent: u32,
    progress: Progress,
    accumulator: &'a mut Accumulator,
}

/// Takes up an operation where its header says that it stopped.
#[inline(never)]
fn resume(
    call: &mut Call,
    work: &mut [u8],
    step: fn(&mut Call, &mut Job, &mut [u8]) -> Result,
) -> Result {
    let bits = call.argument as usize;
    if !(SHORTEST..=LONGEST).contains(&bits) || !bits.is_multiple_of(32) {
        return Err(Error::Unsupported);
    }
    let (header, body) = work.split_first_chunk_mut().ok_or(Error::Unsupported)?;
    let mut accumulator = Accumulator::EMPTY;
    let mut job = Job {
        bits,
        half: bits.div_ceil(128) * 8,
        public_exponent: u32::from_be_bytes([header[0], header[1], header[2], header[3]]),
        progress: Progress::read(header),
        accumulator: &mut accumulator,
    };
    let result = step(call, &mut job, body);
    job.progress.write(header);
    call.steps += accumulator.steps();
    result
}
