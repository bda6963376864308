//! Mailboxes. Each is a chunk that exists only while it has messages, or memory is ample.
//!
//! ```text
//! | first, end, urgent | taken | header, words | header, words | free |
//! ```

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use mote_heap::{Address, Block, Error, Stop};

use crate::apps::Account;
use crate::arena::{Chunk, footprint};
use crate::chunks::{Owner, Role};
use crate::process::{Life, Marks};
use crate::{Checked, Event, Index, Kernel, Pid, Resource, Result, sizes};

/// What a process finds in its mailbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Message<'a> {
    /// Words that its own engine wrote, for [`Kernel::copy_message`].
    Value,
    /// The same, but the engine should act on it even if the process is busy.
    Signal,
    /// A process that it monitors has ended, for this reason.
    Down(Pid, &'a str),
    /// The same, for one that it had a [bond](crate::Tie::Bond) with.
    Severed(Pid, &'a str),
    Event(Event),
    /// So many bytes of plain data from another app or the firmware, for [`Kernel::copy_message`].
    Data(usize),
}

const VALUE: u32 = 0;
const DOWN: u32 = 1;
const EVENT: u32 = 2;
pub const DATA: u32 = 3;
const SIGNAL: u32 = 4;
/// A header is `words:29 kind:3`.
const KIND_BITS: u32 = 3;

impl<'a> Message<'a> {
    #[inline]
    fn read(kind: u32, words: &'a [u32]) -> Option<Self> {
        Some(match (kind, words) {
            (VALUE, _) => Message::Value,
            (SIGNAL, _) => Message::Signal,
            (DATA, &[.., length]) => Message::Data(length as usize),
            (DOWN, &[low, high, length, ref text @ ..]) => {
                let text = bytemuck::must_cast_slice(text).get(..length as usize)?;
                let reason = str::from_utf8(text).ok()?;
                match u64::from(high) << 32 | u64::from(low) {
                    pid @ ..SEVERED => Message::Down(Pid(pid), reason),
                    pid => Message::Severed(Pid(pid - SEVERED), reason),
                }
            }
            (EVENT, &[source, value]) => {
                Message::Event(Event { source: Resource(source), value: value as i32 })
            }
            _ => return None,
        })
    }
}

/// A mailbox as it is lent beside its block, for an engine that takes messages only from the front.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mail<'a> {
    words: &'a [u32],
    urgent: usize,
    /// The words that have been read, for [`Kernel::remove_mail`].
    pub taken: usize,
}

impl<'a> Mail<'a> {
    /// The first message that has not been taken, and its words.
    #[inline]
    pub fn first(&self) -> Option<(Message<'a>, &'a [u32])> {
        let (&header, rest) = self.words.get(self.taken..)?.split_first()?;
        let words = rest.get(..(header >> KIND_BITS) as usize)?;
        Some((Message::read(header & ((1 << KIND_BITS) - 1), words)?, words))
    }

    #[inline]
    pub fn take(&mut self) {
        self.taken +=
            self.words.get(self.taken).map_or(0, |header| 1 + (header >> KIND_BITS) as usize);
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.taken >= self.words.len()
    }

    /// Whether there is still a signal to come to, or news of an ending.
    #[inline]
    pub fn is_urgent(&self) -> bool {
        self.taken < self.urgent
    }
}
/// Set in the id of a process that has ended, if the news comes through a bond.
pub const SEVERED: u64 = 1 << 63;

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
fn slots_for(words: usize, room: usize) -> usize {
    (START + words + room).div_ceil(2)
}

/// With more words than this in its mailbox, a process that is busy is given the chance to catch up.
const BACKLOG: usize = 32;

