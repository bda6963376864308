//! Takes numbers and runs of bytes off the front of untrusted input.

use std::io::Read;

/// What is wrong with a file, as the end of a sentence about it.
pub type Cause = &'static str;

/// The most that a file, or its literals, may unpack to.
const MOST_UNPACKED: u64 = 64 << 20;

#[derive(Clone, Copy, Debug)]
pub struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8], Cause> {
        self.0.split_off(..count).ok_or("it is cut short")
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Cause> {
        self.take(N)?.try_into().map_err(|_| "it is cut short")
    }

    pub fn byte(&mut self) -> Result<u8, Cause> {
        self.array().map(u8::from_be_bytes)
    }

    pub fn u16(&mut self) -> Result<usize, Cause> {
        self.array().map(|bytes| u16::from_be_bytes(bytes).into())
    }

    pub fn u32(&mut self) -> Result<usize, Cause> {
        self.array().map(|bytes| u32::from_be_bytes(bytes) as usize)
    }

    pub fn text(&mut self, length: usize) -> Result<&'a str, Cause> {
        str::from_utf8(self.take(length)?).map_err(|_| "a name is not UTF-8")
    }

    /// Reads items that each take some bytes, so that a false count allocates nothing.
    pub fn repeat<T>(
        &mut self,
        count: usize,
        mut item: impl FnMut(&mut Self) -> Result<T, Cause>,
    ) -> Result<Vec<T>, Cause> {
        (0..count).map(|_| item(self)).collect()
    }

    /// The same, after their count.
    pub fn table<T>(
        &mut self,
        item: impl FnMut(&mut Self) -> Result<T, Cause>,
    ) -> Result<Vec<T>, Cause> {
        let count = self.u32()?;
        self.repeat(count, item)
    }
}

pub fn unpack(decoder: impl Read) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::new();
    match decoder.take(MOST_UNPACKED + 1).read_to_end(&mut bytes) {
        Ok(length) if length as u64 > MOST_UNPACKED => Err("it unpacks to more than 64 MB"),
        Ok(_) => Ok(bytes),
        Err(_) => Err("its compressed data is damaged"),
    }
}
