//! What the board's two images share.

#![no_std]

pub mod clock;
pub mod memory;
pub mod uart;

#[cfg(target_abi = "eabi")]
use mote_intrinsics as _;
