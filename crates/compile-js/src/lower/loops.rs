//! Loops. Each has its test at the bottom, so that a pass takes one jump.

use mote_isa::js::Helper;
use mote_isa::js::Instruction::*;
use oxc::ast::ast::*;
use oxc::span::{GetSpan, Span};

use super::Lowering;
use super::exits::Leap;
use super::library::ANY_OBJECT;
use super::patterns::Pattern;
use crate::ir::{Label, Register, Step};
use crate::scopes::ScopeKind;

fn may_capture(step: &Step) -> bool {
    match step.instruction() {
        Some(&CallLibrary { binding, .. }) => binding == Helper::CallEval as u16,
        instruction => matches!(instruction, Some(NewClosure { .. })),
    }
}

impl<'a> Lowering<'_, 'a> {
    fn loop_body(&mut self, labels: &[&'a str], body: &'a Statement<'a>) {
        let next = self.label();
        self.with_target(Leap::Continue, labels, true, next, |this| this.statement(body));
        self.bind(next);
    }

    pub(super) fn repeat(
        &mut self,
        labels: &[&'a str],
        test: Option<&'a Expression<'a>>,
        body: &'a Statement<'a>,
        advance: impl FnOnce(&mut Self),
    ) {
        self.breakable(labels, |this, _| {
            let (top, bottom) = (this.label(), this.label());
            this.jump(bottom);
            this.bind(top);
            this.loop_body(labels, body);
            advance(this);
            this.bind(bottom);
            match test {
                Some(test) => this.branch(test, true, top),
                None => this.jump(top),
            }
        });
    }

    pub(super) fn do_while(&mut self, labels: &[&'a str], it: &'a DoWhileStatement<'a>) {
        self.breakable(labels, |this, _| {
            let top = this.label();
            this.bind(top);
            this.loop_body(labels, &it.body);
            this.branch(&it.test, true, top);
        });
    }

    pub(super) fn for_statement(&mut self, labels: &[&'a str], it: &'a ForStatement<'a>) {
        self.within(it.span, ScopeKind::Block, |this| {
            let start = this.code.steps.len();
            match &it.init {
                Some(ForStatementInit::VariableDeclaration(variables)) => this.variables(variables),
                Some(expression) => this.effect(expression.to_expression()),
                None => {}
            }
            // Each pass has its own bindings, for the closures that it makes.
            let scope = this.scope_registers.get(&this.scope).copied();
            let renew = |this: &mut Self| {
                scope.into_iter().for_each(|scope| this.emit(CopyScope { to: scope, scope }))
            };
            if this.code.steps[start..].iter().any(may_capture) {
                renew(this);
            }
            this.repeat(labels, it.test.as_ref(), &it.body, |this| {
                renew(this);
                it.update.iter().for_each(|update| this.effect(update));
            });
        });
    }

    pub(super) fn for_in(&mut self, labels: &[&'a str], it: &'a ForInStatement<'a>) {
        if let ForStatementLeft::VariableDeclaration(variables) = &it.left
            && variables.kind.is_var()
        {
            self.variables(variables);
        }
        let value = self.within(it.span, ScopeKind::LoopHead, |this| this.value(&it.right));
        let object = self.copy(value);
        self.breakable(labels, |this, end| {
            this.skipping(
                |target| JumpIfType { value: object, types: ANY_OBJECT, target },
                |this| {
                    this.emit(JumpIfNullish { value: object, target: end });
                    let wrapper = this.call_helper(Helper::ToObject, &[object]);
                    this.move_to(object, wrapper);
                },
            );
            let keys = this.call_helper(Helper::OpenKeys, &[object]);
            this.for_each(keys, it.right.span(), |this, key, bottom| {
                // A property that is deleted before its turn is not visited.
                let value = this.compute(|to| HasProperty { to, key, object });
                this.emit(JumpUnless { value, target: bottom });
                this.pass(labels, it.span, &it.left, key, &it.body);
            });
        });
    }

    pub(super) fn for_of(&mut self, labels: &[&'a str], it: &'a ForOfStatement<'a>) {
        let iteration =
            self.within(it.span, ScopeKind::LoopHead, |this| this.open_iteration(&it.right));
        self.breakable(labels, |this, end| {
            let handler = this.for_each(iteration, it.right.span(), |this, value, _| {
                this.iterating(iteration, false, |this| {
                    this.pass(labels, it.span, &it.left, value, &it.body)
                })
            });
            this.jump(end);
            this.abandon(handler, iteration);
        });
    }

    pub(super) fn for_await(&mut self, labels: &[&'a str], it: &'a ForOfStatement<'a>) {
        let iterable = self.within(it.span, ScopeKind::LoopHead, |this| this.register(&it.right));
        self.at(it.right.span());
        let iteration = self.call_helper(Helper::OpenAsyncIteration, &[iterable]);
        self.breakable(labels, |this, end| {
            let (top, rethrow) = (this.label(), this.label());
            this.bind(top);
            let request = this.call_helper(Helper::RequestNext, &[iteration]);
            let result = this.await_value(request);
            let value = this.call_helper(Helper::ResultValue, &[result]);
            this.emit(JumpIfHole { value, target: end });
            let handler = this.iterating(iteration, true, |this| {
                this.pass(labels, it.span, &it.left, value, &it.body)
            });
            this.jump(top);

            // The error that is already on its way wins over any from closing.
            let error = this.catch(handler);
            let handler = this.protected(|this| this.close_async_iteration(iteration));
            this.jump(rethrow);
            this.catch(handler);
            this.bind(rethrow);
            this.emit(Throw { value: error });
        });
    }

    /// `body` gets each value, and a label for going on to the next.
    fn for_each<T>(
        &mut self,
        iteration: Register,
        span: Span,
        body: impl FnOnce(&mut Self, Register, Label) -> T,
    ) -> T {
        let (value, top, bottom) = (self.code.new_register(), self.label(), self.label());
        self.jump(bottom);
        self.bind(top);
        let result = body(self, value, bottom);
        self.bind(bottom);
        self.at(span);
        self.emit(Next { to: value, iteration });
        self.emit(JumpUnlessHole { value, target: top });
        result
    }

    fn pass(
        &mut self,
        labels: &[&'a str],
        span: Span,
        left: &'a ForStatementLeft<'a>,
        value: Register,
        body: &'a Statement<'a>,
    ) {
        let pattern = match left {
            ForStatementLeft::VariableDeclaration(it) => {
                Pattern::of_binding(&it.declarations[0].id, !it.kind.is_var())
            }
            _ => Pattern::of_target(left.to_assignment_target()),
        };
        self.within(span, ScopeKind::Block, |this| {
            this.assign_pattern(&pattern, |_| value.into());
            this.loop_body(labels, body);
        });
    }
}
