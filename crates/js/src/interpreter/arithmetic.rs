//! The operators on numbers, and the comparisons that need no heap. Each gives `None` for operands
//! that need more.
//!
//! On a chip the fast loop calls them, having tried the [`integers`] itself.

use core::ops::{Add, Div, Mul, Sub};

use mote_heap::Word;

use super::integers;
use crate::single;
use crate::value::{BOXED, Value, immediate};

#[inline(always)]
fn on_numbers(
    left: Value,
    right: Value,
    ints: impl Fn(i32, i32) -> Option<Value>,
    singles: fn(f32, f32) -> f32,
    doubles: impl Fn(f64, f64) -> f64,
) -> Option<Value> {
    if let Some(result) = left.both_ints(right).and_then(|(left, right)| ints(left, right)) {
        return Some(result);
    }
    if let Some(result) = single::calculate(left, right, singles) {
        return Some(result);
    }
    Some(Value::double(doubles(left.as_number()?, right.as_number()?)))
}

#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn add(left: Value, right: Value) -> Option<Value> {
    on_numbers(left, right, integers::add, f32::add, f64::add)
}

#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn subtract(left: Value, right: Value) -> Option<Value> {
    on_numbers(left, right, integers::subtract, f32::sub, f64::sub)
}

#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn multiply(left: Value, right: Value) -> Option<Value> {
    on_numbers(left, right, integers::multiply, f32::mul, f64::mul)
}

#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn divide(left: Value, right: Value) -> Option<Value> {
    if let Some(quotient) = single::calculate(left, right, f32::div) {
        return Some(quotient);
    }
    let quotient = left.as_number()? / right.as_number()?;
    Some(if single::ENABLED {
        single::quotient(quotient)
    } else if left.both_ints(right).is_some() {
        Value::number(quotient)
    } else {
        Value::double(quotient)
    })
}

#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn remainder(left: Value, right: Value) -> Option<Value> {
    let of_ints = left.both_ints(right).and_then(|(left, right)| integers::remainder(left, right));
    of_ints.or_else(|| {
        Some(Value::number(mote_number::remainder(left.as_number()?, right.as_number()?)))
    })
}

#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn to_int32(value: Value) -> Option<i32> {
    value.as_int().or_else(|| value.as_number().map(double_to_int32))
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn double_to_int32(number: f64) -> i32 {
    // A computer converts whatever fits 64 bits in one instruction.
    if cfg!(not(target_os = "none")) && number.abs() < i64::MAX as f64 {
        return number as i64 as i32;
    }
    mote_number::to_int32(number)
}

#[inline(always)]
fn on_bits(
    left: Value,
    right: Value,
    operator: impl Fn(i32, i32) -> Option<Value>,
) -> Option<Value> {
    operator(to_int32(left)?, to_int32(right)?)
}

#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn bit_and(left: Value, right: Value) -> Option<Value> {
    on_bits(left, right, integers::bit_and)
}

#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn bit_or(left: Value, right: Value) -> Option<Value> {
    on_bits(left, right, integers::bit_or)
}

#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn bit_xor(left: Value, right: Value) -> Option<Value> {
    on_bits(left, right, integers::bit_xor)
}

#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn shift_left(left: Value, right: Value) -> Option<Value> {
    on_bits(left, right, integers::shift_left)
}

#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn shift_right(left: Value, right: Value) -> Option<Value> {
    on_bits(left, right, integers::shift_right)
}

#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn shift_right_unsigned(left: Value, right: Value) -> Option<Value> {
    on_bits(left, right, |left, right| {
        Some(Value::unsigned((left as u32).wrapping_shr(right as u32)))
    })
}

#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn negate(value: Value) -> Option<Value> {
    match value.as_int().filter(|&int| int != 0).and_then(i32::checked_neg) {
        Some(negated) => Some(Value::int(negated)),
        None if single::held_in(value).is_some() => multiply(value, Value::int(-1)),
        None => Some(Value::double(-value.as_number()?)),
    }
}

#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn less(left: Value, right: Value) -> Option<bool> {
    match left.both_ints(right) {
        Some((left, right)) => Some(left < right),
        None if let Some((left, right)) = single::both(left, right) => Some(left < right),
        None => Some(left.as_number()? < right.as_number()?),
    }
}

#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn less_or_equal(left: Value, right: Value) -> Option<bool> {
    match left.both_ints(right) {
        Some((left, right)) => Some(left <= right),
        None if let Some((left, right)) = single::both(left, right) => Some(left <= right),
        None => Some(left.as_number()? <= right.as_number()?),
    }
}

/// Gives up only on two different words that may be equal strings or equal BigInts.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn strict_equal(left: Value, right: Value) -> Option<bool> {
    if let Some((left, right)) = left.both_ints(right) {
        return Some(left == right);
    }
    match (left.as_word(), right.as_word()) {
        (Some(left), Some(right)) if left == right => Some(true),
        (Some(left), Some(right)) => {
            let is_key = |word: Word| word.payload(immediate::KEY).is_some();
            let may_be_copy = |word: Word| {
                word.has_tag(BOXED) || word.payload(immediate::FOREIGN_STRING).is_some()
            };
            let may_match =
                |copy, other| may_be_copy(copy) && (may_be_copy(other) || is_key(other));
            (!may_match(left, right) && !may_match(right, left)).then_some(false)
        }
        _ if let Some((left, right)) = single::both(left, right) => Some(left == right),
        _ => Some(left.as_number() == right.as_number()),
    }
}

/// Gives up wherever an operand would be converted.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn equal(left: Value, right: Value) -> Option<bool> {
    if let Some((left, right)) = left.both_ints(right) {
        Some(left == right)
    } else if left.is_object() && right.is_object() || left.is_bool() && right.is_bool() {
        Some(left == right)
    } else if left.is_nullish() || right.is_nullish() {
        Some(left.is_nullish() && right.is_nullish())
    } else if let Some((left, right)) = single::both(left, right) {
        Some(left == right)
    } else {
        Some(left.as_number()? == right.as_number()?)
    }
}
