//! The caller's bytes: the program grows from the start, and a stack from the end.

use super::{Error, MAX_PROGRAM_BYTES, Result};
use crate::instruction::{Word, word_at};

pub struct Buffer<'a> {
    words: &'a mut [Word],
    length: usize,
    stack: usize,
}

impl<'a> Buffer<'a> {
    pub fn new(bytes: &'a mut [u8]) -> Self {
        let words = bytes.as_chunks_mut().0;
        Self { stack: words.len(), length: 0, words }
    }

    pub fn len(&self) -> usize {
        self.length
    }

    pub fn truncate(&mut self, length: usize) {
        self.length = self.length.min(length);
    }

    pub fn since(&self, start: usize) -> &[Word] {
        self.words.get(start..self.length).unwrap_or_default()
    }

    pub fn since_mut(&mut self, start: usize) -> &mut [Word] {
        self.words.get_mut(start..self.length).unwrap_or_default()
    }

    pub fn get(&self, index: usize) -> u32 {
        word_at(self.words, index).unwrap_or(0)
    }

    #[inline(never)]
    pub fn set(&mut self, index: usize, value: u32) {
        if let Some(word) = self.words.get_mut(index) {
            *word = value.to_le_bytes();
        }
    }

    #[inline(never)]
    pub fn push(&mut self, value: u32) -> Result {
        self.extend(&[value])
    }

    pub fn extend(&mut self, values: &[u32]) -> Result {
        self.insert(self.length, values)
    }

    /// Offsets are relative, so the code that moves up needs no patching.
    #[inline(never)]
    pub fn insert(&mut self, at: usize, values: &[u32]) -> Result {
        let length = self.length + values.len();
        if length > MAX_PROGRAM_BYTES / 4 {
            return Err(Error::TooLarge);
        }
        if length > self.stack {
            return Err(Error::NoRoom);
        }
        for index in (at..self.length).rev() {
            self.set(index + values.len(), self.get(index));
        }
        self.length = length;
        (at..).zip(values).for_each(|(index, &value)| self.set(index, value));
        Ok(())
    }

    pub fn stack(&mut self, value: u32) -> Result {
        if self.stack == self.length {
            return Err(Error::NoRoom);
        }
        self.stack -= 1;
        self.set(self.stack, value);
        Ok(())
    }

    pub fn unstack(&mut self) -> u32 {
        self.stack += 1;
        self.get(self.stack - 1)
    }

    pub fn stacked(&self) -> &[Word] {
        self.words.get(self.stack..).unwrap_or_default()
    }
}
