//! Numbers, each at the least width that gives Java's result.
//!
//! The low bits of a sum, a product or a mask depend only on the low bits of its operands. So an
//! expression is asked either for some of its [low](Lowering::low) bits, or for [all](Lowering::wide)
//! of them, and asks as little as it can of its own operands.

use mote_isa::card::Type;

use super::Lowering;
use super::range::Range;
use crate::back::ir::{Operation, Value, machine_type};
use crate::tree::{self, Expression, ExpressionKind, Operator, Primitive, Span};

pub const BYTE_BITS: u32 = 8;
pub const SHORT_BITS: u32 = 16;
/// What a shift reads of its count.
const COUNT_BITS: u32 = 5;

/// An operand.
#[derive(Clone, Copy)]
pub enum Term<'a> {
    Tree(&'a Expression),
    Constant(i32),
    /// It has been evaluated, in full.
    Held(Value, Range),
}

#[derive(Clone, Copy)]
pub struct Binary<'a> {
    pub operator: Operator,
    pub terms: [Term<'a>; 2],
    pub span: &'a Span,
}

impl<'a> From<&'a Expression> for Term<'a> {
    fn from(expression: &'a Expression) -> Self {
        match expression.kind {
            ExpressionKind::Constant(value) => Term::Constant(value),
            _ => Term::Tree(expression),
        }
    }
}

