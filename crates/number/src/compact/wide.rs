//! Floats with 64 bits of precision, and so wide a range that nothing overflows on the way.
//!
//! Zero is merely very small, and infinity very large, so most special cases need no code.
//! An inexact result has its last bit set, so that rounding it to a double is as good as rounding once.

use core::ops::{Add, Div, Mul, Neg, Sub};

use crate::binary::{Binary, FRACTION_BITS, compose};

/// `significand * 2^(twos - 63)`. The significand's top bit is set.
#[derive(Clone, Copy)]
pub struct Wide {
    pub significand: u64,
    pub twos: i32,
    flags: u32,
}

const NEGATIVE: u32 = 1 << 31;
const NOT_A_NUMBER: u32 = 1;
const TOP_BIT: u64 = 1 << 63;

/// The `twos` of infinity. Even its square root is far beyond the doubles.
const EXTREME: i32 = 1 << 16;

impl Wide {
    pub const ZERO: Wide = Wide::constant(TOP_BIT, -EXTREME);
    pub const ONE: Wide = Wide::constant(TOP_BIT, 0);
    pub const TWO: Wide = Wide::constant(TOP_BIT, 1);
    pub const INFINITY: Wide = Wide::constant(TOP_BIT, EXTREME);
    pub const NAN: Wide = Wide { flags: NOT_A_NUMBER, ..Wide::ONE };

    pub const fn constant(significand: u64, twos: i32) -> Wide {
        Wide { significand, twos, flags: 0 }
    }

    /// `bits * 2^(twos - 63)`, for any bits.
    pub fn normalized(bits: u64, twos: i32) -> Wide {
        Wide::with_flags(bits, twos, 0)
    }

    #[inline(never)]
    fn with_flags(mut significand: u64, mut twos: i32, flags: u32) -> Wide {
        if significand == 0 {
            (significand, twos) = (TOP_BIT, -EXTREME);
        } else if significand < TOP_BIT {
            let zeros = significand.leading_zeros();
            (significand, twos) = (significand << zeros, twos - zeros as i32);
        }
        Wide { significand, twos, flags }
    }

    #[inline(never)]
    pub fn integer(value: i32) -> Wide {
        Wide::with_flags(u64::from(value.unsigned_abs()) << 32, 31, value as u32 & NEGATIVE)
    }

    #[inline(never)]
    pub fn of(value: f64) -> Wide {
        const SPARE_BITS: u32 = 63 - FRACTION_BITS;
        let Binary { significand, exponent } = Binary::of(value);
        let (bits, mut twos) = (significand << SPARE_BITS, exponent + FRACTION_BITS as i32);
        let mut flags = (value.to_bits() >> 32) as u32 & NEGATIVE;
        if twos == f64::MAX_EXP {
            twos = EXTREME;
            flags |= if bits == TOP_BIT { 0 } else { NOT_A_NUMBER };
        }
        Wide::with_flags(bits, twos, flags)
    }

    #[inline(never)]
    pub fn round(self) -> f64 {
        if self.is_nan() {
            return f64::NAN;
        }
        let magnitude = compose(self.significand, self.twos - 63);
        if self.is_negative() { -magnitude } else { magnitude }
    }

    pub fn is_nan(self) -> bool {
        self.flags & NOT_A_NUMBER != 0
    }

    /// Minus zero is.
    pub fn is_negative(self) -> bool {
        self.flags & NEGATIVE != 0
    }

    pub fn is_zero(self) -> bool {
        self.twos < -EXTREME / 4
    }

    pub fn is_infinite(self) -> bool {
        self.twos > EXTREME / 4
    }

    pub fn abs(self) -> Wide {
        Wide { flags: self.flags & !NEGATIVE, ..self }
    }

    /// Times a power of two.
    pub const fn scaled(self, twos: i32) -> Wide {
        Wide { twos: self.twos + twos, ..self }
    }

    /// The whole part of the magnitude times `2^places`, which must be below 2^64.
    pub fn to_fixed(self, places: i32) -> u64 {
        self.significand.checked_shr((63 - places - self.twos) as u32).unwrap_or(0)
    }

