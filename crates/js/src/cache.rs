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
    /// An accessor's `place` has [`ACCESSOR`] added.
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
    /// Under a shape in place of an object: `length` is what the library gives a typed array.
    TypedLength,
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
            Question::TypedLength => Word::int(-5),
            Question::FirstShape(class) => Word::int(class as i32),
        }
    }
}

/// Puts a place out of every bound, so that only who looks for an accessor finds it.
pub const ACCESSOR: usize = 1 << 30;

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

/// The key of an entry that is free again. A search goes on past it.
const FORGOTTEN: Word = Word::CLEARED;

pub struct Cache<'a> {
    /// One short of a power of two, so that their number is also the mask for a position.
    entries: &'a mut [Entry],
}

impl<'a> Cache<'a> {
    /// How many places an entry may be in.
    const WAYS: usize = 8;
    const MOST_ENTRIES: usize = 1024;
    pub const MOST_SLOTS: usize = Self::MOST_ENTRIES * size_of::<Entry>() / 8;

    pub fn new(scratch: &'a mut [u64]) -> Self {
        let entries: &mut [Entry] = bytemuck::must_cast_slice_mut(scratch.as_chunks_mut::<2>().0);
        let count = (1 << (entries.len() + 1).ilog2()).min(Self::MOST_ENTRIES);
        Cache { entries: entries.get_mut(..count - 1).unwrap_or_default() }
    }

    #[inline(always)]
    fn position(&self, access: Access, subject: Word, key: Word) -> usize {
        // A pool key's number starts at bit 8, and an address at bit 3.
        let scattered = key.0 >> 6 ^ (key.0 >> 3 ^ 2) & 7 ^ (access as u32) << 1;
        (subject.0 >> 3 ^ scattered) as usize & self.entries.len()
    }

    /// Looks only in the entry's first two places, where nearly all are.
    #[inline(always)]
    pub fn glance(&self, access: Access, subject: Word, key: Word) -> Option<&Entry> {
        let position = self.position(access, subject, key);
        let at = |position| {
            self.entries.get(position).filter(|it: &&Entry| it.is_for(access, subject, key))
        };
        at(position).or_else(|| {
            cold_path();
            at(position ^ 1)
        })
    }

    #[cfg_attr(all(target_os = "none", feature = "fast"), inline)]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn find(&self, access: Access, subject: Word, key: Word) -> Option<&Entry> {
        // On a chip, whatever is in a hurry has had a glance already.
        if cfg!(not(target_os = "none")) {
            if let Some(entry) = self.glance(access, subject, key) {
                return Some(entry);
            }
            cold_path();
        }
        self.entries.get(self.search(access, subject, key))
    }

    /// Where the entry is, or else a place past the end.
    #[cfg_attr(all(target_os = "none", feature = "fast"), inline)]
    #[cfg_attr(not(all(target_os = "none", feature = "fast")), inline(never))]
    fn search(&self, access: Access, subject: Word, key: Word) -> usize {
        let first = self.position(access, subject, key);
        for way in 0..Self::WAYS {
            match self.entries.get(first ^ way) {
                Some(entry) if entry.is_for(access, subject, key) => return first ^ way,
                Some(entry) if entry.subject == 0 => break,
                _ => {}
            }
        }
        usize::MAX
    }

    /// Busy entries come back soonest after the cache is emptied, so each keeps its place from later ones.
    pub fn remember(&mut self, access: Access, subject: Word, key: Word, place: u32, extra: u32) {
        self.forget(access, subject, key);
        let first = self.position(access, subject, key);
        let is_free = |&at: &usize| {
            self.entries.get(at).is_some_and(|it| it.subject == 0 || it.key == FORGOTTEN)
        };
        let at = (0..Self::WAYS)
            .map(|way| first ^ way)
            .find(is_free)
            .unwrap_or(first.min(self.entries.len().wrapping_sub(1)));
        if let Some(entry) = self.entries.get_mut(at) {
            *entry = Entry { subject: subject.0 ^ access as u32, key, place, extra };
        }
    }

    pub fn forget(&mut self, access: Access, subject: Word, key: Word) {
        if let Some(entry) = self.entries.get_mut(self.search(access, subject, key)) {
            entry.key = FORGOTTEN;
        }
    }

    pub fn clear(&mut self) {
        self.entries.fill(Entry::zeroed());
    }
}
