//! The regions that memory.x lays out.

use core::slice;

use cortex_m_rt::STACK_PAINT_VALUE;

unsafe extern "C" {
    static _buffer_size: u32;
    static mut _buffer_start: u64;
    static _buffer_end: u64;
    static _package_start: u8;
    static _package_end: u8;
    static _stack_start: u32;
    static _stack_end: u32;
}

/// The flash that the package starts at the beginning of.
pub fn package_area() -> &'static [u8] {
    let (start, end) = (&raw const _package_start, &raw const _package_end);
    // SAFETY: the region is mapped, and nothing writes to it after the loader.
    unsafe { slice::from_raw_parts(start, end.addr() - start.addr()) }
}

/// The runtime's RAM, if the loader has asked for a size that the board has.
///
/// # Safety
///
/// It may be called only once.
pub unsafe fn take_buffer() -> Option<&'static mut [u64]> {
    let (start, end) = (&raw mut _buffer_start, &raw const _buffer_end);
    // SAFETY: the word is mapped, and the buffer lies in a region that nothing else uses.
    unsafe {
        let size = _buffer_size as usize;
        let fits = (1..=end.addr() - start.addr()).contains(&size);
        fits.then(|| slice::from_raw_parts_mut(start, size / size_of::<u64>()))
    }
}

/// The memory that stands in for the store's flash. A reset leaves it as it is.
///
/// # Safety
///
/// It may be called only once, and not as well as [`take_buffer`].
pub unsafe fn take_store() -> &'static mut [u8] {
    const SIZE: usize = 2 << 20;
    // SAFETY: the region is larger than that, and nothing else uses it.
    unsafe { slice::from_raw_parts_mut((&raw mut _buffer_start).cast(), SIZE) }
}

/// How deep the native stack has been since reset, when cortex-m-rt painted it.
pub fn stack_used() -> usize {
    let (mut word, top) = (&raw const _stack_end, &raw const _stack_start);
    // SAFETY: every word from the stack's end to its start is mapped.
    while word < top && unsafe { word.read_volatile() } == STACK_PAINT_VALUE {
        word = word.wrapping_add(1);
    }
    top.addr() - word.addr()
}
