//! What registers, constants, types and the items of lists are in bytes.

use core::ops::RangeInclusive;

/// What an operand that is read stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    Register(u8),
    Small(i8),
    /// A place in [`Unit::numbers`](super::Unit::numbers).
    Pooled(u8),
}

impl Source {
    /// The most registers in a frame.
    pub const REGISTERS: u8 = 144;
    pub const SMALL: RangeInclusive<i8> = -1..=62;
    /// The most numbers in the pool.
    pub const POOLED: u8 = 48;
    pub const NULL: Source = Source::Small(0);

    const ZERO: u8 = Self::REGISTERS + 1;
    const FIRST_POOLED: u8 = 0_u8.wrapping_sub(Self::POOLED);

    #[inline]
    pub const fn from_byte(byte: u8) -> Source {
        match byte {
            ..Self::REGISTERS => Source::Register(byte),
            Self::REGISTERS..Self::FIRST_POOLED => {
                Source::Small(byte.wrapping_sub(Self::ZERO) as i8)
            }
            Self::FIRST_POOLED.. => Source::Pooled(byte - Self::FIRST_POOLED),
        }
    }

    pub fn to_byte(self) -> Option<u8> {
        let byte = match self {
            Source::Register(register) => register,
            Source::Small(value) => Self::ZERO.wrapping_add_signed(value),
            Source::Pooled(place) => Self::FIRST_POOLED.wrapping_add(place),
        };
        (Self::from_byte(byte) == self).then_some(byte)
    }
}

/// What a field holds, or a method gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    /// A `boolean`, a `byte` or a `short`.
    Number,
    Int,
    Reference,
}

impl Type {
    /// From the low two bits.
    #[inline]
    pub const fn from_bits(bits: u8) -> Type {
        [Type::Void, Type::Number, Type::Int, Type::Reference][bits as usize % 4]
    }

    pub const fn cells(self) -> usize {
        match self {
            Type::Void => 0,
            Type::Number | Type::Reference => 1,
            Type::Int => 2,
        }
    }
}

/// What an array holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Element {
    Boolean,
    Byte,
    Short,
    Int,
    Reference,
}

impl Element {
    pub const fn from_byte(byte: u8) -> Option<Element> {
        Some(match byte {
            0 => Element::Boolean,
            1 => Element::Byte,
            2 => Element::Short,
            3 => Element::Int,
            4 => Element::Reference,
            _ => return None,
        })
    }

    /// In bytes.
    pub const fn size(self) -> usize {
        match self {
            Element::Boolean | Element::Byte => 1,
            Element::Short | Element::Reference => 2,
            Element::Int => 4,
        }
    }
}

/// One case of a [`Switch`](super::Opcode::Switch).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    pub value: i16,
    /// From the end of the instruction.
    pub label: i16,
}

impl Case {
    pub const SIZE: usize = 4;

    pub const fn from_bytes([v0, v1, l0, l1]: [u8; Self::SIZE]) -> Case {
        Case { value: i16::from_le_bytes([v0, v1]), label: i16::from_le_bytes([l0, l1]) }
    }

    pub const fn to_bytes(self) -> [u8; Self::SIZE] {
        let ([v0, v1], [l0, l1]) = (self.value.to_le_bytes(), self.label.to_le_bytes());
        [v0, v1, l0, l1]
    }
}
