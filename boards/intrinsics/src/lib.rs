//! Small versions of the routines that the compiler calls on a Cortex-M: copying, dividing and doubles.
//!
//! The compiler's own are weak symbols. A board that says `use mote_intrinsics as _;` gets these in
//! their place, under the names that Arm's run-time ABI gives them.

#![no_std]

#[cfg(target_abi = "eabi")]
mod thumb1;
#[cfg(target_abi = "eabihf")]
mod thumb2;
