//! What a heap slot holds.

use core::ops::Add;

use bytemuck::{Pod, Zeroable};

/// The place of a word: an offset in words into the process's block, or past [`Address::ROM`] into
/// the ROM image. No block is that large, so one bounds check tells the two apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address(pub u32);

impl Address {
    pub const ROM: Address = Address(1 << 28);

    /// How many words the image may have.
    pub const ROM_WORDS: usize = 1 << 14;
    /// Each word in ROM has this many addresses, so that objects which differ only in a number can
    /// share their words, and keep the number in their address.
    pub const ALIASES: usize = 1 << 13;

    /// The same word in ROM, under another of its addresses.
    #[inline(always)]
    pub const fn with_alias(self, alias: usize) -> Address {
        Address(self.0 | (alias * Self::ROM_WORDS) as u32)
    }

    #[inline(always)]
    pub const fn alias(self) -> usize {
        self.index() / Self::ROM_WORDS % Self::ALIASES
    }

    /// The place in the ROM image. For an address that is not in ROM, it is far past the end.
    #[inline(always)]
    pub const fn rom_index(self) -> usize {
        (self.0 ^ Self::ROM.0) as usize & !((Self::ALIASES - 1) * Self::ROM_WORDS)
    }

    #[inline(always)]
    pub const fn in_rom(self) -> bool {
        self.0 >= Self::ROM.0
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Where the contents of the object here start, in bytes from the start of the block.
    #[inline(always)]
    pub const fn first_byte(self) -> usize {
        size_of::<Word>() * (self.index() + 1)
    }
}

impl Add<usize> for Address {
    type Output = Address;

    #[inline(always)]
    fn add(self, words: usize) -> Address {
        Address(self.0.wrapping_add(words as u32))
    }
}

/// The three kinds of pointer. The collector treats them alike, so each engine uses them to answer
/// its most frequent questions without a load.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    First = 0b000,
    Second = 0b010,
    Third = 0b100,
}

/// One slot, with its tag in the low bits:
///
/// | Bits | Meaning |
/// |---|---|
/// | `integer:31 1` | an integer |
/// | `address:29 tag:3` | a pointer, with a [`Tag`] |
/// | `payload:24 kind:4 0110` | an immediate, such as a constant or a pool key |
/// | `…:28 1110` | a [`Header`](crate::Header) |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Word(pub u32);

impl Word {
    pub const ZERO: Word = Word::int(0);
    /// What the collector leaves in a weak slot whose object has died.
    pub const CLEARED: Word = Word::immediate(15, 0);
    pub const MAX_INT: i32 = (1 << 30) - 1;

    const TAG_BITS: u32 = 3;
    const TAG_MASK: u32 = 0b111;
    const IMMEDIATE: u32 = 0b0110;

    /// Keeps the low 31 bits.
    #[inline(always)]
    pub const fn int(value: i32) -> Word {
        Word((value << 1) as u32 | 1)
    }

    /// An index or a length, which the limits on objects keep far below 2^30.
    #[inline(always)]
    pub const fn count(value: usize) -> Word {
        Word::int(value as i32)
    }

    #[inline(always)]
    pub const fn try_int(value: i32) -> Option<Word> {
        let word = Word::int(value);
        if word.to_int() == value { Some(word) } else { None }
    }

    #[inline(always)]
    pub const fn is_int(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline(always)]
    pub const fn to_int(self) -> i32 {
        self.0 as i32 >> 1
    }

    #[inline(always)]
    pub const fn to_count(self) -> usize {
        (self.0 >> 1) as usize
    }

    #[inline(always)]
    pub const fn pointer(tag: Tag, address: Address) -> Word {
        Word(address.0 << Self::TAG_BITS | tag as u32)
    }

    #[inline(always)]
    pub const fn has_tag(self, tag: Tag) -> bool {
        self.0 & Self::TAG_MASK == tag as u32
    }

    #[inline(always)]
    pub const fn is_pointer(self) -> bool {
        !self.is_int() && self.0 & Self::TAG_MASK != Self::IMMEDIATE
    }

    /// Where a pointer leads.
    #[inline(always)]
    pub const fn address(self) -> Address {
        Address(self.0 >> Self::TAG_BITS)
    }

    /// The same kind of pointer, to another place.
    #[inline(always)]
    pub const fn moved_to(self, address: Address) -> Word {
        Word(address.0 << Self::TAG_BITS | self.0 & Self::TAG_MASK)
    }

    /// The kinds below 15 are the engine's.
    #[inline(always)]
    pub const fn immediate(kind: u8, payload: u32) -> Word {
        Word(payload << 8 | (kind as u32) << 4 | Self::IMMEDIATE)
    }

    /// The payload, if this is an immediate of that kind.
    #[inline(always)]
    pub const fn payload(self, kind: u8) -> Option<u32> {
        if self.0 as u8 == Word::immediate(kind, 0).0 as u8 { Some(self.0 >> 8) } else { None }
    }
}
