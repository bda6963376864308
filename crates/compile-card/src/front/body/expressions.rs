//! Sends each kind of expression to its rule.

use super::Checker;
use super::value::{BOOLEAN, Java, Value};
use crate::front::MAX_DEPTH;
use crate::front::errors::{Checked, Reported};
use crate::front::syntax::ast::{self, ExpressionKind as Syntax};
use crate::tree::{ExpressionKind, Type};

impl<'a> Checker<'a> {
    /// An expression that must give something.
    pub(super) fn value(&mut self, syntax: &'a ast::Expression) -> Checked<Value> {
        let value = self.expression(syntax)?;
        if value.ty == Type::Void {
            return Err(self.errors.report(&syntax.span, "this method returns no value"));
        }
        Ok(value)
    }

    /// Checks them all, even after one has failed.
    pub(super) fn values(&mut self, list: &'a [ast::Expression]) -> Checked<Vec<Value>> {
        Vec::from_iter(list.iter().map(|syntax| self.value(syntax))).into_iter().collect()
    }

    pub(super) fn expression(&mut self, syntax: &'a ast::Expression) -> Checked<Value> {
        // The reader has limited each expression, but not a chain of constants that use later ones.
        if self.depth > MAX_DEPTH {
            return Err(self.errors.too_deep(&syntax.span));
        }
        self.depth += 1;
        let value = self.by_kind(syntax);
        self.depth -= 1;
        value
    }

    fn by_kind(&mut self, syntax: &'a ast::Expression) -> Checked<Value> {
        let span = &syntax.span;
        match syntax.kind.as_ref().map_err(|_| Reported)? {
            &Syntax::Integer(value) => Ok(Value::literal(value, Java::Int, span)),
            &Syntax::Character(value) => Ok(Value::literal(value.into(), Java::Char, span)),
            &Syntax::Boolean(value) => Ok(Value::constant(value.into(), BOOLEAN, span)),
            Syntax::Null => Ok(Value::new(ExpressionKind::Null, Type::Null, span)),
            Syntax::This(qualifier) => self.written_this(qualifier, span),
            Syntax::Super(qualifier) => self.written_super(qualifier, span),
            Syntax::Name(_) | Syntax::Select(..) | Syntax::Index(..) => {
                let meaning = self.meaning(syntax)?;
                self.read(meaning, span)
            }
            Syntax::Parenthesised(inner) => self.value(inner),
            Syntax::Call(object, name, arguments) => self.call(object.as_deref(), name, arguments),
            Syntax::New(class, arguments) => self.new_object(class, arguments, span),
            Syntax::NewInner(outer, class, arguments) => {
                self.new_inner(outer, class, arguments, span)
            }
            Syntax::NewAnonymous(class, arguments) => self.new_anonymous(*class, arguments, span),
            Syntax::NewArray(ty, length) => {
                let (ty, length) =
                    (self.symbols.resolve_type(ty, self.scope), self.integer(length));
                Ok(Value::new(ExpressionKind::NewArray(length?.boxed()), ty?, span))
            }
            Syntax::ArrayOf(Some(ty), elements) => {
                self.array_of(self.symbols.resolve_type(ty, self.scope)?, elements, span)
            }
            Syntax::ArrayOf(None, _) => {
                Err(self.errors.report(span, "an array initialiser needs a type"))
            }
            Syntax::Unary(operator, operand) => self.unary(*operator, operand, span),
            Syntax::Binary(operator, left, right) => self.binary(*operator, left, right, span),
            Syntax::Conditional(condition, then, otherwise) => {
                self.conditional(condition, then, otherwise, span)
            }
            Syntax::Assign(variable, None, value) => self.assignment(variable, value, span),
            Syntax::Assign(variable, Some(operator), operand) => {
                let operand = self.value(operand);
                self.update(variable, *operator, operand, false, span)
            }
            Syntax::Step { variable, operator, gives_old } => self.update(
                variable,
                *operator,
                Ok(Value::literal(1, Java::Int, span)),
                *gives_old,
                span,
            ),
            Syntax::Cast(ty, operand) => self.cast(ty, operand, span),
            Syntax::CastToChar(operand) => self.cast_to_char(operand, span),
            Syntax::InstanceOf(operand, ty) => self.instance_test(operand, ty, span),
        }
    }
}
