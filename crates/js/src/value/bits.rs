//! How a value's 64 bits are held while Rust code has it.

pub use representation::Bits;

#[cfg(target_pointer_width = "64")]
mod representation {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Bits(u64);

    impl Bits {
        pub const LEAST_HIGH: u32 = 0;

        #[inline(always)]
        pub const fn new(bits: u64) -> Bits {
            Bits(bits)
        }

        #[inline(always)]
        pub fn exact(bits: u64) -> Option<Bits> {
            Some(Bits(bits))
        }

        #[inline(always)]
        pub const fn get(self) -> u64 {
            self.0
        }
    }
}

/// The high half is never zero, which leaves that for `None` and `Err`. So a value that may be
/// missing comes back in two registers, where a `u64` and a flag would go through memory.
#[cfg(not(target_pointer_width = "64"))]
mod representation {
    use core::num::NonZeroU32;

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Bits {
        high: NonZeroU32,
        low: u32,
    }

    impl Bits {
        pub const LEAST_HIGH: u32 = 1;

        /// A high half of zero becomes the least.
        #[inline(always)]
        pub const fn new(bits: u64) -> Bits {
            let high = match NonZeroU32::new((bits >> 32) as u32) {
                Some(high) => high,
                None => NonZeroU32::MIN,
            };
            Bits { high, low: bits as u32 }
        }

        #[inline(always)]
        pub fn exact(bits: u64) -> Option<Bits> {
            Some(Bits { high: NonZeroU32::new((bits >> 32) as u32)?, low: bits as u32 })
        }

        #[inline(always)]
        pub const fn get(self) -> u64 {
            (self.high.get() as u64) << 32 | self.low as u64
        }
    }
}
