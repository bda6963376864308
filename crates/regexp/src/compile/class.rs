//! Character classes: `[…]`.

use super::escape::Member;
use super::{Compiler, Error, Result, encode};
use crate::Flags;
use crate::atom::{BITMAP_WORDS, Bitmap, Builtin, Set};
use crate::instruction::{Word, modifier, op};

const LAST_CHAR: u32 = 0x10ffff;

pub fn set_bit(bitmap: &mut Bitmap, byte: u8) {
    bitmap[usize::from(byte >> 3)] |= 1 << (byte & 7);
}

pub fn bitmap_words(bitmap: &Bitmap) -> [u32; BITMAP_WORDS] {
    core::array::from_fn(|index| u32::from_le_bytes(bitmap.as_chunks().0[index]))
}

impl Compiler<'_> {
    /// Reads what follows `[`.
    #[inline(never)]
    pub(super) fn class(&mut self) -> Result {
        let start = self.out.len();
        let inverted = self.reader.eat(b'^');
        let mut latin1 = [0; 32];
        while !self.reader.eat(b']') {
            let first = self.class_member()?;
            let is_range = self
                .reader
                .attempt(|reader| (reader.eat(b'-') && reader.peek() != b']').then_some(()));
            if is_range.is_none() {
                self.add_member(&mut latin1, first)?;
                continue;
            }
            match (first, self.class_member()?) {
                (Member::Char(first), Member::Char(last)) if first > last => {
                    return Err(Error::RangeOutOfOrder);
                }
                (Member::Char(first), Member::Char(last)) => {
                    self.add_range(&mut latin1, first, last)?
                }
                _ if self.unicode => return Err(Error::ClassInRange),
                (first, last) => {
                    for member in [first, Member::Char(b'-'.into()), last] {
                        self.add_member(&mut latin1, member)?;
                    }
                }
            }
        }

        let count = sort_and_merge(self.out.since_mut(start).as_chunks_mut().0);
        self.out.truncate(start + 2 * count);
        let folded = self.group.flags.contains(Flags::IGNORE_CASE);
        if folded {
            for byte in b'A'..=0xff {
                let set = Set { latin1: &latin1, ranges: self.out.since(start).as_chunks().0 };
                if set.contains_any_case(byte.into(), self.unicode) {
                    set_bit(&mut latin1, byte);
                }
            }
        }
        self.out.insert(start, &bitmap_words(&latin1))?;
        let operand = set_operand(count as u32, inverted, folded);
        self.out.insert(start, &[encode(self.directed(op::SET), operand)])
    }

    fn class_member(&mut self) -> Result<Member> {
        match self.reader.next(self.unicode).ok_or(Error::UnterminatedClass)? {
            char if char == b'\\'.into() => self.escape(true),
            char => Ok(Member::Char(char)),
        }
    }

    #[inline(never)]
    fn add_member(&mut self, latin1: &mut Bitmap, member: Member) -> Result {
        let (builtin, inverted) = match member {
            Member::Char(char) => return self.add_range(latin1, char, char),
            Member::Builtin { builtin, inverted } => (builtin, inverted),
        };
        let set = builtin.set();
        for (bits, &added) in latin1.iter_mut().zip(set.latin1) {
            *bits |= if inverted { !added } else { added };
        }
        let folds = builtin == Builtin::Word && self.folds_words();
        let mut gap = 0x100;
        for range in if folds { &FOLDED_WORD_RANGES } else { set.ranges } {
            let (first, last) = bounds(range);
            let (from, to) = if inverted { (gap, first - 1) } else { (first, last) };
            self.add_range(latin1, from, to)?;
            gap = last + 1;
        }
        if inverted { self.add_range(latin1, gap, LAST_CHAR) } else { Ok(()) }
    }

    #[inline(never)]
    fn add_range(&mut self, latin1: &mut Bitmap, first: u32, last: u32) -> Result {
        (first..last.min(0xff) + 1).for_each(|char| set_bit(latin1, char as u8));
        if last > 0xff { self.out.extend(&[first.max(0x100), last]) } else { Ok(()) }
    }

    /// Under `iu`, the long s and the Kelvin sign are word characters.
    pub(super) fn folds_words(&self) -> bool {
        self.group.flags.contains(Flags::IGNORE_CASE | Flags::UNICODE)
    }
}

const FOLDED_WORD_RANGES: [[Word; 2]; 2] =
    [[0x17f_u32.to_le_bytes(); 2], [0x212a_u32.to_le_bytes(); 2]];

pub fn set_operand(number: u32, inverted: bool, folded: bool) -> u32 {
    number << modifier::BITS
        | (u32::from(inverted) * modifier::INVERTED)
        | (u32::from(folded) * modifier::FOLDED)
}

fn bounds(&[first, last]: &[Word; 2]) -> (u32, u32) {
    (u32::from_le_bytes(first), u32::from_le_bytes(last))
}

/// Returns how many ranges are left. Shell's sort, because core's recurses and takes kilobytes.
fn sort_and_merge(ranges: &mut [[Word; 2]]) -> usize {
    let mut gap = ranges.len();
    while gap > 1 {
        gap = (gap * 4 / 9) | 1;
        for mut index in gap..ranges.len() {
            while let Some([low, .., high]) = ranges.get_mut(index.wrapping_sub(gap)..index + 1)
                && bounds(low).0 > bounds(high).0
            {
                core::mem::swap(low, high);
                index -= gap;
            }
        }
    }
    let mut kept = 0;
    for index in 1..ranges.len() {
        let Some([previous, .., range]) = ranges.get_mut(kept..index + 1) else { break };
        let (range, end) = (*range, bounds(previous).1);
        if bounds(&range).0 <= end + 1 {
            previous[1] = end.max(bounds(&range).1).to_le_bytes();
        } else if let Some(free) = ranges.get_mut(kept + 1) {
            *free = range;
            kept += 1;
        }
    }
    ranges.len().min(kept + 1)
}
