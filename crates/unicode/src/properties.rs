//! The sets that `\p{…}` names, read a range at a time.
//!
//! `categories.bin` covers every code point with runs of `(length - 1) << 5 | category`. A table is
//! a list of entries, each of which adds some ranges to some whole categories:
//!
//! | Part | Size |
//! |---|---|
//! | [`Kind`] | a byte |
//! | the names, with spaces between | a byte for their length, then ASCII |
//! | a bit for each category | a number |
//! | the lengths of gaps and ranges in turn | a number for their size in bytes, then numbers |

use core::ops::Range;

use crate::read_number;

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
            let (&[found, length], rest) = self.entries.get(at..)?.split_first_chunk()?;
            let names = rest.get(..length.into())?;
            at += 2 + names.len();
            let categories = read_number(self.entries, &mut at)?;
            let size = read_number(self.entries, &mut at)? as usize;
            let ranges_end = at + size;
            if found == kind as u8 && names.split(|&byte| byte == b' ').any(|known| known == name) {
                return Some(Cursor {
                    categories,
                    next_run: 0,
                    next_range: at,
                    ranges_end,
                    point: 0,
                });
            }
            at = ranges_end;
        }
    }

    /// More of the members, in no order. So that each call is short, the range may be empty.
    pub fn next(&self, cursor: &mut Cursor) -> Option<Range<u32>> {
        if cursor.next_range < cursor.ranges_end {
            let start = cursor.point + read_number(self.entries, &mut cursor.next_range)?;
            let end = start + read_number(self.entries, &mut cursor.next_range)?;
            cursor.point = if cursor.next_range < cursor.ranges_end { end } else { 0 };
            return Some(start..end);
        }
        if cursor.categories == 0 {
            return None;
        }
        let (start, run) = (cursor.point, read_number(CATEGORIES, &mut cursor.next_run)?);
        cursor.point += (run >> 5) + 1;
        Some(start..if cursor.categories >> (run & 31) & 1 != 0 { cursor.point } else { start })
    }
}
