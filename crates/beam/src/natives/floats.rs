//! The natives of `math`, and the text of a float.

use mote_heap::Word;
use mote_isa::beam::Native;
use mote_number::{compact, integer_to_text, math, remainder, shortest_digits};

use crate::machine::Machine;
use crate::stop::{BADARITH, OrStop, Result};
use crate::terms::Number;

/// In the order of their natives. The compact ones are nearly always the nearest double, like the C
/// library's under OTP.
static UNARY: [fn(f64) -> f64; 19] = [
    math::sqrt,
    math::floor,
    math::ceil,
    compact::exp,
    compact::log,
    compact::log2,
    compact::log10,
    compact::sin,
    compact::cos,
    compact::tan,
    compact::asin,
    compact::acos,
    compact::atan,
    compact::sinh,
    compact::cosh,
    compact::tanh,
    compact::asinh,
    compact::acosh,
    compact::atanh,
];
static BINARY: [fn(f64, f64) -> f64; 3] = [compact::atan2, compact::power, remainder];

const _: () =
    assert!(Native::Sqrt as usize + UNARY.len() + BINARY.len() == Native::Fmod as usize + 1);

/// From here on not every integer is a float, so none is written as if it were one.
const LEAST_INEXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
const LONGEST_TEXT: usize = "-1.2345678901234567e-308".len();

/// About what each of these costs.
const STEPS: usize = 128;

pub fn is_math(native: Native) -> bool {
    (Native::Sqrt as usize..=Native::Fmod as usize).contains(&(native as usize))
}

impl Machine<'_> {
    pub(super) fn math(&mut self, native: Native, first: Word, second: Word) -> Result {
        self.charge(STEPS);
        let terms = &mut self.terms;
        let operand = |word| terms.number(word).or_badarg().and(terms.finite(word).ok_or(BADARITH));
        let (x, place) = (operand(first)?, (native as usize).wrapping_sub(Native::Sqrt as usize));
        let result = match UNARY.get(place) {
            Some(function) => function(x),
            None => BINARY.get(place - UNARY.len()).or_fault()?(x, operand(second)?),
        };
        terms.new_float(result)
    }

    /// With an exponent if that is shorter, and always with a digit on each side of the point.
    #[inline(never)]
    pub(super) fn float_text(&mut self, float: Word) -> Result {
        self.charge(STEPS);
        let Some(Number::Float(value)) = self.terms.number(float) else { return None.or_badarg() };
        let (digits, point) = shortest_digits(value);
        let (digits, exponent) = (digits.as_bytes(), integer_to_text(point - 1));
        let places = |point: i32| (point - 1).min(0)..(digits.len() as i32).max(point + 1);
        let with_exponent = places(1).len() + "e".len() + exponent.as_bytes().len();
        let is_plain = places(point).len() <= with_exponent && value.abs() < LEAST_INEXACT;

        let (mut text, mut length) = ([0; LONGEST_TEXT], 0);
        let mut push = |byte| {
            if let Some(place) = text.get_mut(length) {
                (*place, length) = (byte, length + 1);
            }
        };
        if value.is_sign_negative() {
            push(b'-');
        }
        let point = if is_plain { point } else { 1 };
        for place in places(point) {
            if place == point {
                push(b'.');
            }
            push(digits.get(place as usize).copied().unwrap_or(b'0'));
        }
        if !is_plain {
            push(b'e');
            exponent.as_bytes().iter().copied().for_each(push);
        }
        self.terms.new_binary(text.get(..length).or_fault()?)
    }
}
