//! Reading segments at a cursor. Each moves the cursor last, once nothing can fail.

use mote_heap::{Header, Word};
use mote_isa::beam::term::{BOXED, MOST_INTEGER_BITS, NIL, class};
use mote_isa::beam::{MOST_LITERAL_BITS, Segment, SegmentKind, Size};
use mote_number::math;

use super::building::{byte_at, is_multiple};
use crate::machine::Machine;
use crate::stop::{OrStop, Result, Stop};
use crate::terms::{Bits, Terms, read_bits};

/// What a cursor has left. No literal is one.
#[inline(always)]
pub fn cursor(terms: &Terms, word: Word) -> Option<Bits> {
    let at = word.address().index();
    match *terms.heap.ram().get(at..at + 4).filter(|_| word.has_tag(BOXED))? {
        [header, binary, start, end] if header == Header::record(class::CURSOR, 3).0 => {
            Some(Bits { binary: binary.address(), start: start.to_count(), end: end.to_count() })
        }
        _ => None,
    }
}

#[inline(always)]
fn move_past(terms: &mut Terms, cursor: Word, taken: Bits) -> Option<()> {
    terms.heap.set(cursor.address() + 2, Word::count(taken.end)).ok()
}

/// The outer `None` is a fault.
#[inline(always)]
pub fn take_unsigned(terms: &mut Terms, word: Word, count: usize) -> Option<Option<Word>> {
    let Some(taken) = cursor(terms, word)?.part(0, count) else { return Some(None) };
    let value = read_bits(terms.contents(taken.binary)?, taken.start, count);
    move_past(terms, word, taken).map(|()| Some(Word::int(value as i32)))
}

impl Terms<'_> {
    /// For a run of at most 64 bits.
    fn read_number(&self, bits: Bits, is_little: bool) -> Option<u64> {
        let bytes = self.contents(bits.binary)?;
        Some((0..bits.len()).step_by(8).fold(0, |number, offset| {
            let (shift, width) = byte_at(offset, bits.len(), is_little);
            number | u64::from(read_bits(bytes, bits.start + offset, width)) << (shift % 64)
        }))
    }

    fn read_integer(&mut self, bits: Bits, segment: Segment) -> Result {
        let length = bits.len();
        if length < 64 {
            let number = self.read_number(bits, segment.is_little).or_fault()? as i64;
            let unused = (64 - length) % 64;
            return self.new_i64(if segment.is_signed {
                number << unused >> unused
            } else {
                number
            });
        }
        let count = length / 32 + 2;
        let at = self.reserve_limbs(count)?;
        for offset in (0..length).step_by(8) {
            let (shift, width) = byte_at(offset, length, segment.is_little);
            let byte =
                read_bits(self.contents(bits.binary).or_fault()?, bits.start + offset, width);
            let byte = u64::from(byte) << (shift % 32);
            if let [low, high] = self.heap.slice_mut(at + 1 + shift / 32, 2)? {
                (low.0, high.0) = (low.0 | byte as u32, high.0 | (byte >> 32) as u32);
            }
        }
        let top = self.heap.slice_mut(at + 1 + (length - 1) / 32, 1)?.first_mut().or_fault()?;
        let unused = (32 - length % 32) % 32;
        if segment.is_signed {
            top.0 = ((top.0 as i32) << unused >> unused) as u32;
        }
        // A signed integer ends with the limb that holds its sign.
        let count = if segment.is_signed { length.div_ceil(32) } else { count };
        self.settle_integer(at, at.index() + 1..at.index() + 1 + count)
    }

    fn read_float(&self, bits: Bits, is_little: bool) -> Option<f64> {
        let number = || self.read_number(bits, is_little);
        let value = match bits.len() {
            0 => 0.0,
            16 => math::from_half(number()? as u16),
            32 => f32::from_bits(number()? as u32).into(),
            64 => f64::from_bits(number()?),
            _ => return None,
        };
        value.is_finite().then_some(value)
    }

    /// The character that comes first, and its bits.
    fn read_character(&self, rest: Bits, segment: Segment) -> Option<(char, usize)> {
        let unit = |place: usize, width: usize| {
            self.read_number(rest.part(place * width, width)?, segment.is_little)
        };
        match segment.kind {
            SegmentKind::Utf8 => {
                let length = (unit(0, 8)? as u8).leading_ones().clamp(1, 4) as usize;
                let bytes =
                    (self.read_number(rest.part(0, 8 * length)?, true)? as u32).to_le_bytes();
                Some((str::from_utf8(bytes.get(..length)?).ok()?.chars().next()?, 8 * length))
            }
            SegmentKind::Utf16 => {
                let units = (0..2).map_while(|place| unit(place, 16)).map(|it| it as u16);
                char::decode_utf16(units).next()?.ok().map(|it| (it, 16 * it.len_utf16()))
            }
            _ => Some((char::from_u32(unit(0, 32)? as u32)?, 32)),
        }
    }
}

impl Machine<'_> {
    pub(super) fn take(&mut self, word: Word, mut segment: &[u8]) -> Result<Option<Word>> {
        let (segment, rest) =
            Segment::take(&mut segment).zip(cursor(&self.terms, word)).or_fault()?;
        let mut character = None;
        let length = match (segment.kind, segment.size) {
            (SegmentKind::Utf8 | SegmentKind::Utf16 | SegmentKind::Utf32, _) => {
                character = self.terms.read_character(rest, segment);
                character.map(|(_, length)| length)
            }
            (_, Size::Whole { unit }) => {
                Some(rest.len()).filter(|&length| is_multiple(length, unit))
            }
            (_, size) => self.segment_size(size).ok().flatten(),
        };
        let Some(taken) = length.and_then(|length| rest.part(0, length)) else { return Ok(None) };
        let value = match segment.kind {
            SegmentKind::Skip => NIL,
            SegmentKind::Bits => self.terms.new_slice(class::SLICE, taken)?,
            SegmentKind::Integer if taken.len() >= MOST_INTEGER_BITS => return Ok(None),
            SegmentKind::Integer => {
                self.charge(taken.len() / 8);
                self.terms.read_integer(taken, segment)?
            }
            SegmentKind::Float => match self.terms.read_float(taken, segment.is_little) {
                Some(value) => self.terms.new_float(value)?,
                None => return Ok(None),
            },
            _ => Word::int(character.or_fault()?.0 as i32),
        };
        move_past(&mut self.terms, word, taken).map(|()| Some(value)).or_fault()
    }

    pub(super) fn take_literal(&mut self, word: Word, literal: Word) -> Result<bool> {
        let (rest, literal) = cursor(&self.terms, word).zip(self.terms.bits(literal)).or_fault()?;
        if literal.len() > MOST_LITERAL_BITS {
            return Err(Stop::Fault);
        }
        let Some(taken) = rest.part(0, literal.len()) else { return Ok(false) };
        if self.terms.compare_bits(taken, literal, literal.len()).or_fault()?.is_ne() {
            return Ok(false);
        }
        move_past(&mut self.terms, word, taken).map(|()| true).or_fault()
    }
}
