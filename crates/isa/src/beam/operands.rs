//! What registers, constants and the items of lists are in bytes.

use mote_package::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Register {
    X(u8),
    Y(u16),
}

impl Register {
    /// The byte for y0. Those below it are x registers.
    pub const FIRST_Y: u8 = 128;
    /// The same in a far operand.
    pub const FIRST_FAR_Y: u16 = 256;

    #[inline(always)]
    pub const fn from_byte(byte: u8) -> Register {
        if byte < Self::FIRST_Y {
            Register::X(byte)
        } else {
            Register::Y((byte - Self::FIRST_Y) as u16)
        }
    }

    pub const fn from_far(far: u16) -> Register {
        if far < Self::FIRST_FAR_Y {
            Register::X(far as u8)
        } else {
            Register::Y(far - Self::FIRST_FAR_Y)
        }
    }

    /// There is none for a register that only [`MoveFar`](super::Opcode::MoveFar) can reach.
    pub fn to_byte(self) -> Option<u8> {
        match self {
            Register::X(x) => Some(x).filter(|&x| x < Self::FIRST_Y),
            Register::Y(y) => u8::try_from(y).ok()?.checked_add(Self::FIRST_Y),
        }
        .filter(|&byte| byte != Source::ESCAPE)
    }

    pub fn to_far(self) -> Option<u16> {
        match self {
            Register::X(x) => Some(x.into()),
            Register::Y(y) => y.checked_add(Self::FIRST_FAR_Y),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Atom(Key),
    /// A place in [`Literals::constants`](super::Literals::constants).
    Pooled(u16),
}

impl Constant {
    /// The operand for the table's first entry. Those below it are the keys of atoms.
    pub const FIRST_POOLED: u16 = 1 << 15;

    #[inline(always)]
    pub const fn from_operand(operand: u16) -> Constant {
        match operand.checked_sub(Self::FIRST_POOLED) {
            Some(place) => Constant::Pooled(place),
            None => Constant::Atom(Key(operand)),
        }
    }

    pub fn to_operand(self) -> Option<u16> {
        match self {
            Constant::Atom(Key(key)) => Some(key).filter(|&key| key < Self::FIRST_POOLED),
            Constant::Pooled(place) => place.checked_add(Self::FIRST_POOLED),
        }
    }
}

/// A register's byte, or [`Source::ESCAPE`] and then a constant's two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Register(u8),
    Constant(u16),
}

impl Source {
    pub const ESCAPE: u8 = u8::MAX;

    #[inline(always)]
    pub fn take(list: &mut &[u8]) -> Option<Source> {
        match *list.split_off_first()? {
            Self::ESCAPE => take_u16(list).map(Source::Constant),
            register => Some(Source::Register(register)),
        }
    }

    pub fn write(self, out: &mut impl Extend<u8>) {
        match self {
            Source::Register(register) => out.extend([register]),
            Source::Constant(operand) => {
                out.extend([Self::ESCAPE].into_iter().chain(operand.to_le_bytes()))
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    pub value: u16,
    /// From the end of the instruction, its cases included.
    pub label: u16,
}

impl Case {
    pub const SIZE: usize = 4;

    #[inline(always)]
    pub const fn from_bytes([a, b, c, d]: [u8; Self::SIZE]) -> Case {
        Case { value: u16::from_le_bytes([a, b]), label: u16::from_le_bytes([c, d]) }
    }

    pub const fn to_bytes(self) -> [u8; Self::SIZE] {
        (self.value as u32 | (self.label as u32) << 16).to_le_bytes()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SegmentKind {
    Integer,
    Float,
    Bits,
    Utf8,
    Utf16,
    Utf32,
    /// Only in a pattern. It gives `[]`.
    Skip,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// In bits.
    Fixed(u16),
    /// A register's value times the unit.
    Variable { register: u8, unit: u16 },
    /// All that there is, which must be a multiple of the unit. A character has this size too.
    Whole { unit: u16 },
}

/// `size:2 is_signed:1 is_little:1 kind:3`, then the size's two bytes, then any register of its.
/// Among [`Kind::Segments`](super::Kind::Segments), a [`Source`] follows each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    pub kind: SegmentKind,
    pub is_little: bool,
    pub is_signed: bool,
    pub size: Size,
}

impl Segment {
    #[inline(always)]
    pub fn take(list: &mut &[u8]) -> Option<Segment> {
        use SegmentKind::*;
        let (first, number) = (*list.split_off_first()?, take_u16(list)?);
        let kind = *[Integer, Float, Bits, Utf8, Utf16, Utf32, Skip].get(usize::from(first & 7))?;
        let size = match first >> 5 {
            0 => Size::Fixed(number),
            1 => Size::Variable { register: *list.split_off_first()?, unit: number },
            2 => Size::Whole { unit: number },
            _ => return None,
        };
        Some(Segment { kind, is_little: first & 8 != 0, is_signed: first & 16 != 0, size })
    }

    pub fn write(self, out: &mut impl Extend<u8>) {
        let (form, number, register) = match self.size {
            Size::Fixed(bits) => (0, bits, None),
            Size::Variable { register, unit } => (1, unit, Some(register)),
            Size::Whole { unit } => (2, unit, None),
        };
        let flags = u8::from(self.is_signed) << 4 | u8::from(self.is_little) << 3;
        out.extend([form << 5 | flags | self.kind as u8]);
        out.extend(number.to_le_bytes().into_iter().chain(register));
    }
}

#[inline(always)]
fn take_u16(list: &mut &[u8]) -> Option<u16> {
    let (bytes, rest) = list.split_first_chunk()?;
    *list = rest;
    Some(u16::from_le_bytes(*bytes))
}
