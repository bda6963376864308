//! The compact encoding of operands: a tag of three bits, and a number.

use num_bigint::BigInt;

use super::bytes::{Bytes, Cause};
use super::external;
use crate::term::Term;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    Unsigned,
    Integer,
    Atom,
    X,
    Y,
    Label,
    Character,
    Extended,
}

#[derive(Clone, Copy, Debug)]
pub enum Number<'a> {
    Short(u16),
    /// Big-endian, in two's complement.
    Long(&'a [u8]),
}

impl Number<'_> {
    pub fn index(self) -> Result<usize, Cause> {
        match self {
            Number::Short(value) => Ok(value.into()),
            Number::Long(bytes @ [0..0x80, ..]) if bytes.len() <= 4 => {
                Ok(bytes.iter().fold(0, |value, &byte| value << 8 | usize::from(byte)))
            }
            Number::Long(_) => Err("an index is out of range"),
        }
    }

    pub fn term(self) -> Result<Term, Cause> {
        match self {
            Number::Short(value) => Ok(Term::Small(value.into())),
            Number::Long(bytes) => external::integer(BigInt::from_signed_bytes_be(bytes)),
        }
    }
}

impl<'a> Bytes<'a> {
    pub fn compact(&mut self) -> Result<(Tag, Number<'a>), Cause> {
        use Tag::*;
        let first = self.byte()?;
        let tag = [Unsigned, Integer, Atom, X, Y, Label, Character, Extended][first as usize & 7];
        let number = match (first >> 3 & 0b11, first >> 5) {
            (0b00 | 0b10, _) => Number::Short((first >> 4).into()),
            (0b01, high) => Number::Short(u16::from_be_bytes([high, self.byte()?])),
            (_, length @ ..7) => Number::Long(self.take(usize::from(length) + 2)?),
            // A length in this form again would be beyond any file's.
            _ if self.0.first().is_some_and(|next| next >> 3 == 0b11111) => {
                return Err("a number is too long");
            }
            _ => {
                let length = self.unsigned()? + 9;
                Number::Long(self.take(length)?)
            }
        };
        Ok((tag, number))
    }

    pub fn unsigned(&mut self) -> Result<usize, Cause> {
        match self.compact()? {
            (Tag::Unsigned, number) => number.index(),
            _ => Err("an operand is of the wrong kind"),
        }
    }
}
