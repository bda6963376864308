//! Cutting the caller's buffer into the control block, the pools and the runtime's memory.

use core::mem::{MaybeUninit, take};
use core::slice;

use motevm::Error;

use crate::pointers::Fence;
use crate::status::Result;

/// What is left of the buffer.
pub(crate) struct Carver(&'static mut [MaybeUninit<u64>]);

/// How much of the buffer so many items take.
pub(crate) const fn bytes_for<T>(count: usize) -> usize {
    (count * size_of::<T>()).next_multiple_of(size_of::<u64>())
}

impl Carver {
    /// The buffer must be NULL, or the carver's alone for as long as its pieces are used.
    pub unsafe fn new(buffer: *mut u8, size: usize) -> Result<Carver> {
        let start = Fence::NONE.check(buffer, size)?.cast::<MaybeUninit<u8>>();
        // SAFETY: the caller gives these bytes, and any bytes are a `MaybeUninit`.
        Ok(Carver(unsafe { slice::from_raw_parts_mut(start.as_ptr(), size).align_to_mut().1 }))
    }

    pub fn room<T>(&mut self, count: usize) -> Result<&'static mut [MaybeUninit<T>]> {
        const { assert!(align_of::<T>() <= align_of::<u64>()) };
        let words = bytes_for::<T>(count) / size_of::<u64>();
        let (piece, rest) =
            take(&mut self.0).split_at_mut_checked(words).ok_or(Error::OutOfMemory)?;
        self.0 = rest;
        // SAFETY: the piece is large enough and aligned enough, and is given out only here.
        Ok(unsafe { slice::from_raw_parts_mut(piece.as_mut_ptr().cast(), count) })
    }

    pub fn place<T>(&mut self) -> Result<&'static mut MaybeUninit<T>> {
        Ok(self.room(1)?.first_mut().ok_or(Error::OutOfMemory)?)
    }

    pub fn filled<T: Copy>(&mut self, count: usize, fill: T) -> Result<&'static mut [T]> {
        let items = self.room(count)?;
        items.fill(MaybeUninit::new(fill));
        // SAFETY: each has just been written.
        Ok(unsafe { items.assume_init_mut() })
    }

    /// It is not cleared, so that a computer commits only the pages that are used.
    pub fn rest(self) -> &'static mut [u64] {
        // SAFETY: any bits that C left there are a `u64`, and the runtime writes before it reads.
        unsafe { self.0.assume_init_mut() }
    }
}
