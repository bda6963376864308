//! The operators on two 32-bit integers. Each gives `None` if its result needs a double.

use crate::value::Value;

#[inline(always)]
pub fn add(left: i32, right: i32) -> Option<Value> {
    left.checked_add(right).map(Value::int)
}

#[inline(always)]
pub fn subtract(left: i32, right: i32) -> Option<Value> {
    left.checked_sub(right).map(Value::int)
}

#[inline(always)]
pub fn multiply(left: i32, right: i32) -> Option<Value> {
    // Zero times a negative number is negative zero.
    left.checked_mul(right).filter(|&product| product != 0 || (left | right) >= 0).map(Value::int)
}

#[inline(always)]
pub fn remainder(left: i32, right: i32) -> Option<Value> {
    (left >= 0 && right > 0).then(|| Value::int(left % right))
}

#[inline(always)]
pub fn bit_and(left: i32, right: i32) -> Option<Value> {
    Some(Value::int(left & right))
}

#[inline(always)]
pub fn bit_or(left: i32, right: i32) -> Option<Value> {
    Some(Value::int(left | right))
}

#[inline(always)]
pub fn bit_xor(left: i32, right: i32) -> Option<Value> {
    Some(Value::int(left ^ right))
}

#[inline(always)]
pub fn shift_left(left: i32, right: i32) -> Option<Value> {
    Some(Value::int(left.wrapping_shl(right as u32)))
}

#[inline(always)]
pub fn shift_right(left: i32, right: i32) -> Option<Value> {
    Some(Value::int(left.wrapping_shr(right as u32)))
}

#[inline(always)]
pub fn shift_right_unsigned(left: i32, right: i32) -> Option<Value> {
    (left as u32).wrapping_shr(right as u32).try_into().ok().map(Value::int)
}

#[inline(always)]
pub fn less(left: i32, right: i32) -> Option<bool> {
    Some(left < right)
}

#[inline(always)]
pub fn less_or_equal(left: i32, right: i32) -> Option<bool> {
    Some(left <= right)
}

#[inline(always)]
pub fn strict_equal(left: i32, right: i32) -> Option<bool> {
    Some(left == right)
}

pub use strict_equal as equal;
