//! An expression's two types: the one that javac gives it, and the narrow one that a card does.

use crate::tree::{Expression, ExpressionKind, LocalId, Place, Primitive, Span, Statement, Type};

pub const BOOLEAN: Type = Type::Primitive(Primitive::Boolean);
pub const BYTE: Type = Type::Primitive(Primitive::Byte);
pub const SHORT: Type = Type::Primitive(Primitive::Short);
pub const INT: Type = Type::Primitive(Primitive::Int);

pub struct Value {
    pub expression: Expression,
    /// The narrow type. After a widening cast, which leaves no mark, it is wider than the expression's.
    pub ty: Type,
    pub java: Java,
    /// The other types of a conditional whose arms have several in common.
    pub also: Vec<Type>,
}

/// The type that javac gives a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Java {
    Same,
    /// An `int` that nobody asked for: a literal, a length, or the result of promotion.
    Int,
    Char,
}

impl Value {
    pub fn new(kind: ExpressionKind, ty: Type, span: &Span) -> Self {
        Value {
            expression: Expression::new(kind, ty, span),
            ty,
            java: Java::Same,
            also: Vec::new(),
        }
    }

    pub fn constant(value: i32, ty: Type, span: &Span) -> Self {
        Value::new(ExpressionKind::Constant(value), ty, span)
    }

    /// A number that is a `short` if it fits.
    pub fn literal(value: i32, java: Java, span: &Span) -> Self {
        Value { java, ..Value::constant(value, if fits(value, SHORT) { SHORT } else { INT }, span) }
    }

    /// The result of arithmetic on these operands.
    pub fn promoted(kind: ExpressionKind, width: Width, span: &Span) -> Self {
        match (kind, width) {
            (kind, Width::Declared) => Value::new(kind, INT, span),
            (ExpressionKind::Constant(value), _) => Value::literal(value, Java::Int, span),
            (kind, Width::Needed) => Value { java: Java::Int, ..Value::new(kind, INT, span) },
            (kind, Width::Short) => Value { java: Java::Int, ..Value::new(kind, SHORT, span) },
        }
    }

    pub fn width(&self) -> Width {
        match (self.ty, self.java) {
            (INT, Java::Same) => Width::Declared,
            (INT, _) => Width::Needed,
            _ => Width::Short,
        }
    }

    /// Nothing can be declared `char`, so one converts as an `int` would.
    pub fn java_type(&self) -> Type {
        if self.java == Java::Same { self.ty } else { INT }
    }

    pub fn types(&self) -> impl Iterator<Item = Type> {
        std::iter::once(self.ty).chain(self.also.iter().copied())
    }

    pub fn as_constant(&self) -> Option<i32> {
        self.expression.as_constant()
    }

    pub fn is_integer(&self) -> bool {
        is_integer(self.ty)
    }

    pub fn span(&self) -> &Span {
        &self.expression.span
    }

    pub fn boxed(self) -> Box<Expression> {
        Box::new(self.expression)
    }

    /// Runs something else first, for its effects.
    pub fn after(self, effect: Option<Expression>) -> Self {
        let Some(effect) = effect else { return self };
        let (ty, span) = (self.expression.ty, self.span().clone());
        let kind = ExpressionKind::Then(effect.into(), self.expression.into());
        Value { expression: Expression { kind, ty, span }, ..self }
    }
}

/// What an operand makes of the arithmetic that it is in. The greater of two wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Width {
    Short,
    /// An `int` only because a literal is large, so a folded result may be a `short` again.
    Needed,
    Declared,
}

pub fn is_integer(ty: Type) -> bool {
    matches!(ty, BYTE | SHORT | INT)
}

pub fn truncate(value: i32, ty: Type) -> i32 {
    match ty {
        BYTE => (value as i8).into(),
        SHORT => (value as i16).into(),
        _ => value,
    }
}

pub fn fits(value: i32, ty: Type) -> bool {
    is_integer(ty) && truncate(value, ty) == value
}

impl Expression {
    pub(super) fn new(kind: ExpressionKind, ty: Type, span: &Span) -> Self {
        Expression { kind, ty, span: span.clone() }
    }

    pub(super) fn local(local: LocalId, ty: Type, span: &Span) -> Self {
        Expression::new(ExpressionKind::Read(Place::Local(local)), ty, span)
    }
}

impl Statement {
    pub(super) fn assign(place: Place, ty: Type, value: Expression, span: &Span) -> Self {
        Statement::Expression(Expression::new(
            ExpressionKind::Assign(place, value.into()),
            ty,
            span,
        ))
    }
}
