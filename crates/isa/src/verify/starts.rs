//! Which offsets start an instruction or an object, for as long a stretch as the scratch has bits.

use core::ops::Range;
use core::slice;

/// No section has more offsets than so many words have bits.
const MOST_WORDS: usize = 1 << 24;

pub(crate) struct Starts<'scratch> {
    scratch: &'scratch mut [u64],
    /// Stands in for an empty scratch.
    pub spare: u64,
    pub stretch: Range<u32>,
}

impl<'scratch> Starts<'scratch> {
    pub fn new(scratch: &'scratch mut [u64]) -> Self {
        Starts { scratch, spare: 0, stretch: 0..0 }
    }

    /// Starts a stretch that covers as much of `code` as it can. No bit is cleared here: the
    /// instructions that are recorded write over every one.
    pub fn cover(&mut self, code: Range<u32>) {
        let room = (self.words().len().min(MOST_WORDS) as u32) * u64::BITS;
        self.stretch = code.start..code.end.min(code.start + room);
    }

    pub fn end(&self) -> u32 {
        self.stretch.end
    }

    /// The stretch grows to take in an instruction that straddles its end.
    pub fn record(&mut self, instruction: Range<u32>) {
        for offset in instruction.clone() {
            self.mark(offset, offset == instruction.start);
        }
        self.stretch.end = self.stretch.end.max(instruction.end);
    }

    pub fn mark(&mut self, offset: u32, is_start: bool) {
        if let Some((word, mask)) = self.bit(offset) {
            *word = if is_start { *word | mask } else { *word & !mask };
        }
    }

    /// Whether `offset` is in this stretch, but inside an instruction.
    pub fn rules_out(&mut self, offset: u32) -> bool {
        self.stretch.contains(&offset)
            && self.bit(offset).is_none_or(|(word, mask)| *word & mask == 0)
    }

    fn bit(&mut self, offset: u32) -> Option<(&mut u64, u64)> {
        let bit = offset.checked_sub(self.stretch.start)?;
        Some((self.words().get_mut((bit / u64::BITS) as usize)?, 1 << (bit % u64::BITS)))
    }

    fn words(&mut self) -> &mut [u64] {
        if self.scratch.is_empty() { slice::from_mut(&mut self.spare) } else { self.scratch }
    }
}
