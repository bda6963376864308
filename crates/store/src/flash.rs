//! What the store asks of a chip's flash.

use embedded_storage::nor_flash::NorFlash;

use crate::{Error, Result};

/// NOR flash that is mapped into memory, so that packages can run where they lie.
///
/// No word is written twice between erases.
pub trait Flash: NorFlash {
    /// All of it. The borrow ends before any write, so nothing reads flash while that changes.
    fn mapped(&self) -> &[u8];

    /// A power of two from 256. Only a driver that learns its sizes at run time need give them.
    #[inline(always)]
    fn page_size(&self) -> usize {
        const { assert!(Self::ERASE_SIZE.is_power_of_two()) };
        Self::ERASE_SIZE
    }

    /// A power of two up to 32.
    #[inline(always)]
    fn word_size(&self) -> usize {
        const { assert!(BURST.is_multiple_of(Self::WRITE_SIZE)) };
        Self::WRITE_SIZE
    }
}

impl<F: Flash> Flash for &mut F {
    fn mapped(&self) -> &[u8] {
        F::mapped(self)
    }

    fn page_size(&self) -> usize {
        F::page_size(self)
    }

    fn word_size(&self) -> usize {
        F::word_size(self)
    }
}

pub const BLANK: u8 = 0xff;
/// The most that is written at once.
pub const BURST: usize = 32;

pub fn is_blank(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == BLANK)
}

pub fn padded<F: Flash>(flash: &F, length: usize) -> usize {
    length.next_multiple_of(flash.word_size())
}

pub fn page<F: Flash>(flash: &F, number: usize) -> &[u8] {
    let rest = flash.mapped().get(number * flash.page_size()..);
    rest.and_then(|rest| rest.get(..flash.page_size())).unwrap_or_default()
}

pub fn page_count<F: Flash>(flash: &F) -> usize {
    (flash.mapped().len() / flash.page_size()).min(u16::MAX.into())
}

pub fn erase<F: Flash>(flash: &mut F, page: usize) -> Result {
    let start = (page * flash.page_size()) as u32;
    flash.erase(start, start + flash.page_size() as u32).map_err(|_| Error::Flash)
}

/// Gives the byte for a place in what is being written. It may take that from the flash.
pub type Source<'a> = &'a dyn Fn(&[u8], usize) -> Option<u8>;

/// Writes the `places` of something that starts at `start`, and reads them back.
pub fn program<F: Flash>(
    flash: &mut F,
    start: usize,
    places: core::ops::Range<usize>,
    source: Source,
) -> Result {
    // Some controllers take only whole, aligned words from RAM.
    let mut words = [0_u32; BURST / 4];
    let mut done = places.start;
    while done < places.end {
        let buffer: &mut [u8] = bytemuck::must_cast_slice_mut(&mut words);
        let burst = &mut buffer[..padded(flash, places.end - done).min(BURST)];
        for (place, byte) in (done..).zip(&mut *burst) {
            *byte = source(flash.mapped(), place).filter(|_| place < places.end).unwrap_or(BLANK);
        }
        flash.write((start + done) as u32, burst).map_err(|_| Error::Flash)?;
        if !flash.mapped().get(start + done..).is_some_and(|it| it.starts_with(burst)) {
            return Err(Error::Flash);
        }
        done += burst.len();
    }
    Ok(())
}
