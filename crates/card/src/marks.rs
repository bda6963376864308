//! Which objects live. Every granule of one is marked, so its new place is a count of marks.

use crate::heap::FIRST_OBJECT;
use crate::object::Reference;

const BITS: usize = u16::BITS as usize;

pub struct Marks<'m> {
    bits: &'m mut [u16],
    /// A cell for each of those. At first it has a bit for each object that has yet to be scanned, and
    /// once they are [counted](Self::count), the number of marks in all the earlier cells.
    notes: &'m mut [u16],
    /// No earlier note has a bit.
    first_unscanned: usize,
}

fn cell_and_bit(granule: usize) -> (usize, u16) {
    (granule / BITS, 1 << (granule % BITS))
}

fn set(cells: &mut [u16], granule: usize) {
    let (cell, bit) = cell_and_bit(granule);
    cells.get_mut(cell).into_iter().for_each(|cell| *cell |= bit);
}

impl<'m> Marks<'m> {
    pub const fn cells(granules: usize) -> usize {
        2 * granules.div_ceil(BITS)
    }

    /// The cells keep what an earlier slice left in them.
    pub fn new(cells: &'m mut [u16]) -> Self {
        let (bits, notes) = cells.split_at_mut(cells.len() / 2);
        Marks { bits, notes, first_unscanned: 0 }
    }

    pub fn clear(&mut self) {
        self.bits.fill(0);
        self.notes.fill(0);
    }

    pub fn has(&self, object: Reference) -> bool {
        let (cell, bit) = cell_and_bit(object.0.into());
        self.bits.get(cell).is_some_and(|cell| cell & bit != 0)
    }

    pub fn add(&mut self, object: Reference, granules: usize) {
        let first = usize::from(object.0);
        (first..first + granules).for_each(|granule| set(self.bits, granule));
        set(self.notes, first);
        self.first_unscanned = self.first_unscanned.min(first / BITS);
    }

    pub fn take_unscanned(&mut self) -> Option<Reference> {
        let mut notes = self.notes.iter_mut().enumerate().skip(self.first_unscanned);
        let (cell, note) = notes.find(|(_, note)| **note != 0)?;
        let bit = note.trailing_zeros() as usize;
        (*note, self.first_unscanned) = (*note & (*note - 1), cell);
        Some(Reference((cell * BITS + bit) as u16))
    }

    pub fn count(&mut self) {
        let mut earlier = 0_u16;
        for (note, bits) in self.notes.iter_mut().zip(&*self.bits) {
            (*note, earlier) = (earlier, earlier.wrapping_add(bits.count_ones() as u16));
        }
    }

    /// Where an object is going, or null if it is being deleted.
    pub fn forward(&self, object: Reference) -> Reference {
        let (cell, bit) = cell_and_bit(object.0.into());
        match self.bits.get(cell).zip(self.notes.get(cell)) {
            Some((bits, &earlier)) if bits & bit != 0 => {
                let before = earlier.wrapping_add((bits & (bit - 1)).count_ones() as u16);
                Reference(FIRST_OBJECT.0.wrapping_add(before))
            }
            _ => Reference::NULL,
        }
    }
}
