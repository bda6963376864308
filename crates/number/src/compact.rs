//! The functions of `Math` again, in a quarter of the flash, for the lean profile.
//!
//! Each is a textbook identity over a few [series], worked in [`Wide`] numbers and rounded once.
//! So nearly every result is the nearest double, and one that is exactly a double is exact.

pub mod ieee;
mod series;
mod wide;

use self::series::{Angle, angle_of, exp as wide_exp, exp_m1, ln, ln_1p};
use self::wide::Wide;
use crate::math::trunc;
use crate::to_int32;

const ONE: Wide = Wide::ONE;
const LOG2_E: Wide = Wide::constant(0xb8aa_3b29_5c17_f0bc, 0);
const LOG10_E: Wide = Wide::constant(0xde5b_d8a9_3728_7195, -2);

pub fn sqrt(x: f64) -> f64 {
    Wide::of(x).sqrt().round()
}

pub fn cbrt(x: f64) -> f64 {
    wide_exp(ln(Wide::of(x.abs())) / Wide::integer(3)).round().copysign(x)
}

pub fn hypot(x: f64, y: f64) -> f64 {
    if x.is_infinite() || y.is_infinite() {
        return f64::INFINITY;
    }
    Wide::of(x).hypot(Wide::of(y)).round()
}

pub fn exp(x: f64) -> f64 {
    wide_exp(Wide::of(x)).round()
}

pub fn expm1(x: f64) -> f64 {
    exp_m1(Wide::of(x)).round()
}

pub fn log(x: f64) -> f64 {
    ln(Wide::of(x)).round()
}

pub fn log1p(x: f64) -> f64 {
    ln_1p(Wide::of(x)).round()
}

pub fn log2(x: f64) -> f64 {
    (ln(Wide::of(x)) * LOG2_E).round()
}

pub fn log10(x: f64) -> f64 {
    (ln(Wide::of(x)) * LOG10_E).round()
}

pub fn sin(x: f64) -> f64 {
    Angle::of(x).sine(0).round()
}

pub fn cos(x: f64) -> f64 {
    Angle::of(x).sine(1).round()
}

pub fn tan(x: f64) -> f64 {
    let angle = Angle::of(x);
    (angle.sine(0) / angle.sine(1)).round()
}

pub fn asin(x: f64) -> f64 {
    angle_of(Wide::of(x), other_leg(x))
}

pub fn acos(x: f64) -> f64 {
    angle_of(other_leg(x), Wide::of(x))
}

/// Of a right triangle whose hypotenuse is one.
#[inline(never)]
fn other_leg(leg: f64) -> Wide {
    let leg = Wide::of(leg);
    ((ONE - leg) * (ONE + leg)).sqrt()
}

pub fn atan(x: f64) -> f64 {
    atan2(x, 1.0)
}

pub fn atan2(y: f64, x: f64) -> f64 {
    angle_of(Wide::of(y), Wide::of(x))
}

pub fn sinh(x: f64) -> f64 {
    odd_part(exp_m1, x)
}

pub fn atanh(x: f64) -> f64 {
    odd_part(ln_1p, x)
}

#[inline(never)]
fn odd_part(function: fn(Wide) -> Wide, x: f64) -> f64 {
    (function(Wide::of(x)) - function(Wide::of(-x))).scaled(-1).round()
}

pub fn cosh(x: f64) -> f64 {
    let grown = wide_exp(Wide::of(x));
    (grown + ONE / grown).scaled(-1).round()
}

pub fn tanh(x: f64) -> f64 {
    let grown = exp_m1(Wide::of(x).scaled(1));
    (grown / (grown + Wide::TWO)).round()
}

pub fn asinh(value: f64) -> f64 {
    let x = Wide::of(value.abs());
    ln_1p(x + x * x / (ONE + x.hypot(ONE))).round().copysign(value)
}

pub fn acosh(x: f64) -> f64 {
    let excess = Wide::of(x) - ONE;
    ln_1p(excess + excess.sqrt() * (excess + Wide::TWO).sqrt()).round()
}

/// The `**` operator.
#[inline(never)]
pub fn power(base: f64, exponent: f64) -> f64 {
    /// Multiplying is exact for powers of two, and this reaches all that round to anything.
    const MOST_FACTORS: u32 = 1075;
    let (is_whole, whole) = (trunc(exponent) == exponent, to_int32(exponent));
    let magnitude = Wide::of(base.abs());
    let result = if f64::from(whole) == exponent && whole.unsigned_abs() <= MOST_FACTORS {
        let product = magnitude.to_the(whole.unsigned_abs());
        if whole < 0 { ONE / product } else { product }
    } else if base.abs() == 1.0 && exponent.is_infinite() {
        return f64::NAN;
    } else {
        // A negative number has no logarithm, and so no fractional power.
        let ignores_sign = is_whole || base.is_infinite();
        wide_exp(ln(if ignores_sign { magnitude } else { Wide::of(base) }) * Wide::of(exponent))
    };
    if is_whole && whole & 1 != 0 { result.round().copysign(base) } else { result.round() }
}