impl<'a> Binary<'a> {
    fn of(expression: &'a Expression) -> Option<Self> {
        let (operator, terms) = match &expression.kind {
            ExpressionKind::Binary(operator, a, b) => (*operator, [(&**a).into(), (&**b).into()]),
            ExpressionKind::Negate(it) => (Operator::Subtract, [Term::Constant(0), Term::Tree(it)]),
            ExpressionKind::Complement(it) => (Operator::Xor, [Term::Tree(it), Term::Constant(-1)]),
            ExpressionKind::Not(it) => (Operator::Xor, [Term::Tree(it), Term::Constant(1)]),
            _ => return None,
        };
        Some(Binary { operator, terms, span: &expression.span })
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn range(&self, term: impl Into<Term<'a>>) -> Range {
        match term.into() {
            Term::Tree(expression) => Range::of(expression, self.arithmetic),
            Term::Constant(value) => Range::exactly(value),
            Term::Held(_, range) => range,
        }
    }

    /// A number whose low `bits` are those of the term.
    pub(super) fn low(&mut self, term: impl Into<Term<'a>>, bits: u32) -> Value {
        let expression = match term.into() {
            Term::Tree(expression) => expression,
            Term::Constant(value) => return Value::Number(value as i16),
            Term::Held(value, _) => return self.narrow(value),
        };
        if let Some(binary) = Binary::of(expression) {
            return self.low_binary(binary, bits);
        }
        match &expression.kind {
            ExpressionKind::Convert(from) => {
                let is_to_byte = expression.ty == tree::Type::Primitive(Primitive::Byte);
                if !is_to_byte || bits <= BYTE_BITS || self.range(&**from).is_within(Range::BYTE) {
                    return self.low(&**from, bits);
                }
                let from = self.low(&**from, BYTE_BITS);
                self.compute(Type::Number, Operation::ToByte, &[from])
            }
            ExpressionKind::Conditional { condition, then, otherwise } => {
                self.choose(Type::Number, condition, [&**then, otherwise], |this, arm| {
                    this.low(arm, bits)
                })
            }
            ExpressionKind::Then(first, value) => {
                self.effect(first);
                self.low(&**value, bits)
            }
            _ => {
                let value = self.evaluate(expression);
                self.narrow(value)
            }
        }
    }

    pub(super) fn low_binary(&mut self, binary: Binary<'a>, bits: u32) -> Value {
        use Operator::*;
        let Binary { operator, terms: [a, b], span } = binary;
        let fits = |term| self.range(term).is_within(Range::SHORT);
        let demands = match (operator, a, b) {
            (And, other, Term::Constant(mask)) | (And, Term::Constant(mask), other) => {
                let asked = (1 << bits) - 1;
                if mask & asked == asked {
                    return self.low(other, bits);
                }
                let other = self.low(other, i32::BITS - (mask & asked).leading_zeros());
                return self.compute(
                    Type::Number,
                    Operation::Binary(And),
                    &[other, Value::Number(mask as i16)],
                );
            }
            (Add | Subtract | Multiply | And | Or | Xor, ..) => [bits, bits],
            (ShiftLeft, _, Term::Constant(count)) => {
                [bits.saturating_sub(count as u32 % 32), COUNT_BITS]
            }
            (ShiftLeft, ..) => [bits, COUNT_BITS],
            (ShiftRight | ShiftRightUnsigned, _, Term::Constant(count))
                if bits + count as u32 % 32 <= SHORT_BITS =>
            {
                [bits + count as u32 % 32, COUNT_BITS]
            }
            (ShiftRight | ShiftRightUnsigned, ..) if fits(a) => [SHORT_BITS, COUNT_BITS],
            (Divide | Remainder, ..) if fits(a) && fits(b) => [SHORT_BITS, SHORT_BITS],
            (ShiftRight | ShiftRightUnsigned | Divide | Remainder, ..) => {
                let value = self.wide_binary(binary);
                return self.narrow(value);
            }
        };
        let inputs = [self.low(a, demands[0]), self.low(b, demands[1])];
        self.at(span).compute(Type::Number, Operation::Binary(operator), &inputs)
    }

    /// The term as an `int`.
    pub(super) fn wide(&mut self, term: impl Into<Term<'a>>) -> Value {
        let expression = match term.into() {
            Term::Tree(expression) => expression,
            Term::Constant(value) => return Value::Int(value),
            Term::Held(value, _) if self.function.type_of(value) == Type::Int => return value,
            Term::Held(value, _) => return self.compute(Type::Int, Operation::Widen, &[value]),
        };
        let (range, binary) = (self.range(expression), Binary::of(expression));
        if binary.is_some()
            && machine_type(expression.ty) != Type::Int
            && !range.is_within(Range::SHORT)
        {
            self.widened.push(expression.span.clone());
        }
        let widening = match range {
            // There is no gain in narrowing an `int` only to widen the result.
            _ if binary.is_some_and(|binary| self.is_full_int(binary.terms[0])) => None,
            range if range.is_within(Range::SHORT) => Some(Operation::Widen),
            range if range.is_within(Range::UNSIGNED_SHORT) => Some(Operation::WidenUnsigned),
            _ => None,
        };
        if let Some(widening) = widening {
            let low = self.low(expression, SHORT_BITS);
            return self.compute(Type::Int, widening, &[low]);
        }
        match (&expression.kind, binary) {
            (_, Some(binary)) => self.wide_binary(binary),
            (ExpressionKind::Convert(from), _) => self.wide(&**from),
            (ExpressionKind::Conditional { condition, then, otherwise }, _) => {
                self.choose(Type::Int, condition, [&**then, otherwise], |this, arm| this.wide(arm))
            }
            (ExpressionKind::Then(first, value), _) => {
                self.effect(first);
                self.wide(&**value)
            }
            _ => self.evaluate(expression),
        }
    }

    pub(super) fn wide_binary(
        &mut self,
        Binary { operator, terms: [a, b], span }: Binary<'a>,
    ) -> Value {
        use Operator::*;
        let is_shift = matches!(operator, ShiftLeft | ShiftRight | ShiftRightUnsigned);
        let inputs = [self.wide(a), if is_shift { self.low(b, COUNT_BITS) } else { self.wide(b) }];
        self.at(span).compute(Type::Int, Operation::Binary(operator), &inputs)
    }

    fn is_full_int(&self, term: Term<'a>) -> bool {
        matches!(term, Term::Tree(it) if machine_type(it.ty) == Type::Int && self.range(it) == Range::INT)
    }

    fn narrow(&mut self, value: Value) -> Value {
        match self.function.type_of(value) {
            Type::Int => self.compute(Type::Number, Operation::Narrow, &[value]),
            _ => value,
        }
    }
}
