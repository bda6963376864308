//! Assignment conversions and casts (JLS 5).

use super::Checker;
use super::value::{BOOLEAN, INT, Java, Value, fits, is_integer, truncate};
use crate::front::errors::{Checked, Reported};
use crate::front::syntax::ast;
use crate::front::unsupported::Feature;
use crate::tree::{Expression, ExpressionKind, Span, Type};

/// How freely a value may be taken as another type. Each allows all that the one before does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Leniency {
    /// As javac passes an argument.
    Java,
    /// Arithmetic on shorts gives a short.
    Narrow,
    /// A constant has any type that it fits.
    Constants,
}

impl<'a> Checker<'a> {
    pub(super) fn is_convertible(&self, value: &Value, to: Type, leniency: Leniency) -> bool {
        if leniency == Leniency::Java && value.java != Java::Same {
            return to == INT;
        }
        let may_shrink = leniency == Leniency::Constants && value.is_integer();
        value.types().any(|ty| self.symbols.is_subtype(ty, to))
            || may_shrink && value.as_constant().is_some_and(|constant| fits(constant, to))
    }

    /// Checks a value that is to be stored or returned.
    pub(super) fn converted(
        &mut self,
        syntax: &'a ast::Expression,
        to: Checked<Type>,
    ) -> Checked<Expression> {
        let value = match &syntax.kind {
            Ok(ast::ExpressionKind::ArrayOf(None, elements)) => {
                self.array_of(to?, elements, &syntax.span)
            }
            _ => self.value(syntax),
        };
        self.assign_to(value?, to?, &syntax.span)
    }

    pub(super) fn assign_to(&self, value: Value, to: Type, span: &Span) -> Checked<Expression> {
        if self.is_convertible(&value, to, Leniency::Constants) {
            return Ok(self.narrow(value, to));
        }
        let [found, wanted] = [value.ty, to].map(|ty| self.symbols.type_name(ty));
        let message = match value.as_constant() {
            Some(constant) if value.is_integer() && is_integer(to) => {
                format!("{constant} does not fit in `{wanted}`")
            }
            _ => format!("expected `{wanted}`, found `{found}`"),
        };
        Err(if value.is_integer() && is_integer(to) || self.symbols.may_overlap(value.ty, to) {
            self.errors.advise(
                span,
                message,
                &format!("cast it with `({wanted})`, if that is what you mean"),
            )
        } else if self.would_box(value.ty, to) {
            self.errors.unsupported(span, Feature::Boxing)
        } else {
            self.errors.report(span, message)
        })
    }

    /// Whether Java would wrap a primitive in an object to get from one type to the other.
    pub(super) fn would_box(&self, from: Type, to: Type) -> bool {
        let holds_boxes = |name| to == Type::Class(self.symbols.language_class(name));
        matches!(from, Type::Primitive(_))
            && ["Object", "Byte", "Short", "Integer"].into_iter().any(holds_boxes)
    }

    /// Drops the bits of a number that a type has no room for.
    pub(super) fn narrow(&self, value: Value, to: Type) -> Expression {
        let is_length = matches!(value.expression.kind, ExpressionKind::Length(_));
        let from = if is_length { value.expression.ty } else { value.java_type() };
        let span = value.span().clone();
        match value.as_constant() {
            Some(constant) => {
                Expression::new(ExpressionKind::Constant(truncate(constant, to)), to, &span)
            }
            None if !is_integer(to) || self.symbols.is_subtype(from, to) => value.expression,
            None => Expression::new(ExpressionKind::Convert(value.boxed()), to, &span),
        }
    }

    pub(super) fn condition(&mut self, syntax: &'a ast::Expression) -> Checked<Expression> {
        self.converted(syntax, Ok(BOOLEAN))
    }

    pub(super) fn integer(&mut self, syntax: &'a ast::Expression) -> Checked<Value> {
        let value = self.value(syntax)?;
        if value.is_integer() {
            Ok(value)
        } else {
            Err(self.expected("a number", value.ty, &syntax.span))
        }
    }

    pub(super) fn expected(&self, wanted: &str, found: Type, span: &Span) -> Reported {
        self.errors
            .report(span, format!("expected {wanted}, found `{}`", self.symbols.type_name(found)))
    }

    pub(super) fn cast(
        &mut self,
        ty: &ast::Type,
        operand: &'a ast::Expression,
        span: &Span,
    ) -> Checked<Value> {
        let (to, value) = (self.symbols.resolve_type(ty, self.scope), self.value(operand));
        let (to, value) = (to?, value?);
        let expression =
            if value.is_integer() && is_integer(to) || value.ty == BOOLEAN && to == BOOLEAN {
                self.narrow(value, to)
            } else if self.is_convertible(&value, to, Leniency::Java) {
                widen(value.expression, to)
            } else if value.types().all(|ty| self.symbols.may_overlap(ty, to)) {
                Expression::new(ExpressionKind::Cast(value.boxed()), to, span)
            } else if self.would_box(value.ty, to) || self.would_box(to, value.ty) {
                return Err(self.errors.unsupported(span, Feature::Boxing));
            } else {
                let [from, to] = [value.ty, to].map(|ty| self.symbols.type_name(ty));
                return Err(self.errors.report(span, format!("cannot cast `{from}` to `{to}`")));
            };
        Ok(Value { expression, ty: to, java: Java::Same, also: Vec::new() })
    }

    pub(super) fn cast_to_char(
        &mut self,
        operand: &'a ast::Expression,
        span: &Span,
    ) -> Checked<Value> {
        match self.integer(operand)?.as_constant() {
            Some(constant) => Ok(Value::literal(constant & 0xffff, Java::Char, span)),
            None => Err(self.errors.unsupported(span, Feature::Char)),
        }
    }

    pub(super) fn instance_test(
        &mut self,
        operand: &'a ast::Expression,
        ty: &ast::Type,
        span: &Span,
    ) -> Checked<Value> {
        let (value, tested) = (self.value(operand), self.symbols.resolve_type(ty, self.scope));
        let (value, tested) = (value?, tested?);
        if !value.types().all(|ty| self.symbols.may_overlap(ty, tested)) {
            let [found, tested] = [value.ty, tested].map(|ty| self.symbols.type_name(ty));
            return Err(self
                .errors
                .report(span, format!("`{found}` can never be an instance of `{tested}`")));
        }
        Ok(Value::new(ExpressionKind::InstanceOf(value.boxed(), tested), BOOLEAN, span))
    }
}

/// Gives a reference one of its supertypes.
pub fn widen(expression: Expression, ty: Type) -> Expression {
    match expression.kind {
        // What these do depends on their type, which must stay.
        ExpressionKind::Cast(_) | ExpressionKind::NewArray(_) | ExpressionKind::ArrayOf(_) => {
            expression
        }
        _ => Expression { ty, ..expression },
    }
}
