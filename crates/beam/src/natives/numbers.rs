//! The natives on numbers.

use mote_heap::Word;
use mote_isa::beam::Opcode;
use mote_number::math;

use crate::machine::Machine;
use crate::stop::{BADARITH, OrStop, Result};
use crate::terms::{Number, Terms};

/// Halves go away from zero.
pub fn round(value: f64) -> f64 {
    math::round(value.abs()).copysign(value)
}

impl Terms<'_> {
    /// A number as a float, if it has one.
    pub fn finite(&self, word: Word) -> Option<f64> {
        self.number(word).map(Number::to_f64).filter(|value| value.is_finite())
    }

    pub(super) fn quotient(&mut self, left: Word, right: Word) -> Result {
        let (left, right) = self.finite(left).zip(self.finite(right)).ok_or(BADARITH)?;
        self.new_float(left / right)
    }

    pub(super) fn convert_to_float(&mut self, word: Word) -> Result {
        match self.number(word) {
            Some(Number::Float(_)) => Ok(word),
            _ => self.new_float(self.finite(word).or_badarg()?),
        }
    }

    pub(super) fn round_with(&mut self, word: Word, round: fn(f64) -> f64) -> Result {
        match self.number(word).or_badarg()? {
            Number::Float(value) => self.truncate(round(value)),
            _ => Ok(word),
        }
    }
}

impl Machine<'_> {
    pub(super) fn negate(&mut self, word: Word) -> Result {
        match self.terms.number(word) {
            Some(Number::Float(value)) => self.terms.new_float(-value),
            _ => self.calculate(Opcode::Subtract, Word::ZERO, word),
        }
    }

    pub(super) fn abs(&mut self, word: Word) -> Result {
        match self.terms.number(word).or_badarg()? {
            Number::Float(value) => self.terms.new_float(value.abs()),
            integer if integer.is_negative() => self.negate(word),
            _ => Ok(word),
        }
    }
}
