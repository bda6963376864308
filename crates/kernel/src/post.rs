//! Messages from another app, or from the firmware.
//!
//! Each is the plain data of `{ app, data }`, and then a word for its length in bytes. Until it is
//! read it is a *parcel*, which counts against none of the receiver's limits but one of its own.

use core::ops::Range;

use mote_heap::{Address, Error};

use crate::apps::Account;
use crate::message::DATA;
use crate::{App, Checked, Index, Kernel, Message, Result};

/// A map of two, its first key, and the head of a text whose length takes two bytes.
const BEFORE_SENDER: &[u8] = b"\xa2\x63app\x79";
const BEFORE_DATA: &[u8] = b"\x64data";

/// The bytes of parcels that may wait for an app however small its quota.
const LEAST_ROOM: usize = 256;

/// Where a parcel's data goes, in bytes from the start of the arena. It must be filled before the
/// kernel next finds memory for anything.
#[derive(Debug)]
pub struct Parcel(Range<usize>);

impl Parcel {
    /// So many of its first bytes, and the rest.
    pub fn split(self, length: usize) -> [Parcel; 2] {
        let middle = self.0.end.min(self.0.start + length);
        [Parcel(self.0.start..middle), Parcel(middle..self.0.end)]
    }
}

/// Quotas are in slots, so as numbers of bytes they are already eighths.
pub(crate) fn room(quota: u32) -> usize {
    LEAST_ROOM.max(quota as usize)
}

/// What [`Kernel::post`] must be told of plain data, where the sender's own word is not to be trusted.
/// library/support/plain-data.js counts the same as it writes.
pub fn weight(mut data: &[u8]) -> usize {
    const BYTES: u8 = 2;
    const TEXT: u8 = 3;
    const LIST: u8 = 4;
    const MAP: u8 = 5;
    /// About what an item takes once it has been read, if it is an object and if not.
    const OBJECT_BYTES: usize = 48;
    const VALUE_BYTES: usize = 8;
    let mut weight = data.len();
    while let Some(&first) = data.split_off_first() {
        let (kind, mut number) = (first >> 5, usize::from(first & 31));
        weight += if matches!(kind, BYTES | LIST | MAP) { OBJECT_BYTES } else { VALUE_BYTES };
        if let Some(size @ ..4) = number.checked_sub(24) {
            let digits = data.split_off(..1 << size).unwrap_or_default().iter();
            number = digits.fold(0, |sum, &it| sum.saturating_mul(256) | usize::from(it));
        }
        if kind == BYTES || kind == TEXT {
            data = data.get(number..).unwrap_or_default();
        }
    }
    weight
}

/// Why a message did not go to another app.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoReceiver = 1,
    NotAllowed,
    Full,
}

/// Gives the app of this name, if it takes the running one's messages, and the running one's name.
pub type FindReceiver<'f, 'a> =
    &'f dyn Fn(App, &str) -> core::result::Result<(App, &'a str), Refusal>;

impl Kernel<'_> {
    /// Adds a message with room for `length` bytes of data, or fails with [`Error::Full`]. `weight`
    /// is about how many bytes the data will take once it has been read.
    ///
    /// An app's parcels come to at most an eighth of its quota, and one weighs at most a quarter.
    pub fn post(
        &mut self,
        to: Index,
        sender: &str,
        length: usize,
        weight: usize,
    ) -> Result<Parcel> {
        let sender_length = (sender.len() as u16).to_be_bytes();
        let envelope = [BEFORE_SENDER, &sender_length, sender.as_bytes(), BEFORE_DATA];
        let whole = BEFORE_SENDER.len() + 2 + sender.len() + BEFORE_DATA.len() + length;
        let words = whole.div_ceil(4) + 1;

        let Account { quota, parcels, .. } = *self.app_of(to)?;
        let (room, waiting) = (room(quota), parcels as usize);
        let kept = self.app(to).map(|app| self.kept_parcels(app))?;
        if 4 * (waiting + 1 + words) > room.saturating_sub(kept) || weight > 2 * room {
            return Err(Error::Full);
        }
        self.count_parcels(to, 1 + words as i32)?;
        if let Err(error) = self.reserve_mail(to, words, waiting / 2) {
            self.count_parcels(to, -1 - words as i32)?;
            return Err(error);
        }

        let message = self.append(to, DATA, words)?;
        let mut at = 4 * message.start;
        *self.words(message)?.last_mut().ok_or(Error::Fault)? = whole as u32;
        for piece in envelope {
            self.fill(Parcel(at..at + piece.len()), piece)?;
            at += piece.len();
        }
        self.notify(to).map(|()| Parcel(at..at + length))
    }

    /// Of a mailbox that holds only parcels, each one's cursor, sender and data.
    pub fn parcels(&mut self, process: Index) -> impl Iterator<Item = (usize, &str, &[u8])> {
        let mut mail = self.open_with_mail(process).map(|it| it.1).unwrap_or_default();
        core::iter::from_fn(move || {
            let (cursor, (Message::Data(length), words)) = (mail.taken, mail.first()?) else {
                return None;
            };
            mail.take();
            let bytes =
                bytemuck::must_cast_slice::<_, u8>(words).get(BEFORE_SENDER.len()..length)?;
            let (&length, rest) = bytes.split_first_chunk()?;
            let (sender, rest) = rest.split_at_checked(u16::from_be_bytes(length).into())?;
            Some((cursor, str::from_utf8(sender).ok()?, rest.get(BEFORE_DATA.len()..)?))
        })
    }

    pub fn fill(&mut self, parcel: Parcel, data: &[u8]) -> Result<()> {
        let room = bytemuck::must_cast_slice_mut::<_, u8>(self.arena.slots).get_mut(parcel.0);
        room.ok_or(Error::Fault)?.iter_mut().zip(data).for_each(|(slot, byte)| *slot = *byte);
        Ok(())
    }

    pub fn fill_from_block(&mut self, parcel: Parcel, from: Index, at: Address) -> Result<()> {
        let start = 4 * self.words_in_block(from, at, parcel.0.len().div_ceil(4))?.start;
        let bytes: &mut [u8] = bytemuck::must_cast_slice_mut(self.arena.slots);
        let bytes = core::cell::Cell::from_mut(bytes).as_slice_of_cells();
        let (source, room) = bytes.get(start..).zip(bytes.get(parcel.0)).ok_or(Error::Fault)?;
        room.iter().zip(source).for_each(|(slot, byte)| slot.set(byte.get()));
        Ok(())
    }

    /// Notes that so many words of parcels have come, or gone.
    pub(crate) fn count_parcels(&mut self, process: Index, words: i32) -> Checked<()> {
        let record = self.record(process)?;
        record.parcels = record.parcels.wrapping_add_signed(words);
        self.app_of(process).map(|app| app.parcels = app.parcels.wrapping_add_signed(words))
    }
}
