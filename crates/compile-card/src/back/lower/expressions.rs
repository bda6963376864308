//! Expressions other than arithmetic.

use mote_isa::card::Type;

use super::Lowering;
use super::arithmetic::SHORT_BITS;
use super::arrays::elements;
use super::places::Outcome;
use crate::back::ir::{Operation, Target, Value, machine_type};
use crate::tree::{self, Expression, ExpressionKind};

impl<'a> Lowering<'a> {
    /// Its value, or as much of it as a register of this type holds.
    pub(super) fn value(&mut self, expression: &'a Expression, ty: Type) -> Value {
        match ty {
            Type::Number => self.low(expression, SHORT_BITS),
            Type::Int => self.wide(expression),
            Type::Reference | Type::Void => self.evaluate(expression),
        }
    }

    pub(super) fn reference(&mut self, expression: &'a Expression) -> Value {
        self.evaluate(expression)
    }

    pub(super) fn effect(&mut self, expression: &'a Expression) {
        match &expression.kind {
            ExpressionKind::Assign(place, value) => {
                self.write(expression, place, value, Outcome::Dropped);
            }
            ExpressionKind::Update { place, operator, operand, .. } => {
                self.update(expression, place, (*operator, operand), Outcome::Dropped);
            }
            _ => _ = self.value(expression, machine_type(expression.ty)),
        }
    }

    /// For an expression whose value always fits its type. One of no type gives null.
    pub(super) fn evaluate(&mut self, expression: &'a Expression) -> Value {
        use ExpressionKind::*;
        let (ty, span) = (machine_type(expression.ty), &expression.span);
        match &expression.kind {
            Null => Value::Null,
            This => self.function.this.expect("only a method with a receiver names it").into(),
            Read(place) => self.read(expression, place),
            Assign(place, value) => self.write(expression, place, value, Outcome::Used),
            Update { place, operator, operand, gives_old } => {
                let [old, new] =
                    self.update(expression, place, (*operator, operand), Outcome::Used);
                if *gives_old { old } else { new }
            }
            Compare(..) | AndAlso(..) | OrElse(..) => {
                self.choose(Type::Number, expression, [1, 0], |_, truth| Value::Number(truth))
            }
            Conditional { condition, then, otherwise } => {
                self.choose(ty, condition, [then, otherwise], |this, arm| this.value(arm, ty))
            }
            Cast(object) => {
                let object = self.reference(object);
                self.at(span).perform(Operation::Cast(target(expression.ty)), &[object]);
                object
            }
            InstanceOf(object, tested) => {
                let object = self.reference(object);
                self.at(span).compute(ty, Operation::InstanceOf(target(*tested)), &[object])
            }
            Length(array) => {
                let array = self.reference(array);
                self.at(span).compute(Type::Number, Operation::Length, &[array])
            }
            Call { method, dispatch, receiver, arguments } => {
                self.call(span, *method, *dispatch, receiver.as_deref(), arguments)
            }
            New { constructor, arguments } => self.construct(span, *constructor, arguments),
            NewArray(length) => self.new_array(expression, (&**length).into()),
            ArrayOf(values) => self.array_of(expression, values),
            Then(first, value) => {
                self.effect(first);
                self.value(value, ty)
            }
            Constant(_) | Negate(_) | Complement(_) | Not(_) | Binary(..) | Convert(_) => {
                self.value(expression, ty)
            }
        }
    }
}

fn target(ty: tree::Type) -> Target {
    match ty {
        tree::Type::Class(class) => Target::Class(class),
        array => Target::Array(elements(array)),
    }
}
