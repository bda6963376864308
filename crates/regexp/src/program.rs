//! A compiled pattern's layout, in little-endian words.
//!
//! | Words | Low half | High half |
//! |---|---|---|
//! | 1 | flags | captures, counting the whole match |
//! | 1 | registers: two for each capture, then those of loops and lookarounds | words of names |
//! | for each name | its group | its length; then its UTF-16 units, padded to a word |
//! | the rest | code | |

use mote_package::Text;

use crate::Flags;
use crate::instruction::Word;

pub const HEADER_WORDS: usize = 2;

/// A view of a compiled pattern. The bytes need no trust: at worst, they match wrongly, run for as
/// long as they are given fuel, or end in [`Outcome::Malformed`](crate::Outcome::Malformed).
#[derive(Clone, Copy, Debug)]
pub struct Program<'a> {
    flags: Flags,
    captures: u16,
    pub(crate) registers: u16,
    names: &'a [Word],
    pub(crate) code: &'a [Word],
}

fn halves([a, b, c, d]: Word) -> (u16, u16) {
    (u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d]))
}

impl<'a> Program<'a> {
    /// Reads only the header, so it is cheap enough to call again whenever the bytes have moved.
    #[inline]
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let (header, rest) = bytes.as_chunks().0.split_first_chunk::<HEADER_WORDS>()?;
        let ((flags, captures), (registers, name_words)) = (halves(header[0]), halves(header[1]));
        let (names, code) = rest.split_at_checked(name_words.into())?;
        let flags = Flags::from_bits(flags as u8);
        (1..=registers / 2).contains(&captures).then_some(Self {
            flags,
            captures,
            registers,
            names,
            code,
        })
    }

    pub fn flags(&self) -> Flags {
        self.flags
    }

    /// The number of groups, plus one for the whole match.
    pub fn capture_count(&self) -> usize {
        self.captures.into()
    }

    /// Each named group's name (always [`Text::Wide`]) and number, in the pattern's order. A name
    /// may recur, but then at most one of its groups takes part in a match.
    pub fn group_names(&self) -> impl Iterator<Item = (Text<'a>, usize)> + use<'a> {
        Names(self.names)
    }
}

pub struct Names<'a>(pub &'a [Word]);

impl<'a> Iterator for Names<'a> {
    type Item = (Text<'a>, usize);

    fn next(&mut self) -> Option<Self::Item> {
        let (&head, rest) = self.0.split_first()?;
        let (group, length) = halves(head);
        let (units, rest) = rest.split_at_checked(usize::from(length).div_ceil(2))?;
        self.0 = rest;
        Some((Text::from_bytes(units.as_flattened(), true).slice(0..length.into())?, group.into()))
    }
}
