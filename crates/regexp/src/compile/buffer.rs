//! The caller's bytes: the program grows from the start, and a stack from the end.
//!
//! Inserting and reversing take time, so a step only asks for them, and they are done before the
//! next one. In one step, all the insertions are at one place, and no reversal comes with them.

use super::state::{Stored, Words, swap_fields};
use super::{Error, MAX_PROGRAM_BYTES, Result};
use crate::instruction::{Word, word_at};

const WORDS_PER_STEP: usize = 16;

#[derive(Default)]
pub struct Buffer<'a> {
    words: &'a mut [Word],
    /// Not counting what waits to be inserted.
    length: usize,
    height: usize,
    /// How many words wait on the stack to be inserted at `low`.
    waiting: usize,
    /// What is yet to be moved up for them or, if there are none, to be reversed.
    low: usize,
    high: usize,
}

impl Stored for Buffer<'_> {
    fn swap(&mut self, words: &mut Words) {
        swap_fields!(words, self => length height waiting low high);
    }
}

impl<'a> Buffer<'a> {
    pub fn new(words: &'a mut [Word]) -> Self {
        Self { words, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.length + self.waiting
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
    pub fn exchange(&mut self, left: usize, right: usize) {
        let value = self.get(left);
        self.set(left, self.get(right));
        self.set(right, value);
    }

    fn make_sure_of(&self, words: usize) -> Result {
        if self.len() >= MAX_PROGRAM_BYTES / 4 {
            return Err(Error::TooLarge);
        }
        if self.len() + self.height + words > self.words.len() {
            Err(Error::NoRoom)
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    pub fn push(&mut self, value: u32) -> Result {
        self.make_sure_of(1)?;
        self.set(self.length, value);
        self.length += 1;
        if self.waiting > 0 {
            self.high = self.length;
        }
        Ok(())
    }

    #[inline(never)]
    pub fn extend(&mut self, values: &[u32]) -> Result {
        values.iter().try_for_each(|&value| self.push(value))
    }

    /// Offsets are relative, so the code that moves up needs no patching.
    #[inline(never)]
    pub fn insert(&mut self, at: usize, values: &[u32]) -> Result {
        self.make_sure_of(2 * values.len())?;
        self.stack(values)?;
        self.waiting += values.len();
        (self.low, self.high) = (at, self.length);
        Ok(())
    }

    pub fn reverse_since(&mut self, start: usize) {
        (self.low, self.high) = (start, self.length);
    }

    pub fn is_editing(&self) -> bool {
        self.waiting > 0 || self.low < self.high
    }

    /// False if there was nothing to do.
    #[inline(never)]
    pub fn continue_edit(&mut self) -> bool {
        let was_editing = self.is_editing();
        for _ in 0..WORDS_PER_STEP {
            if self.low >= self.high {
                self.length += self.waiting;
                for index in self.low..self.low + core::mem::take(&mut self.waiting) {
                    let value = self.unstack();
                    self.set(index, value);
                }
                break;
            }
            self.high -= 1;
            if self.waiting > 0 {
                self.set(self.high + self.waiting, self.get(self.high));
            } else {
                self.exchange(self.low, self.high);
                self.low += 1;
            }
        }
        was_editing
    }

    /// The first of the values ends on top.
    #[inline(never)]
    pub fn stack(&mut self, values: &[u32]) -> Result {
        self.make_sure_of(values.len())?;
        for &value in values.iter().rev() {
            self.height += 1;
            self.set(self.words.len() - self.height, value);
        }
        Ok(())
    }

    #[inline(never)]
    pub fn unstack(&mut self) -> u32 {
        let value = word_at(self.stacked(), 0).unwrap_or(0);
        self.discard(1);
        value
    }

    pub fn discard(&mut self, count: usize) {
        self.height = self.height.saturating_sub(count);
    }

    /// From the top down.
    pub fn stacked(&self) -> &[Word] {
        self.words.get(self.words.len().wrapping_sub(self.height)..).unwrap_or_default()
    }
}
