//! The common logarithm, from the natural one. That is smaller than `libm`'s, and closer to Node's results.

use core::f64::consts::{LOG10_2, LOG10_E};

use super::log;
use crate::binary::{Binary, compose};

/// The first 40 bits of log10(2), so that its product with any exponent is exact.
const LOG10_2_HIGH: f64 = f64::from_bits(LOG10_2.to_bits() >> 13 << 13);
const LOG10_2_LOW: f64 = 3.694_239_077_158_931e-13;

pub fn log10(value: f64) -> f64 {
    if value <= 0.0 || !value.is_finite() {
        return log(value);
    }
    // Rounding the power of two towards one gives both terms the same sign, so nothing cancels.
    let binary = Binary::of(value);
    let twos = binary.top_bit() + i32::from(binary.top_bit() < 0);
    let rest = log(compose(binary.significand, binary.exponent - twos));
    let twos = f64::from(twos);
    twos * LOG10_2_LOW + LOG10_E * rest + twos * LOG10_2_HIGH
}
