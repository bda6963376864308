//! Code that is packed to about half its size, and still runs in place. Most of the library's is.
//!
//! A packed instruction is the prefix code of a *template*, and then the bits that the template leaves
//! open. A template gives the instruction's first byte, and a *field* for each byte after it: the least
//! that the byte can be, and how many bits to read and add to that. An instruction's address and a
//! jump's distance count bits. A function starts on a byte, and its address counts those.
//!
//! | Part | Holds |
//! |---|---|
//! | Header | For each way that a code can begin, its length and what to add to it for its entry in the index. Then where the prologues are. |
//! | Index | Where each template starts, in the order of their codes, and where the last ends |
//! | Templates | Their bytes. Fields that are always zero are left off the end. |
//! | Prologues | Each different [`Prologue`] |
//! | Bits | The functions, each the number of its prologue and then its instructions |
//!
//! The header and the index are 16-bit numbers. Bits are read from the top of each byte.

use mote_package::instruction_set::Window;

use super::Prologue;

/// Room for an instruction with its list.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(4))]
pub struct Unpacked(pub [u8; 32]);

#[derive(Clone, Copy, Debug)]
pub struct Packed<'a>(pub &'a [u8]);

impl Packed<'_> {
    /// How many of a code's first bits tell its length.
    pub const LEADING_BITS: u32 = 6;
    /// A header's entry has the length in this many low bits. The sum wraps in the rest.
    pub const LENGTH_BITS: u32 = 4;
    const PROLOGUES_ENTRY: usize = 1 << Self::LEADING_BITS;
    /// Counted from the start of the header.
    pub const FIRST_INDEX_ENTRY: usize = Self::PROLOGUES_ENTRY + 1;
    /// A field is a byte with its width above and its least value below. This for a least value says
    /// that the real one is in the next byte.
    pub const LONG_FIELD: u8 = 0xf;
    /// The most bits that a template leaves open: all that four bytes are sure to hold.
    pub const MOST_OPEN_BITS: u32 = 25;
    /// The zero bytes after the last function, which the decoder looks ahead into.
    pub const PADDING: usize = 4;

    /// Expands the instruction at `at`, and gives the address of the next.
    pub fn instruction(self, mut at: u32, Unpacked(room): &mut Unpacked) -> Option<u32> {
        let code = self.bits(at)?;
        let header = self.number((code >> (u32::BITS - Self::LEADING_BITS)) as usize)?;
        let length = header as u32 % (1 << Self::LENGTH_BITS);
        let code = (code >> 16 >> (16 - length)) as usize;
        let entry = (header + (code << Self::LENGTH_BITS)) as u16 >> Self::LENGTH_BITS;
        let (end, start) = (self.number(usize::from(entry) + 1)?, self.number(entry.into())?);
        at += length;

        *room.first_chunk_mut()? = Window::default();
        let (mut template, mut bits) = (self.0.get(start..end)?.iter(), self.bits(at)?);
        let [opcode, operands @ ..] = room;
        *opcode = *template.next()?;
        for byte in operands {
            let Some(&field) = template.next() else { break };
            let least = match field & Self::LONG_FIELD {
                Self::LONG_FIELD => *template.next()?,
                least => least,
            };
            let width = u32::from(field >> 4);
            *byte = least.wrapping_add((bits >> 16 >> (16 - width)) as u8);
            (bits, at) = (bits << width, at + width);
        }
        Some(at)
    }

    #[inline(always)]
    pub const fn first_instruction(function: u32) -> u32 {
        (function + 1) * 8
    }

    pub fn prologue(self, function: u32) -> Option<Prologue> {
        let first = self.number(Self::PROLOGUES_ENTRY)?;
        let start = first + usize::from(*self.0.get(function as usize)?) * Prologue::SIZE;
        self.0.get(start..start + Prologue::SIZE)?.first_chunk().copied().map(Prologue::from_bytes)
    }

    /// An entry of the header, or of the index that follows it.
    #[inline(always)]
    fn number(self, entry: usize) -> Option<usize> {
        self.0.as_chunks().0.get(entry).map(|&bytes| u16::from_le_bytes(bytes).into())
    }

    /// The bits from `at` on, at the top of a word.
    #[inline(always)]
    fn bits(self, at: u32) -> Option<u32> {
        let start = at as usize / 8;
        Some(u32::from_be_bytes(*self.0.get(start..start + 4)?.first_chunk()?) << (at % 8))
    }
}