impl Kernel<'_> {
    /// Sends words from the sender's block, once they have been [admitted](Self::admit).
    pub fn send(&mut self, from: Index, to: Index, at: Address, words: usize) -> Result<()> {
        self.send_as(VALUE, from, to, at, words)
    }

    /// The same, for a [`Message::Signal`].
    pub fn signal(&mut self, from: Index, to: Index, at: Address, words: usize) -> Result<()> {
        self.send_as(SIGNAL, from, to, at, words)?;
        Ok(self.mark_urgent(to).map(drop)?)
    }

    /// Asks a process to take all that is now in its mailbox, and says whether there is anything.
    pub fn hurry(&mut self, process: Index) -> Result<bool> {
        let has_mail = self.mark_urgent(process)?;
        self.notify(process).map(|()| has_mail)
    }

    pub fn has_mail(&mut self, process: Index) -> bool {
        self.mail(process).is_ok_and(|(_, live)| !live.is_empty())
    }

    fn mark_urgent(&mut self, process: Index) -> Checked<bool> {
        let Ok(bounds) = self.bounds(process) else { return Ok(false) };
        bounds.urgent = bounds.end - bounds.first;
        Ok(bounds.urgent > 0)
    }

    fn send_as(
        &mut self,
        kind: u32,
        from: Index,
        to: Index,
        at: Address,
        words: usize,
    ) -> Result<()> {
        let source = self.words_in_block(from, at, words)?;
        let target = self.append(to, kind, words)?;
        self.move_words(source, target.start)?;
        let is_busy = from != to && self.record(to)?.life != Life::WAITING;
        if is_busy && self.mail(to)?.1.len() > BACKLOG + words {
            self.give_way();
        }
        self.notify(to)
    }

    /// It is dropped if the mailbox is full.
    pub(crate) fn send_event(&mut self, to: Index, event: Event) -> Result<()> {
        match self.admit(to, 2) {
            Err(Error::Full) => Ok(()),
            Err(error) => Err(error),
            Ok(()) => Ok(self.write(to, EVENT, &[event.source.0, event.value as u32], "")?),
        }
    }

    /// A full mailbox does not stop it. A lack of memory does, unless a larger process is to blame.
    pub(crate) fn send_down(&mut self, to: Index, pid: Pid, reason: &str) -> Result<()> {
        let words = 3 + reason.len().div_ceil(4);
        if self.reserve_mail(to, words, 0).is_err() {
            let own_size = self.contents(Owner::of(to, Role::Block))?.len();
            self.seize(to, footprint(slots_for(0, 1 + words)), own_size)?;
            self.reserve_mail(to, words, 0)?;
        }
        self.write(to, DOWN, &[pid.0 as u32, (pid.0 >> 32) as u32, reason.len() as u32], reason)?;
        self.hurry(to).map(drop)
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

    /// Makes room for a message, or fails with [`Error::Full`].
    ///
    /// All of an app's mailboxes together hold half of its quota, and never take the last of the
    /// memory, so that its processes can still run and empty them. A short one is let off both, so
    /// that a flood elsewhere does not cut it off.
    pub fn admit(&mut self, to: Index, words: usize) -> Result<()> {
        let Account { mail, parcels, quota, .. } = *self.app_of(to)?;
        let (mail, quota) = ((mail - parcels) as usize, quota as usize);
        let length = self.own_mail(to)? + words;
        let is_long = length > BACKLOG;
        if length >= self.mail_limit(to)? || (is_long && mail + words >= quota) {
            return Err(Error::Full);
        }
        self.reserve_mail(to, words, if is_long { sizes::reserve(quota).min(mail / 4) } else { 0 })
    }

    /// Half of its process's quota, and a quarter of its app's.
    fn mail_limit(&mut self, process: Index) -> Checked<usize> {
        // Quotas are in slots, so as numbers of words they are already halved.
        Ok(self.record(process)?.quota.min(self.app_of(process)?.quota / 2) as usize)
    }

    /// Whether news of endings, which no limit stops, has taken a mailbox well past its own.
    pub(crate) fn is_overrun(&mut self, process: Index) -> Checked<bool> {
        Ok(self.own_mail(process)? > self.mail_limit(process)? / 2 * 3)
    }

    /// The words in a mailbox that have come from within its app.
    fn own_mail(&mut self, process: Index) -> Checked<usize> {
        Ok(self.mail(process)?.1.len() - self.record(process)?.parcels as usize)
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

    fn write(&mut self, to: Index, kind: u32, fields: &[u32], text: &str) -> Checked<()> {
        let range = self.append(to, kind, fields.len() + text.len().div_ceil(4))?;
        let bytes = bytemuck::must_cast_slice::<_, u8>(fields).iter().chain(text.as_bytes());
        let room: &mut [u8] = bytemuck::must_cast_slice_mut(self.words(range)?);
        room.iter_mut().zip(bytes).for_each(|(slot, byte)| *slot = *byte);
        Ok(())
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
    fn mail(&mut self, process: Index) -> Checked<(Range<usize>, Range<usize>)> {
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

    pub(crate) fn words_in_block(
        &mut self,
        process: Index,
        at: Address,
        count: usize,
    ) -> Checked<Range<usize>> {
        let chunk = self.chunk(Owner::of(process, Role::Block))?;
        let start = 2 * chunk.start() + at.index();
        let is_inside = at.index() + count <= 2 * self.arena.size(chunk);
        is_inside.then_some(start..start + count).ok_or(Stop)
    }

    pub(crate) fn words(&mut self, range: Range<usize>) -> Checked<&mut [u32]> {
        bytemuck::must_cast_slice_mut(self.arena.slots).get_mut(range).ok_or(Stop)
    }

    pub(crate) fn move_words(&mut self, from: Range<usize>, to: usize) -> Checked<()> {
        self.charge(from.len() / 2);
        let end = from.end.max(to + from.len());
        let words = self.words(0..end)?;
        words.get(from.clone()).ok_or(Stop)?;
        words.copy_within(from, to);
        Ok(())
    }
}
