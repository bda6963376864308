//! Bytes that start as zeros, can be rewritten, and last through a power cut.
//!
//! The memory is a row of *lines*. A write appends a record of a whole line to a ring of pages, and a
//! map in RAM says where each line's newest record is. Records form *groups*, which count once their
//! last, the commit, is sound.
//!
//! Only cleaning and aborting are ever [`Error::Busy`], so no write to an open group is. After
//! [`Error::Flash`] the write has not been made, unless it was a write through a line that the group
//! had changed. An open group is then [`Error::Doomed`] until it has been aborted.

mod cleaning;
mod mounting;
mod record;
mod ring;

use bytemuck::{Pod, Zeroable};

use self::record::{Record, Role};
use self::ring::{Place, Ring};
use crate::{Error, Flash, Result};

/// The bytes in a line.
pub const LINE: usize = 32;
pub const MOST_LINES: usize = 8192;
/// Any group has room for so many records, and a reserved one for so many more than there are lines.
pub const SPARE_RECORDS: usize = 8;
/// How many records one call of [`Memory::abort`] undoes.
const ABORT_STEP: usize = 32;

type Line = [u8; LINE];

const ZEROS: Line = [0; LINE];

/// The most lines that so many pages can keep, such that [`Memory::reserve`] can always make room for a
/// group that rewrites every line once, and for [`SPARE_RECORDS`] more.
pub fn capacity(flash: &impl Flash, pages: usize) -> usize {
    (Ring::new(flash, 0..pages).free().saturating_sub(SPARE_RECORDS + 1) / 2).min(MOST_LINES)
}

/// Some bytes of one line: those whose bits are set in `mask`, with bit 0 for the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Patch {
    pub bytes: [u8; LINE],
    pub mask: u32,
    pub line: u32,
}

impl Patch {
    /// The line as the patch leaves it, and whether that is a change.
    fn apply(&self, old: &Line) -> (Line, bool) {
        let mut new = *old;
        for (bit, (place, byte)) in new.iter_mut().zip(&self.bytes).enumerate() {
            if self.mask >> bit & 1 != 0 {
                *place = *byte;
            }
        }
        (new, new != *old)
    }
}

/// What has been done to the flash since mounting, by writes and by cleaning. Each wraps round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub records: u32,
    pub erases: u32,
    /// Of records and of pages' headers, with their padding.
    pub bytes: u32,
}

/// Nothing is cleaned while there is a group, so its positions hold still.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Group {
    None,
    Open {
        start: usize,
    },
    /// It can only be aborted, and that has got as far as `next`.
    Doomed {
        next: usize,
    },
}

#[derive(Debug)]
pub struct Memory<'a> {
    ring: Ring,
    /// The [`Place`] of each line's newest version.
    map: &'a mut [u16],
    group: Group,
}

