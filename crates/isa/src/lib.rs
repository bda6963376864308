//! What the code in a package means: instruction sets, well-known strings, and verifiers.

#![no_std]
#![forbid(unsafe_code)]

pub mod beam;
pub mod js;
pub mod well_known;
