//! Small versions of the routines that the compiler calls on a Cortex-M0: copying, dividing and doubles.
//!
//! The compiler's own are written for speed, and are weak symbols. A board that says
//! `use mote_intrinsics as _;` gets these in their place.

#![no_std]

mod doubles;

core::arch::global_asm!(include_str!("memory.s"), include_str!("division.s"), options(raw));
