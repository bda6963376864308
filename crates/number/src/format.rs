//! Lays out decimal digits as `Number.prototype`'s methods do.
//!
//! A function that takes `out` returns the full length and writes only what fits, so an empty slice
//! measures. The caller throws the `RangeError`s: here a count that is out of range is clamped.

use crate::decimal::{self, Cut};
use crate::output::Output;

/// The most digits that `toFixed`, `toExponential` and `toPrecision` may be asked for.
const MAX_PRECISION: u32 = 100;
/// With more digits than this before the point, a number is written with an exponent.
const MAX_PLAIN: i32 = 21;
const MAX_LEADING_ZEROS: i16 = 5;
const MAX_SHORTEST: usize = 17;
const MAX_DIGITS: usize = MAX_PLAIN as usize + MAX_PRECISION as usize;

/// The longest result of [`to_text`].
pub const TEXT_ROOM: usize = "-0.00000".len() + MAX_SHORTEST;
/// The longest result of [`to_fixed`].
pub const FIXED_ROOM: usize = "-.".len() + MAX_DIGITS;
/// The longest result of [`to_exponential`].
pub const EXPONENTIAL_ROOM: usize = "-1.e-308".len() + MAX_PRECISION as usize;
/// The longest result of [`to_precision`].
pub const PRECISION_ROOM: usize = "-0.00000".len() + MAX_PRECISION as usize;

/// A number's text, in ASCII.
#[derive(Clone, Copy, Debug)]
pub struct Digits {
    bytes: [u8; TEXT_ROOM],
    length: u8,
}

impl Digits {
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..usize::from(self.length).min(TEXT_ROOM)]
    }
}

/// `Number::toString` in radix 10: the fewest digits that read back as `value`, and the closest such.
pub fn to_text(value: f64) -> Digits {
    let mut bytes = [0; TEXT_ROOM];
    let length = write_shortest(value, Notation::GENERAL, &mut bytes) as u8;
    Digits { bytes, length }
}

/// The digits of [`to_text`] alone, and the `point` for which the magnitude is `0.digits * 10^point`.
/// Zero has no digits, and a point of one.
pub fn shortest_digits(value: f64) -> (Digits, i32) {
    let mut bytes = [0; TEXT_ROOM];
    let point = decimal::shortest(value, &mut Output::new(&mut bytes));
    let length = bytes.iter().rposition(|&digit| digit > b'0').map_or(0, |last| last + 1);
    (Digits { bytes, length: length as u8 }, point)
}

pub fn integer_to_text(value: i32) -> Digits {
    let mut bytes = [b'0'; TEXT_ROOM];
    let mut out = Output::new(&mut bytes);
    if value < 0 {
        out.push(b'-');
    }
    out.integer(value.unsigned_abs().into());
    Digits { length: out.length.max(1) as u8, bytes }
}

/// `Number.prototype.toFixed`.
pub fn to_fixed(value: f64, fraction_digits: u32, out: &mut [u8]) -> usize {
    if value.abs() >= 1e21 {
        return write_shortest(value, Notation::GENERAL, out);
    }
    write_rounded(value, Cut::AfterPoint(clamp(fraction_digits)), Notation::PLAIN, out)
}

/// `Number.prototype.toExponential`.
pub fn to_exponential(value: f64, fraction_digits: Option<u32>, out: &mut [u8]) -> usize {
    match fraction_digits.map(|count| Cut::Significant(clamp(count) + 1)) {
        Some(cut) => write_rounded(value, cut, Notation::EXPONENTIAL, out),
        None => write_shortest(value, Notation::EXPONENTIAL, out),
    }
}

/// `Number.prototype.toPrecision`.
pub fn to_precision(value: f64, precision: u32, out: &mut [u8]) -> usize {
    let count = clamp(precision).max(1);
    write_rounded(value, Cut::Significant(count), Notation::plain_up_to(count), out)
}

fn clamp(count: u32) -> i32 {
    count.min(MAX_PRECISION) as i32
}

/// The positions of the point for which a number is written without an exponent.
#[derive(Clone, Copy)]
pub struct Notation {
    lowest: i16,
    highest: i16,
}

impl Notation {
    pub const GENERAL: Self = Self::plain_up_to(MAX_PLAIN);
    const PLAIN: Self = Self { lowest: i16::MIN, highest: i16::MAX };
    const EXPONENTIAL: Self = Self { lowest: 1, highest: 0 };

    const fn plain_up_to(digits: i32) -> Self {
        Self { lowest: -MAX_LEADING_ZEROS, highest: digits as i16 }
    }

    fn is_plain(self, point: i32) -> bool {
        (self.lowest.into()..=self.highest.into()).contains(&point)
    }
}

#[inline(never)]
pub fn write_shortest(value: f64, notation: Notation, out: &mut [u8]) -> usize {
    let mut scratch = [0; MAX_SHORTEST];
    let mut digits = Output::new(&mut scratch);
    let point = decimal::shortest(value, &mut digits);
    let mut digits = &*digits.written();
    while let [rest @ .., b'0'] = digits {
        digits = rest;
    }
    write(value, digits, digits.len() as i32, point, notation, out)
}

/// Kept out of line, so that its long buffer is never on the stack during a search for the shortest digits.
#[inline(never)]
fn write_rounded(value: f64, cut: Cut, notation: Notation, out: &mut [u8]) -> usize {
    let mut scratch = [0; MAX_DIGITS];
    let mut digits = Output::new(&mut scratch);
    let point = decimal::rounded(value, cut, &mut digits);
    write(value, digits.written(), cut.count(point), point, notation, out)
}

/// Writes `value`, whose magnitude is `0.digits * 10^point`, to `count` digits.
#[inline(never)]
fn write(
    value: f64,
    digits: &[u8],
    count: i32,
    point: i32,
    notation: Notation,
    out: &mut [u8],
) -> usize {
    let mut out = Output::new(out);
    if value < 0.0 {
        out.push(b'-');
    }
    if !value.is_finite() {
        out.extend(if value.is_nan() { b"NaN" } else { b"Infinity" });
        return out.length;
    }

    let is_plain = notation.is_plain(point);
    // Places before the first digit and after the last are zeros.
    let shown_point = if is_plain { point } else { 1 };
    for place in (shown_point - 1).min(0)..count.max(shown_point) {
        if place == shown_point {
            out.push(b'.');
        }
        out.push(digits.get(place as usize).copied().unwrap_or(b'0'));
    }
    if !is_plain {
        out.extend(if point > 0 { b"e+" } else { b"e-" });
        out.extend(integer_to_text((point - 1).abs()).as_bytes());
    }
    out.length
}
