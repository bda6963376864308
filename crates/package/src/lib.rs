//! The package: one little-endian, position-independent file that a chip runs in place.
//!
//! This crate knows the container and what every engine shares. What the code in a package means,
//! and whether it is safe to run, is the business of `mote-isa`.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "write")]
extern crate alloc;

mod container;
pub mod instruction_set;
mod lines;
mod manifest;
mod numbers;
pub mod signature;
mod strings;
mod text;
#[cfg(feature = "write")]
pub mod write;

pub use container::{CHECKSUM, Envelope, FORMAT_VERSION, FormatError, Package, Section};
pub use lines::{LineTable, Location};
pub use manifest::{Engine, Manifest, Names, Version};
pub use numbers::NumberPool;
pub use strings::{Key, StringPool, StringTable};
pub use text::Text;

/// Takes the next `N` bytes off the front.
fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.first_chunk().copied()
}

/// Takes a table off the front: a 32-bit count, then that many entries of `N` bytes.
pub fn take_table<'a, const N: usize>(bytes: &mut &'a [u8]) -> Option<&'a [[u8; N]]> {
    let count = u32::from_le_bytes(take(bytes)?) as usize;
    Some(bytes.split_off(..count.checked_mul(N)?)?.as_chunks().0)
}
