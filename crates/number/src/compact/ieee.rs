//! IEEE 754's arithmetic on doubles, exact to the bit, in integers alone.
//!
//! A chip with no hardware for doubles can use these in place of the compiler's, which are faster
//! and several times the size. So nothing that they reach may add, multiply or compare doubles.

use core::cmp::Ordering;

use super::wide::Wide;
use crate::binary::compose;

pub fn add(left: f64, right: f64) -> f64 {
    let (left, right) = (Wide::of(left), Wide::of(right));
    let cancels = left.is_negative() != right.is_negative();
    unless(cancels && left.is_infinite() && right.is_infinite(), left + right)
}

pub fn multiply(left: f64, right: f64) -> f64 {
    let (left, right) = (Wide::of(left), Wide::of(right));
    let product = left * right;
    unless(is_extreme(left) && !is_extreme(product), product)
}

pub fn divide(left: f64, right: f64) -> f64 {
    let left = Wide::of(left);
    let quotient = left / Wide::of(right);
    unless(is_extreme(left) && !is_extreme(quotient), quotient)
}

/// Only another zero or infinity can bring one back into range, and then the result has no meaning.
#[inline(never)]
fn is_extreme(value: Wide) -> bool {
    value.is_zero() || value.is_infinite()
}

fn unless(is_meaningless: bool, result: Wide) -> f64 {
    if is_meaningless { f64::NAN } else { result.round() }
}

#[inline(never)]
pub fn compare(left: f64, right: f64) -> Option<Ordering> {
    let rank = |value: f64| {
        let magnitude = (value.to_bits() << 1 >> 1) as i64;
        let is_number = magnitude <= f64::INFINITY.to_bits() as i64;
        is_number.then_some(if value.is_sign_negative() { -magnitude } else { magnitude })
    };
    Some(rank(left)?.cmp(&rank(right)?))
}

pub fn from_unsigned(value: u64) -> f64 {
    compose(value, 0)
}

pub fn from_signed(value: i64) -> f64 {
    let magnitude = from_unsigned(value.unsigned_abs());
    if value < 0 { -magnitude } else { magnitude }
}
