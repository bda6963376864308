//! The backtrack stack: choices not yet tried, and how to undo what was done since each.
//!
//! Failure unwinds all of it, which leaves the captures unset for the next start position.

use super::{Machine, Outcome, Step};
use crate::instruction::{FAIL_AT, Span, UNSET};

/// An entry is a value, under a word with its kind in the low two bits and an index above them.
#[derive(Clone, Copy)]
pub enum Entry {
    /// Go on at the indexed instruction, from the position in the value.
    Choice,
    /// Put the value back in the indexed register.
    Restore,
    /// Unset the value's span of registers.
    Unset,
    /// A choice that stands for every position from the value to a floor, kept in a third word.
    GiveBack,
}

pub const LARGEST_ENTRY: usize = 3;

impl Entry {
    pub fn with_index(self, index: usize) -> u32 {
        (index as u32) << 2 | self as u32
    }

    fn of(word: u32) -> Self {
        match word % 4 {
            0 => Entry::Choice,
            1 => Entry::Restore,
            2 => Entry::Unset,
            _ => Entry::GiveBack,
        }
    }
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn push_words<const N: usize>(&mut self, words: [u32; N]) -> Result<(), Outcome> {
        let free = self.stack.get_mut(self.height..).ok_or(Outcome::Malformed)?;
        *free.first_chunk_mut().ok_or(Outcome::NeedsRoom)? = words;
        self.height += N;
        Ok(())
    }

    #[inline]
    pub(super) fn push(&mut self, entry: Entry, index: usize, value: u32) -> Result<(), Outcome> {
        self.push_words([value, entry.with_index(index)])
    }

    #[inline(always)]
    pub(super) fn pop_words<const N: usize>(&mut self) -> Result<[u32; N], Outcome> {
        let words = *self
            .stack
            .get(..self.height)
            .and_then(<[u32]>::last_chunk)
            .ok_or(Outcome::Malformed)?;
        self.height -= N;
        Ok(words)
    }

    /// Changes a register in a way that backtracking undoes.
    #[inline]
    pub(super) fn assign(&mut self, register: usize, value: u32) -> Result<(), Outcome> {
        let old = *self.register(register)?;
        self.push(Entry::Restore, register, old)?;
        *self.register(register)? = value;
        Ok(())
    }

    pub(super) fn clear(&mut self, span: Span) -> Result<(), Outcome> {
        self.spend(span.registers().len() / 2);
        for register in span.registers() {
            if *self.register(register)? != UNSET {
                self.assign(register, UNSET)?;
            }
        }
        Ok(())
    }

    /// Drops the lookaround's entries at a stroke. Its captures were unset when it began, since
    /// only a loop can bring it round again and loops clear theirs, so one entry undoes them all.
    pub(super) fn end_look(&mut self, register: u32, captures: Span) -> Result<(), Outcome> {
        let [height, position] = *self.register_pair(register)?;
        (self.height, self.position) = (height as usize, position as usize);
        if captures.registers().is_empty() {
            Ok(())
        } else {
            self.push(Entry::Unset, 0, captures.0)
        }
    }

    /// Takes one entry off the stack.
    #[inline(always)]
    pub(super) fn backtrack(&mut self) -> Step {
        if self.height == 0 {
            return self.next_start();
        }
        let [value, word] = self.pop_words()?;
        let index = (word >> 2) as usize;
        match Entry::of(word) {
            Entry::Choice => {
                self.position = value as usize;
                return Ok(index);
            }
            Entry::GiveBack => return self.give_back(index, value as usize),
            Entry::Restore => *self.register(index)? = value,
            Entry::Unset => {
                let registers = Span(value).registers();
                self.spend(registers.len() / 8);
                self.registers.get_mut(registers).ok_or(Outcome::Malformed)?.fill(UNSET);
            }
        }
        Ok(FAIL_AT)
    }
}
