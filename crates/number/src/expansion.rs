//! The exact decimal expansion of a binary number, one digit at a time.

use crate::binary::Binary;
use crate::natural;

/// With the twos they share cancelled, neither side of the ratio passes 2^770 by more than a digit or two.
const LIMBS: usize = 25;

pub type Limbs = [u32; LIMBS];

/// The digits still to come are those of `rest / whole`, which is below one.
pub struct Expansion {
    /// The number is `0.ddd * 10^point`, and its first digit is not zero.
    pub point: i32,
    /// How many limbs are in use. Numbers of everyday size need two or three.
    width: usize,
    rest: Limbs,
    whole: Limbs,
}

impl Expansion {
    /// Filled in place by [`Expansion::start`], because returning one would double its stack.
    pub const EMPTY: Self = Self { point: 0, width: 0, rest: [0; LIMBS], whole: [0; LIMBS] };
    pub const ZERO: Limbs = [0; LIMBS];

    /// Begins to expand `value`, which is not zero, and puts `2^exponent` on the same scale in `unit`.
    #[inline(never)]
    pub fn start(&mut self, value: Binary, unit: Option<&mut Limbs>) {
        const LOG10_2: i32 = 78_913; // With 18 bits after the point.
        // This is right, or too low by one.
        self.point = ((value.top_bit() * LOG10_2) >> 18) + 1;

        let (twos, fives) = (self.point - value.exponent, self.point);
        // A five takes under 7/3 bits. The spare bits hold the correction below, and one digit.
        self.width = (twos.max(0) + fives.max(0) * 7 / 3 + 10) as usize / 32 + 1;
        let width = self.width;
        set_scaled(used(&mut self.whole, width), 1, twos, fives);
        set_scaled(used(&mut self.rest, width), value.significand, -twos, -fives);
        if let Some(unit) = unit {
            set_scaled(used(unit, width), 1, -twos, -fives);
        }
        if natural::compare(self.rest(), self.whole()).is_ge() {
            natural::multiply_add(used(&mut self.whole, width), 10, 0);
            self.point += 1;
        }
    }

    #[inline(never)]
    pub fn next_digit(&mut self) -> u8 {
        let (rest, whole) = (used(&mut self.rest, self.width), used(&mut self.whole, self.width));
        natural::multiply_add(rest, 10, 0);
        let mut digit = 0;
        while natural::compare(rest, whole).is_ge() {
            natural::subtract(rest, whole);
            digit += 1;
        }
        digit
    }

    /// Keeps the `unit` from [`Expansion::start`] in step with one more digit.
    pub fn advance(&self, unit: &mut Limbs) {
        natural::multiply_add(used(unit, self.width), 10, 0);
    }

    pub fn is_finished(&self) -> bool {
        natural::trimmed(self.rest()).is_empty()
    }

    pub fn rest(&self) -> &[u32] {
        &self.rest[..self.width.min(LIMBS)]
    }

    pub fn whole(&self) -> &[u32] {
        &self.whole[..self.width.min(LIMBS)]
    }
}

fn used(limbs: &mut Limbs, width: usize) -> &mut [u32] {
    &mut limbs[..width.min(LIMBS)]
}

/// Sets a zeroed `number` to `value * 2^twos * 5^fives`, leaving out negative powers.
#[inline(never)]
pub fn set_scaled(number: &mut [u32], value: u64, twos: i32, fives: i32) {
    let twos = twos.max(0) as usize;
    let number = number.get_mut(twos / 32..).unwrap_or_default();
    let mut pending = value;
    for limb in number.iter_mut() {
        *limb = pending as u32;
        pending >>= 32;
    }
    natural::multiply_add(number, 1 << (twos % 32), 0);
    natural::multiply_by_power(number, 5, fives.max(0) as u32);
}
