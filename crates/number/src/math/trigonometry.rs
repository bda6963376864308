//! Sine, cosine and tangent.
//!
//! `libm` keeps its series private behind an argument reduction that is too large for a chip's stack.

use core::f64::consts::FRAC_PI_4;

use super::pair::Pair;
use crate::binary::{Binary, compose};

/// The bits of 2/π, most significant first, from [`INTEGER_BITS`] places before the point.
static TWO_OVER_PI: [u32; 39] = [
    0x0000_0000,
    0x0000_0000,
    0xa2f9_836e,
    0x4e44_1529,
    0xfc27_57d1,
    0xf534_ddc0,
    0xdb62_9599,
    0x3c43_9041,
    0xfe51_63ab,
    0xdebb_c561,
    0xb724_6e3a,
    0x424d_d2e0,
    0x0649_2eea,
    0x09d1_921c,
    0xfe1d_eb1c,
    0xb129_a73e,
    0xe882_35f5,
    0x2ebb_4484,
    0xe99c_7026,
    0xb45f_7e41,
    0x3991_d639,
    0x8353_39f4,
    0x9c84_5f8b,
    0xbdf9_283b,
    0x1ff8_97ff,
    0xde05_980f,
    0xef2f_118b,
    0x5a0a_6d1f,
    0x6d36_7ecf,
    0x27cb_09b7,
    0x4f46_3f66,
    0x9e5f_ea2d,
    0x7527_bac7,
    0xebe5_f17b,
    0x3d07_39f7,
    0x8a52_92ea,
    0x6bfb_5fb1,
    0x1f8d_5d08,
    0x5603_3046,
];
const INTEGER_BITS: i32 = 64;
/// π/2, with 63 bits after the point.
const HALF_PI: u64 = 0xc90f_daa2_2168_c235;

/// Taylor's coefficients, highest first: of x^17 down to x^3, and of x^18 down to x^4.
static SINE: [f64; 8] = coefficients(3);
static COSINE: [f64; 8] = coefficients(4);

const fn coefficients(lowest: u64) -> [f64; 8] {
    let (mut terms, mut factorial, mut power) = ([0.0; 8], 1, 1);
    while power < lowest + 15 {
        factorial *= power;
        if power >= lowest && (power - lowest).is_multiple_of(2) {
            let sign = if power % 4 < 2 { 1.0 } else { -1.0 };
            terms[7 - (power - lowest) as usize / 2] = sign / factorial as f64;
        }
        power += 1;
    }
    terms
}

pub fn sin(angle: f64) -> f64 {
    if angle == 0.0 { angle } else { Angle::of(angle).sine(0).high }
}

pub fn cos(angle: f64) -> f64 {
    Angle::of(angle).sine(1).high
}

pub fn tan(angle: f64) -> f64 {
    if angle == 0.0 {
        return angle;
    }
    let angle = Angle::of(angle);
    angle.sine(0).divided_by(angle.sine(1))
}

/// A number of quarter turns, modulo four, and at most π/4 radians either way.
struct Angle {
    quarters: u32,
    rest: Pair,
}

impl Angle {
    /// Payne and Hanek's reduction. Of the product with 2/π, high bits are whole turns and low bits
    /// are too small to matter, so any angle needs only a window of 192 bits from the table.
    #[inline(never)]
    fn of(radians: f64) -> Self {
        if !radians.is_finite() {
            return Self { quarters: 0, rest: Pair { high: f64::NAN, low: 0.0 } };
        }
        if radians.abs().to_bits() <= FRAC_PI_4.to_bits() {
            return Self { quarters: 0, rest: Pair { high: radians, low: 0.0 } };
        }
        let Binary { significand, exponent } = Binary::of(radians);
        let start = window_of_two_over_pi(exponent);
        let times_window =
            |offset| u128::from(significand) * u128::from(bits_of_two_over_pi(start + offset));
        // The fraction of a full turn. No double comes within 2^-64 turns of an axis, so 64 bits survive.
        let turn =
            (times_window(0) << 64).wrapping_add(times_window(64) + (times_window(128) >> 64));
        let turn = if radians.is_sign_negative() { turn.wrapping_neg() } else { turn };
        let quarters = (turn.wrapping_add(1 << 125) >> 126) as u32;
        let beyond = (turn << 2) as i128;

        let magnitude = beyond.unsigned_abs();
        let (high, low) = ((magnitude >> 64) as u64, magnitude as u64);
        let zeros = (high | 1).leading_zeros();
        let leading = high << zeros | low >> 1 >> (63 - zeros);
        let rest = ((u128::from(leading) * u128::from(HALF_PI)) >> 64) as u64;
        let part = |bits| {
            let part = compose(bits, -63 - zeros as i32);
            if beyond < 0 { -part } else { part }
        };
        const BEYOND_A_DOUBLE: u64 = (1 << (64 - f64::MANTISSA_DIGITS)) - 1;
        Self {
            quarters,
            rest: Pair::sum(part(rest & !BEYOND_A_DOUBLE), part(rest & BEYOND_A_DOUBLE)),
        }
    }

    /// The sine of this angle and `more` quarter turns.
    #[inline(never)]
    fn sine(&self, more: u32) -> Pair {
        let (quarters, Pair { high: x, low }) = (self.quarters + more, self.rest);
        let is_cosine = quarters & 1 != 0;
        let square = x * x;
        let [highest, terms @ ..] = if is_cosine { &COSINE } else { &SINE };
        let series = square * terms.iter().fold(*highest, |sum, term| sum * square + term);
        // The first terms are added last and exactly, and `low` enters through the derivative.
        let (head, tail) = if is_cosine {
            let head = Pair::sum(1.0, -0.5 * square);
            (head.high, head.low + (series * square - x * low))
        } else {
            (x, series * x + (low - 0.5 * square * low))
        };
        let Pair { high, low } = Pair::sum(head, tail);
        if quarters & 2 == 0 { Pair { high, low } } else { Pair { high: -high, low: -low } }
    }
}

/// Where the bits start that matter to a number whose last bit has this exponent.
pub fn window_of_two_over_pi(exponent: i32) -> usize {
    (exponent + INTEGER_BITS - 2) as usize
}

/// The 64 bits of [`TWO_OVER_PI`] that begin at bit `start`.
pub fn bits_of_two_over_pi(start: usize) -> u64 {
    let word =
        |offset: usize| u64::from(TWO_OVER_PI.get(start / 32 + offset).copied().unwrap_or(0));
    (word(0) << 32 | word(1)) << (start % 32) | word(2) << (start % 32) >> 32
}
