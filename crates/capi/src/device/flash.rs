//! The firmware's flash, whose sizes are known only at run time.

use core::ffi::c_void;
use core::slice;

use motevm::device::Flash;
use motevm::device::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};

use crate::pointers::Fence;
use crate::status::{Failure, Result};

/// NOR flash that is mapped into memory, and that only the device changes. Offsets count from
/// `mapped`. The functions say whether they succeeded, and return once `mapped` shows the change.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct mote_flash_t {
    pub mapped: *const c_void,
    /// Whole pages.
    pub size: usize,
    /// What is erased at once: a power of two from 256.
    pub page_size: usize,
    /// The least that is written at once: a power of two up to 32.
    pub word_size: usize,
    /// Writes whole words, and at most 32 bytes, from RAM that is aligned to 4. They may straddle a
    /// multiple of 32. No word is written twice between erases.
    pub write: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            offset: u32,
            bytes: *const u8,
            length: usize,
        ) -> bool,
    >,
    /// Sets each byte of the page that starts at `offset` to 0xff.
    pub erase: Option<unsafe extern "C" fn(user: *mut c_void, offset: u32) -> bool>,
}

pub(crate) struct Chip {
    flash: mote_flash_t,
    user: *mut c_void,
}

type Outcome = core::result::Result<(), NorFlashErrorKind>;

impl Chip {
    /// The flash must be NULL, or as [`mote_flash_t`] asks for as long as this is used.
    pub unsafe fn new(flash: mote_flash_t, user: *mut c_void) -> Result<Chip> {
        let mote_flash_t { size, page_size, word_size, .. } = flash;
        Fence::NONE.check(flash.mapped.cast::<u8>(), size.max(1))?;
        let is_valid = flash.write.is_some()
            && flash.erase.is_some()
            && (page_size.is_power_of_two() && page_size >= Chip::ERASE_SIZE)
            && (word_size.is_power_of_two() && word_size <= Chip::WRITE_SIZE)
            && (size.is_multiple_of(page_size) && u32::try_from(size).is_ok());
        is_valid.then_some(Chip { flash, user }).ok_or(Failure::argument("the flash is not valid"))
    }

    /// What lies in the flash may be erased while it is being used.
    pub fn check_apart(&self, bytes: *const c_void, length: usize) -> Result<()> {
        let start = self.flash.mapped.addr();
        let overlaps =
            bytes.addr() < start + self.flash.size && bytes.addr().saturating_add(length) > start;
        if overlaps {
            Err(Failure::argument("a pointer is into the device's flash"))
        } else {
            Ok(())
        }
    }
}

fn outcome(is_done: bool) -> Outcome {
    is_done.then_some(()).ok_or(NorFlashErrorKind::Other)
}

impl ErrorType for Chip {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Chip {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Outcome {
        nor_flash::check_read(self, offset, bytes.len())?;
        bytes.copy_from_slice(&self.mapped()[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.flash.size
    }
}

/// The constants are only the limits. The store goes by the sizes that [`Flash`] gives.
impl NorFlash for Chip {
    const WRITE_SIZE: usize = 32;
    const ERASE_SIZE: usize = 256;

    fn erase(&mut self, from: u32, to: u32) -> Outcome {
        let erase = self.flash.erase.ok_or(NorFlashErrorKind::Other)?;
        // SAFETY: the firmware gave the function, to be called with this pointer.
        outcome((from..to).step_by(self.page_size()).all(|page| unsafe { erase(self.user, page) }))
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Outcome {
        let write = self.flash.write.ok_or(NorFlashErrorKind::Other)?;
        // SAFETY: the firmware gave the function, and the bytes outlive the call.
        outcome(unsafe { write(self.user, offset, bytes.as_ptr(), bytes.len()) })
    }
}

impl Flash for Chip {
    fn mapped(&self) -> &[u8] {
        // SAFETY: `new` checked it. It changes only in `erase` and `write`, which this borrow excludes.
        unsafe { slice::from_raw_parts(self.flash.mapped.cast(), self.flash.size) }
    }

    fn page_size(&self) -> usize {
        self.flash.page_size
    }

    fn word_size(&self) -> usize {
        self.flash.word_size
    }
}
