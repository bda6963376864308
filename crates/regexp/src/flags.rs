//! The letters after a pattern.

use core::ops::BitOr;

use mote_package::Text;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags(u8);

/// In the order of their bits, which is also that of `RegExp.prototype.flags`.
const LETTERS: [u8; 8] = *b"dgimsuvy";

impl Flags {
    pub const NONE: Self = Self(0);
    pub const HAS_INDICES: Self = Self(1);
    pub const GLOBAL: Self = Self(1 << 1);
    pub const IGNORE_CASE: Self = Self(1 << 2);
    pub const MULTILINE: Self = Self(1 << 3);
    pub const DOT_ALL: Self = Self(1 << 4);
    pub const UNICODE: Self = Self(1 << 5);
    pub const UNICODE_SETS: Self = Self(1 << 6);
    pub const STICKY: Self = Self(1 << 7);

    /// `None` for an unknown or repeated letter, and for `u` together with `v`.
    pub fn parse(letters: Text) -> Option<Self> {
        let flags = letters.units().try_fold(Self::NONE, |flags, letter| {
            let flag = Self::from_letter(letter.into())?;
            (!flags.contains(flag)).then_some(flags | flag)
        })?;
        (!flags.contains(Self::UNICODE | Self::UNICODE_SETS)).then_some(flags)
    }

    pub(crate) fn from_letter(letter: u32) -> Option<Self> {
        LETTERS.iter().position(|&known| u32::from(known) == letter).map(|bit| Self(1 << bit))
    }

    pub const fn bits(self) -> u8 {
        self.0
    }

    pub const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// Whether a character is a code point rather than a code unit, as under `u` and `v`.
    pub const fn reads_code_points(self) -> bool {
        self.0 & (Self::UNICODE.0 | Self::UNICODE_SETS.0) != 0
    }

    pub const fn contains(self, flags: Self) -> bool {
        self.0 & flags.0 == flags.0
    }
}

impl BitOr for Flags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
