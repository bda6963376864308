//! Which characters match when case is ignored.
//!
//! The specification compares characters after [Canonicalize]. The table instead links those with
//! the same canonical form in a ring, so that a set can be asked about each. The rings are those
//! of simple case folding, for the `u` flag. Without it the same rings serve, less a few members.
//! Without the `tables` feature, only the pairs within Latin-1 are known.
//!
//! [Canonicalize]: https://tc39.es/ecma262/#sec-runtime-semantics-canonicalize-ch

mod table;

use table::{DELTAS, RUNS};

// A run is `first << 15 | (last - first) << 2`, with these flags.
/// Neighbours pair off, starting from the first. In other runs, each character adds the delta.
const PAIRED: u32 = 1;
/// Without the `u` flag, these match only themselves.
const UNICODE_ONLY: u32 = 2;

/// The next character in the ring, and whether `char` belongs to it without the `u` flag.
#[inline(never)]
fn link(char: u32) -> Option<(u32, bool)> {
    if !cfg!(feature = "tables") {
        let is_letter = matches!(char | 0x20, 0x61..=0x7a | 0xe0..=0xf6 | 0xf8..=0xfe);
        return is_letter.then_some((char ^ 0x20, true));
    }
    let index = RUNS.partition_point(|run| run >> 15 <= char).checked_sub(1)?;
    let (run, delta) = (*RUNS.get(index)?, *DELTAS.get(index)?);
    let (first, offset) = (run >> 15, char - (run >> 15));
    let next = if run & PAIRED != 0 {
        first + (offset ^ 1)
    } else {
        // No ring leaves its plane.
        char & !0xffff | u32::from((char as u16).wrapping_add(delta))
    };
    (offset <= (run & 0x7fff) >> 2).then_some((next, run & UNICODE_ONLY == 0))
}

/// The first character from `char` on that is in a ring.
#[cfg(feature = "compile")]
pub fn first_cased_from(char: u32) -> Option<u32> {
    let next_run = || RUNS.get(RUNS.partition_point(|run| run >> 15 <= char)).map(|run| run >> 15);
    link(char).map(|_| char).or_else(next_run)
}

/// The other characters that match `char`: three at most.
pub fn others(char: u32, unicode: bool) -> Others {
    let next = link(char).filter(|&(_, always)| always || unicode).map_or(char, |(next, _)| next);
    Others { start: char, next, unicode }
}

/// Every character that is in a ring.
#[cfg(feature = "compile")]
pub fn cased() -> impl Iterator<Item = u32> {
    RUNS.iter().flat_map(|run| run >> 15..=(run >> 15) + ((run & 0x7fff) >> 2))
}

pub struct Others {
    start: u32,
    next: u32,
    unicode: bool,
}

impl Iterator for Others {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        while self.next != self.start {
            let (next, always) = link(self.next)?;
            let char = core::mem::replace(&mut self.next, next);
            if always || self.unicode {
                return Some(char);
            }
        }
        None
    }
}

#[inline]
pub fn equivalent(left: u32, right: u32, unicode: bool) -> bool {
    if left | right < 0x80 {
        return (left as u8).eq_ignore_ascii_case(&(right as u8));
    }
    left == right || others(left, unicode).any(|other| other == right)
}

#[cfg(test)]
mod tests;
