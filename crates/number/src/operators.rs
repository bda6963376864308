//! The operators whose meaning on doubles is ECMAScript's own.

use crate::FAST;
use crate::binary::{Binary, compose};

/// `ToInt32`: the integer part, modulo 2^32.
///
/// This works on the bits, which is as quick as a conversion and calls no software floating point.
#[inline]
pub fn to_int32(value: f64) -> i32 {
    let Binary { significand, exponent } = Binary::of(value);
    let magnitude = match exponent {
        -52..0 => (significand >> -exponent) as i32,
        0..32 => (significand as i32) << exponent,
        _ => 0,
    };
    if value.is_sign_negative() { magnitude.wrapping_neg() } else { magnitude }
}

/// The `%` operator. It is exact, and takes the sign of the dividend.
pub fn remainder(dividend: f64, divisor: f64) -> f64 {
    if !dividend.is_finite() || divisor.is_nan() || divisor == 0.0 {
        return f64::NAN;
    }
    if dividend.abs().to_bits() < divisor.abs().to_bits() {
        return dividend;
    }
    let (Binary { significand: mut rest, exponent }, divisor) =
        (Binary::of(dividend), Binary::of(divisor));
    let gap = (exponent - divisor.exponent) as u32;
    if !FAST {
        // A subnormal divisor may be far smaller than the dividend's significand.
        rest %= divisor.significand.max(1);
        for _ in 0..gap {
            rest = (rest << 1).checked_sub(divisor.significand).unwrap_or(rest << 1);
        }
        return compose(rest, divisor.exponent).copysign(dividend);
    }
    // Dropping the divisor's trailing zeros lets each division deal with more of the gap.
    let dropped = divisor.significand.trailing_zeros().min(gap);
    let (modulus, mut gap) = ((divisor.significand >> dropped).max(1), gap - dropped);
    loop {
        let step = rest.leading_zeros().min(gap).min(63);
        rest = (rest << step) % modulus;
        gap -= step;
        if gap == 0 {
            return compose(rest, divisor.exponent + dropped as i32).copysign(dividend);
        }
    }
}

/// The `**` operator.
pub fn power(base: f64, exponent: f64) -> f64 {
    // C gives one for these.
    if base.abs() == 1.0 && !exponent.is_finite() { f64::NAN } else { libm::pow(base, exponent) }
}
