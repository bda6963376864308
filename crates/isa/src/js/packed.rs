//! Code that is packed to under half its size, and still runs in place. The lean library's is.
//!
//! A packed instruction is the prefix code of a *template*, and then the bits that the template leaves
//! open. A template gives the instruction's first byte, and a *field* for each byte after it: the least
//! that the byte can be, and how many bits to read and add to that. An instruction's address and a
//! jump's distance count bits. A function starts on a byte, and its address counts those.
//!
//! | Part | Holds |
//! |---|---|
//! | Header | For each length of prefix code, how many have it. Then where the prologues are. |
//! | Index | Where each template starts, in the order of their codes, and where the last ends |
//! | Templates | Their bytes. Fields that are always zero are left off the end. |
//! | Prologues | Each different [`Prologue`] |
//! | Bits | The functions, each the number of its prologue and then its instructions |
//!
//! The header and the index are 16-bit numbers. Bits are read from the top of each byte.

use core::ops::RangeInclusive;

use super::Prologue;

/// Room for an instruction with its list, and never less than its window.
pub type Unpacked = [u8; 32];

#[derive(Clone, Copy, Debug, Default)]
pub struct Packed<'a>(pub &'a [u8]);

impl Packed<'_> {
    /// The lengths that a template's code may have. The codes are canonical: shorter ones come first.
    pub const CODE_LENGTHS: RangeInclusive<u32> = 4..=16;
    const COUNTS: usize = (*Self::CODE_LENGTHS.end() - *Self::CODE_LENGTHS.start() + 1) as usize;
    /// In bytes.
    pub const HEADER_SIZE: usize = 2 * (Self::COUNTS + 1);
    /// A field is a byte with its width above and its least value below. This for a least value says
    /// that the real one is in the next byte.
    pub const LONG_FIELD: u8 = 0xf;
    /// The zero bytes after the last function, which the decoder looks ahead into.
    pub const PADDING: usize = 2;

    /// Expands the instruction at `at` into zeroed room, and gives the address of the next.
    pub fn instruction(self, at: u32, room: &mut Unpacked) -> Option<u32> {
        let (template, mut at) = self.template(at)?;
        let ([opcode, operands @ ..], mut template) = (room, template.iter());
        *opcode = *template.next()?;
        for byte in operands {
            let Some(&field) = template.next() else { break };
            *byte = match field & Self::LONG_FIELD {
                Self::LONG_FIELD => *template.next()?,
                least => least,
            };
            if let width @ 1.. = u32::from(field >> 4) {
                *byte = byte.wrapping_add((self.bits(at)? >> (u32::BITS - width)) as u8);
                at += width;
            }
        }
        Some(at)
    }

    #[inline(always)]
    pub const fn first_instruction(function: u32) -> u32 {
        (function + 1) * 8
    }

    pub fn prologue(self, function: u32) -> Option<Prologue> {
        let number = usize::from(*self.0.get(function as usize)?);
        let start = self.number(Self::COUNTS)? + number * Prologue::SIZE;
        self.0.get(start..)?.first_chunk().copied().map(Prologue::from_bytes)
    }

    /// The template whose code is at `at`, and where that code ends.
    #[inline(always)]
    fn template(&self, at: u32) -> Option<(&[u8], u32)> {
        // What is left once all the shorter codes are taken away, at the top of a word.
        let mut rest = self.bits(at)?;
        let (mut entry, mut spare_bits) =
            (Self::COUNTS + 1, u32::BITS - Self::CODE_LENGTHS.start());
        for &[low, high] in self.0.first_chunk::<{ 2 * Packed::COUNTS }>()?.as_chunks().0 {
            let (count, place) = (u32::from(u16::from_le_bytes([low, high])), rest >> spare_bits);
            if place < count {
                entry += place as usize;
                let template = self.0.get(self.number(entry)?..self.number(entry + 1)?)?;
                return Some((template, at + u32::BITS - spare_bits));
            }
            rest -= count << spare_bits;
            entry += count as usize;
            spare_bits -= 1;
        }
        None
    }

    /// An entry of the header, or of the index that follows it.
    #[inline(always)]
    fn number(self, entry: usize) -> Option<usize> {
        self.0.as_chunks().0.get(entry).map(|&bytes| u16::from_le_bytes(bytes).into())
    }

    /// At least 17 bits from `at` on, at the top of a word.
    #[inline(always)]
    fn bits(self, at: u32) -> Option<u32> {
        let start = at as usize / 8;
        let &[first, second, third] = self.0.get(start..start + 3)? else { return None };
        Some((u32::from(first) << 24 | u32::from(second) << 16 | u32::from(third) << 8) << (at % 8))
    }
}
