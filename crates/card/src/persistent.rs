//! The persistent memory as a running applet sees it.
//!
//! No flash is written within a slice. A write goes to one of a few patches in RAM, which reads look
//! at first, and leaves a chore for between slices. Outside a transaction that chore comes before the
//! next instruction, so each write is in flash by then, as it would be on any card.

use mote_store::memory::{Counts, LINE, Memory, Patch};
use mote_store::{Error, Flash};

use crate::stop::{OrFault, Step, Stop};

pub const PATCHES: usize = 6;
/// The most lines that an instruction, or one piece of a long one, writes.
pub const LINES_PER_STEP: usize = 2;

pub struct Persistent<'a> {
    memory: Memory<'a>,
    /// The oldest is first.
    patches: &'a mut [Patch],
    count: usize,
    chore: Option<Chore>,
    /// While a transaction is open, how many more records it may write.
    room: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Chore {
    /// Cleans the flash until the transaction has its room.
    Begin,
    /// Adds patches to the transaction, until only so many are left.
    Spill(u8),
    Commit,
    /// Writes the one patch outside the transaction.
    WriteThrough,
    Abort,
}

impl<'a> Persistent<'a> {
    pub fn new(memory: Memory<'a>, patches: &'a mut [Patch]) -> Self {
        Persistent { memory, patches, count: 0, chore: None, room: None }
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.memory.lines() * LINE
    }

    pub fn counts(&self) -> Counts {
        self.memory.counts()
    }

    /// From an address to the end of its line. What lies beyond the memory reads as zeros.
    #[inline]
    pub fn bytes_at<'p>(&'p self, flash: &'p [u8], address: usize) -> &'p [u8] {
        let line = address / LINE;
        let patch = self.patch(line).and_then(|place| self.patches.get(place));
        &patch.map_or_else(|| self.memory.line(flash, line), |it| &it.bytes)[address % LINE..]
    }

    #[inline]
    fn patch(&self, line: usize) -> Option<usize> {
        self.patches.iter().take(self.count).position(|it| it.line as usize == line)
    }

    /// An instruction calls this before it changes anything. Its writes then cannot fail.
    pub fn prepare(&mut self) -> Step {
        self.require_room(LINES_PER_STEP)?;
        self.keep_patches(PATCHES - LINES_PER_STEP)
    }

    pub fn require_room(&self, lines: usize) -> Step {
        Stop::BUFFER_FULL.unless(self.room.is_none_or(|room| room >= lines))
    }

    fn keep_patches(&mut self, most: usize) -> Step {
        if self.count > most {
            self.chore = Some(Chore::Spill(most as u8));
        }
        Stop::Pause.unless(self.chore.is_none())
    }

    /// Bytes that are already there cost nothing.
    pub fn write(&mut self, flash: &[u8], address: usize, bytes: &[u8]) -> Step {
        for (address, &byte) in (address..).zip(bytes) {
            let (line, place) = (address / LINE, address % LINE);
            let patch = match self.patch(line) {
                Some(patch) => self.patches.get_mut(patch).or_fault()?,
                None if self.memory.line(flash, line)[place] == byte => continue,
                None => {
                    self.room = self.room.map(|room| room.saturating_sub(1));
                    self.open_patch(flash, line)?
                }
            };
            patch.bytes[place] = byte;
            patch.mask |= 1 << place;
        }
        if self.room.is_none() && self.count > 0 {
            self.chore = Some(Chore::Commit);
        }
        Ok(())
    }

    fn open_patch(&mut self, flash: &[u8], line: usize) -> Step<&mut Patch> {
        let patch = self.patches.get_mut(self.count).filter(|_| line < self.memory.lines());
        let patch = patch.or_fault()?;
        *patch = Patch { bytes: *self.memory.line(flash, line), mask: 0, line: line as u32 };
        self.count += 1;
        Ok(patch)
    }

    /// Writes within one line, so that it counts whatever becomes of the transaction.
    pub fn write_through(&mut self, flash: &[u8], address: usize, bytes: &[u8]) -> Step {
        self.prepare()?;
        self.keep_patches(0)?;
        // The transaction may have put these very bytes there, so each is written whatever it is.
        let patch = self.open_patch(flash, address / LINE)?;
        for ((place, to), from) in
            patch.bytes.iter_mut().enumerate().skip(address % LINE).zip(bytes)
        {
            *to = *from;
            patch.mask |= 1 << place;
        }
        self.chore = Some(Chore::WriteThrough);
        Ok(())
    }

    /// How many more records the open transaction may write. There is none outside one.
    pub fn room(&self) -> Option<usize> {
        self.room
    }

    pub fn begin(&mut self, records: usize) {
        (self.room, self.chore) = (Some(records), Some(Chore::Begin));
    }

    pub fn commit(&mut self) {
        (self.room, self.chore) = (None, Some(Chore::Commit));
    }

    /// It also drops a write outside a transaction that has yet to reach the flash, as a power cut would.
    pub fn abort(&mut self) {
        (self.room, self.count, self.chore) = (None, 0, Some(Chore::Abort));
    }

    /// While it has, no instruction may run.
    pub fn has_chore(&self) -> bool {
        self.chore.is_some()
    }

    /// Does the chore, or as much of it as takes at most one erase.
    pub fn do_chore<F: Flash>(&mut self, flash: &mut F) -> Result<(), Error> {
        let Some(chore) = self.chore else { return Ok(()) };
        match chore {
            Chore::Begin => {
                self.memory.reserve(flash, self.room.unwrap_or(0))?;
                self.room = self.room.min(Some(self.memory.room()));
            }
            Chore::Spill(kept) => self.spill(flash, kept.into(), false)?,
            Chore::Commit if self.count == 0 => self.memory.commit(flash)?,
            Chore::Commit => self.spill(flash, 0, true)?,
            Chore::WriteThrough => {
                self.memory.write_through(flash, self.patches.first().ok_or(Error::OutOfTurn)?)?;
                // No flash is cleaned during a transaction, so these can come to take its room.
                (self.count, self.room) = (0, self.room.min(Some(self.memory.room())));
            }
            Chore::Abort => self.memory.abort(flash)?,
        }
        self.chore = None;
        Ok(())
    }

    fn spill<F: Flash>(&mut self, flash: &mut F, kept: usize, commits: bool) -> Result<(), Error> {
        while let Some(patches @ [oldest, ..]) = self.patches.get(..self.count)
            && patches.len() > kept
        {
            self.memory.write(flash, oldest, commits && patches.len() == 1)?;
            self.patches.copy_within(1.., 0);
            self.count -= 1;
        }
        Ok(())
    }
}
