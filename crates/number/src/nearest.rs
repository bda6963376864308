//! Finds the double nearest to a decimal number.

use crate::binary::{Binary, compose};
use crate::expansion::{Expansion, set_scaled};
use crate::{FAST, natural};

/// The double nearest to `significand * 10^exponent`.
pub fn to_product(significand: u64, exponent: i32) -> f64 {
    // Up to 10^22 both operands are exact, so the one operation rounds correctly.
    if FAST && significand >> 53 == 0 && exponent.unsigned_abs() <= 22 {
        let fives = (0..exponent.unsigned_abs()).fold(1, |power, _| power * 5);
        let (value, scale) = (compose(significand, 0), compose(fives, exponent.abs()));
        return if exponent < 0 { value / scale } else { value * scale };
    }
    to_long_product(significand, exponent)
}

#[inline(never)]
fn to_long_product(significand: u64, exponent: i32) -> f64 {
    // Beyond these, every significand but zero underflows or overflows.
    const LOWEST: i32 = -344;
    const HIGHEST: i32 = 309;
    const LIMBS: usize = (-LOWEST * 7 / 3) as usize / 32 + 5;

    let exponent = exponent.clamp(LOWEST, HIGHEST);
    let bits_of_fives = exponent.abs() * 7 / 3;
    let mut limbs = [0; LIMBS];
    let number = &mut limbs[..(bits_of_fives as usize / 32 + 5).min(LIMBS)];
    // A quotient keeps over 55 bits, so its last is free to record that there was a remainder.
    let shift = if exponent < 0 { bits_of_fives + 57 } else { 0 };
    set_scaled(number, significand, shift, exponent);
    number[0] |= u32::from(natural::divide_by_power(number, 5, (-exponent).max(0) as u32));
    natural::to_f64(number, exponent - shift)
}

/// Whether `0.ddd * 10^point` rounds to the double after `candidate` rather than to it.
///
/// The digits are matched against those of the midpoint, which has at most 768. So that is as far as
/// they are read, and the caller says where the last that is not zero lies: at `count`.
#[inline(never)]
pub fn rounds_past(candidate: f64, mut next: impl FnMut() -> u8, count: usize, point: i32) -> bool {
    let Binary { significand, exponent } = Binary::of(candidate);
    let mut midpoint = Expansion::EMPTY;
    midpoint.start(Binary { significand: 2 * significand + 1, exponent: exponent - 1 }, None);
    if point != midpoint.point {
        return point > midpoint.point;
    }
    for _ in 0..count {
        if midpoint.is_finished() {
            return true;
        }
        let (digit, boundary) = (next(), midpoint.next_digit());
        if digit != boundary {
            return digit > boundary;
        }
    }
    midpoint.is_finished() && significand % 2 == 1
}
