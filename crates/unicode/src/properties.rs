//! The sets that `\p{…}` names, read a range at a time.
//!
//! `categories.bin` covers every code point with runs, each its length less one and its category, as
//! [numbers](crate::numbers). A table is a list of entries, each of which adds some ranges to some whole
//! categories:
//!
//! | Part | Size |
//! |---|---|
//! | [`Kind`] | a byte |
//! | how long the names are, in bytes, and the ranges, in bits | a byte, and two |
//! | a bit for each category | four bytes, unless it is a script |
//! | the names, with spaces between | ASCII |
//! | the lengths of gaps and ranges in turn | numbers, up to a whole byte |

use core::ops::Range;

use crate::numbers::{Field, read};

static CATEGORIES: &[u8] = include_bytes!("../data/categories.bin");

/// Members from here up are strings: `FIRST_STRING + 4 * n` starts at unit `n` of
/// [`Properties::strings`], and ends at a `|`.
pub const FIRST_STRING: u32 = 0x20_0000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Category,
    Script,
    ScriptExtensions,
    Binary,
    Strings,
}

/// A table of properties. A program pays only for the one that it names.
#[derive(Clone, Copy, Default)]
pub struct Properties {
    entries: &'static [u8],
    /// Little-endian UTF-16.
    pub strings: &'static [u8],
}

/// A place among one property's members. It is plain numbers, for a caller to keep as it likes.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    pub categories: u32,
    pub next_run: usize,
    pub next_range: usize,
    pub ranges_end: usize,
    pub point: u32,
}

impl Properties {
    /// For a chip: the general categories, and the commonest scripts and binary properties.
    pub const COMMON: Self =
        Self { entries: include_bytes!("../data/common-properties.bin"), strings: &[] };

    /// All that ECMAScript defines.
    pub const ALL: Self = Self {
        entries: include_bytes!("../data/all-properties.bin"),
        strings: include_bytes!("../data/emoji.bin"),
    };

    pub fn find(&self, kind: Kind, name: &[u8]) -> Option<Cursor> {
        let mut at = 0;
        loop {
            let (&[found, length, low, high], mut rest) =
                self.entries.get(at..)?.split_first_chunk()?;
            let mut categories = &[0; 4];
            if found != Kind::Script as u8 && found != Kind::ScriptExtensions as u8 {
                (categories, rest) = rest.split_first_chunk()?;
            }
            let (names, rest) = rest.split_at_checked(length.into())?;
            let next_range = 8 * (self.entries.len() - rest.len());
            let ranges_end = next_range + usize::from(u16::from_le_bytes([low, high]));
            if found == kind as u8 && names.split(|&byte| byte == b' ').any(|known| known == name) {
                return Some(Cursor {
                    categories: u32::from_le_bytes(*categories),
                    next_run: 0,
                    next_range,
                    ranges_end,
                    point: 0,
                });
            }
            at = ranges_end.div_ceil(8);
        }
    }

    /// More of the members, in no order. So that each call is short, the range may be empty.
    pub fn next(&self, cursor: &mut Cursor) -> Option<Range<u32>> {
        if cursor.next_range < cursor.ranges_end {
            let start = cursor.point + read(self.entries, &mut cursor.next_range, Field::Span)?;
            let end = start + read(self.entries, &mut cursor.next_range, Field::Span)?;
            cursor.point = if cursor.next_range < cursor.ranges_end { end } else { 0 };
            return Some(start..end);
        }
        if cursor.categories == 0 {
            return None;
        }
        let start = Some(cursor.point).filter(|&point| point <= char::MAX.into())?;
        cursor.point += read(CATEGORIES, &mut cursor.next_run, Field::RunLength)? + 1;
        let category = read(CATEGORIES, &mut cursor.next_run, Field::Category)?;
        Some(
            start..if cursor.categories >> (category % 32) & 1 != 0 { cursor.point } else { start },
        )
    }
}
