//! The instructions that match exactly one character.

use crate::case;
use crate::instruction::{Instruction, Word, modifier, op, word_at};

/// One bit for each Latin-1 character.
pub type Bitmap = [u8; 32];
pub const BITMAP_WORDS: usize = 8;

#[inline(always)]
pub fn has_bit(bitmap: &Bitmap, byte: u8) -> bool {
    bitmap[usize::from(byte >> 3)] >> (byte & 7) & 1 != 0
}

#[derive(Clone, Copy)]
pub struct Set<'a> {
    /// If the set is folded, this already holds every case of every member.
    pub latin1: &'a Bitmap,
    /// The other members: sorted, disjoint and inclusive.
    pub ranges: &'a [[Word; 2]],
}

impl Set<'_> {
    pub fn contains(self, char: u32) -> bool {
        if let Ok(byte) = u8::try_from(char) {
            return has_bit(self.latin1, byte);
        }
        let index = self.ranges.partition_point(|range| u32::from_le_bytes(range[1]) < char);
        self.ranges.get(index).is_some_and(|range| u32::from_le_bytes(range[0]) <= char)
    }

    pub fn contains_any_case(self, char: u32, unicode: bool) -> bool {
        self.contains(char) || case::others(char, unicode).any(|other| self.contains(other))
    }
}

const fn bitmap(mut members: &[u8]) -> Bitmap {
    let mut bitmap = [0; 32];
    while let [member, rest @ ..] = members {
        bitmap[*member as usize / 8] |= 1 << (*member % 8);
        members = rest;
    }
    bitmap
}

const fn range(first: u32, last: u32) -> [Word; 2] {
    [first.to_le_bytes(), last.to_le_bytes()]
}

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "compile"), expect(dead_code))]
pub enum Builtin {
    Digit,
    Word,
    Space,
    LineTerminator,
    Nothing,
}

static BUILTINS: [Set; 5] = [
    Set { latin1: &bitmap(b"0123456789"), ranges: &[] },
    Set {
        latin1: &bitmap(b"0123456789_ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"),
        ranges: &[],
    },
    Set {
        latin1: &bitmap(b"\t\n\x0b\x0c\r \xa0"),
        ranges: &[
            range(0x1680, 0x1680),
            range(0x2000, 0x200a),
            range(0x2028, 0x2029),
            range(0x202f, 0x202f),
            range(0x205f, 0x205f),
            range(0x3000, 0x3000),
            range(0xfeff, 0xfeff),
        ],
    },
    Set { latin1: &bitmap(b"\n\r"), ranges: &[range(0x2028, 0x2029)] },
    Set { latin1: &bitmap(b""), ranges: &[] },
];

impl Builtin {
    pub fn set(self) -> Set<'static> {
        BUILTINS[self as usize]
    }
}

#[derive(Clone, Copy)]
pub enum Atom<'a> {
    Char(u32),
    FoldedChar(u32),
    Set { set: Set<'a>, inverted: bool, folded: bool },
}

impl<'a> Atom<'a> {
    /// The atom at `pc`, whichever way it reads, and where the next instruction starts.
    #[inline]
    pub fn decode(code: &'a [Word], pc: usize) -> Option<(Self, usize)> {
        let instruction = Instruction(word_at(code, pc)?);
        let operand = instruction.operand();
        let number = (operand >> modifier::BITS) as usize;
        let (set, next) = match instruction.forward_opcode() {
            op::CHAR => return Some((Atom::Char(operand), pc + 1)),
            op::FOLDED_CHAR => return Some((Atom::FoldedChar(operand), pc + 1)),
            op::BUILTIN_SET => (*BUILTINS.get(number)?, pc + 1),
            op::SET => {
                let next = pc + 1 + BITMAP_WORDS + 2 * number;
                (Set::decode(code.get(pc + 1..next)?)?, next)
            }
            _ => return None,
        };
        let (inverted, folded) =
            (operand & modifier::INVERTED != 0, operand & modifier::FOLDED != 0);
        Some((Atom::Set { set, inverted, folded }, next))
    }

    #[inline(never)]
    pub fn matches(&self, char: u32, unicode: bool) -> bool {
        match *self {
            Atom::Char(wanted) => char == wanted,
            Atom::FoldedChar(wanted) => case::equivalent(char, wanted, unicode),
            Atom::Set { set, inverted, folded: true } if char > 0xff => {
                set.contains_any_case(char, unicode) != inverted
            }
            Atom::Set { set, inverted, .. } => set.contains(char) != inverted,
        }
    }
}

impl<'a> Set<'a> {
    #[inline]
    pub fn decode(words: &'a [Word]) -> Option<Self> {
        let (bitmap, ranges) = words.split_at_checked(BITMAP_WORDS)?;
        Some(Set { latin1: bitmap.as_flattened().first_chunk()?, ranges: ranges.as_chunks().0 })
    }
}
