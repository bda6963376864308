//! Chooses the decimal digits that stand for a double.
//!
//! Each function writes ASCII digits `ddd` with no leading zero, and returns the `point` for which
//! the magnitude is `0.ddd * 10^point`. Zero, NaN and infinity have no digits, and a point of one.

use core::cmp::Ordering;

use crate::binary::{Binary, HIDDEN_BIT, MIN_EXPONENT};
use crate::expansion::Expansion;
use crate::output::Output;
use crate::{FAST, natural};

/// Where to round.
#[derive(Clone, Copy)]
pub enum Cut {
    Significant(i32),
    AfterPoint(i32),
}

impl Cut {
    /// How many digits that makes for a number with this `point`.
    pub fn count(self, point: i32) -> i32 {
        match self {
            Cut::Significant(count) => count,
            Cut::AfterPoint(count) => point + count,
        }
    }
}

/// The fewest digits that read back as the same double, and the closest such.
pub fn shortest(value: f64, out: &mut Output) -> i32 {
    match with_digits(value) {
        None => 1,
        Some(value @ Binary { exponent: -60..=0, .. }) if FAST => shortest_in_a_word(value, out),
        Some(value) => {
            let is_lopsided = value.significand == HIDDEN_BIT && value.exponent > MIN_EXPONENT;
            shortest_in_limbs(value, is_lopsided, out)
        }
    }
}

/// The double that the shortest digits of an `f32` spell, so that it prints as those digits.
pub fn widen(value: f32) -> f64 {
    const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    const LEAST_EXPONENT: i32 = -149;
    if value == 0.0 || !value.is_finite() {
        return value.into();
    }
    let bits = value.abs().to_bits();
    let steps = (bits >> FRACTION_BITS).saturating_sub(1);
    let significand = u64::from(bits - (steps << FRACTION_BITS));
    let binary = Binary { significand, exponent: steps as i32 + LEAST_EXPONENT };

    let mut scratch = [0; 9];
    let mut out = Output::new(&mut scratch);
    let point = shortest_in_limbs(binary, significand == 1 << FRACTION_BITS && steps > 0, &mut out);
    let digits = out.written();
    let whole = digits.iter().fold(0, |whole, &digit| whole * 10 + u64::from(digit - b'0'));
    crate::nearest::to_product(whole, point - digits.len() as i32).copysign(value.into())
}

fn with_digits(value: f64) -> Option<Binary> {
    Some(Binary::of(value)).filter(|binary| binary.significand != 0 && value.is_finite())
}

/// From 2^-8 to 2^53 the fraction fits in 64 bits with room to multiply.
///
/// Here the digits run out before they can meet a midpoint between doubles exactly, and those of a
/// power of two run out before its narrower lower gap matters. So neither needs a thought.
#[inline(never)]
fn shortest_in_a_word(value: Binary, out: &mut Output) -> i32 {
    let mut shift = value.exponent.unsigned_abs();
    out.integer(value.significand >> shift);
    let mut point = out.length as i32;

    // One more bit makes half the gap between doubles a whole number.
    shift += 1;
    let (mut rest, mut margin) = (value.significand << 1 & ((1 << shift) - 1), 1_u64);
    let mut done = rest == 0;
    while !done {
        // Times ten is times five, with the binary point one place to the right.
        (rest, margin, shift) = (rest * 5, margin * 5, shift - 1);
        let (mut digit, whole) = ((rest >> shift) as u8, 1 << shift);
        rest &= whole - 1;
        done = rest < margin || rest + margin > whole;
        digit += u8::from(done && rounds_up((2 * rest).cmp(&whole), digit));
        if digit == 0 && out.length == 0 {
            point -= 1;
        } else {
            out.push(b'0' + digit);
        }
    }
    point
}

/// Steele and White's method: stop at the first digit that lands between the midpoints to both neighbours.
#[inline(never)]
fn shortest_in_limbs(value: Binary, is_lopsided: bool, out: &mut Output) -> i32 {
    // The margins are counted in quarters of the gap above. Below a power of two the gap is halved.
    let quarters = Binary { significand: value.significand << 2, exponent: value.exponent - 2 };
    let (below, above) = (if is_lopsided { 1 } else { 2 }, 2);
    // A midpoint itself reads back as whichever neighbour is even.
    let on_midpoint = if value.significand & 1 == 0 { Ordering::Less } else { Ordering::Greater };

    let (mut expansion, mut quarter) = (Expansion::EMPTY, Expansion::ZERO);
    expansion.start(quarters, Some(&mut quarter));
    loop {
        let digit = expansion.next_digit();
        expansion.advance(&mut quarter);
        out.push(b'0' + digit);
        let (rest, whole) = (expansion.rest(), expansion.whole());
        let may_drop = natural::compare_sum(&quarter, &quarter, below - 1, rest)
            .reverse()
            .then(on_midpoint)
            .is_lt();
        let may_raise =
            natural::compare_sum(whole, &quarter, -above, rest).then(on_midpoint).is_lt();
        if may_raise && (!may_drop || rounds_up(natural::compare_sum(rest, rest, 1, whole), digit))
        {
            return expansion.point + increment(out);
        }
        if may_drop {
            return expansion.point;
        }
    }
}

fn rounds_up(rest_against_half: Ordering, digit: u8) -> bool {
    rest_against_half.is_gt() || rest_against_half.is_eq() && digit % 2 == 1
}

/// Rounds halves away from zero, as `toFixed` and its kin do.
#[inline(never)]
pub fn rounded(value: f64, cut: Cut, out: &mut Output) -> i32 {
    let Some(value) = with_digits(value) else { return 1 };
    let mut expansion = Expansion::EMPTY;
    expansion.start(value, None);
    let count = cut.count(expansion.point);
    for _ in 0..count {
        out.push(b'0' + expansion.next_digit());
    }
    expansion.point + if count >= 0 && expansion.next_digit() >= 5 { increment(out) } else { 0 }
}

/// Adds one to the last digit, drops the zeros that leaves, and returns how far the point moves.
#[inline(never)]
fn increment(out: &mut Output) -> i32 {
    while let Some(last) = out.written().last_mut() {
        if *last != b'9' {
            *last += 1;
            return 0;
        }
        out.length -= 1;
    }
    out.push(b'1');
    1
}
