//! The values that an expression can have, which say when 16 bits are enough.

use crate::tree::{Expression, ExpressionKind, Operator, Primitive, Type};

/// How operations on `byte` and `short` behave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    /// They have 32 bits.
    Java,
    /// Each wraps to 16.
    Short,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub least: i64,
    pub most: i64,
}

impl Range {
    pub const BYTE: Range = Range::signed(8);
    pub const SHORT: Range = Range::signed(16);
    pub const UNSIGNED_SHORT: Range = Range::new(0, u16::MAX as i64);
    pub const INT: Range = Range::signed(32);
    /// An index that is out of bounds stays so when it wraps, because no array has an element 32,767.
    pub const INDEX: Range = Range::new(Range::SHORT.least - 1, Range::UNSIGNED_SHORT.most);

    const fn new(least: i64, most: i64) -> Range {
        Range { least, most }
    }

    const fn signed(bits: u32) -> Range {
        Range::new(-1 << (bits - 1), (1 << (bits - 1)) - 1)
    }

    pub fn exactly(value: i32) -> Range {
        Range::new(value.into(), value.into())
    }

    pub fn of_type(ty: Type) -> Range {
        match ty {
            Type::Primitive(Primitive::Boolean) => Range::new(0, 1),
            Type::Primitive(Primitive::Byte) => Range::BYTE,
            Type::Primitive(Primitive::Short) => Range::SHORT,
            _ => Range::INT,
        }
    }

    pub fn of(expression: &Expression, arithmetic: Arithmetic) -> Range {
        let of = |expression| Range::of(expression, arithmetic);
        let in_java = match &expression.kind {
            &ExpressionKind::Constant(value) => return Range::exactly(value),
            ExpressionKind::Length(_) => return Range::new(0, Range::SHORT.most),
            ExpressionKind::Convert(from) => {
                return of(from).wrapped_to(Range::of_type(expression.ty));
            }
            ExpressionKind::Conditional { then, otherwise, .. } => {
                return of(then).or(of(otherwise));
            }
            ExpressionKind::Then(_, value) => return of(value),
            ExpressionKind::Negate(it) => Range::exactly(0).apply(Operator::Subtract, of(it)),
            ExpressionKind::Complement(it) => Range::exactly(-1).apply(Operator::Subtract, of(it)),
            ExpressionKind::Binary(operator, a, b) => of(a).apply(*operator, of(b)),
            _ => return Range::of_type(expression.ty),
        };
        let wraps =
            arithmetic == Arithmetic::Short && expression.ty != Type::Primitive(Primitive::Int);
        in_java.wrapped_to(if wraps { Range::SHORT } else { Range::INT })
    }

    pub fn is_within(self, other: Range) -> bool {
        other.least <= self.least && self.most <= other.most
    }

    pub fn contains(self, value: i32) -> bool {
        Range::exactly(value).is_within(self)
    }

    /// Whether two values are equal if their low 16 bits are.
    pub fn is_told_by_low_half_from(self, other: Range) -> bool {
        (self.most - other.least).max(other.most - self.least) <= Range::UNSIGNED_SHORT.most
    }

    fn wrapped_to(self, whole: Range) -> Range {
        if self.is_within(whole) { self } else { whole }
    }

    fn or(self, other: Range) -> Range {
        Range::new(self.least.min(other.least), self.most.max(other.most))
    }

    fn magnitude(self) -> i64 {
        self.most.max(-self.least)
    }

    /// The result, before it wraps to 32 bits.
    pub fn apply(self, operator: Operator, other: Range) -> Range {
        let (a, b) = (self, other);
        match operator {
            Operator::Add => a.corners(b, |a, b| a + b),
            Operator::Subtract => a.corners(b, |a, b| a - b),
            Operator::Multiply => a.corners(b, |a, b| a * b),
            Operator::Divide if b.least > 0 || b.most < 0 => a.corners(b, |a, b| a / b),
            Operator::Divide if b.least == 0 => a.or(Range::exactly(0)),
            Operator::Divide => Range::new(-a.magnitude(), a.magnitude()),
            Operator::Remainder => {
                let most = (b.magnitude() - 1).max(0);
                Range::new(a.least.clamp(-most, 0), a.most.clamp(0, most))
            }
            Operator::And if a.least >= 0 && b.least >= 0 => Range::new(0, a.most.min(b.most)),
            Operator::And if a.least >= 0 => Range::new(0, a.most),
            Operator::And if b.least >= 0 => Range::new(0, b.most),
            Operator::And | Operator::Or | Operator::Xor => {
                let Range { least, most } = a.or(b);
                let all = Range::signed(i64::BITS + 1 - most.max(!least).leading_zeros());
                if least < 0 { all } else { Range::new(0, all.most) }
            }
            Operator::ShiftLeft => a.corners(b.as_count(), |a, count| a << count),
            Operator::ShiftRightUnsigned if a.least < 0 => {
                Range::new(0, i64::from(u32::MAX) >> b.as_count().least)
            }
            Operator::ShiftRight | Operator::ShiftRightUnsigned => {
                a.corners(b.as_count(), |a, count| a >> count)
            }
        }
    }

    /// For an operation that only rises or only falls with each operand.
    fn corners(self, other: Range, apply: fn(i64, i64) -> i64) -> Range {
        let along = |a| {
            let (first, last) = (apply(a, other.least), apply(a, other.most));
            Range::new(first.min(last), first.max(last))
        };
        along(self.least).or(along(self.most))
    }

    /// A shift looks only at the low five bits.
    fn as_count(self) -> Range {
        match self.least >> 5 == self.most >> 5 {
            true => Range::new(self.least & 31, self.most & 31),
            false => Range::new(0, 31),
        }
    }
}
