//! Natural numbers as slices of 32-bit limbs, least significant first.
//!
//! The caller owns the limbs and chooses how many. What does not fit is handed back as a carry.

use core::cmp::Ordering;

/// Sets `number` to `number * factor + addend`, and returns the limb that did not fit.
#[inline]
pub fn multiply_add(number: &mut [u32], factor: u32, addend: u32) -> u32 {
    number.iter_mut().fold(addend, |carry, limb| {
        let product = u64::from(*limb) * u64::from(factor) + u64::from(carry);
        *limb = product as u32;
        (product >> 32) as u32
    })
}

/// Divides `number` in place and returns the remainder. A divisor of zero acts as one.
pub fn divide(number: &mut [u32], divisor: u32) -> u32 {
    let divisor = u64::from(divisor.max(1));
    number.iter_mut().rev().fold(0, |remainder, limb| {
        let dividend = u64::from(remainder) << 32 | u64::from(*limb);
        *limb = (dividend / divisor) as u32;
        (dividend % divisor) as u32
    })
}

/// Takes `other`, which is as wide, from `number`. Returns whether that went below zero and wrapped.
pub fn subtract(number: &mut [u32], other: &[u32]) -> bool {
    let borrow = number.iter_mut().zip(other).fold(0, |borrow, (limb, &other)| {
        let difference = i64::from(*limb) - i64::from(other) + borrow;
        *limb = difference as u32;
        difference >> 32
    });
    borrow != 0
}

/// Orders two numbers of the same width.
pub fn compare(left: &[u32], right: &[u32]) -> Ordering {
    compare_sum(left, right, 0, right)
}

/// Orders `left + addend * factor` against `right`, all of one width, without room for the sum.
pub fn compare_sum(left: &[u32], addend: &[u32], factor: i16, right: &[u32]) -> Ordering {
    let (mut carry, mut differs) = (0, 0);
    for ((&left, &addend), &right) in left.iter().zip(addend).zip(right) {
        carry += i64::from(left) + i64::from(addend) * i64::from(factor) - i64::from(right);
        differs |= carry as u32;
        carry >>= 32;
    }
    (carry as i32).cmp(&0).then(differs.cmp(&0))
}

/// Multiplies `number` by `base` to the power `exponent`, which it must have room for.
#[inline(never)]
pub fn multiply_by_power(number: &mut [u32], base: u32, mut exponent: u32) {
    while exponent > 0 {
        multiply_add(number, take_factors(base, &mut exponent), 0);
    }
}

/// Divides `number` by `base` to the power `exponent`. Returns whether anything was left over.
pub fn divide_by_power(number: &mut [u32], base: u32, mut exponent: u32) -> bool {
    let mut inexact = false;
    while exponent > 0 {
        inexact |= divide(number, take_factors(base, &mut exponent)) != 0;
    }
    inexact
}

/// The product of as many of the `remaining` factors as fit in a limb, and of at least one.
fn take_factors(base: u32, remaining: &mut u32) -> u32 {
    let mut product = 1_u32;
    while let Some(larger) = product.checked_mul(base).filter(|_| *remaining > 0) {
        product = larger;
        *remaining -= 1;
    }
    product
}

/// `number` without its leading zero limbs.
pub fn trimmed(mut number: &[u32]) -> &[u32] {
    while let [rest @ .., 0] = number {
        number = rest;
    }
    number
}

/// The double nearest to `number * 2^exponent`, ties to even.
#[inline(never)]
pub fn to_f64(number: &[u32], exponent: i32) -> f64 {
    let number = trimmed(number);
    let mut limbs = number.iter().rev().copied();
    let [high, middle, low] = [(); 3].map(|()| u64::from(limbs.next().unwrap_or(0)));
    let shift = (high as u32).leading_zeros() % 32;
    let low = low << shift;
    let inexact = low as u32 != 0 || limbs.any(|limb| limb != 0);
    let leading = (high << 32 | middle) << shift | low >> 32 | u64::from(inexact);
    // Anything this long is infinite, and the cap keeps the sums in range.
    let bits = number.len().min(1 << 20) as i32 * 32 - shift as i32;
    crate::binary::compose(leading, exponent.clamp(-1 << 26, 1 << 26) + bits - 64)
}

/// Adds `other * factor` to as many limbs of `number`, and returns the limb that did not fit.
pub fn add_multiple(number: &mut [u32], other: &[u32], factor: u32) -> u32 {
    number.iter_mut().zip(other).fold(0, |carry, (limb, &other)| {
        let sum = u64::from(other) * u64::from(factor) + u64::from(*limb) + u64::from(carry);
        *limb = sum as u32;
        (sum >> 32) as u32
    })
}

/// One step of long division: leaves the remainder in `number`, and returns the quotient.
///
/// `number` is one limb wider than `divisor`, whose top bit is set, and the quotient fits a limb.
pub fn divide_step(number: &mut [u32], divisor: &[u32]) -> Option<u32> {
    let (top, rest) = number.split_last_mut()?;
    let leading = u64::from(*top) << 32 | u64::from(*rest.last()?);
    // The leading limbs alone give a quotient that is at most two too large.
    let mut quotient = leading.checked_div((*divisor.last()?).into())?.min(u32::MAX.into()) as u32;
    let owed = rest.iter_mut().zip(divisor).fold(0, |owed, (limb, &divisor)| {
        let product = u64::from(divisor) * u64::from(quotient) + owed;
        let borrows;
        (*limb, borrows) = limb.overflowing_sub(product as u32);
        (product >> 32) + u64::from(borrows)
    });
    let mut excess = owed as i64 - i64::from(core::mem::take(top));
    for _ in 0..2 {
        if excess > 0 {
            quotient = quotient.wrapping_sub(1);
            excess -= i64::from(add_multiple(rest, divisor, 1));
        }
    }
    Some(quotient)
}
