//! `Number.prototype.toString` in other radixes.
//!
//! The standard leaves the digits open. These are worked out in doubles, to agree with Node's.

use crate::format::{Notation, write_shortest};
use crate::math::trunc;
use crate::operators::remainder;
use crate::output::Output;

/// The longest result of [`to_radix`]: the smallest negative number, in binary.
pub const RADIX_ROOM: usize = "-0.".len() + 1074;

/// Returns the full length and writes only what fits. The radix is clamped to 2..=36.
pub fn to_radix(value: f64, radix: u32, out: &mut [u8]) -> usize {
    let radix = radix.clamp(2, 36);
    if radix == 10 || !value.is_finite() {
        return write_shortest(value, Notation::GENERAL, out);
    }
    write(value, radix, &mut Output::new(out))
}

#[inline(never)]
fn write(value: f64, radix: u32, out: &mut Output) -> usize {
    if value < 0.0 {
        out.push(b'-');
    }
    let value = value.abs();
    let integer = trunc(value);
    let gap = f64::from_bits(value.to_bits() + 1) - value;
    let margin = f64::from_bits((gap * 0.5).to_bits().max(1));
    let mut fraction = Fraction { rest: value - integer, margin, radix, rounds_up: false };

    // What is written cannot be taken back, so a dry run finds where a carry would stop.
    let mut trial = fraction.clone();
    let (mut count, mut before_carry) = (0, 0);
    for digit in &mut trial {
        count += 1;
        if digit + 1 < radix {
            before_carry = count;
        }
    }
    let count = if trial.rounds_up { before_carry } else { count };

    write_integer(if trial.rounds_up && count == 0 { integer + 1.0 } else { integer }, radix, out);
    if count > 0 {
        out.push(b'.');
    }
    for place in 1..=count {
        let carry = u32::from(trial.rounds_up && place == count);
        out.push(ascii(fraction.next().unwrap_or(0) + carry));
    }
    out.length
}

/// The digits after the point, as far as they say anything about the double.
#[derive(Clone)]
struct Fraction {
    rest: f64,
    /// Half the gap to the next double, on the scale of `rest`.
    margin: f64,
    radix: u32,
    rounds_up: bool,
}

impl Iterator for Fraction {
    type Item = u32;

    #[inline(never)]
    fn next(&mut self) -> Option<u32> {
        if self.rounds_up || self.rest < self.margin {
            return None;
        }
        let scaled = self.rest * f64::from(self.radix);
        let digit = crate::to_int32(scaled) as u32;
        self.rest = scaled - f64::from(digit);
        self.margin *= f64::from(self.radix);
        let is_past_half = self.rest.to_bits() + u64::from(digit % 2) > 0.5_f64.to_bits();
        self.rounds_up = is_past_half && self.rest + self.margin > 1.0;
        Some(digit)
    }
}

fn write_integer(mut integer: f64, radix: u32, out: &mut Output) {
    const EXACT_LIMIT: f64 = (1_u64 << 53) as f64;
    let divisor = f64::from(radix);
    let mut zeros = 0;
    while integer / divisor >= EXACT_LIMIT {
        integer /= divisor;
        zeros += 1;
    }
    let mut scratch = [0; 54];
    let mut digits = Output::new(&mut scratch);
    while integer > 0.0 || digits.length == 0 {
        let digit = remainder(integer, divisor);
        digits.push(ascii(crate::to_int32(digit) as u32));
        integer = (integer - digit) / divisor;
    }
    digits.written().iter().rev().for_each(|&digit| out.push(digit));
    (0..zeros).for_each(|_| out.push(b'0'));
}

fn ascii(digit: u32) -> u8 {
    digit as u8 + if digit < 10 { b'0' } else { b'a' - 10 }
}
