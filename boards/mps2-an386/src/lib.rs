//! What the board's two images share.

#![no_std]

pub mod clock;
pub mod memory;
pub mod uart;

use mote_intrinsics as _;

unsafe extern "C" {
    fn DefaultHandler();
}

/// The vector table ends with the last interrupt that an image enables, which is the alarm's.
// SAFETY: cortex-m-rt looks for this name in this section.
#[unsafe(link_section = ".vector_table.interrupts")]
#[unsafe(no_mangle)]
static __INTERRUPTS: [unsafe extern "C" fn(); clock::ALARM_INTERRUPT as usize + 1] =
    [DefaultHandler; _];
