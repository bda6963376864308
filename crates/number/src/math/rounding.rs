//! Rounding to integers, on the bits: a chip has no instruction for it, and pays for every addition.

use crate::binary::{Binary, FRACTION_BITS};

pub fn trunc(value: f64) -> f64 {
    to_integer(value, |_, _| false)
}

pub fn floor(value: f64) -> f64 {
    to_integer(value, |fraction, _| fraction != 0 && value.is_sign_negative())
}

pub fn ceil(value: f64) -> f64 {
    -floor(-value)
}

/// Halves go towards positive infinity.
pub fn round(value: f64) -> f64 {
    to_integer(value, |fraction, half| fraction >= half + u64::from(value.is_sign_negative()))
}

pub fn fround(value: f64) -> f64 {
    f64::from(value as f32)
}

/// `goes_outward` is given the fraction, and one half in a form that compares with it.
#[inline(always)]
fn to_integer(value: f64, goes_outward: impl Fn(u64, u64) -> bool) -> f64 {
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
