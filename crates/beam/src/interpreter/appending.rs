//! Appending to a bitstring in the spare room at the end of its binary.

use mote_heap::{Address, Header, Word};
use mote_isa::beam::term::{BOXED, class};
use mote_isa::beam::{Segment, SegmentKind, Size};

use super::building::is_multiple;
use crate::machine::Registers;
use crate::stop::{OrStop, Result};
use crate::terms::{Bits, Terms, write_bits};

const PLAIN: Header = Header::record(class::SLICE, 3);
/// The header of the one slice that may grow into its binary's room. It starts where that does.
const GROWING: Header = PLAIN.with_flags(1);

/// The usual append, of a few short integers where there is room for them.
#[inline(never)]
pub fn append_in_place(
    registers: &Registers,
    terms: &mut Terms,
    mut segments: &[u8],
) -> Option<Word> {
    let Size::Whole { unit: multiple } = Segment::take(&mut segments)?.size else { return None };
    let (unit, base) = (terms.unit, registers.source(terms.unit, &mut segments)?);
    let (binary, mut end) = terms.growing(base).filter(|&(_, end)| is_multiple(end, multiple))?;
    let (header, contents) = terms.heap.ram_mut().get_mut(binary.index()..)?.split_first_mut()?;
    let room = bytemuck::must_cast_slice_mut(contents).get_mut(..Header(*header).items())?;
    while !segments.is_empty() {
        let Segment {
            kind: SegmentKind::Integer, is_little: false, size: Size::Fixed(bits), ..
        } = Segment::take(&mut segments)?
        else {
            return None;
        };
        let (value, bits) = (registers.source(unit, &mut segments)?, usize::from(bits));
        if !value.is_int() || bits > Bits::AT_ONCE {
            return None;
        }
        write_bits(room, end, bits, value.to_int() as u32)?;
        end += bits;
    }
    terms.grow(Some(base), binary, end).ok()
}

impl Terms<'_> {
    /// The binary of a slice that may grow, and how many of its bits are in use.
    #[inline(always)]
    fn growing(&self, slice: Word) -> Option<(Address, usize)> {
        let &[header, binary, _, end] =
            self.heap.ram().get(slice.address().index()..)?.first_chunk()?;
        (slice.has_tag(BOXED) && header == GROWING.0).then(|| (binary.address(), end.to_count()))
    }

    /// A slice that takes over the right to grow from its `predecessor`.
    #[inline(always)]
    fn grow(&mut self, predecessor: Option<Word>, binary: Address, end: usize) -> Result {
        let fields = [GROWING.0, Word::pointer(BOXED, binary), Word::ZERO, Word::count(end)];
        let slice = self.heap.push(fields)?;
        predecessor.map_or(Ok(()), |it| self.heap.set(it.address(), PLAIN.0))?;
        Ok(Word::pointer(BOXED, slice))
    }

    /// A growing slice of `length` bits, and how many of them are `base`'s own. When its binary is full
    /// it gets one that is half as large again, so that appending is linear.
    pub(super) fn extend(&mut self, base: Word, length: usize) -> Result<(Word, usize)> {
        if let Some((binary, end)) = self.growing(base)
            && (end..=8 * Header(self.get(binary).or_fault()?).items()).contains(&length)
        {
            return Ok((self.grow(Some(base), binary, length)?, end));
        }
        self.bits(base).or_badarg()?;
        let binary =
            self.reserve_binary((length / 8 + length / 16 + 32).min(Header::MAX_LENGTH))?;
        Ok((self.grow(None, binary, length)?, 0))
    }
}
