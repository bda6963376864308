//! The lookup cache: a table from a shape and a key to where a property is.
//!
//! Code cannot be patched, so every site shares it. It lives in the block's scratch space, and a
//! collection empties it. So does a change to what properties a prototype has.

use core::hint::cold_path;

use bytemuck::{Pod, Zeroable};
use mote_heap::Word;

/// What an entry is for, and so what it holds.
#[derive(Clone, Copy, Debug)]
pub enum Access {
    /// Under a shape, or under an object that is in ROM. The value is at `place` plus the address of
    /// the object's body masked with `extra`, which is all ones for an own property and else zero.
    Get = 0,
    /// Under a shape. The value goes `place` words into the body. If the property is new, `extra`
    /// is the next shape.
    Set = 1,
    /// The same, where prototypes have no say.
    Define = 4,
    /// Under an object, with a [`Question`] for a key.
    Ask = 5,
}

/// What may be remembered about one object.
#[derive(Clone, Copy, Debug)]
pub enum Question {
    /// `new` on this function makes an object of the shape `place`, with `extra` slots.
    Construct,
    /// `instanceof` this function looks for the prototype `place`.
    Instance,
    /// Objects of this class that inherit from this prototype start with the shape `place`.
    FirstShape(u8),
    /// Under a code address in place of an object: the guest's instruction there loads `place`.
    GuestString,
    /// Under a text's hash in place of an object: the key `place` may be the one with that text.
    Name,
}

impl Question {
    #[inline(always)]
    pub const fn key(self) -> Word {
        match self {
            Question::Construct => Word::int(-1),
            Question::Instance => Word::int(-2),
            Question::GuestString => Word::int(-3),
            Question::Name => Word::int(-4),
            Question::FirstShape(class) => Word::int(class as i32),
        }
    }
}

/// Stands for a shape in the entries for names in the global scope.
pub const GLOBAL_SCOPE: Word = crate::value::constant::HOLE;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    subject: u32,
    key: Word,
    pub place: u32,
    pub extra: u32,
}

impl Entry {
    #[inline(always)]
    fn is_for(&self, access: Access, subject: Word, key: Word) -> bool {
        self.subject == subject.0 ^ access as u32 && self.key == key
    }
}

pub struct Cache<'a> {
    /// A power of two of them.
    entries: &'a mut [Entry],
}

impl<'a> Cache<'a> {
    const MOST_ENTRIES: usize = 1024;
    pub const MOST_SLOTS: usize = Self::MOST_ENTRIES * size_of::<Entry>() / 8;

    pub fn new(scratch: &'a mut [u64]) -> Self {
        let entries: &mut [Entry] = bytemuck::must_cast_slice_mut(scratch.as_chunks_mut::<2>().0);
        let count =
            entries.len().checked_ilog2().map_or(0, |bits| 1 << bits).min(Self::MOST_ENTRIES);
        Cache { entries: entries.get_mut(..count).unwrap_or_default() }
    }

    /// The same cache. In a roomy block its size is a constant, which saves the fast loop a check.
    #[inline(always)]
    pub fn view<const ROOMY: bool>(&mut self) -> Option<Cache<'_>> {
        let entries =
            if ROOMY { self.entries.get_mut(..Self::MOST_ENTRIES)? } else { &mut *self.entries };
        Some(Cache { entries })
    }

    #[inline(always)]
    fn position(&self, access: Access, subject: Word, key: Word) -> usize {
        let scattered = key.0.wrapping_mul(0x9e37_79b1) >> 19;
        ((subject.0 >> 3) ^ (scattered + access as u32)) as usize
            & self.entries.len().wrapping_sub(1)
    }

    #[inline(always)]
    pub fn find(&self, access: Access, subject: Word, key: Word) -> Option<&Entry> {
        let position = self.position(access, subject, key);
        let at = |position: usize| {
            self.entries.get(position).filter(|it| it.is_for(access, subject, key))
        };
        at(position).or_else(|| {
            cold_path();
            at(position ^ 1)
        })
    }

    /// The entry that had the place moves next door, so that two busy ones cannot evict each other.
    pub fn remember(&mut self, access: Access, subject: Word, key: Word, place: u32, extra: u32) {
        self.forget(access, subject, key);
        let position = self.position(access, subject, key);
        let Some(entry) = self.entries.get_mut(position) else { return };
        let evicted = core::mem::replace(
            entry,
            Entry { subject: subject.0 ^ access as u32, key, place, extra },
        );
        if let Some(neighbour) = self.entries.get_mut(position ^ 1).filter(|_| evicted.subject != 0)
        {
            *neighbour = evicted;
        }
    }

    pub fn forget(&mut self, access: Access, subject: Word, key: Word) {
        let position = self.position(access, subject, key);
        for position in [position, position ^ 1] {
            if let Some(entry) =
                self.entries.get_mut(position).filter(|it| it.is_for(access, subject, key))
            {
                *entry = Entry::zeroed();
            }
        }
    }

    pub fn clear(&mut self) {
        self.entries.fill(Entry::zeroed());
    }
}
