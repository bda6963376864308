//! A package on its way in. It lies on pages that no entry names, so a reset simply forgets it.

use crate::flash::{self, BURST};
use crate::space::Extent;
use crate::{Error, Flash, Result, Store};

#[derive(Clone, Copy, Debug, Default)]
pub struct Staging {
    pub extent: Extent,
    received: usize,
    /// The bytes since the last whole burst.
    pending: [u8; BURST],
}

impl<F: Flash> Store<'_, F> {
    /// Makes room for a package of `length` bytes, in place of any that was on its way.
    pub fn begin(&mut self, length: u32) -> Result {
        self.abandon();
        self.allocate(length).map(|extent| self.staging.extent = extent)
    }

    pub fn abandon(&mut self) {
        self.staging = Staging::default();
    }

    /// How many bytes have come since [`begin`](Self::begin).
    pub fn received(&self) -> usize {
        self.staging.received
    }

    /// Takes the package's next bytes, and says how many. It stops short after an erase.
    pub fn append(&mut self, bytes: &[u8]) -> Result<usize> {
        let appended = self.append_some(bytes);
        appended.inspect_err(|_| self.abandon())
    }

    fn append_some(&mut self, bytes: &[u8]) -> Result<usize> {
        let Staging { extent, received, pending } = &mut self.staging;
        if bytes.len() > extent.length as usize - *received {
            return Err(Error::OutOfTurn);
        }
        let page_size = self.flash.page_size();
        for (count, &byte) in (1..).zip(bytes) {
            let burst = *received / BURST * BURST;
            pending[*received % BURST] = byte;
            *received += 1;
            if received.is_multiple_of(BURST) || *received == extent.length as usize {
                let starts_page = burst.is_multiple_of(page_size);
                if starts_page {
                    flash::erase(&mut self.flash, extent.page() + burst / page_size)?;
                }
                let source: flash::Source = &|_, place| Some(pending[place % BURST]);
                let start = extent.page() * page_size;
                flash::program(&mut self.flash, start, burst..*received, source)?;
                if starts_page {
                    return Ok(count);
                }
            }
        }
        Ok(bytes.len())
    }

    /// The package, once all of it has come.
    pub fn staged(&self) -> Option<&[u8]> {
        let Staging { extent, received, .. } = self.staging;
        self.bytes_of(extent).filter(|package| package.len() == received)
    }
}