impl Memory<'_> {
    pub fn lines(&self) -> usize {
        self.map.len()
    }

    /// The newest version, counting the open group. `flash` is [`Flash::mapped`].
    #[inline]
    pub fn line<'f>(&self, flash: &'f [u8], line: usize) -> &'f [u8; LINE] {
        self.ring.line(flash, self.newest(line))
    }

    /// How many more records the open group, or a new one, may have with no cleaning. One for the
    /// commit is already set aside.
    pub fn room(&self) -> usize {
        self.ring.free().saturating_sub(1)
    }

    pub fn counts(&self) -> Counts {
        self.ring.counts
    }

    /// Adds to the open group, or opens one. With `commits`, this record also ends it. A patch that
    /// changes nothing writes nothing, though it still commits.
    ///
    /// It is [`Error::Full`] if there is no room, and the group stays open.
    pub fn write<F: Flash>(&mut self, flash: &mut F, patch: &Patch, commits: bool) -> Result {
        let line = self.line_of(patch)?;
        let (bytes, is_change) = patch.apply(self.line(flash.mapped(), line));
        if !is_change {
            return if commits { self.commit(flash) } else { Ok(()) };
        }
        self.free_places(flash, if commits { 1 } else { SPARE_RECORDS + 1 })?;
        if commits {
            return self.end_group(flash, |role| Record::new(line, role, &bytes));
        }
        if self.room() == 0 {
            return Err(Error::Full);
        }
        if self.group == Group::None {
            self.group = Group::Open { start: self.ring.end() };
        }
        let replaces = self.committed(flash.mapped(), line);
        self.append(flash, &Record::new(line, Role::Member { replaces }, &bytes))
    }

    /// Ends the open group, if there is one. It never lacks room.
    pub fn commit<F: Flash>(&mut self, flash: &mut F) -> Result {
        match self.group {
            Group::None => Ok(()),
            Group::Open { .. } => self.end_group(flash, Record::bare),
            Group::Doomed { .. } => Err(Error::Doomed),
        }
    }

    /// Makes the patch count at once, whatever becomes of the open group. If that has changed the line
    /// too, the patch goes on both versions, which takes two records.
    ///
    /// It is [`Error::Full`] if the open group has no room for them, and nothing is written.
    pub fn write_through<F: Flash>(&mut self, flash: &mut F, patch: &Patch) -> Result {
        if self.group == Group::None {
            return self.write(flash, patch, true);
        }
        let (line, mapped) = (self.line_of(patch)?, flash.mapped());
        let mut replaces = self.committed(mapped, line);
        let (lasting, changes_lasting) = patch.apply(self.ring.line(mapped, replaces));
        let (pending, changes_pending) = patch.apply(self.line(mapped, line));
        // The group's version must stay the later of the two, even if its bytes are the same.
        let renews_pending = replaces != self.newest(line) && (changes_lasting || changes_pending);
        if self.room() < usize::from(changes_lasting) + usize::from(renews_pending) {
            return Err(Error::Full);
        }
        if changes_lasting {
            self.append(flash, &Record::new(line, Role::ALONE, &lasting))?;
            replaces = self.newest(line);
        }
        if renews_pending {
            self.append(flash, &Record::new(line, Role::Member { replaces }, &pending))?;
        }
        Ok(())
    }

    /// Forgets the open group, a piece at each call. It writes nothing, as no commit will cover it.
    pub fn abort<F: Flash>(&mut self, flash: &F) -> Result {
        let (Group::Open { start } | Group::Doomed { next: start }) = self.group else {
            return Ok(());
        };
        let next = self.ring.end().min(start + ABORT_STEP);
        for position in start..next {
            let place = self.ring.place(position);
            let record = self.ring.record(flash.mapped(), place);
            match record.role() {
                _ if !record.is_sound() => {}
                Role::Member { replaces } => self.set_newest(record.line(), replaces),
                Role::Commit { .. } => self.set_newest(record.line(), place),
            }
        }
        if next < self.ring.end() {
            self.group = Group::Doomed { next };
            return Err(Error::Busy);
        }
        self.group = Group::None;
        Ok(())
    }

    /// The patch's line, if that may be written.
    fn line_of(&self, patch: &Patch) -> Result<usize> {
        match (self.group, patch.line as usize) {
            (Group::Doomed { .. }, _) => Err(Error::Doomed),
            (_, line) if line < self.lines() => Ok(line),
            _ => Err(Error::TooLarge),
        }
    }

    #[inline]
    fn newest(&self, line: usize) -> Place {
        self.map.get(line).copied().map_or(Place::NONE, Place)
    }

    fn set_newest(&mut self, line: usize, place: Place) {
        if let Some(newest) = self.map.get_mut(line) {
            *newest = place.0;
        }
    }

    /// The version that a power cut would leave.
    fn committed(&self, flash: &[u8], line: usize) -> Place {
        let newest = self.newest(line);
        if let Group::Open { start } = self.group
            && newest != Place::NONE
            && self.ring.position(newest) >= start
            && let Role::Member { replaces } = self.ring.record(flash, newest).role()
        {
            return replaces;
        }
        newest
    }

    fn end_group<F: Flash>(&mut self, flash: &mut F, record: impl Fn(Role) -> Record) -> Result {
        let covers = match self.group {
            Group::Open { start } => (self.ring.end() - start) as u16,
            _ => 0,
        };
        self.append(flash, &record(Role::Commit { covers }))?;
        self.group = Group::None;
        Ok(())
    }

    fn append<F: Flash>(&mut self, flash: &mut F, record: &Record) -> Result {
        let appended = self.ring.append(flash, record);
        if let (Err(_), Group::Open { start }) = (appended, self.group) {
            self.group = Group::Doomed { next: start };
        }
        appended.map(|place| self.set_newest(record.line(), place))
    }
}
