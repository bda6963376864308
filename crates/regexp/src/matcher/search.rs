//! Choosing the positions at which to try a match. Register 0 holds the current one.

use super::{Machine, Outcome, Step};
use crate::instruction::{SEARCH_AT, search};

impl Machine<'_> {
    #[inline]
    pub(super) fn search(&mut self, kind: u32) -> Step {
        if self.position > self.subject.len() || kind == search::ONLY_AT_START && self.position > 0
        {
            return Err(Outcome::Failed);
        }
        let mut body = SEARCH_AT + 1;
        if let Some(distance) = kind.checked_sub(search::FILTERED) {
            let filter;
            (filter, body) = self.decode_atom(body)?;
            // The filter leaves out paths through `^`, so the very start is always tried.
            if self.position > 0 && !self.sticky {
                self.position += distance as usize;
                let unfinished = self.scan(&filter, false, u32::MAX, false).unfinished;
                self.position -= distance as usize;
                if unfinished {
                    return Ok(SEARCH_AT);
                }
            }
        }
        *self.register(0)? = self.position as u32;
        Ok(body)
    }

    /// Moves on after every path from the current start has failed.
    #[inline]
    pub(super) fn next_start(&mut self) -> Step {
        let start = *self.register(0)? as usize;
        if self.sticky || start >= self.subject.len() {
            return Err(Outcome::Failed);
        }
        self.position = if self.unicode {
            self.read(start, false).ok_or(Outcome::Failed)?.1
        } else {
            start + 1
        };
        Ok(SEARCH_AT)
    }
}
