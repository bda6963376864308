//! Text and bytes that the firmware lends, which programs use where they lie.
//!
//! The buffer holds no pointers, so a loan goes by its key. Lent text is a foreign string whose number
//! is its key. Lent bytes are given an address past the ROM image, so that the fast paths miss them.

use core::cell::Cell;
use core::fmt::Debug;

use mote_heap::Address;
use mote_package::Text;

use crate::machine::{Machine, OrFault, Result};
use crate::program::Program;

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Loan<'a> {
    /// It is copied at each use unless it is ASCII.
    Text(&'a str),
    /// A program's writes to these are ignored.
    Bytes(&'a [u8]),
    /// Both the firmware and programs may write to these.
    Shared(&'a [Cell<u8>]),
}

impl Loan<'_> {
    /// Text may have any key below this.
    pub const TEXT_KEYS: u16 = mote_package::Key::FIRST_POOLED.0;
    /// Bytes may have any key below this.
    pub const BYTES_KEYS: u16 = 256;
    pub const MOST_BYTES: usize = (4 << SPAN_BITS) - 4;

    pub(crate) fn byte_length(self) -> usize {
        match self {
            Loan::Text(text) => text.len(),
            Loan::Bytes(bytes) => bytes.len(),
            Loan::Shared(bytes) => bytes.len(),
        }
    }
}

/// Finds loans by key. Once a key has had a loan, it must keep that one.
pub trait Lender: Debug {
    fn loan(&self, key: u16) -> Option<Loan<'_>>;
}

impl<const N: usize> Lender for [Loan<'_>; N] {
    fn loan(&self, key: u16) -> Option<Loan<'_>> {
        self.get(usize::from(key)).copied()
    }
}

const FIRST: Address = Address(Address::ROM.0 + (1 << 27));
/// Each key has this many words of addresses, as a power of two.
const SPAN_BITS: u32 = 19;

/// Where the header of these bytes would be, if they were an object.
pub fn address(key: u16) -> Address {
    FIRST + (usize::from(key) << SPAN_BITS)
}

impl<'a> Program<'a> {
    pub(crate) fn lent_text(&self, key: u16) -> Option<Text<'a>> {
        match self.lender?.loan(key)? {
            Loan::Text(text) => Some(Text::Narrow(text.as_bytes())),
            _ => None,
        }
    }

    /// The loan that has this byte, counted as from the start of a block, and the byte's place in it.
    pub(crate) fn lent_at(&self, byte: usize) -> Option<(Loan<'a>, usize)> {
        let offset = byte.checked_sub(FIRST.first_byte())?;
        let loan = self.lender?.loan((offset >> (SPAN_BITS + 2)) as u16)?;
        Some((loan, offset % (4 << SPAN_BITS)))
    }
}

impl Machine<'_> {
    /// From the block, the ROM image or a loan. Past the end of a loan there are zeros.
    pub fn read_bytes(&self, at: usize, copy: &mut [u8]) -> Result<()> {
        let source = match self.program.lent_at(at) {
            Some((Loan::Bytes(bytes), at)) => bytes.get(at..).or_fault()?,
            Some((Loan::Shared(bytes), at)) => {
                let mut bytes = bytes.iter().skip(at);
                copy.fill_with(|| bytes.next().map_or(0, Cell::get));
                return Ok(());
            }
            _ => {
                let words =
                    self.heap.slice(Address(at as u32 / 4), (at % 4 + copy.len()).div_ceil(4))?;
                bytemuck::must_cast_slice(words).get(at % 4..).or_fault()?
            }
        };
        let mut source = source.iter();
        copy.fill_with(|| source.next().copied().unwrap_or(0));
        Ok(())
    }

    pub fn write_bytes(&mut self, at: usize, bytes: &[u8]) -> Result<()> {
        match self.program.lent_at(at) {
            Some((Loan::Shared(cells), at)) => {
                cells.iter().skip(at).zip(bytes).for_each(|(cell, &byte)| cell.set(byte));
            }
            Some(_) => {}
            None => {
                let ram: &mut [u8] = bytemuck::must_cast_slice_mut(self.heap.ram_mut());
                ram.get_mut(at..at + bytes.len()).or_fault()?.copy_from_slice(bytes);
            }
        }
        Ok(())
    }

    /// The two runs may overlap.
    pub fn copy_bytes(&mut self, from: usize, to: usize, count: usize) -> Result<()> {
        let ram: &mut [u8] = bytemuck::must_cast_slice_mut(self.heap.ram_mut());
        if from.max(to) + count <= ram.len() {
            ram.copy_within(from..from + count, to);
            return Ok(());
        }
        const PIECE: usize = 32;
        for done in (0..count).step_by(PIECE) {
            let piece = &mut [0; PIECE][..PIECE.min(count - done)];
            let start = if to > from { count - done - piece.len() } else { done };
            self.read_bytes(from + start, piece)?;
            self.write_bytes(to + start, piece)?;
        }
        Ok(())
    }
}
