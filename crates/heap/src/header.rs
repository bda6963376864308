//! The first word of an object.

use crate::Word;

/// What follows a header. The first four hold tagged words, and the rest hold plain data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Up to 255 words, with a class and flags of the engine's in the header.
    Record,
    Vector,
    /// A vector that an engine can tell from the others.
    Tuple,
    /// A vector that does not keep its objects alive.
    Weak,
    Bytes,
    /// 16-bit units.
    Units,
    /// 32-bit limbs.
    Limbs,
    /// Doubles.
    Floats,
}

/// `length:25 layout:3 1110`, or for a record `flags:8 class:8 length:8 ephemeron:1 000 1110`.
///
/// No value is tagged like a header, so an object that starts without one is a pair of words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header(pub Word);

impl Header {
    /// The most items in one object.
    pub const MAX_LENGTH: usize = (1 << 25) - 1;

    /// A record of a key and a value. It does not keep its key alive, and keeps its value alive only
    /// while something else keeps the key. Then both become [`Word::CLEARED`].
    ///
    /// A pair must not start with a pointer to one. Its class is the last, which no engine uses.
    pub const EPHEMERON: Header = Header(Word(Header::record(u8::MAX, 2).0.0 | 1 << 7));

    /// Stands for any length past [`Self::MAX_LENGTH`]. No heap will allocate it.
    pub const TOO_LARGE: Header = Header(Word(!0b1111 | Self::TAG));

    const TAG: u32 = 0b1110;

    #[inline(always)]
    pub const fn new(layout: Layout, length: usize) -> Header {
        if length > Self::MAX_LENGTH {
            return Self::TOO_LARGE;
        }
        Header(Word((length as u32) << 7 | (layout as u32) << 4 | Self::TAG))
    }

    #[inline(always)]
    pub const fn record(class: u8, length: u8) -> Header {
        Header(Word((class as u32) << 16 | (length as u32) << 8 | Self::TAG))
    }

    #[inline(always)]
    pub const fn of(word: Word) -> Option<Header> {
        if word.0 & 0b1111 == Self::TAG { Some(Header(word)) } else { None }
    }

    #[inline(always)]
    pub const fn layout(self) -> Layout {
        match self.0.0 >> 4 & 0b111 {
            0 => Layout::Record,
            1 => Layout::Vector,
            2 => Layout::Tuple,
            3 => Layout::Weak,
            4 => Layout::Bytes,
            5 => Layout::Units,
            6 => Layout::Limbs,
            _ => Layout::Floats,
        }
    }

    /// Whether the word is a header, and has this layout.
    #[inline(always)]
    pub const fn is(self, layout: Layout) -> bool {
        self.0.0 & 0x7f == (layout as u32) << 4 | Self::TAG
    }

    #[inline(always)]
    pub const fn holds_words(self) -> bool {
        (self.layout() as u8) < Layout::Bytes as u8
    }

    /// The number of items in anything but a record.
    #[inline(always)]
    pub const fn items(self) -> usize {
        (self.0.0 >> 7) as usize
    }

    /// The number of words after a record's header.
    #[inline(always)]
    pub const fn fields(self) -> usize {
        (self.0.0 >> 8) as u8 as usize
    }

    #[inline(always)]
    pub const fn class(self) -> u8 {
        (self.0.0 >> 16) as u8
    }

    #[inline(always)]
    pub const fn flags(self) -> u8 {
        (self.0.0 >> 24) as u8
    }

    #[inline(always)]
    pub const fn with_flags(self, flags: u8) -> Header {
        Header(Word(self.0.0 & 0x00ff_ffff | (flags as u32) << 24))
    }

    /// In words, the header included.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub const fn size(self) -> usize {
        if self.is(Layout::Record) {
            return 1 + self.fields();
        }
        // Each layout's item size as a power of two, in bytes, two bits each.
        const ITEM_SHIFTS: u32 = 0b11_10_01_00_10_10_10_10;
        let shift = ITEM_SHIFTS >> (2 * self.layout() as u32) & 0b11;
        1 + (self.items() << shift).div_ceil(4)
    }
}
