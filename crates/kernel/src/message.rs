//! What a message is in words, and how an engine reads it.

use crate::{Event, Pid, Resource};

/// What a process finds in its mailbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Message<'a> {
    /// Words that its own engine wrote, for [`copy_message`](crate::Kernel::copy_message).
    Value,
    /// The same, but the engine should act on it even if the process is busy.
    Signal,
    /// A process that it monitors has ended, for this reason.
    Down(Pid, &'a str),
    /// The same, for one that it had a [bond](crate::Tie::Bond) with.
    Severed(Pid, &'a str),
    Event(Event),
    /// So many bytes of plain data from another app or the firmware, to be copied likewise.
    Data(usize),
}

pub const VALUE: u32 = 0;
pub const DOWN: u32 = 1;
pub const EVENT: u32 = 2;
pub const DATA: u32 = 3;
pub const SIGNAL: u32 = 4;
/// A header is `words:29 kind:3`.
pub const KIND_BITS: u32 = 3;
/// Set in the id of a process that has ended, if the news comes through a bond.
pub const SEVERED: u64 = 1 << 63;

impl<'a> Message<'a> {
    #[inline]
    pub(crate) fn read(kind: u32, words: &'a [u32]) -> Option<Self> {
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
    pub(crate) words: &'a [u32],
    pub(crate) urgent: usize,
    /// The words that have been read, for [`remove_mail`](crate::Kernel::remove_mail).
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
