//! Mailboxes. Each is a chunk that exists only while it has messages, or memory is ample.
//!
//! ```text
//! | first, end, urgent | taken | header, words | header, words | free |
//! ```

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use mote_heap::{Address, Block, Error, Stop};

use crate::arena::{Chunk, footprint};
use crate::chunks::{Owner, Role};
use crate::message::{DATA, KIND_BITS};
use crate::process::Marks;
use crate::{Checked, Index, Kernel, Mail, Message, Result, sizes};

/// In words from the start of the chunk.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Bounds {
    first: u32,
    end: u32,
    /// How many words from the first on should be taken without waiting for a receive.
    urgent: u32,
}

impl Bounds {
    const EMPTY: Bounds = Bounds { first: START as u32, end: START as u32, urgent: 0 };

    fn hold(&mut self, words: usize) {
        (self.first, self.end) = (START as u32, (START + words) as u32);
    }
}

const START: usize = size_of::<Bounds>() / 4;

/// The size of a mailbox that holds so many words, and has room for so many more.
pub fn slots_for(words: usize, room: usize) -> usize {
    (START + words + room).div_ceil(2)
}

/// With more words than this in its mailbox, a process that is busy is given the chance to catch up.
pub const BACKLOG: usize = 32;

impl Kernel<'_> {
    pub fn has_mail(&mut self, process: Index) -> bool {
        self.mail(process).is_ok_and(|(_, live)| !live.is_empty())
    }

    pub(crate) fn mark_urgent(&mut self, process: Index) -> Checked<bool> {
        let Ok(bounds) = self.bounds(process) else { return Ok(false) };
        bounds.urgent = bounds.end - bounds.first;
        Ok(bounds.urgent > 0)
    }

    /// The message that is `cursor` words after the first, and how many words it takes.
    pub fn peek(&mut self, process: Index, cursor: usize) -> Result<Option<(Message<'_>, usize)>> {
        let Some((kind, range)) = self.message_at(process, cursor)? else { return Ok(None) };
        let size = 1 + range.len();
        Ok(Some((Message::read(kind, self.words(range)?).ok_or(Error::Fault)?, size)))
    }

    /// A process's block, and its mailbox.
    #[inline]
    pub fn open_with_mail(&mut self, process: Index) -> Checked<(Block<'_>, Mail<'_>)> {
        let chunks = &self.record(process)?.chunks;
        let (block, mailbox) = (chunks[Role::Block as usize], chunks[Role::Mailbox as usize]);
        let (block, mailbox) = self.arena.get_beside(block, mailbox)?;
        let mail = match bytemuck::must_cast_slice(mailbox) {
            all @ &[first, end, urgent, ..] => {
                let words = all.get(first as usize..end as usize).ok_or(Stop)?;
                Mail { words, urgent: urgent as usize, taken: 0 }
            }
            _ => Mail::default(),
        };
        Ok((Block::reopen(block)?, mail))
    }

    /// Removes the messages that have been [taken](Mail::taken).
    pub fn remove_mail(&mut self, process: Index, mut taken: usize) -> Result<()> {
        let (chunk, live) = self.mail(process)?;
        if taken == live.len() {
            let record = self.record(process)?;
            record.marks.remove(Marks::BEHIND);
            let is_plain = record.parcels == 0 && chunk.len() / 2 <= 32 * sizes::MAIL_ROOM;
            if !(is_plain && self.is_ample(process)?) {
                return self.empty_mailbox(process);
            }
            self.app_of(process)?.mail -= taken as u32;
            *self.bounds(process)? = Bounds::EMPTY;
            return Ok(());
        }
        while taken > 0 {
            let (_, message) = self.message_at(process, 0)?.ok_or(Error::Fault)?;
            taken = taken.saturating_sub(1 + message.len());
            self.remove_message(process, 0)?;
        }
        Ok(())
    }

    /// Copies a message's words into the process's own block.
    pub fn copy_message(&mut self, process: Index, cursor: usize, to: Address) -> Result<()> {
        let (_, source) = self.message_at(process, cursor)?.ok_or(Error::Fault)?;
        let target = self.words_in_block(process, to, source.len())?;
        Ok(self.move_words(source, target.start)?)
    }

    /// The next message takes its cursor.
    pub fn remove_message(&mut self, process: Index, cursor: usize) -> Result<()> {
        let (kind, message) = self.message_at(process, cursor)?.ok_or(Error::Fault)?;
        let (size, (chunk, live)) = (1 + message.len(), self.mail(process)?);
        let left = live.len() - size;
        self.record(process)?.marks.set(Marks::BEHIND, left > BACKLOG);
        if left == 0 {
            return self.empty_mailbox(process);
        }
        self.move_words(live.start..live.start + cursor, live.start + size)?;
        let bounds = self.bounds(process)?;
        bounds.first += size as u32;
        bounds.urgent = bounds.urgent.saturating_sub(size as u32);
        self.app_of(process)?.mail -= size as u32;
        if kind == DATA {
            self.count_parcels(process, -(size as i32))?;
        }
        if chunk.len() > 2 * left + BACKLOG {
            self.close_up(process)?;
            self.set_size(Owner::of(process, Role::Mailbox), slots_for(left, left / 4))?;
        }
        Ok(())
    }

    /// Frees a living process's mailbox if there is nothing in it.
    pub(crate) fn shed_mailbox(&mut self, process: Index) -> Result<()> {
        match self.is_alive(process) && !self.has_mail(process) {
            true => self.set_size(Owner::of(process, Role::Mailbox), 0),
            false => Ok(()),
        }
    }

    pub(crate) fn empty_mailbox(&mut self, process: Index) -> Result<()> {
        if self.chunk(Owner::of(process, Role::Mailbox))? == Chunk::NONE {
            return Ok(());
        }
        self.app_of(process)?.mail -= self.mail(process)?.1.len() as u32;
        let parcels = self.record(process)?.parcels;
        self.count_parcels(process, -(parcels as i32))?;
        self.set_size(Owner::of(process, Role::Mailbox), 0)
    }

    /// If the mailbox has to grow, `kept` slots must be left free. The room lasts only until the kernel
    /// next finds memory for anything.
    #[inline]
    pub(crate) fn reserve_mail(&mut self, to: Index, words: usize, kept: usize) -> Result<()> {
        let (chunk, live) = self.mail(to)?;
        if live.end + words < chunk.end {
            return Ok(());
        }
        self.grow_mailbox(to, words, kept)
    }

    fn grow_mailbox(&mut self, to: Index, words: usize, kept: usize) -> Result<()> {
        self.shed_mailbox(to)?;
        let (chunk, live) = self.mail(to)?;
        let (least, old) = (slots_for(live.len(), 1 + words), footprint(chunk.len() / 2));
        let wanted = footprint(least) + kept;
        self.squeeze(Some(to), wanted.saturating_sub(old), None)?;
        let spare = (old + self.headroom(Some(to))?).checked_sub(wanted).ok_or(Error::Full)?;
        let room = live.len() / 8 + if self.is_ample(to)? { sizes::MAIL_ROOM } else { 0 };
        self.close_up(to)?;
        self.set_size(Owner::of(to, Role::Mailbox), least + spare.min(room))?;
        self.bounds(to)?.hold(live.len());
        Ok(())
    }

    /// Moves any messages to the start of their chunk.
    fn close_up(&mut self, process: Index) -> Checked<()> {
        let (chunk, live) = self.mail(process)?;
        if live.start > chunk.start + START {
            self.bounds(process)?.hold(live.len());
            self.move_words(live, chunk.start + START)?;
        }
        Ok(())
    }

    /// Adds a message for which there is room, and says where its words go.
    pub(crate) fn append(&mut self, to: Index, kind: u32, words: usize) -> Checked<Range<usize>> {
        self.app_of(to)?.mail += 1 + words as u32;
        let chunk = self.chunk(Owner::of(to, Role::Mailbox))?;
        let all: &mut [u32] = bytemuck::must_cast_slice_mut(self.arena.get_mut(chunk));
        let (bounds, rest) = all.split_first_chunk_mut::<START>().ok_or(Stop)?;
        let end = &mut bytemuck::must_cast_mut::<_, Bounds>(bounds).end;
        let room = rest.get_mut((*end as usize).wrapping_sub(START)..).ok_or(Stop)?;
        room.get_mut(..=words).ok_or(Stop)?[0] = (words as u32) << KIND_BITS | kind;
        let start = 2 * chunk.start() + *end as usize + 1;
        *end += 1 + words as u32;
        Ok(start..start + words)
    }

    fn message_at(
        &mut self,
        process: Index,
        cursor: usize,
    ) -> Checked<Option<(u32, Range<usize>)>> {
        let (_, live) = self.mail(process)?;
        let Some(&header) = self.words(live.clone())?.get(cursor) else { return Ok(None) };
        let start = live.start + cursor + 1;
        match start + (header >> KIND_BITS) as usize {
            end if end > live.end => Err(Stop),
            end => Ok(Some((header & ((1 << KIND_BITS) - 1), start..end))),
        }
    }

    /// The mailbox, and the messages in it, in words from the start of the arena.
    #[inline]
    pub(crate) fn mail(&mut self, process: Index) -> Checked<(Range<usize>, Range<usize>)> {
        let chunk = self.chunk(Owner::of(process, Role::Mailbox))?;
        let Range { start, end } = self.arena.range(chunk);
        let bounds = self.arena.get(chunk).first().copied().unwrap_or(0);
        let (start, [first, last]): (_, [u32; 2]) = (2 * start, bytemuck::must_cast(bounds));
        Ok((start..2 * end, start + first as usize..start + last as usize))
    }

    #[inline]
    fn bounds(&mut self, process: Index) -> Checked<&mut Bounds> {
        let words =
            bytemuck::must_cast_slice_mut(self.contents(Owner::of(process, Role::Mailbox))?);
        words.first_chunk_mut().map(bytemuck::must_cast_mut::<[u32; START], _>).ok_or(Stop)
    }
}
