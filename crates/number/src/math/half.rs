//! Floats of 16 bits.

use crate::binary::{Binary, FRACTION_BITS as DOUBLE_FRACTION_BITS, compose};

const FRACTION_BITS: u32 = 10;
/// The weight of the last bit of a subnormal number.
const MIN_EXPONENT: i32 = -24;
const SIGN: u16 = 0x8000;
const INFINITY: u16 = 0x7c00;
const NAN: u16 = 0x7e00;

/// The bits of the nearest, ties to even. Going by way of 32 bits would round twice.
#[inline(never)]
pub fn to_half(value: f64) -> u16 {
    if value.is_nan() {
        return NAN;
    }
    let Binary { significand, exponent } = Binary::of(value);
    let excess = (MIN_EXPONENT - exponent).max((DOUBLE_FRACTION_BITS - FRACTION_BITS) as i32);
    let field = ((exponent + excess - MIN_EXPONENT) as u32) << FRACTION_BITS;
    let shift = excess.min(63);
    let (kept, dropped) = (significand >> shift, significand << (64 - shift));
    let magnitude = field + kept as u32 + u32::from(dropped | kept & 1 > 1 << 63);
    magnitude.min(INFINITY.into()) as u16 | if value.is_sign_negative() { SIGN } else { 0 }
}

#[inline(never)]
pub fn from_half(bits: u16) -> f64 {
    let magnitude = match bits & !SIGN {
        INFINITY => f64::INFINITY,
        finite @ ..INFINITY => {
            let steps = (finite >> FRACTION_BITS).saturating_sub(1);
            compose((finite - (steps << FRACTION_BITS)).into(), i32::from(steps) + MIN_EXPONENT)
        }
        _ => return f64::NAN,
    };
    if bits & SIGN == 0 { magnitude } else { -magnitude }
}
