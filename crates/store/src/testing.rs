//! A flash whose power can be cut, and which holds its user to the rules of the real thing.

extern crate alloc;

use alloc::vec;
use alloc::vec::Vec;

use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};

use crate::flash::is_blank;
use crate::{Emulated, Flash};

/// What an operation leaves when the power goes in the middle of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tear {
    Nothing,
    FirstHalf,
    SecondHalf,
    /// Some of the bits that were to change have.
    SomeBits,
    /// Each byte in its range is anything.
    Noise,
    /// It was done, and its caller never learnt so.
    Everything,
}

impl Tear {
    pub const ALL: [Tear; 6] = {
        use Tear::*;
        [Nothing, FirstHalf, SecondHalf, SomeBits, Noise, Everything]
    };
}

#[derive(Clone, Debug)]
pub struct Unreliable<const PAGE: usize, const WORD: usize> {
    cells: Emulated<Vec<u8>, PAGE, WORD>,
    /// The writes and erases since the power came on.
    pub operations: usize,
    /// How often each page has been erased.
    pub wear: Vec<u32>,
    cut: Option<(usize, Tear)>,
}

type Result = core::result::Result<(), NorFlashErrorKind>;

impl<const PAGE: usize, const WORD: usize> Unreliable<PAGE, WORD> {
    /// It starts as zeros, as flash that has never been erased may.
    pub fn new(pages: usize) -> Self {
        let cells = Emulated(vec![0; pages * PAGE]);
        Unreliable { cells, operations: 0, wear: vec![0; pages], cut: None }
    }

    /// The same contents, with the power back on.
    pub fn restored(&self) -> Self {
        Unreliable { operations: 0, cut: None, ..self.clone() }
    }

    /// The same contents, with power for so many whole operations.
    pub fn cut_after(&self, operations: usize, tear: Tear) -> Self {
        Unreliable { cut: Some((operations, tear)), ..self.restored() }
    }

    pub fn has_lost_power(&self) -> bool {
        self.cut.is_some_and(|(operations, _)| self.operations > operations)
    }

    fn operate(&mut self, start: u32, length: usize, work: impl Fn(&mut Self) -> Result) -> Result {
        if self.has_lost_power() {
            return Err(NorFlashErrorKind::Other);
        }
        let range = start as usize..start as usize + length;
        let before = self.cells.0[range.clone()].to_vec();
        work(self).expect("the operation is aligned and in bounds");
        self.operations += 1;
        let Some((_, tear)) = self.cut.filter(|_| self.has_lost_power()) else { return Ok(()) };
        let mut noise = start ^ 0x9e37_79b9;
        for (place, (cell, old)) in self.cells.0[range].iter_mut().zip(before).enumerate() {
            noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let random = (noise >> 24) as u8;
            *cell = match tear {
                Tear::Nothing => old,
                Tear::FirstHalf if place >= length / 2 => old,
                Tear::SecondHalf if place < length / 2 => old,
                Tear::SomeBits => *cell & random | old & !random,
                Tear::Noise => random,
                _ => *cell,
            };
        }
        Err(NorFlashErrorKind::Other)
    }
}

impl<const PAGE: usize, const WORD: usize> ErrorType for Unreliable<PAGE, WORD> {
    type Error = NorFlashErrorKind;
}

impl<const PAGE: usize, const WORD: usize> ReadNorFlash for Unreliable<PAGE, WORD> {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result {
        self.cells.read(offset, bytes)
    }

    fn capacity(&self) -> usize {
        self.cells.capacity()
    }
}

impl<const PAGE: usize, const WORD: usize> NorFlash for Unreliable<PAGE, WORD> {
    const WRITE_SIZE: usize = WORD;
    const ERASE_SIZE: usize = PAGE;

    fn erase(&mut self, from: u32, to: u32) -> Result {
        self.operate(from, (to - from) as usize, |flash| {
            flash.wear[from as usize / PAGE] += 1;
            flash.cells.erase(from, to)
        })
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result {
        self.operate(offset, bytes.len(), |flash| {
            let cells = &flash.mapped()[offset as usize..][..bytes.len()];
            assert!(is_blank(cells), "the flash at {offset} is written twice");
            flash.cells.write(offset, bytes)
        })
    }
}

impl<const PAGE: usize, const WORD: usize> Flash for Unreliable<PAGE, WORD> {
    fn mapped(&self) -> &[u8] {
        self.cells.mapped()
    }
}
