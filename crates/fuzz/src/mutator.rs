//! Changes to bytes.

use fastrand::Rng;

/// Changes the first `length` bytes of a buffer to at most `most`, and says how many there now are.
pub type Engine = fn(buffer: &mut [u8], length: usize, most: usize) -> usize;

/// How much of an input one change in place may touch, and one edit may add.
const REACH: usize = 48;

pub struct Mutator {
    pub random: Rng,
    engine: Option<Engine>,
}

impl Mutator {
    pub fn seeded(seed: u64) -> Self {
        Mutator { random: Rng::with_seed(seed), engine: None }
    }

    /// Leaves half of the changes to libFuzzer, which learns from the comparisons that it has seen.
    pub fn guided(seed: u64, engine: Engine) -> Self {
        Mutator { engine: Some(engine), ..Self::seeded(seed) }
    }

    /// Changes a few bytes and moves none, so that offsets into them stay true.
    pub fn overwrite(&mut self, bytes: &mut [u8]) {
        if bytes.is_empty() {
            return;
        }
        let (random, length) = (&mut self.random, bytes.len());
        let at = random.usize(..length);
        let left = length - at;
        if let Some(engine) = self.engine.filter(|_| random.bool()) {
            engine(&mut bytes[at..], left.min(REACH), left.min(REACH));
            return;
        }
        let span = random.usize(1..=left.min(8));
        match random.u8(..8) {
            0 | 1 => bytes[at] ^= 1 << random.u8(..8),
            2 => bytes[at] = bytes[at].wrapping_add_signed(random.i8(-4..=4) | 1),
            3 => bytes[at] = random.u8(..8),
            4 => bytes[at..at + span.min(4)].fill([0, 0x7f, 0x80, 0xff][random.usize(..4)]),
            5 => {
                let from = random.usize(..=length - span);
                bytes.copy_within(from..from + span, at);
            }
            _ => bytes[at] = random.u8(..),
        }
    }

    /// Changes, adds or removes bytes.
    pub fn edit(&mut self, bytes: &mut Vec<u8>) {
        let (random, length) = (&mut self.random, bytes.len());
        if let Some(engine) = self.engine.filter(|_| random.bool()) {
            bytes.resize(length + REACH, 0);
            let length = engine(bytes, length, length + REACH);
            return bytes.truncate(length);
        }
        let start = random.usize(..=length);
        let span = start..random.usize(start..=length.min(start + REACH));
        match random.u8(..6) {
            0 => drop(bytes.drain(span)),
            1 => bytes.insert(start, random.u8(..)),
            2 => {
                let at = random.usize(..=length);
                bytes.splice(at..at, bytes[span].to_vec());
            }
            _ => self.overwrite(bytes),
        }
    }

    /// As [`Self::edit`], but it may also add one of some `words`, which are separated by spaces.
    pub fn edit_text(&mut self, text: &[u8], words: &str) -> Vec<u8> {
        let mut text = text.to_vec();
        if self.random.bool() {
            let word = self.random.choice(Vec::from_iter(words.split(' '))).unwrap();
            let at = self.random.usize(..=text.len());
            text.splice(at..at, word.bytes());
        } else {
            self.edit(&mut text);
        }
        text
    }

    /// For a part whose offsets matter, so that most edits would only have it refused.
    pub fn mostly_overwrite(&mut self, bytes: &mut Vec<u8>) {
        if self.random.u8(..8) == 0 { self.edit(bytes) } else { self.overwrite(bytes) }
    }
}
