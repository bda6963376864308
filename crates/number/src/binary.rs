//! Takes doubles apart and puts them together.

pub const FRACTION_BITS: u32 = 52;
/// The leading bit of a normal number's significand, which is not stored.
pub const HIDDEN_BIT: u64 = 1 << FRACTION_BITS;
/// The weight of the last bit of a subnormal number.
pub const MIN_EXPONENT: i32 = -1074;
const MAX_EXPONENT: i32 = 971;

/// The magnitude of a finite double, as `significand * 2^exponent`.
#[derive(Clone, Copy)]
pub struct Binary {
    pub significand: u64,
    pub exponent: i32,
}

impl Binary {
    #[cfg_attr(feature = "fast", inline)]
    pub fn of(value: f64) -> Self {
        let bits = value.abs().to_bits();
        let steps = (bits >> FRACTION_BITS).saturating_sub(1);
        Self { significand: bits - (steps << FRACTION_BITS), exponent: steps as i32 + MIN_EXPONENT }
    }

    /// The binary logarithm, rounded down.
    pub fn top_bit(self) -> i32 {
        self.exponent + 63 - self.significand.leading_zeros() as i32
    }
}

/// The double nearest to `significand * 2^exponent`, ties to even.
#[inline(never)]
pub fn compose(significand: u64, exponent: i32) -> f64 {
    const HALF: u64 = 1 << 63;
    if significand == 0 {
        return 0.0;
    }
    let zeros = significand.leading_zeros();
    let (significand, exponent) = (significand << zeros, exponent - zeros as i32);
    let excess = (MIN_EXPONENT - exponent).max(63 - FRACTION_BITS as i32);
    if excess > 64 {
        return 0.0;
    }
    if exponent + excess > MAX_EXPONENT {
        return f64::INFINITY;
    }
    let (kept, dropped) = (significand >> 1 >> (excess - 1), significand << (64 - excess));
    // The hidden bit, and any carry out of the rounding, add themselves to the exponent field.
    let field = ((exponent + excess - MIN_EXPONENT) as u64) << FRACTION_BITS;
    f64::from_bits(field + kept + u64::from(dropped | kept & 1 > HALF))
}
