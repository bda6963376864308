//! Numbers held as the sum of two doubles, for the few steps that need more than 53 bits.

#[derive(Clone, Copy)]
pub struct Pair {
    pub high: f64,
    /// What rounding to `high` left out.
    pub low: f64,
}

impl Pair {
    /// The exact sum.
    #[inline]
    pub fn sum(larger: f64, smaller: f64) -> Self {
        let high = larger + smaller;
        Self { high, low: larger - high + smaller }
    }

    /// The product, to over 100 bits.
    pub fn product(left: f64, right: f64) -> Self {
        let (high, left, right) = (left * right, Self::halves(left), Self::halves(right));
        let low = left.high * right.high - high + left.high * right.low + left.low * right.high;
        Self { high, low: low + left.low * right.low }
    }

    /// Splits the significand, so that products of the parts fit in a double.
    fn halves(value: f64) -> Self {
        let high = f64::from_bits(value.to_bits() & u64::MAX << 27);
        Self { high, low: value - high }
    }

    pub fn divided_by(self, divisor: Self) -> f64 {
        let quotient = self.high / divisor.high;
        let back = Self::product(quotient, divisor.high);
        let missing = self.high - back.high - back.low + self.low - quotient * divisor.low;
        quotient + missing / divisor.high
    }
}
