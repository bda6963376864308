//! `throw` and `try`, and the checking of exceptions (JLS 11.2).

use super::Checker;
use super::locals::Finality;
use crate::front::errors::{Checked, Reported};
use crate::front::syntax::ast;
use crate::tree::{Catch, ClassId, ExpressionKind, Place, Span, Statement, Type};

/// A checked exception that some code may throw.
pub struct Thrown {
    class: ClassId,
    span: Span,
}

impl<'a> Checker<'a> {
    pub(super) fn may_throw(&mut self, classes: Vec<ClassId>, span: &Span) {
        let checked = classes.into_iter().filter(|&class| self.symbols.is_checked(class));
        self.thrown.extend(checked.map(|class| Thrown { class, span: span.clone() }));
    }

    pub(super) fn refuse_undeclared(&self, declared: &[ClassId]) {
        for Thrown { class, span } in
            self.thrown.iter().filter(|it| !self.symbols.is_among(it.class, declared))
        {
            let message = format!(
                "`{}` must be caught, or declared with `throws`",
                self.symbols.class_name(*class)
            );
            self.errors.report(span, message);
        }
    }

    /// The constructor of an anonymous class declares whatever it throws (JLS 15.9.5.1).
    pub(super) fn leave_thrown_to_creator(&self) {
        if let Some(surroundings) = self.symbols.surroundings(self.class) {
            surroundings.throws.get_or_init(|| self.thrown.iter().map(|it| it.class).collect());
        }
    }

    pub(super) fn throw(&mut self, syntax: &'a ast::Expression, span: &Span) -> Checked<Statement> {
        self.is_reachable = false;
        let value = self.value(syntax)?;
        if !self.symbols.is_subtype(value.ty, Type::Class(self.symbols.language_class("Throwable")))
        {
            return Err(self.expected("a `Throwable`", value.ty, &syntax.span));
        }
        let caught = match (&syntax.without_parentheses().kind, &value.expression.kind) {
            (Ok(ast::ExpressionKind::Name(_)), ExpressionKind::Read(Place::Local(local))) => {
                self.locals[local.0].caught.clone()
            }
            _ => None,
        };
        if let Type::Class(class) = value.ty {
            self.may_throw(caught.unwrap_or(vec![class]), span);
        }
        Ok(Statement::Throw(value.expression))
    }

    pub(super) fn attempt(
        &mut self,
        body: &'a ast::Statement,
        clauses: &'a [ast::Catch],
        finally: Option<&'a ast::Statement>,
    ) -> Statement {
        let (thrown_before, jumps_before) = (self.thrown.len(), self.jumps.len());
        let body = self.branch(body);
        let mut completes = self.is_reachable;
        let mut thrown = self.thrown.split_off(thrown_before);
        let sources = Vec::from_iter(thrown.iter().map(|thrown| thrown.class));
        let mut handled = Vec::new();
        let mut catches = Vec::new();
        for clause in clauses {
            let catch = self.scoped(|checker| checker.catch(clause, &sources, &mut handled));
            match self.keep(catch) {
                Some(catch) => catches.push(catch),
                None => thrown.clear(),
            }
            completes |= self.is_reachable;
        }
        thrown.retain(|thrown| !self.symbols.is_among(thrown.class, &handled));
        self.thrown.append(&mut thrown);

        let (thrown_within, jumps_within) =
            (thrown_before..self.thrown.len(), jumps_before..self.jumps.len());
        let finally = finally.map(|finally| self.branch(finally));
        if finally.is_some() && !self.is_reachable {
            // Whatever was leaving the statement gets no further.
            self.thrown.drain(thrown_within);
            self.jumps.drain(jumps_within);
        } else {
            self.is_reachable = completes;
        }
        Statement::Try { body, catches, finally }
    }

    /// `sources` are the checked exceptions of the `try` block, and `handled` what earlier clauses catch.
    fn catch(
        &mut self,
        syntax: &'a ast::Catch,
        sources: &[ClassId],
        handled: &mut Vec<ClassId>,
    ) -> Checked<Catch> {
        let symbols = self.symbols;
        let classes = Vec::from_iter(
            syntax.classes.iter().map(|ty| symbols.resolve_exception(ty, self.scope)),
        );
        let classes: Checked<Vec<_>> = classes.into_iter().collect();
        let is_final = syntax.is_final || syntax.classes.len() > 1;
        let id = self.declare(
            &syntax.name,
            Err(Reported),
            if is_final { Finality::Assigned } else { Finality::Variable },
        );
        if let Ok(classes) = &classes {
            for (index, ty) in syntax.classes.iter().enumerate() {
                self.check_caught(classes, index, sources, handled, &ty.span);
            }
            let arriving = sources.iter().filter(|&&source| !symbols.is_among(source, handled));
            let caught = arriving.flat_map(|&source| {
                classes.iter().filter_map(move |&class| symbols.lower_of(source, class))
            });
            let caught = (!syntax.is_reassigned).then(|| caught.collect());
            let mut types = vec![Type::Null];
            for &class in classes {
                types = symbols.common_supertypes(&types, &[Type::Class(class)]);
            }
            let local = &mut self.locals[id.0];
            (local.ty, local.also, local.caught) = (Ok(types.remove(0)), types, caught);
            handled.extend(classes);
        }
        let body = self.branch(&syntax.body);
        Ok(Catch { classes: classes?, local: id, body })
    }

    /// Refuses one of a clause's classes if nothing could reach it.
    fn check_caught(
        &self,
        classes: &[ClassId],
        index: usize,
        sources: &[ClassId],
        handled: &[ClassId],
        span: &Span,
    ) {
        let (symbols, class) = (self.symbols, classes[index]);
        let covers_unchecked =
            symbols.lower_of(class, symbols.language_class("RuntimeException")).is_some();
        let is_covered = |(other, &alternative): (usize, &ClassId)| {
            symbols.is_subclass(class, alternative) && (alternative != class || other < index)
        };
        let fault =
            if symbols.is_among(class, handled) || classes.iter().enumerate().any(is_covered) {
                "is already caught"
            } else if !covers_unchecked
                && !self.has_gaps
                && sources.iter().all(|&source| symbols.lower_of(source, class).is_none())
            {
                "is never thrown in this `try`"
            } else {
                return;
            };
        self.errors.report(span, format!("`{}` {fault}", symbols.class_name(class)));
    }
}
