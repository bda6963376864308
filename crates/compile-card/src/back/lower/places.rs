//! Reading and writing variables, fields and elements, in Java's order (JLS 15.26).

use mote_isa::card::Type;

use super::Lowering;
use super::arithmetic::{BYTE_BITS, Binary, SHORT_BITS, Term};
use super::range::Range;
use crate::back::ir::{Operation, Register, Value, machine_type};
use crate::tree::{self, Expression, FieldId, Operator, Place, Primitive};

const BYTE: tree::Type = tree::Type::Primitive(Primitive::Byte);

/// A place whose object, or whose array and index, have been evaluated.
#[derive(Clone, Copy)]
enum Location {
    Local(Register),
    Static(FieldId),
    Field(Value, FieldId),
    Element(Value, Value),
}

/// Whether anything looks at the value of an assignment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Used,
    Dropped,
}

impl Location {
    /// An array of bytes narrows what it is given.
    fn takes_low_byte(self, ty: tree::Type, outcome: Outcome) -> bool {
        matches!(self, Location::Element(..)) && ty == BYTE && outcome == Outcome::Dropped
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn read(&mut self, whole: &Expression, place: &'a Place) -> Value {
        let location = self.locate(place);
        self.load(whole, location)
    }

    pub(super) fn write(
        &mut self,
        whole: &Expression,
        place: &'a Place,
        value: &'a Expression,
        outcome: Outcome,
    ) -> Value {
        let location = self.locate(place);
        let value = match location.takes_low_byte(whole.ty, outcome) {
            true => self.low(value, BYTE_BITS),
            false => self.value(value, machine_type(whole.ty)),
        };
        self.store(whole, location, value);
        value
    }

    /// Gives the old value and the new.
    pub(super) fn update(
        &mut self,
        whole: &'a Expression,
        place: &'a Place,
        (operator, operand): (Operator, &'a Expression),
        outcome: Outcome,
    ) -> [Value; 2] {
        let location = self.locate(place);
        let old = self.load(whole, location);
        let terms = [Term::Held(old, Range::of_type(whole.ty)), operand.into()];
        let binary = Binary { operator, terms, span: &whole.span };
        let new = if machine_type(whole.ty) == Type::Int {
            self.wide_binary(binary)
        } else if whole.ty != BYTE || self.stays_a_byte(operator, operand) {
            self.low_binary(binary, SHORT_BITS)
        } else {
            let low = self.low_binary(binary, BYTE_BITS);
            match location.takes_low_byte(whole.ty, outcome) {
                true => low,
                false => self.compute(Type::Number, Operation::ToByte, &[low]),
            }
        };
        self.store(whole, location, new);
        [old, new]
    }

    fn stays_a_byte(&self, operator: Operator, operand: &'a Expression) -> bool {
        Range::BYTE.apply(operator, self.range(operand)).is_within(Range::BYTE)
    }

    fn locate(&mut self, place: &'a Place) -> Location {
        match place {
            Place::Local(local) => Location::Local(self.locals[local.0]),
            Place::Static(field) => Location::Static(*field),
            Place::Field(object, field) => Location::Field(self.reference(object), *field),
            Place::Element { array, index } => {
                Location::Element(self.reference(array), self.index(index))
            }
        }
    }

    fn index(&mut self, index: &'a Expression) -> Value {
        if self.range(index).is_within(Range::INDEX) {
            return self.low(index, SHORT_BITS);
        }
        let index = self.wide(index);
        self.compute(Type::Number, Operation::Saturate, &[index])
    }

    fn load(&mut self, whole: &Expression, location: Location) -> Value {
        let ty = machine_type(whole.ty);
        self.at(&whole.span);
        match location {
            Location::Local(register) => self.compute(ty, Operation::Move, &[register.into()]),
            Location::Static(field) => self.compute(ty, Operation::GetStatic(field), &[]),
            Location::Field(object, field) => {
                self.compute(ty, Operation::GetField(field), &[object])
            }
            Location::Element(array, index) => {
                self.compute(ty, Operation::GetElement, &[array, index])
            }
        }
    }

    fn store(&mut self, whole: &Expression, location: Location, value: Value) {
        self.at(&whole.span);
        match location {
            Location::Local(register) => self.assign(register, value),
            Location::Static(field) => self.perform(Operation::PutStatic(field), &[value]),
            Location::Field(object, field) => {
                self.perform(Operation::PutField(field), &[object, value])
            }
            Location::Element(array, index) => {
                self.perform(Operation::PutElement, &[array, index, value])
            }
        }
    }
}
