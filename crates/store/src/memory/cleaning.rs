//! Making room, by copying forward what is still needed of the oldest page.

use core::ops::Range;

use super::record::{Record, Role};
use super::ring::Place;
use super::{Group, Memory, ZEROS};
use crate::{Error, Flash, Result};

impl Memory<'_> {
    /// Cleans until there is [room](Self::room) for so many records, or as near that as is possible.
    /// It does nothing while a group is open.
    ///
    /// The nearer it is asked to come to the most that is possible, the more it must copy.
    pub fn reserve<F: Flash>(&mut self, flash: &mut F, records: usize) -> Result {
        self.free_places(flash, records.saturating_add(1))
    }

    pub(super) fn free_places<F: Flash>(&mut self, flash: &mut F, places: usize) -> Result {
        if self.group != Group::None || self.ring.free() >= places || self.is_packed(flash.mapped())
        {
            return Ok(());
        }
        self.clean(flash).and(Err(Error::Busy))
    }

    /// Whether every record is needed. Cleaning each page once makes it so.
    fn is_packed(&self, flash: &[u8]) -> bool {
        let needed = (0..self.lines()).filter(|&line| *self.line(flash, line) != ZEROS);
        self.ring.end() <= self.lines() && self.ring.end() <= needed.count()
    }

    /// The copies fill the newest page, and the rest are part of a turn. So those that are cut short
    /// can waste only the newest page, and however many there are, the spare still holds the rest.
    fn clean<F: Flash>(&mut self, flash: &mut F) -> Result {
        let mut tail = 0..self.ring.per_page();
        // A page cannot be emptied into itself.
        if self.ring.end() < tail.end {
            self.ring.close_page();
        }
        while !self.ring.is_page_full()
            && let Some(copy) = self.next_copy(flash.mapped(), &mut tail)
        {
            self.append(flash, &copy)?;
        }
        let mut copies = self.ring.end()..self.ring.end();
        while let Some(copy) = self.next_copy(flash.mapped(), &mut tail) {
            if copies.is_empty() {
                self.ring.erase_spare(flash)?;
            }
            self.ring.put(flash, self.ring.place(copies.end), &copy)?;
            copies.end += 1;
        }
        if !copies.is_empty() {
            self.ring.finish_turn(flash, copies.len())?;
        }
        for position in copies {
            let place = self.ring.place(position);
            self.set_newest(self.ring.record(flash.mapped(), place).line(), place);
        }
        self.ring.release_tail();
        Ok(())
    }

    /// A line of zeros needs no copy, since its older versions leave the ring no later than it does.
    fn next_copy(&mut self, flash: &[u8], positions: &mut Range<usize>) -> Option<Record> {
        for position in positions {
            let place = self.ring.place(position);
            let record = self.ring.record(flash, place);
            if self.newest(record.line()) != place {
                continue;
            }
            if record.bytes != ZEROS {
                return Some(Record::new(record.line(), Role::ALONE, &record.bytes));
            }
            self.set_newest(record.line(), Place::NONE);
        }
        None
    }
}
