//! Plain memory that behaves as NOR flash does.

use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};

use crate::Flash;
use crate::flash::BLANK;

/// For a computer, or a board whose lasting memory is not NOR: it has pages of `PAGE` bytes, is
/// written `WORD` bytes at a time, and a write can only clear bits.
#[derive(Clone, Debug)]
pub struct Emulated<Memory, const PAGE: usize = 4096, const WORD: usize = 4>(pub Memory);

type Result = core::result::Result<(), NorFlashErrorKind>;

impl<M, const PAGE: usize, const WORD: usize> ErrorType for Emulated<M, PAGE, WORD> {
    type Error = NorFlashErrorKind;
}

impl<M: AsRef<[u8]>, const PAGE: usize, const WORD: usize> ReadNorFlash
    for Emulated<M, PAGE, WORD>
{
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result {
        nor_flash::check_read(self, offset, bytes.len())?;
        bytes.copy_from_slice(&self.0.as_ref()[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.0.as_ref().len()
    }
}

impl<M: AsRef<[u8]> + AsMut<[u8]>, const PAGE: usize, const WORD: usize> NorFlash
    for Emulated<M, PAGE, WORD>
{
    const WRITE_SIZE: usize = WORD;
    const ERASE_SIZE: usize = PAGE;

    fn erase(&mut self, from: u32, to: u32) -> Result {
        nor_flash::check_erase(self, from, to)?;
        self.0.as_mut()[from as usize..to as usize].fill(BLANK);
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result {
        nor_flash::check_write(self, offset, bytes.len())?;
        let cells = &mut self.0.as_mut()[offset as usize..];
        cells.iter_mut().zip(bytes).for_each(|(cell, byte)| *cell &= byte);
        Ok(())
    }
}

impl<M: AsRef<[u8]> + AsMut<[u8]>, const PAGE: usize, const WORD: usize> Flash
    for Emulated<M, PAGE, WORD>
{
    fn mapped(&self) -> &[u8] {
        self.0.as_ref()
    }
}
