//! The line between a method's references and its numbers.

use crate::card::{Method, Source, Type};
use crate::verify::Rule;

#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The registers below this are references, and the rest are numbers.
    references: u8,
    registers: u8,
    pub result: Type,
}

impl Default for Frame {
    fn default() -> Self {
        Frame { references: 0, registers: 0, result: Type::Void }
    }
}

impl Frame {
    pub fn of(&Method { references, numbers, signature, .. }: &Method) -> Frame {
        let registers = references.saturating_add(numbers);
        Frame { references, registers, result: signature.result() }
    }

    /// An operand that is written. A result that is `Void` fits nowhere.
    pub fn output(self, operand: u8, holds: Type) -> Result<(), Rule> {
        Rule::NoResult.require(holds != Type::Void)?;
        let Source::Register(first) = Source::from_byte(operand) else {
            return Err(Rule::ConstantWritten);
        };
        match (holds == Type::Reference, first < self.references) {
            _ if first >= self.registers => Err(Rule::Register),
            (true, false) => Err(Rule::NumberAsReference),
            (false, true) => Err(Rule::ReferenceAsNumber),
            // The numbers come last, so the high half of an `int` is one if it is in the frame.
            _ => Rule::Register.require(holds != Type::Int || first + 1 < self.registers),
        }
    }

    /// An operand that is read, in a unit with so many pooled numbers.
    pub fn input(self, operand: u8, holds: Type, pooled: usize) -> Result<(), Rule> {
        match (Source::from_byte(operand), holds) {
            (Source::Register(_), _) | (_, Type::Void) => self.output(operand, holds),
            (constant, Type::Reference) => {
                Rule::NumberAsReference.require(constant == Source::NULL)
            }
            (Source::Small(_), _) => Ok(()),
            (Source::Pooled(place), _) => Rule::Pool.require(usize::from(place) < pooled),
        }
    }
}
