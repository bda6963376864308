//! Making a bitstring from segments: one pass to check and measure them, and another to write them.

use mote_heap::{Address, Word};
use mote_isa::beam::term::{BOXED, class};
use mote_isa::beam::{Segment, SegmentKind, Size};
use mote_number::math;

use crate::machine::Machine;
use crate::pace::PIECE;
use crate::stop::{BADARG, OrStop, Result, SYSTEM_LIMIT, Stop};
use crate::terms::{Bits, Terms, index, write_bits};

/// The most bits that are written between two looks at the fuel.
const PIECE_BITS: usize = 8 * PIECE;

#[derive(Clone, Copy)]
enum Content {
    /// The low bits of a number.
    Number(u64),
    /// An integer that is given more bits than that.
    Integer(Word),
    Bits(Bits),
}

#[derive(Clone, Copy)]
struct Part {
    content: Content,
    length: usize,
    is_little: bool,
}

/// Where the byte of a segment at `offset` lies in its number, and how many bits it has.
#[inline(always)]
pub fn byte_at(offset: usize, length: usize, is_little: bool) -> (usize, usize) {
    let width = (length - offset).min(8);
    (if is_little { offset } else { length - offset - width }, width)
}

/// The units of a character, the first of them where a number of that order starts, and their bits.
fn encode(kind: SegmentKind, character: char, is_little: bool) -> (u64, usize) {
    match kind {
        SegmentKind::Utf8 => {
            let mut bytes = [0; 4];
            let length = character.encode_utf8(&mut bytes).len();
            ((u32::from_be_bytes(bytes) >> (32 - 8 * length)).into(), 8 * length)
        }
        SegmentKind::Utf16 => match *character.encode_utf16(&mut [0; 2]) {
            [first, second] if is_little => (u64::from(second) << 16 | u64::from(first), 32),
            [first, second] => (u64::from(first) << 16 | u64::from(second), 32),
            _ => (character.into(), 16),
        },
        _ => (character.into(), 32),
    }
}

