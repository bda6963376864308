//! The string pool: hashed, and addressed by 16-bit keys.

use crate::{Text, take, take_table};

/// Names a string: a well-known one in the firmware, or one in the package's own pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub u16);

impl Key {
    /// The keys below this one are reserved for well-known strings.
    pub const FIRST_POOLED: Key = Key(4096);

    /// That of the string at a position in a package's own pool.
    #[inline]
    pub const fn pooled(position: usize) -> Key {
        Key(Self::FIRST_POOLED.0 + position as u16)
    }

    #[inline]
    pub const fn is_well_known(self) -> bool {
        self.0 < Self::FIRST_POOLED.0
    }
}

/// Strings that are found by position or by content, and read where they lie.
#[derive(Clone, Copy, Debug, Default)]
pub struct StringTable<'a> {
    /// Twice where each string ends in `text`, plus one if it has two bytes a unit: the low 16 bits.
    pub ends: &'a [[u8; 2]],
    /// The high 16 bits of the same, which a short text does without.
    pub high_ends: &'a [[u8; 2]],
    /// Open addressing with linear probing: a string's position plus one, or zero for a free bucket.
    pub buckets: &'a [[u8; 2]],
    pub text: &'a [u8],
}

impl<'a> StringTable<'a> {
    /// No string lies further than this from its first bucket, which bounds the cost of a search.
    pub const MAX_PROBES: usize = 64;

    #[inline]
    pub fn get(&self, position: usize) -> Option<Text<'a>> {
        let (start, end) = (self.end(position.wrapping_sub(1)).unwrap_or(0), self.end(position)?);
        Some(Text::from_bytes(self.text.get(start / 2..end / 2)?, end % 2 == 1))
    }

    #[inline]
    fn end(&self, position: usize) -> Option<usize> {
        let half = |&bytes| usize::from(u16::from_le_bytes(bytes));
        Some(half(self.ends.get(position)?) | self.high_ends.get(position).map_or(0, half) << 16)
    }

    /// The position of `text`, given its [`Text::hash`].
    pub fn find(&self, text: Text<'_>, hash: u32) -> Option<usize> {
        let mut bucket = (hash as usize).checked_rem(self.buckets.len())?;
        for _ in 0..Self::MAX_PROBES {
            let entry = u16::from_le_bytes(*self.buckets.get(bucket)?);
            let position = usize::from(entry.checked_sub(1)?);
            if self.get(position)? == text {
                return Some(position);
            }
            bucket = if bucket + 1 == self.buckets.len() { 0 } else { bucket + 1 };
        }
        None
    }
}

/// A package's own strings, whose keys start at [`Key::FIRST_POOLED`].
#[derive(Clone, Copy, Debug, Default)]
pub struct StringPool<'a> {
    /// How many well-known keys the compiler knew. A later firmware knows more, and some of those
    /// may be spelt like strings in this pool.
    pub well_known: u16,
    pub table: StringTable<'a>,
}

impl<'a> StringPool<'a> {
    pub const CAPACITY: usize = (1 << 16) - Key::FIRST_POOLED.0 as usize;

    pub(crate) fn parse(mut bytes: &'a [u8]) -> Option<Self> {
        let well_known = u16::from_le_bytes(take(&mut bytes)?);
        let mut tables = [&[][..]; 3];
        for table in &mut tables {
            *table = take_table(&mut bytes)?;
        }
        let [ends, high_ends, buckets] = tables;
        let table = StringTable { ends, high_ends, buckets, text: bytes };
        (ends.len() <= Self::CAPACITY).then_some(StringPool { well_known, table })
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<Text<'a>> {
        self.table.get(key.0.checked_sub(Key::FIRST_POOLED.0)?.into())
    }

    /// The key of `text`, given its [`Text::hash`].
    pub fn find(&self, text: Text<'_>, hash: u32) -> Option<Key> {
        self.table.find(text, hash).map(Key::pooled)
    }

    pub fn keys(&self) -> impl ExactSizeIterator<Item = Key> + use<> {
        (0..self.table.ends.len()).map(Key::pooled)
    }
}
