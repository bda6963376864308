//! The package: one little-endian, position-independent file that a chip runs in place.

#![no_std]
#![forbid(unsafe_code)]

mod text;

pub use text::Text;
