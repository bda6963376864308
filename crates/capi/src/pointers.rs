//! C's pointers, checked as far as they can be.

use core::ffi::{CStr, c_char};
use core::ops::Range;
use core::ptr::NonNull;
use core::slice;

use crate::status::{Failure, Result};

/// The addresses of the runtime's memory. Whatever lies there may move while a function is still
/// using it, so a pointer that an accessor gave is never taken back.
pub(crate) struct Fence(pub Range<usize>);

/// Where a result is to go. It may be where an argument was.
pub(crate) struct Out<T>(NonNull<T>);

impl<T> Out<T> {
    pub fn set(self, value: T) {
        // SAFETY: `Fence::out` was promised that it can be written.
        unsafe { self.0.write(value) }
    }
}

impl Fence {
    /// For where there is no machine.
    pub const NONE: Fence = Fence(0..0);

    pub fn check<T>(&self, pointer: *const T, count: usize) -> Result<NonNull<T>> {
        if count == 0 {
            return Ok(NonNull::dangling());
        }
        self.check_bytes(pointer.addr(), count.saturating_mul(size_of::<T>()), align_of::<T>())?;
        NonNull::new(pointer.cast_mut()).ok_or(Failure::argument("a pointer is NULL"))
    }

    fn check_bytes(&self, start: usize, size: usize, alignment: usize) -> Result<()> {
        let end = start.checked_add(size).filter(|_| isize::try_from(size).is_ok());
        let end = end.ok_or(Failure::argument("a length is too large"))?;
        if start & (alignment - 1) != 0 {
            Err(Failure::argument("a pointer is misaligned"))
        } else if start != 0 && start < self.0.end && end > self.0.start {
            Err(Failure::argument("a pointer is into the runtime's memory: copy from there first"))
        } else {
            Ok(())
        }
    }

    /// The pointer must be NULL, or writable for as long as the result is kept.
    pub unsafe fn out<T>(&self, pointer: *mut T) -> Result<Out<T>> {
        self.check(pointer, 1).map(Out)
    }

    /// As [`Self::out`], where NULL means that the result is not wanted.
    pub unsafe fn optional_out<T>(&self, pointer: *mut T) -> Result<Option<Out<T>>> {
        (!pointer.is_null()).then(|| self.check(pointer, 1).map(Out)).transpose()
    }

    /// The pointer must be NULL, or to so many items that stay as they are for `'a`.
    pub unsafe fn items<'a, T>(&self, pointer: *const T, count: usize) -> Result<&'a [T]> {
        let start = self.check(pointer, count)?;
        // SAFETY: it is aligned and not too long, and the caller answers for the rest.
        Ok(unsafe { slice::from_raw_parts(start.as_ptr(), count) })
    }

    /// As [`Self::items`].
    pub unsafe fn text<'a>(&self, pointer: *const c_char, length: usize) -> Result<&'a str> {
        // SAFETY: the caller's promise is the same.
        let bytes = unsafe { self.items(pointer.cast(), length) }?;
        str::from_utf8(bytes).map_err(|_| Failure::argument("the text is not UTF-8"))
    }

    /// As [`Self::text`], up to a NUL.
    pub unsafe fn c_text<'a>(&self, pointer: *const c_char) -> Result<&'a str> {
        self.check(pointer, 1)?;
        // SAFETY: it is not NULL, and the caller answers for the rest.
        unsafe { self.text(pointer, CStr::from_ptr(pointer).count_bytes()) }
    }
}
