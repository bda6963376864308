//! The board has no source of noise, so it asks the computer that emulates it, by semihosting.
//!
//! A seed that the loader placed would be the same after each reset, and so would the keys.

use core::arch::naked_asm;

use semihosting::fs::File;
use semihosting::io::Read;

/// `bkpt 0xab`.
const SEMIHOSTING_CALL: u16 = 0xbeab;
/// The register CFSR, in which every fault but a breakpoint sets a bit.
const FAULT_STATUS: u32 = 0xe000_ed28;

/// Bits that are fit for keys. There are none unless QEMU was given `-semihosting`.
pub fn draw() -> Option<u32> {
    let mut bytes = [0; 4];
    File::open(c"/dev/urandom").ok()?.read_exact(&mut bytes).ok()?;
    Some(u32::from_le_bytes(bytes))
}

/// A semihosting call that nobody answers is a fault, which this turns into that call's failure. Any
/// other fault resets the chip.
// SAFETY: cortex-m-rt looks for this name. There is one stack, and the interrupted r0 and pc are the
// first and seventh words on it. After a breakpoint both that stack and that pc are sound.
#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn HardFault() {
    naked_asm!(
        "ldr r0, ={fault_status}",
        "ldr r0, [r0]",
        "cbnz r0, 2f",
        "ldr r0, [sp, #24]",
        "ldrh r1, [r0], #2",
        "movw r2, #{call}",
        "cmp r1, r2",
        "bne 2f",
        "str r0, [sp, #24]",
        "mov r0, #-1",
        "str r0, [sp]",
        "bx lr",
        "2: b {reset}",
        fault_status = const FAULT_STATUS,
        call = const SEMIHOSTING_CALL,
        reset = sym crate::reset,
    )
}
