//! Rounding to integers, on the bits: a chip has no instruction for it, and pays for every addition.

use crate::binary::{Binary, FRACTION_BITS};

pub fn trunc(value: f64) -> f64 {
    to_integer(value, Direction::Inward)
}

pub fn floor(value: f64) -> f64 {
    to_integer(value, Direction::Down)
}

pub fn ceil(value: f64) -> f64 {
    -floor(-value)
}

/// Halves go towards positive infinity.
pub fn round(value: f64) -> f64 {
    to_integer(value, Direction::Nearest)
}

pub fn fround(value: f64) -> f64 {
    f64::from(value as f32)
}

#[derive(Clone, Copy)]
enum Direction {
    Inward,
    Down,
    Nearest,
}

#[cfg_attr(feature = "fast", inline(always))]
#[cfg_attr(not(feature = "fast"), inline(never))]
fn to_integer(value: f64, direction: Direction) -> f64 {
    // It is given the fraction, and one half in a form that compares with it.
    let goes_outward = |fraction: u64, half: u64| match direction {
        Direction::Inward => false,
        Direction::Down => fraction != 0 && value.is_sign_negative(),
        Direction::Nearest => fraction >= half + u64::from(value.is_sign_negative()),
    };
    let places = -Binary::of(value).exponent;
    if places <= 0 {
        return value;
    }
    if places > FRACTION_BITS as i32 {
        let is_one = goes_outward(value.abs().to_bits(), 0.5_f64.to_bits());
        return if is_one { 1.0_f64 } else { 0.0 }.copysign(value);
    }
    let one = 1 << places;
    let fraction = value.to_bits() & (one - 1);
    let carry = if goes_outward(fraction, one / 2) { one } else { 0 };
    f64::from_bits(value.to_bits() - fraction + carry)
}
