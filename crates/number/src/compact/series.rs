//! The exponential, the logarithm, the sine and the arctangent, from their Taylor series.

use super::wide::{Wide, full_product};
use crate::binary::Binary;
use crate::math::{bits_of_two_over_pi, window_of_two_over_pi};
use crate::natural;

const PI: Wide = Wide::constant(0xc90f_daa2_2168_c235, 1);
const LN_2: Wide = Wide::constant(0xb172_17f7_d1cf_79ac, -1);
/// The first 48 bits of [`LN_2`], whose small multiples are exact, and the 64 after those.
const LN_2_HIGH: Wide = Wide::constant(0xb172_17f7_d1cf_0000, -1);
const LN_2_LOW: Wide = Wide::constant(0xf357_93c7_6730_07e6, -50);

/// Coefficients have this many bits after the point.
const PLACES: i32 = 63;

/// 1/0!, 1/1! and so on.
static OVER_FACTORIALS: [u64; 21] = {
    let (mut terms, mut at) = ([1 << PLACES; 21], 1);
    while at < terms.len() {
        terms[at] = terms[at - 1] / at as u64;
        at += 1;
    }
    terms
};

/// 1/1, 1/3 and so on.
static OVER_ODD_NUMBERS: [u64; 14] = {
    let (mut terms, mut at) = ([1 << PLACES; 14], 1);
    while at < terms.len() {
        terms[at] /= 2 * at as u64 + 1;
        at += 1;
    }
    terms
};

/// The polynomial in `x`, which is below one, with the first coefficient and each `stride`th after
/// it. Those must end with the last. Terms shrink quickly, so every partial sum is from zero to two.
#[inline(never)]
fn polynomial(coefficients: &[u64], stride: usize, x: Wide) -> Wide {
    let (magnitude, mut sum, mut at) = (x.to_fixed(64), 0, coefficients.len().wrapping_sub(1));
    while let Some(coefficient) = coefficients.get(at) {
        let product = (full_product(sum, magnitude) >> 64) as u64;
        sum = if x.is_negative() { coefficient - product } else { coefficient + product };
        at = at.wrapping_sub(stride);
    }
    Wide::normalized(sum, 63 - PLACES)
}

/// `e^x - 1`, up to 0.7 either way.
fn small_exp_m1(x: Wide) -> Wide {
    x * polynomial(&OVER_FACTORIALS[1..], 1, x)
}

#[inline(never)]
pub fn exp(x: Wide) -> Wide {
    /// From two to this power on, every result is beyond the doubles.
    const FAR: i32 = 10;
    if x.is_nan() {
        return x;
    } else if x.twos >= FAR {
        return if x.is_negative() { Wide::ZERO } else { Wide::INFINITY };
    }
    let count = (x * super::LOG2_E).to_fixed(0) as i32;
    let twos = if x.is_negative() { -count } else { count };
    let times = Wide::integer(-twos);
    (Wide::ONE + small_exp_m1(x + times * LN_2_HIGH + times * LN_2_LOW)).scaled(twos)
}

#[inline(never)]
pub fn exp_m1(x: Wide) -> Wide {
    if x.twos < -1 { small_exp_m1(x) } else { exp(x) - Wide::ONE }
}

/// `ln(1 + x)`, from a third below zero to a half above, by way of the hyperbolic arctangent.
#[inline(never)]
fn small_ln_1p(x: Wide) -> Wide {
    let ratio = x / (x + Wide::TWO);
    ratio.scaled(1) * polynomial(&OVER_ODD_NUMBERS, 1, ratio * ratio)
}

#[inline(never)]
pub fn ln(x: Wide) -> Wide {
    if x.is_nan() || x.is_negative() && !x.is_zero() {
        return Wide::NAN;
    } else if x.is_zero() {
        return -Wide::INFINITY;
    } else if x.is_infinite() {
        return x;
    }
    // This leaves from three quarters to one and a half.
    let twos = x.twos + (x.significand >> 62 & 1) as i32;
    small_ln_1p(x.scaled(-twos) - Wide::ONE) + Wide::integer(twos) * LN_2
}

#[inline(never)]
pub fn ln_1p(x: Wide) -> Wide {
    if x.twos < -2 { small_ln_1p(x) } else { ln(x + Wide::ONE) }
}

/// The angle of a point, from -π to π.
#[inline(never)]
pub fn angle_of(y: Wide, x: Wide) -> f64 {
    const HALVINGS: i32 = 3;
    // On the axis the angle is zero, even where `x` is as small.
    let rise = if y.is_zero() { y * y } else { y.abs() };
    let run = (0..HALVINGS).fold(x.abs(), |run, _| run + run.hypot(rise));
    let slope = rise / run;
    let acute = slope.scaled(HALVINGS) * polynomial(&OVER_ODD_NUMBERS, 1, -(slope * slope));
    let angle = if x.is_negative() { PI - acute } else { acute }.round();
    if y.is_negative() { -angle } else { angle }
}

/// A number of quarter turns, modulo four, and at most π/4 radians either way.
pub struct Angle {
    quarters: u32,
    rest: Wide,
}

impl Angle {
    /// Payne and Hanek's reduction, as in [`crate::math::sin`].
    #[inline(never)]
    pub fn of(radians: f64) -> Angle {
        const LIMBS: usize = 6;
        let whole = Wide::of(radians);
        if whole.twos < -1 || whole.is_infinite() {
            return Angle { quarters: 0, rest: if whole.twos < 0 { whole } else { Wide::NAN } };
        }
        let Binary { significand, exponent } = Binary::of(radians);
        let (mut window, mut turn) = ([0; LIMBS], [0; LIMBS]);
        for (place, limb) in window.iter_mut().rev().enumerate() {
            *limb =
                (bits_of_two_over_pi(window_of_two_over_pi(exponent) + 32 * place) >> 32) as u32;
        }
        natural::add_multiple(&mut turn, &window, significand as u32);
        natural::add_multiple(&mut turn[1..], &window, (significand >> 32) as u32);

        // The top two bits of the fraction of a turn count quarters, and the rest has a sign.
        let [lower @ .., top] = &turn;
        let quarters = top.wrapping_add(1 << 29) >> 30;
        let beyond = lower.iter().rfold(Wide::integer((top << 2) as i32 >> 2), |sum, &limb| {
            sum.scaled(32) + Wide::normalized(limb.into(), 63)
        });
        let rest = beyond * const { PI.scaled(1 - 32 * LIMBS as i32) };
        match whole.is_negative() {
            true => Angle { quarters: quarters.wrapping_neg(), rest: -rest },
            false => Angle { quarters, rest },
        }
    }

    /// The sine of this angle and `more` quarter turns.
    #[inline(never)]
    pub fn sine(&self, more: u32) -> Wide {
        let (quarters, x) = (self.quarters.wrapping_add(more), self.rest);
        let (first, coefficients) = match quarters & 1 {
            0 => (x, &OVER_FACTORIALS[1..20]),
            _ if x.is_nan() => return x,
            _ => (Wide::ONE, &OVER_FACTORIALS[..]),
        };
        let sine = first * polynomial(coefficients, 2, -(x * x));
        if quarters & 2 == 0 { sine } else { -sine }
    }
}
