//! Big integers, exact conversion between numbers and text, and ECMAScript's arithmetic, in little flash.
//!
//! Common cases take a few machine words. The rest are worked out in full with [`natural`] numbers
//! of about a hundred bytes, which is slower than a table of powers of ten and far smaller.

#![no_std]
#![forbid(unsafe_code)]

mod binary;
pub mod compact;
mod decimal;
mod expansion;
mod format;
pub mod integer;
pub mod long;
pub mod math;
pub mod natural;
mod nearest;
mod operators;
mod output;
mod parse;
mod radix;

pub use decimal::widen;
pub use format::{Digits, EXPONENTIAL_ROOM, FIXED_ROOM, PRECISION_ROOM, TEXT_ROOM};
pub use format::{
    integer_to_text, shortest_digits, to_exponential, to_fixed, to_precision, to_text,
};
pub use operators::{power, remainder, to_int32};
pub use parse::{from_text, is_space, parse_float, parse_int};
pub use radix::{RADIX_ROOM, to_radix};

const FAST: bool = cfg!(feature = "fast");
