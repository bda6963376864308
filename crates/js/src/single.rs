//! The `single-precision` feature, for chips whose hardware has no doubles.
//!
//! A number is then an `f32`, or a whole number up to 2^53, which keeps times, lengths and checksums
//! exact. Every result is rounded to the nearest of those. Below 2^24 that is what `f32` arithmetic
//! gives, so only large operands and results take the way through software doubles.

use mote_heap::{Address, Header, Heap, Layout, Stop, Word};

use crate::value::{FLOAT, Value, WORD};

pub const ENABLED: bool = cfg!(feature = "single-precision");

/// The high half of a register that holds an `f32`. As a double's, it would be a NaN's.
const HIGH_HALF: u32 = WORD + 1;
/// Up to here an `f32` holds every whole number, and from here on no fraction.
const LAST_DENSE: i32 = 1 << f32::MANTISSA_DIGITS;
const LAST_WHOLE: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

const HEADER: Word = Header::new(Layout::Limbs, 1).0;

#[inline(always)]
pub fn held_in(value: Value) -> Option<f32> {
    (ENABLED && value.high() == HIGH_HALF).then(|| f32::from_bits(value.low()))
}

fn to_value(number: f32) -> Value {
    let int = number as i32;
    if int != i32::MAX && (int as f32).to_bits() == number.to_bits() {
        return Value::int(int);
    }
    Value::from_halves(HIGH_HALF, if number.is_nan() { f32::NAN } else { number }.to_bits())
}

fn is_large(number: f64) -> bool {
    (LAST_DENSE.into()..=LAST_WHOLE).contains(&number.abs())
}

/// The number nearest to a double, held in the one way that it can be.
#[inline(never)]
pub fn nearest(number: f64) -> Value {
    if !is_large(number) {
        return to_value(number as f32);
    }
    let whole = mote_number::math::round(number);
    i32::try_from(whole as i64).map_or(Value::from_bits(!whole.to_bits()), Value::int)
}

/// Both operands, if each is exactly an `f32`.
#[inline(always)]
pub fn both(left: Value, right: Value) -> Option<(f32, f32)> {
    let exact = |value: Value| match value.as_int() {
        Some(int) => (-LAST_DENSE..=LAST_DENSE).contains(&int).then_some(int as f32),
        None => held_in(value),
    };
    if ENABLED { exact(left).zip(exact(right)) } else { None }
}

/// The result, where the hardware's is the nearest number.
#[inline(always)]
pub fn calculate(left: Value, right: Value, operator: fn(f32, f32) -> f32) -> Option<Value> {
    let result = both(left, right).map(|(left, right)| operator(left, right))?;
    (!(LAST_DENSE as f32..=LAST_WHOLE as f32).contains(&result.abs())).then(|| to_value(result))
}

/// Rounding must not carry a quotient up to the next whole number, or `Math.floor(time / 1000)` and
/// `(count / 10) | 0` would be wrong for large numbers.
#[inline(never)]
pub fn quotient(exact: f64) -> Value {
    let (whole, rounded) = (mote_number::math::trunc(exact), exact as f32);
    if is_large(exact) {
        nearest(whole)
    } else if exact.abs() < LAST_WHOLE && f64::from(rounded).abs() >= whole.abs() + 1.0 {
        to_value(f32::from_bits(rounded.to_bits() - 1))
    } else {
        to_value(rounded)
    }
}

pub fn store(number: f32, heap: &mut Heap) -> Result<Word, Stop> {
    Ok(Word::pointer(FLOAT, heap.push([HEADER, Word(number.to_bits())])?))
}

pub fn load(heap: &Heap, at: Address) -> Result<Value, Stop> {
    if let [HEADER, bits] = heap.array(at)? {
        return Ok(to_value(f32::from_bits(bits.0)));
    }
    let number: f64 = bytemuck::must_cast(heap.array::<2>(at + 1)?);
    // The ROM image is the same in either precision, so `Number`'s limits are changed here.
    Ok(match number {
        _ if !at.in_rom() => Value::from_bits(!number.to_bits()),
        f64::MAX => to_value(f32::MAX),
        f64::EPSILON => to_value(f32::EPSILON),
        5e-324 => to_value(f32::from_bits(1)),
        _ => nearest(number),
    })
}

/// A double whose shortest digits are the shortest that give `number` again.
#[inline(always)]
pub fn for_printing(number: f64) -> f64 {
    if ENABLED && !is_large(number) { mote_number::widen(number as f32) } else { number }
}
