//! The parts of Unicode 17.0 that JavaScript needs, in little flash.
//!
//! Each part has its own tables, so firmware links only those of the parts that it calls.

#![no_std]
#![forbid(unsafe_code)]

mod case;
pub mod normalization;
pub mod properties;

pub use case::{Case, Casing, casing, convert};

/// Seven bits to a byte, low bits first, with the high bit set in all but the last byte.
#[inline(never)]
fn read_number(bytes: &[u8], at: &mut usize) -> Option<u32> {
    let (mut number, mut shift) = (0, 0);
    loop {
        let byte = *bytes.get(*at)?;
        *at += 1;
        number |= u32::from(byte & 0x7f).wrapping_shl(shift);
        if byte < 0x80 {
            return Some(number);
        }
        shift += 7;
    }
}
