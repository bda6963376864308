//! The arena as a row of 32-bit words, for copying between a block and another chunk.

use core::ops::Range;

use mote_heap::{Address, Stop};

use crate::chunks::{Owner, Role};
use crate::{Checked, Index, Kernel};

impl Kernel<'_> {
    pub(crate) fn words_in_block(
        &mut self,
        process: Index,
        at: Address,
        count: usize,
    ) -> Checked<Range<usize>> {
        let chunk = self.chunk(Owner::of(process, Role::Block))?;
        let start = 2 * chunk.start() + at.index();
        let is_inside = at.index() + count <= 2 * self.arena.size(chunk);
        is_inside.then_some(start..start + count).ok_or(Stop)
    }

    pub(crate) fn words(&mut self, range: Range<usize>) -> Checked<&mut [u32]> {
        bytemuck::must_cast_slice_mut(self.arena.slots).get_mut(range).ok_or(Stop)
    }

    pub(crate) fn move_words(&mut self, from: Range<usize>, to: usize) -> Checked<()> {
        self.charge(from.len() / 2);
        let end = from.end.max(to + from.len());
        let words = self.words(0..end)?;
        words.get(from.clone()).ok_or(Stop)?;
        words.copy_within(from, to);
        Ok(())
    }
}
