//! Integers as slices of 32-bit limbs in two's complement, least significant first.
//!
//! The top bit stands for all those above it, so operands may have any widths. Each function here is
//! one pass, and fills all of the `out` that it is given. [`crate::long`] has the ones that are not.

use core::cmp::Ordering;

use crate::binary::Binary;
use crate::natural;

/// The most bits in an integer, its sign included.
pub const MAX_BITS: usize = 1 << 20;
pub const MAX_LIMBS: usize = MAX_BITS / 32;
/// Enough for any finite double.
const DOUBLE_LIMBS: usize = 33;

pub fn is_negative(number: &[u32]) -> bool {
    number.last().is_some_and(|&top| (top as i32) < 0)
}

/// The limb at any index, however far past the end.
pub fn limb(number: &[u32], index: usize) -> u32 {
    number.get(index).copied().unwrap_or_else(|| u32::from(is_negative(number)).wrapping_neg())
}

/// The shortest form of `number`, which for zero has no limbs.
pub fn trimmed(mut number: &[u32]) -> &[u32] {
    while let [rest @ .., top] = number
        && *top == limb(rest, rest.len())
    {
        number = rest;
    }
    number
}

pub fn compare(left: &[u32], right: &[u32]) -> Ordering {
    let mut from_top = (0..left.len().max(right.len())).rev();
    let differs = from_top.find(|&index| limb(left, index) != limb(right, index)).unwrap_or(0);
    let by_sign = is_negative(right).cmp(&is_negative(left));
    by_sign.then(limb(left, differs).cmp(&limb(right, differs)))
}

/// Sets `out` to `left + right`, or to `left - right`.
pub fn add(out: &mut [u32], left: &[u32], right: &[u32], subtracts: bool) {
    let flip = u32::from(subtracts).wrapping_neg();
    let mut carry = u64::from(subtracts);
    for (index, out) in out.iter_mut().enumerate() {
        carry += u64::from(limb(left, index)) + u64::from(limb(right, index) ^ flip);
        *out = carry as u32;
        carry >>= 32;
    }
}

pub fn negate(number: &mut [u32]) {
    let mut carries = true;
    for limb in number {
        (*limb, carries) = (!*limb).overflowing_add(carries.into());
    }
}

/// Sets `out` to the absolute value, as a [`natural`] number. It needs no more limbs.
pub fn magnitude(out: &mut [u32], number: &[u32]) {
    add(out, &[], number, is_negative(number));
}

/// Applies a bitwise operator.
pub fn combine(out: &mut [u32], left: &[u32], right: &[u32], operator: fn(u32, u32) -> u32) {
    for (index, out) in out.iter_mut().enumerate() {
        *out = operator(limb(left, index), limb(right, index));
    }
}

/// Sets `out` to `number * 2^bits`, rounded down.
pub fn shift(out: &mut [u32], number: &[u32], bits: i32) {
    let source = |index: i32| index.try_into().map_or(0, |index| u64::from(limb(number, index)));
    for (out, index) in out.iter_mut().zip(-(bits >> 5)..) {
        *out = ((source(index) << 32 | source(index - 1)) << (bits & 31) >> 32) as u32;
    }
}

/// Sets `out`, which has `bits / 32 + 1` limbs, to what the low `bits` bits of `number` stand for.
pub fn wrap(out: &mut [u32], number: &[u32], bits: usize, is_signed: bool) {
    add(out, number, &[], false);
    let is_set = |bit: usize| limb(number, bit / 32) >> (bit % 32) & 1 != 0;
    let above = u32::MAX << (bits % 32);
    if let Some(top) = out.last_mut() {
        let is_negative = is_signed && bits.checked_sub(1).is_some_and(is_set);
        *top = if is_negative { *top | above } else { *top & !above };
    }
}

/// The integer part of a finite double.
pub fn from_f64(value: f64) -> [u32; DOUBLE_LIMBS] {
    let Binary { significand, exponent } = Binary::of(value);
    let mut number = [0; _];
    shift(&mut number, &[significand as u32, (significand >> 32) as u32], exponent);
    if value.is_sign_negative() {
        negate(&mut number);
    }
    number
}

/// The nearest double, ties to even.
pub fn to_f64(number: &[u32]) -> f64 {
    let number = trimmed(number);
    let nearest = [0; DOUBLE_LIMBS].get_mut(..number.len()).map_or(f64::INFINITY, |out| {
        magnitude(out, number);
        natural::to_f64(out, 0)
    });
    if is_negative(number) { -nearest } else { nearest }
}

/// Orders an integer against a double, exactly.
pub fn compare_f64(number: &[u32], value: f64) -> Option<Ordering> {
    if value.is_infinite() {
        return 0.0.partial_cmp(&value);
    }
    // Rounding keeps the order, and a double that an integer rounds to has no fraction.
    Some(to_f64(number).partial_cmp(&value)?.then_with(|| compare(number, &from_f64(value))))
}

/// The binary logarithm of the absolute value, to about nine decimal places.
pub fn log2(number: &[u32]) -> f64 {
    let (low, high) = number.split_at(trimmed(number).len().saturating_sub(3).min(number.len()));
    crate::math::log2(to_f64(high).abs()) + f64::from(32 * low.len() as u32)
}
