//! Sends each kind of statement to its rule, and follows which can be reached (JLS 14.22).

use super::Checker;
use crate::front::errors::{Checked, Reported};
use crate::front::syntax::ast::{self, StatementKind as Syntax};
use crate::tree::{Span, Statement, Type};

impl<'a> Checker<'a> {
    pub(super) fn statements(&mut self, list: &'a [ast::Statement], out: &mut Vec<Statement>) {
        let mut has_dead_code = false;
        for syntax in list {
            if !self.is_reachable {
                if !std::mem::replace(&mut has_dead_code, true) {
                    self.unreachable(syntax);
                }
                self.is_reachable = true;
            }
            self.statement(syntax, out);
        }
        // So that the method is not said to lack a `return` as well.
        self.is_reachable &= !has_dead_code;
    }

    pub(super) fn unreachable(&mut self, syntax: &ast::Statement) {
        self.errors.report(&syntax.span, "this statement cannot be reached");
        self.has_gaps = true;
    }

    /// A part of another statement.
    pub(super) fn branch(&mut self, syntax: &'a ast::Statement) -> Vec<Statement> {
        let mut out = Vec::new();
        self.is_reachable = true;
        self.statement(syntax, &mut out);
        out
    }

    pub(super) fn statement(&mut self, syntax: &'a ast::Statement, out: &mut Vec<Statement>) {
        let span = &syntax.span;
        let statement = match &syntax.kind {
            Err(_) => {
                // It may have thrown or returned, and nothing should be blamed on either guess.
                self.is_flow_unknown = true;
                Err(Reported)
            }
            Ok(Syntax::Block(list)) => return self.scoped(|checker| checker.statements(list, out)),
            Ok(Syntax::Locals(variables)) => {
                for variable in variables {
                    let statement = self.local_declaration(variable);
                    out.extend(self.keep(statement).flatten());
                }
                return;
            }
            Ok(Syntax::Class(class)) => self.local_class(*class),
            Ok(Syntax::Expression(effect)) => {
                self.expression(effect).map(|it| Statement::Expression(it.expression))
            }
            Ok(Syntax::If(condition, then, otherwise)) => {
                self.choice(condition, then, otherwise.as_deref())
            }
            Ok(Syntax::Loop(parts)) => self.scoped(|checker| {
                checker.statements(&parts.start, out);
                checker.repetition(parts)
            }),
            Ok(Syntax::ForEach(variable, array, body)) => {
                self.scoped(|it| it.for_each(variable, array, body))
            }
            Ok(Syntax::Switch(value, arms)) => self.scoped(|checker| checker.switch(value, arms)),
            Ok(Syntax::Labelled(name, body)) => Ok(self.labelled(name, body)),
            Ok(Syntax::Break(name)) => self.break_out(name.as_ref(), span),
            Ok(Syntax::Continue(name)) => self.continue_loop(name.as_ref(), span),
            Ok(Syntax::Return(value)) => self.leave(value.as_ref(), span),
            Ok(Syntax::Throw(value)) => self.throw(value, span),
            Ok(Syntax::Try(body, catches, finally)) => {
                Ok(self.attempt(body, catches, finally.as_deref()))
            }
        };
        out.extend(self.keep(statement));
    }

    /// A constant condition makes neither branch unreachable, so that a flag can switch code off.
    fn choice(
        &mut self,
        condition: &'a ast::Expression,
        then: &'a ast::Statement,
        otherwise: Option<&'a ast::Statement>,
    ) -> Checked<Statement> {
        let condition = self.condition(condition);
        let then = self.branch(then);
        let then_completes = std::mem::replace(&mut self.is_reachable, true);
        let otherwise = otherwise.map(|otherwise| self.branch(otherwise)).unwrap_or_default();
        self.is_reachable |= then_completes;
        Ok(Statement::If { condition: condition?, then, otherwise })
    }

    fn leave(&mut self, value: Option<&'a ast::Expression>, span: &Span) -> Checked<Statement> {
        if self.initialiser.is_some() {
            return Err(self.errors.report(span, "an initialiser cannot return"));
        }
        self.is_reachable = false;
        let value = match (value, self.result) {
            (None, Ok(Type::Void) | Err(_)) => None,
            (None, Ok(result)) => {
                let message = format!(
                    "this must return a value of type `{}`",
                    self.symbols.type_name(result)
                );
                return Err(self.errors.report(span, message));
            }
            (Some(value), Ok(Type::Void)) => {
                return Err(self
                    .errors
                    .report(&value.span, "this method has no result, so it cannot return one"));
            }
            (Some(value), result) => Some(self.converted(value, result)?),
        };
        Ok(Statement::Return(span.clone(), value))
    }
}
