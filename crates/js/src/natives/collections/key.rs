//! How keys compare and hash: by SameValueZero.

use mote_heap::{Address, Word};

use crate::bigint::BigInt;
use crate::machine::{Machine, Result};
use crate::strings::{MOST_HASHED, Str, quick_hash};
use crate::value::{FLOAT, Value, boxed};

#[derive(Clone, Copy, Debug)]
pub enum Key {
    /// A small integer or BigInt, a constant, a symbol or an object. No other word is the same key.
    Word(Word),
    /// A symbol or an object, sought among ephemerons.
    Weak(Word),
    String(Str),
    BigInt(Address),
    /// Any other number, held in the one way that [`Value::number`] would.
    Number(Value),
}

impl Key {
    pub fn of(machine: &Machine, value: Value) -> Key {
        if let Some(word) = value.as_word() {
            return match machine.as_bigint(value) {
                Some(BigInt::Boxed(limbs)) => Key::BigInt(limbs),
                _ => machine.as_string(value).map_or(Key::Word(word), Key::String),
            };
        }
        // Adding zero takes the sign off minus zero.
        let number = match value.as_int() {
            Some(_) => value,
            None => Value::number(value.as_number().unwrap_or(0.0) + 0.0),
        };
        number.as_int().and_then(Word::try_int).map_or(Key::Number(number), Key::Word)
    }

    pub fn value(self) -> Value {
        match self {
            Key::Word(word) if word.is_int() => Value::int(word.to_int()),
            Key::Word(word) | Key::Weak(word) | Key::String(Str(word)) => Value::word(word),
            Key::BigInt(limbs) => Value::word(boxed(limbs)),
            Key::Number(number) => number,
        }
    }

    /// Whether its hash is of an address that a collection may change.
    pub fn can_move(self) -> bool {
        matches!(self, Key::Word(word) if word.is_pointer() && !word.address().in_rom())
    }

    /// The high bits are the good ones.
    pub fn hash(self, machine: &mut Machine) -> Result<u32> {
        const GOLDEN_RATIO: u32 = 0x9e37_79b9;
        let bits = match self {
            Key::Word(word) | Key::Weak(word) => word.0,
            Key::Number(number) => {
                let bits = number.as_number().unwrap_or(0.0).to_bits();
                (bits as u32).wrapping_mul(GOLDEN_RATIO) ^ (bits >> 32) as u32
            }
            Key::BigInt(limbs) => {
                let limbs = machine.heap.contents(limbs)?;
                let mix = |hash: u32, limb: &Word| {
                    (hash.rotate_left(5) ^ limb.0).wrapping_mul(GOLDEN_RATIO)
                };
                let (hash, length) = (limbs.iter().fold(0, mix), limbs.len());
                machine.charge(length);
                hash
            }
            Key::String(string) => {
                let text = machine.text(string)?;
                let (hash, length) = (quick_hash(text), text.len());
                machine.charge(length.min(MOST_HASHED));
                hash
            }
        };
        // One multiplication alone would crowd keys with certain strides into a few buckets.
        let spread = bits.wrapping_mul(GOLDEN_RATIO);
        Ok((spread ^ spread >> 15).wrapping_mul(GOLDEN_RATIO))
    }

    #[inline]
    pub fn matches(self, machine: &mut Machine, stored: Word) -> Result<bool> {
        Ok(match self {
            Key::Word(word) => word == stored,
            Key::Weak(word) => machine.heap.ephemeron(stored).is_some_and(|[key, _]| key == word),
            Key::Number(number) => {
                stored.has_tag(FLOAT)
                    && machine.load(stored)?.as_number().map(Value::number) == Some(number)
            }
            Key::BigInt(limbs) => match machine.as_bigint(Value::word(stored)) {
                Some(BigInt::Boxed(other)) => {
                    machine.heap.contents(limbs)? == machine.heap.contents(other)?
                }
                _ => false,
            },
            Key::String(string) if string.0 == stored => true,
            Key::String(string) => match machine.as_string(Value::word(stored)) {
                Some(other) => machine.same_text(string, other)?,
                None => false,
            },
        })
    }
}
