//! How much of each kind of memory a card has.

use mote_store::memory::{LINE, Patch};

use crate::deletion::scratch_cells;
use crate::heap::{BUFFER_SIZE, EXCHANGE_START};
use crate::object::{Header, WORD};
use crate::persistent::PATCHES;

/// In bytes. Later firmware may raise any of them, or lower one as far as what is in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sizes {
    /// For persistent objects. It is at most 256 KiB, and a little under half of the card's flash.
    pub persistent: u32,
    /// For transient arrays, and for the work of cryptography. It is less than 64 KiB.
    pub transient: u32,
    /// For frames, each of 10 bytes and 2 for each register. It is at most 64 KiB.
    pub stack: u32,
    /// The longest command or response, from 264 bytes to 32,764.
    pub exchange: u32,
}

/// The parts of the card's RAM, each as a count of its items.
pub(crate) struct Layout {
    pub lines: usize,
    pub stack_cells: usize,
    pub transient_start: usize,
    pub bytes: usize,
}

impl Sizes {
    /// With a stack of 1,024 bytes, and room for short APDUs only.
    pub const fn new(persistent: u32, transient: u32) -> Sizes {
        Sizes { persistent, transient, stack: 1024, exchange: BUFFER_SIZE as u32 }
    }

    /// All the RAM that such a card takes, in bytes.
    pub fn ram(self) -> usize {
        let Layout { lines, stack_cells, bytes, .. } = self.layout();
        let parts = [PATCHES * size_of::<Patch>(), 2 * lines, 2 * stack_cells, bytes];
        parts.iter().map(|size| size.next_multiple_of(size_of::<u64>())).sum()
    }

    pub(crate) fn layout(self) -> Layout {
        let lines = (self.persistent.min(256 << 10) as usize) / LINE;
        let exchange = (self.exchange as usize).clamp(BUFFER_SIZE, Header::LONGEST) / WORD * WORD;
        let transient = (self.transient as usize / WORD).min(Header::MOST_EXTRA) * WORD;
        Layout {
            lines,
            stack_cells: (self.stack.min(64 << 10) as usize / 2).max(scratch_cells(lines * LINE)),
            transient_start: EXCHANGE_START + exchange,
            bytes: EXCHANGE_START + exchange + transient,
        }
    }
}
