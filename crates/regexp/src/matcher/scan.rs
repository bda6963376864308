//! Moving over a run of characters that all pass, or all fail, one atom.

use mote_package::Text;

use super::{FAST, Machine};
use crate::atom::{Atom, has_bit};

/// Scanning this many code units takes about as long as an instruction.
const UNITS_PER_FUEL: usize = 8;

pub struct Scan {
    pub count: u32,
    /// Fuel ran out, after at least one character.
    pub unfinished: bool,
}

impl Machine<'_> {
    /// Moves over at most `most` characters, for as long as the atom's verdict is `wanted`.
    #[inline]
    pub(super) fn scan(&mut self, atom: &Atom, wanted: bool, most: u32, backward: bool) -> Scan {
        if backward || self.unicode && self.subject.is_wide() {
            return self.scan_characters(atom, wanted, most, backward);
        }
        let affordable = (self.fuel as usize).saturating_add(1).saturating_mul(UNITS_PER_FUEL);
        let most = self.subject.len().saturating_sub(self.position).min(most as usize);
        let reach = most.min(affordable);
        let stop = match self.subject.slice(self.position..self.position + reach) {
            Some(text) if !FAST => {
                text.units().position(|unit| atom.matches(unit.into(), self.unicode) != wanted)
            }
            Some(Text::Narrow(bytes)) => find_narrow(bytes, atom, !wanted, self.unicode),
            Some(Text::Wide(units)) => find_wide(units, atom, !wanted),
            None => None,
        };
        let count = stop.unwrap_or(reach);
        self.position += count;
        self.spend(count / UNITS_PER_FUEL);
        Scan { count: count as u32, unfinished: stop.is_none() && reach < most }
    }

    #[inline(never)]
    fn scan_characters(&mut self, atom: &Atom, wanted: bool, most: u32, backward: bool) -> Scan {
        let mut count = 0;
        while count < most
            && let Some((char, position)) = self.read(self.position, backward)
            && atom.matches(char, self.unicode) == wanted
        {
            self.position = position;
            count += 1;
            if self.fuel == 0 {
                return Scan { count, unfinished: true };
            }
            self.fuel -= 1;
        }
        Scan { count, unfinished: false }
    }
}

#[inline]
fn find_narrow(bytes: &[u8], atom: &Atom, verdict: bool, unicode: bool) -> Option<usize> {
    match *atom {
        Atom::Set { set, inverted, .. } => {
            bytes.iter().position(|&byte| has_bit(set.latin1, byte) == (verdict != inverted))
        }
        Atom::Char(char @ ..=0xff) if verdict => find_byte(bytes, char as u8),
        _ => bytes.iter().position(|&byte| atom.matches(byte.into(), unicode) == verdict),
    }
}

/// Only for patterns without the `u` flag, to which each unit is a character.
#[inline(never)]
fn find_wide(units: &[[u8; 2]], atom: &Atom, verdict: bool) -> Option<usize> {
    units.iter().position(|&unit| {
        verdict
            == match (*atom, unit) {
                (Atom::Char(char), _) => char == u16::from_le_bytes(unit).into(),
                (Atom::Set { set, inverted, .. }, [byte, 0]) => {
                    has_bit(set.latin1, byte) != inverted
                }
                _ => atom.matches(u16::from_le_bytes(unit).into(), false),
            }
    })
}

/// Tests a machine word of bytes at a time.
fn find_byte(bytes: &[u8], wanted: u8) -> Option<usize> {
    const WIDTH: usize = size_of::<usize>();
    const ONES: usize = usize::MAX / 0xff;
    let (words, tail) = bytes.as_chunks::<WIDTH>();
    for (index, &word) in words.iter().enumerate() {
        let differences = usize::from_le_bytes(word) ^ (ONES * usize::from(wanted));
        // The lowest flag marks the first zero byte; those above it may be false.
        let zeros = differences.wrapping_sub(ONES) & !differences & ONES << 7;
        if zeros != 0 {
            return Some(index * WIDTH + zeros.trailing_zeros() as usize / 8);
        }
    }
    tail.iter().position(|&byte| byte == wanted).map(|index| words.len() * WIDTH + index)
}
