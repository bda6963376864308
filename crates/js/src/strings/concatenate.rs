//! Joins strings, so that adding to either end in a loop takes linear time.
//!
//! A long result is a view of a buffer that knows how much of it is taken. When a string reaches to
//! the edge of what is taken, more can be put there without disturbing any other view.

use core::ops::Range;

use mote_heap::{Address, Header, Layout, Word};

use super::{Str, View};
use crate::machine::{Machine, Result};
use crate::value::boxed;

/// Shorter results are simply copied.
const SHORTEST_GROWABLE: usize = 96;

/// A growable buffer starts with two plain words: the range of its units that is taken.
const MARKS_BYTES: usize = 8;

/// A growable view that reaches to one edge or both of what its buffer has taken.
struct Growable {
    view: View,
    wide: bool,
    room_before: Option<usize>,
    room_after: Option<usize>,
}

impl Machine<'_> {
    pub fn concatenate(&mut self, left: Str, right: Str) -> Result<Str> {
        if left == Str::EMPTY || right == Str::EMPTY {
            return Ok(if left == Str::EMPTY { right } else { left });
        }
        let (left_text, right_text) = (self.text(left)?, self.text(right)?);
        let (left_length, right_length) = (left_text.len(), right_text.len());
        let (length, wide) =
            (left_length + right_length, left_text.is_wide() || right_text.is_wide());
        if length < SHORTEST_GROWABLE {
            let buffer = self.new_text_buffer(length, wide)?;
            self.copy_text(buffer, 0, left, 0..left_length)?;
            self.copy_text(buffer, left_length, right, 0..right_length)?;
            return Ok(Str(boxed(buffer)));
        } else if length > Str::MAX_LENGTH {
            return Err(self.string_too_long());
        }

        let appending = left_length >= right_length;
        let (mut before, mut after) = (0, 0);
        if let Some(base) = self.growable(if appending { left } else { right })? {
            let View { buffer, start, .. } = base.view;
            let (room, added) = if appending {
                (base.room_after, right_length)
            } else {
                (base.room_before, left_length)
            };
            if base.wide == wide && room >= Some(added) {
                let start = if appending { start } else { start - added };
                let joined = View { buffer, start, length }
                    .allocate(&mut self.heap, View::GROWABLE_HEADER)?;
                let (at, piece) =
                    if appending { (start + left_length, right) } else { (start, left) };
                let tasks = self.tasks;
                self.copy_text_paced(buffer, at, piece, 0..added)?;
                let taken = self.taken(buffer)?;
                self.set_taken(buffer, taken.start.min(start)..taken.end.max(start + length))?;
                self.forget_tasks(tasks)?;
                return Ok(joined);
            }
            // Only a string that has grown this way twice running gets spare room.
            (before, after) = (base.room_before.unwrap_or(0), base.room_after.unwrap_or(0));
            *(if appending { &mut after } else { &mut before }) = room.map_or(0, |_| length / 2);
        }

        let marks = MARKS_BYTES >> usize::from(wide);
        let most_spare = Header::MAX_LENGTH - marks - length;
        let start = marks + before.min(most_spare / 2);
        let buffer = self.new_text_buffer(start + length + after.min(most_spare / 2), wide)?;
        self.copy_text_paced(buffer, start, left, 0..left_length)?;
        self.copy_text_paced(buffer, start + left_length, right, 0..right_length)?;
        self.set_taken(buffer, start..start + length)?;
        View { buffer, start, length }.allocate(&mut self.heap, View::GROWABLE_HEADER)
    }

    fn growable(&self, string: Str) -> Result<Option<Growable>> {
        let at = string.0.address();
        if !string.0.is_pointer() || at.in_rom() || self.heap.header(at)? != View::GROWABLE_HEADER {
            return Ok(None);
        }
        let view = View::of(&self.heap, string)?;
        let (header, taken) = (self.heap.header(view.buffer)?, self.taken(view.buffer)?);
        let wide = header.is(Layout::Units);
        let room_before = taken.start.checked_sub(MARKS_BYTES >> usize::from(wide));
        let room_after = header.items().checked_sub(taken.end);
        Ok(Some(Growable {
            view,
            wide,
            room_before: room_before.filter(|_| view.start == taken.start),
            room_after: room_after.filter(|_| view.start + view.length == taken.end),
        }))
    }

    fn taken(&self, buffer: Address) -> Result<Range<usize>> {
        let [start, end] = self.heap.array(buffer + 1)?;
        Ok(start.0 as usize..end.0 as usize)
    }

    fn set_taken(&mut self, buffer: Address, taken: Range<usize>) -> Result<()> {
        self.set_word(buffer + 1, Word(taken.start as u32))?;
        self.set_word(buffer + 2, Word(taken.end as u32))
    }
}
