//! Hyperbolic functions. Each step rounds, so the choice of identity shows in the last two places.
//!
//! These use the identities that give Node's results.

use core::f64::consts::LN_2;

use super::{exp, expm1};

pub fn sinh(value: f64) -> f64 {
    let x = value.abs();
    let magnitude = if x < 22.0 {
        let grown = expm1(x);
        let shrunk = |numerator: f64| numerator / (grown + 1.0);
        0.5 * if x < 1.0 { grown + grown - shrunk(grown * grown) } else { grown + shrunk(grown) }
    } else {
        half_exp(x)
    };
    magnitude.copysign(value)
}

pub fn cosh(value: f64) -> f64 {
    let x = value.abs();
    if x < LN_2 / 2.0 {
        let grown = expm1(x);
        1.0 + grown * grown / (2.0 * (1.0 + grown))
    } else {
        let half = half_exp(x);
        half + 0.25 / half
    }
}

pub fn tanh(value: f64) -> f64 {
    let x = value.abs();
    let grown = expm1(if x < 1.0 { -(x + x) } else { x + x });
    if x < 1.0 { grown / (grown + 2.0) } else { 1.0 - 2.0 / (grown + 2.0) }.copysign(value)
}

pub fn acosh(value: f64) -> f64 {
    // `libm` gives a number for some negative arguments.
    if value < 1.0 { f64::NAN } else { libm::acosh(value) }
}

/// `e^x / 2`, which stays finite a little longer than `e^x`.
fn half_exp(x: f64) -> f64 {
    let whole = exp(x);
    if whole.is_finite() {
        return 0.5 * whole;
    }
    let root = exp(0.5 * x);
    0.5 * root * root
}
