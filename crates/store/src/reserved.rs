//! The last pages of the flash, which packages leave to a [`Memory`](crate::memory::Memory).

use core::ops::Range;

use crate::{Error, Flash, Result, Store, flash};

impl<F: Flash> Store<'_, F> {
    /// At least as many as were [asked for](Self::mount_sharing), now or by earlier firmware.
    pub fn reserved_pages(&self) -> Range<usize> {
        self.journal.limit(&self.flash)..flash::page_count(&self.flash)
    }

    /// The flash, for writing to the reserved pages and no others.
    ///
    /// The first time in a store's life that they are wanted, it is [`Error::Busy`] until the journal
    /// says that they are reserved. So nothing is ever put there that other firmware would overwrite.
    pub fn flash_mut(&mut self) -> Result<&mut F> {
        if self.journal.has_recorded_fence() {
            return Ok(&mut self.flash);
        }
        self.journal.close_page(&self.flash);
        self.fresh_number().and(Err(Error::Busy))
    }
}