impl Machine<'_> {
    /// A segment's size in bits, or `None` if it takes all that there is.
    #[inline(always)]
    pub(super) fn segment_size(&self, size: Size) -> Result<Option<usize>> {
        match size {
            Size::Fixed(bits) => Ok(Some(bits.into())),
            Size::Whole { .. } => Ok(None),
            Size::Variable { register, unit } => {
                let size = self.get(register)?;
                match index(size) {
                    Some(size) => Ok(Some(size.saturating_mul(unit.into()))),
                    None if self.terms.integer(size).is_some_and(|it| !it.is_negative()) => {
                        Ok(Some(usize::MAX))
                    }
                    None => Err(BADARG),
                }
            }
        }
    }

    #[inline(always)]
    fn next_part(&self, segments: &mut &[u8]) -> Result<Part> {
        let Segment { kind, mut is_little, size, .. } = Segment::take(segments).or_fault()?;
        let (value, length) = (self.source(segments)?, self.segment_size(size)?);
        let (content, length) = match (kind, length, size) {
            (SegmentKind::Integer, Some(length @ ..=64), _) if value.is_int() => {
                (Content::Number(value.to_int() as u64), length)
            }
            (SegmentKind::Integer, Some(length @ ..=64), _) => {
                (Content::Number(self.terms.integer(value).or_badarg()?.wrapped() as u64), length)
            }
            (SegmentKind::Integer, Some(length), _) => {
                (Content::Integer(self.terms.integer(value).map(|_| value).or_badarg()?), length)
            }
            (SegmentKind::Bits, _, Size::Whole { unit }) => {
                let bits =
                    self.terms.bits(value).filter(|it| is_multiple(it.len(), unit)).or_badarg()?;
                (Content::Bits(bits), bits.len())
            }
            (SegmentKind::Bits, Some(length), _) => (
                Content::Bits(
                    self.terms.bits(value).and_then(|it| it.part(0, length)).or_badarg()?,
                ),
                length,
            ),
            (SegmentKind::Float, Some(length), _) => {
                (Content::Number(self.float_bits(value, length)?), length)
            }
            (SegmentKind::Utf8 | SegmentKind::Utf16 | SegmentKind::Utf32, ..) => {
                let character =
                    index(value).and_then(|it| char::from_u32(it as u32)).or_badarg()?;
                is_little &= kind != SegmentKind::Utf8;
                let (units, length) = encode(kind, character, is_little);
                (Content::Number(units), length)
            }
            _ => return Err(Stop::Fault),
        };
        Ok(Part { content, length, is_little })
    }

    #[inline(never)]
    fn float_bits(&self, value: Word, length: usize) -> Result<u64> {
        let value = self
            .terms
            .number(value)
            .map(|it| it.to_f64())
            .filter(|it| it.is_finite())
            .or_badarg()?;
        match length {
            16 => Ok(math::to_half(value).into()),
            32 => Ok((value as f32).to_bits().into()),
            64 => Ok(value.to_bits()),
            _ => Err(BADARG),
        }
    }

    pub(super) fn build(&mut self, segments: &[u8], appends: bool) -> Result {
        let (result, mut done) = match self.task {
            Some(task) => (task.object, task.progress.to_count()),
            None => self.make_room_for(segments, appends)?,
        };
        let target = self.terms.bits(result).or_fault()?;
        let (mut rest, mut offset) = (segments, 0);
        while !rest.is_empty() {
            let part = self.next_part(&mut rest)?;
            let end = offset + part.length;
            while done < end {
                let count = (end - done).min(PIECE_BITS);
                self.terms.write_part(
                    part,
                    done - offset,
                    count,
                    target.binary,
                    target.start + done,
                )?;
                done += count;
                if count == PIECE_BITS {
                    self.pace(PIECE / 4, result, Word::count(done))?;
                }
            }
            offset = end;
        }
        Ok(result)
    }

    /// The result, and how many of its bits are already there.
    #[inline(always)]
    fn make_room_for(&mut self, segments: &[u8], appends: bool) -> Result<(Word, usize)> {
        let (mut rest, mut length) = (segments, 0_usize);
        while !rest.is_empty() {
            length = length.saturating_add(self.next_part(&mut rest)?.length);
        }
        if length > Bits::MOST {
            return Err(SYSTEM_LIMIT);
        } else if appends {
            let mut rest = segments;
            Segment::take(&mut rest).or_fault()?;
            return self.terms.extend(self.source(&mut rest)?, length);
        }
        let binary = self.terms.reserve_binary(length.div_ceil(8))?;
        let result = match length % 8 {
            0 => Word::pointer(BOXED, binary),
            _ => self.terms.new_slice(class::SLICE, Bits { binary, start: 0, end: length })?,
        };
        Ok((result, 0))
    }
}

#[inline(always)]
pub fn is_multiple(bits: usize, unit: u16) -> bool {
    // Nearly every unit is a power of two, which needs no division.
    match usize::from(unit) {
        unit if unit.is_power_of_two() => bits & (unit - 1) == 0,
        unit => bits.is_multiple_of(unit),
    }
}

impl Terms<'_> {
    /// Writes so many of a part's bits, from `offset` on.
    #[inline(always)]
    fn write_part(
        &mut self,
        part: Part,
        offset: usize,
        count: usize,
        to: Address,
        at: usize,
    ) -> Result<()> {
        let Part { content, length, is_little } = part;
        if let Content::Bits(bits) = content {
            return self.copy_bits(bits.part(offset, count).or_fault()?, to, at);
        }
        for step in (0..count).step_by(8) {
            let (shift, width) = byte_at(offset + step, length, is_little);
            let byte = match content {
                Content::Integer(integer) => {
                    let integer = self.integer(integer).or_fault()?;
                    let limbs = [shift / 32 + 1, shift / 32].map(|it| u64::from(integer.limb(it)));
                    (limbs[0] << 32 | limbs[1]) >> (shift % 32)
                }
                Content::Number(number) => number >> (shift % 64),
                Content::Bits(_) => 0,
            };
            write_bits(self.contents_mut(to)?, at + step, width, byte as u32).or_fault()?;
        }
        Ok(())
    }
}
