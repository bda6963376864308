//! Sets while they are being built: pairs of words at the end of the output, each the first member
//! of a range and the first after it.
//!
//! A union is one set's ranges after another's, so the only other operation is the complement.

use core::ops::Range;

use super::state::Phase;
use super::{Compiler, Result};
use crate::case;

/// The end of the characters, and the end of the strings.
pub const CHARS_END: u32 = 0x11_0000;
pub const MEMBERS_END: u32 = u32::MAX;

impl Compiler<'_> {
    pub(super) fn range_at(&self, at: usize) -> Range<u32> {
        self.out.get(at)..self.out.get(at + 1)
    }

    /// Adds to the current operand.
    #[inline(never)]
    pub(super) fn add_range(&mut self, range: Range<u32>) -> Result {
        let last = self.out.len() - 1;
        if last > self.operand && self.out.get(last) == range.start {
            self.out.set(last, range.end);
        } else if !range.is_empty() {
            self.out.extend(&[range.start, range.end])?;
        }
        Ok(())
    }

    /// Makes the ranges since `start` sorted, apart and not empty.
    pub(super) fn normalize(&mut self, start: usize, then: Phase) -> Result {
        (self.ranges, self.after_merge) = (start, then);
        self.then_loop(Phase::Sort, [self.out.len() - start, self.out.len(), 0])
    }

    /// Shell's sort. The range that was at `next` has sunk as far as `at`.
    pub(super) fn sort(&mut self) -> Result {
        let [gap, next, at] = self.cursors;
        if next >= self.out.len() {
            if gap <= 2 {
                return self.then_loop(Phase::Merge, [self.ranges, self.ranges, 0]);
            }
            let gap = 2 * ((gap * 2 / 9) | 1);
            self.cursors = [gap, self.ranges + gap, self.ranges + gap];
        } else if at >= self.ranges + gap && self.out.get(at - gap) > self.out.get(at) {
            self.out.exchange(at - gap, at);
            self.out.exchange(at - gap + 1, at + 1);
            self.cursors = [gap, next, at - gap];
        } else {
            self.cursors = [gap, next + 2, next + 2];
        }
        Ok(())
    }

    pub(super) fn merge(&mut self) -> Result {
        let [read, mut write, _] = self.cursors;
        if read >= self.out.len() {
            self.out.truncate(write);
            return self.then_loop(self.after_merge, [self.ranges, write, 0]);
        }
        let (range, end) = (self.range_at(read), self.out.get(write - 1));
        if write > self.ranges && range.start <= end {
            self.out.set(write - 1, end.max(range.end));
        } else if !range.is_empty() {
            self.out.set(write, range.start);
            self.out.set(write + 1, range.end);
            write += 2;
        }
        self.then_loop(Phase::Merge, [read + 2, write, 0])
    }

    /// Replaces the ranges since `start` with the rest of what is below `end`.
    pub(super) fn complement(&mut self, start: usize, end: u32, then: Phase) -> Result {
        self.after_complement = then;
        self.out.stack(&[end])?;
        // Under `v`, what is left out is left out in every case.
        let folds = self.has_set_syntax() && self.ignores_case();
        self.normalize(start, if folds { Phase::AddCases } else { Phase::Invert })
    }

    /// Appends the other cases of the next member, from `char` on, that has any.
    pub(super) fn add_cases(&mut self) -> Result {
        let [at, end, char] = self.cursors;
        if at >= end {
            return self.normalize(self.ranges, Phase::Invert);
        }
        self.work += 16;
        let range = self.range_at(at);
        let char = case::first_cased_from(range.start.max(char as u32));
        let Some(char) = char.filter(|&char| char < range.end) else {
            return self.then_loop(Phase::AddCases, [at + 2, end, 0]);
        };
        for other in case::others(char, true) {
            let bounds = self.out.since(self.ranges).get(..end - self.ranges).unwrap_or_default();
            if bounds.partition_point(|&bound| u32::from_le_bytes(bound) <= other) % 2 == 0 {
                self.out.extend(&[other, other + 1])?;
            }
        }
        self.then_loop(Phase::AddCases, [at, end, char as usize + 1])
    }

    /// With one more bound at each end, the gaps are the ranges.
    pub(super) fn invert(&mut self) -> Result {
        let end = self.out.unstack();
        self.out.push(end)?;
        self.out.insert(self.ranges, &[0])?;
        self.then(self.after_complement)
    }
}
