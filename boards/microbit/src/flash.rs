//! The store's part of the flash, through the non-volatile memory controller.

use core::slice;

use motevm::device::Flash;
use motevm::device::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use nrf51_pac::NVMC;

unsafe extern "C" {
    static mut _store_start: u8;
    static _store_end: u8;
}

pub struct Nvmc(pub NVMC);

type Result = core::result::Result<(), NorFlashErrorKind>;

impl Nvmc {
    fn address(offset: u32) -> *mut u32 {
        (&raw mut _store_start).wrapping_add(offset as usize).cast()
    }

    fn wait(&self) {
        while self.0.ready.read().ready().is_busy() {}
    }
}

impl Flash for Nvmc {
    fn mapped(&self) -> &[u8] {
        // SAFETY: the region is mapped, and changes only through `&mut self`.
        unsafe { slice::from_raw_parts(&raw const _store_start, self.capacity()) }
    }
}

impl ErrorType for Nvmc {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Nvmc {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result {
        nor_flash::check_read(self, offset, bytes.len())?;
        bytes.copy_from_slice(&self.mapped()[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        (&raw const _store_end).addr() - (&raw const _store_start).addr()
    }
}

impl NorFlash for Nvmc {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 1024;

    fn erase(&mut self, from: u32, to: u32) -> Result {
        nor_flash::check_erase(self, from, to)?;
        self.0.config.write(|config| config.wen().een());
        for page in from / Self::ERASE_SIZE as u32..to / Self::ERASE_SIZE as u32 {
            let address = Self::address(page * Self::ERASE_SIZE as u32).expose_provenance();
            self.wait();
            // SAFETY: the page is in the store's region, which nothing has borrowed.
            self.0.erasepage().write(|register| unsafe { register.bits(address as u32) });
        }
        self.wait();
        self.0.config.write(|config| config.wen().ren());
        // The compiler cannot see that the page has changed.
        core::sync::atomic::compiler_fence(core::sync::atomic::Ordering::SeqCst);
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result {
        nor_flash::check_write(self, offset, bytes.len())?;
        self.0.config.write(|config| config.wen().wen());
        for (place, &word) in bytes.as_chunks().0.iter().enumerate() {
            self.wait();
            // SAFETY: the word is aligned and in the store's region, which nothing has borrowed.
            unsafe { Self::address(offset).add(place).write_volatile(u32::from_le_bytes(word)) };
        }
        self.wait();
        self.0.config.write(|config| config.wen().ren());
        Ok(())
    }
}