    /// To 61 bits, one at a time.
    #[inline(never)]
    pub fn sqrt(self) -> Wide {
        // The radicand's bits are taken in pairs, from the binary point.
        let mut pending = self.significand >> (!self.twos & 1);
        let (mut root, mut rest) = (0_u64, 0_u64);
        for _ in 0..61 {
            (root, rest, pending) = (root << 1, rest << 2 | pending >> 62, pending << 2);
            if let Some(less) = rest.checked_sub(root << 1 | 1) {
                (root, rest) = (root | 1, less);
            }
        }
        let fault = if self.is_negative() && !self.is_zero() { NOT_A_NUMBER } else { 0 };
        // What is left over is worth half of the last bit, on average.
        let significand = root << 3 | if rest == 0 { 0 } else { 0b100 };
        Wide { significand, twos: self.twos >> 1, flags: self.flags | fault }
    }

    #[inline(never)]
    pub fn hypot(self, other: Wide) -> Wide {
        (self * self + other * other).sqrt()
    }

    pub fn to_the(mut self, mut exponent: u32) -> Wide {
        let mut product = Wide::ONE;
        while exponent > 0 {
            if exponent & 1 != 0 {
                product = product * self;
            }
            (self, exponent) = (self * self, exponent >> 1);
        }
        product
    }

    fn flags_of_product(self, other: Wide) -> u32 {
        (self.flags ^ other.flags) | (self.flags | other.flags) & NOT_A_NUMBER
    }
}

impl Neg for Wide {
    type Output = Wide;

    fn neg(self) -> Wide {
        Wide { flags: self.flags ^ NEGATIVE, ..self }
    }
}

impl Add for Wide {
    type Output = Wide;

    #[inline(never)]
    fn add(self, other: Wide) -> Wide {
        let is_larger = (self.twos, self.significand) >= (other.twos, other.significand);
        let (larger, smaller) = if is_larger { (&self, &other) } else { (&other, &self) };
        let addend = match (larger.twos - smaller.twos) as u32 {
            gap @ ..64 => {
                let kept = smaller.significand >> gap;
                kept | u64::from(kept << gap != smaller.significand)
            }
            _ => 0,
        };
        let (mut twos, mut flags) = (larger.twos, larger.flags | smaller.flags & NOT_A_NUMBER);
        let bits = if self.is_negative() != other.is_negative() {
            larger.significand - addend
        } else if let (sum, true) = larger.significand.overflowing_add(addend) {
            twos += 1;
            TOP_BIT | sum >> 1 | sum & 1
        } else {
            larger.significand + addend
        };
        if bits == 0 {
            flags &= !NEGATIVE;
        }
        Wide::with_flags(bits, twos, flags)
    }
}

impl Sub for Wide {
    type Output = Wide;

    #[inline(never)]
    fn sub(self, other: Wide) -> Wide {
        self + -other
    }
}

impl Mul for Wide {
    type Output = Wide;

    #[inline(never)]
    fn mul(self, other: Wide) -> Wide {
        let mut product = full_product(self.significand, other.significand);
        let mut twos = self.twos + other.twos + 1;
        if product >> 127 == 0 {
            (product, twos) = (product << 1, twos - 1);
        }
        let significand = (product >> 64) as u64 | u64::from(product as u64 != 0);
        Wide { significand, twos, flags: self.flags_of_product(other) }
    }
}

#[inline(never)]
pub fn full_product(left: u64, right: u64) -> u128 {
    u128::from(left) * u128::from(right)
}

impl Div for Wide {
    type Output = Wide;

    #[inline(never)]
    fn div(self, other: Wide) -> Wide {
        let (mut rest, mut overflowed) = (self.significand, false);
        let (mut quotient, mut twos) = (0, self.twos - other.twos + 64);
        while quotient < TOP_BIT {
            (quotient, twos) = (quotient << 1, twos - 1);
            if overflowed || rest >= other.significand {
                (quotient, rest) = (quotient | 1, rest.wrapping_sub(other.significand));
            }
            (overflowed, rest) = (rest >= TOP_BIT, rest << 1);
        }
        let significand = quotient | u64::from(overflowed || rest != 0);
        Wide { significand, twos, flags: self.flags_of_product(other) }
    }
}
