//! A borrowed string, as pools and heaps store it.

use core::cmp::Ordering;
use core::fmt::{self, Write};
use core::ops::Range;

/// UTF-16 code units, at one byte each where all are below 256. Indexing takes constant time.
///
/// Equality, order and [`Text::hash`] go by the units, whichever way they are stored.
#[derive(Clone, Copy, Debug)]
pub enum Text<'a> {
    Narrow(&'a [u8]),
    /// Little-endian, and not aligned.
    Wide(&'a [[u8; 2]]),
}

impl<'a> Text<'a> {
    pub const EMPTY: Text<'static> = Text::Narrow(&[]);

    #[inline]
    pub const fn from_bytes(bytes: &'a [u8], wide: bool) -> Self {
        if wide { Text::Wide(bytes.as_chunks().0) } else { Text::Narrow(bytes) }
    }

    #[inline]
    pub const fn bytes(self) -> &'a [u8] {
        match self {
            Text::Narrow(bytes) => bytes,
            Text::Wide(units) => units.as_flattened(),
        }
    }

    #[inline]
    pub const fn is_wide(self) -> bool {
        matches!(self, Text::Wide(_))
    }

    #[inline]
    pub const fn len(self) -> usize {
        match self {
            Text::Narrow(bytes) => bytes.len(),
            Text::Wide(units) => units.len(),
        }
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub const fn get(self, index: usize) -> Option<u16> {
        match self {
            Text::Narrow(bytes) if index < bytes.len() => Some(bytes[index] as u16),
            Text::Wide(units) if index < units.len() => Some(u16::from_le_bytes(units[index])),
            _ => None,
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn slice(self, range: Range<usize>) -> Option<Self> {
        match self {
            Text::Narrow(bytes) => bytes.get(range).map(Text::Narrow),
            Text::Wide(units) => units.get(range).map(Text::Wide),
        }
    }

    #[inline]
    pub fn units(self) -> impl DoubleEndedIterator<Item = u16> + Clone + 'a {
        (0..self.len()).map(move |index| self.get(index).unwrap_or(0))
    }

    /// A lone surrogate comes out as U+FFFD.
    pub fn chars(self) -> impl Iterator<Item = char> + 'a {
        char::decode_utf16(self.units()).map(|char| char.unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    /// 32-bit FNV-1a over the units. Packages store tables that are ordered by it.
    pub const fn hash(self) -> u32 {
        self.hash_after(0x811c_9dc5)
    }

    /// The hash of a string that ends with this one, given the hash of what comes before.
    pub const fn hash_after(self, mut hash: u32) -> u32 {
        let mut index = 0;
        while let Some(unit) = self.get(index) {
            hash = (hash ^ unit as u32).wrapping_mul(0x0100_0193);
            index += 1;
        }
        hash
    }
}

impl PartialEq for Text<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        if self.is_wide() == other.is_wide() {
            self.bytes() == other.bytes()
        } else {
            self.len() == other.len() && self.cmp(other).is_eq()
        }
    }
}

impl Eq for Text<'_> {}

impl Ord for Text<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Text::Narrow(left), Text::Narrow(right)) => left.cmp(right),
            _ => self.units().cmp(other.units()),
        }
    }
}

impl PartialOrd for Text<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.chars().try_for_each(|char| out.write_char(char))
    }
}
