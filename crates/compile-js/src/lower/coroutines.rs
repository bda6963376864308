//! Generators and async functions, which save their frames in coroutines.

use mote_isa::js::Instruction::*;
use mote_isa::js::{FunctionKind, Helper};
use oxc::ast::ast::{AwaitExpression, YieldExpression};
use oxc::span::Span;

use super::exits::Returns;
use super::{Lowering, Value};
use crate::ir::Register;

impl<'a> Lowering<'_, 'a> {
    pub(super) fn is_async_generator(&self) -> bool {
        self.code.kind == FunctionKind::AsyncGenerator
    }

    /// Returns the generator object. The first `next` carries on from here.
    pub(super) fn start_generator(&mut self) {
        let coroutine = self.compute(|to| NewCoroutine { to });
        self.coroutine = Some(coroutine);
        let helper = if self.is_async_generator() {
            Helper::NewAsyncGenerator
        } else {
            Helper::NewGenerator
        };
        let generator = self.call_helper(helper, &[coroutine, Register::CALLEE]);
        self.yield_value(generator);
    }

    pub(super) fn yield_expression(&mut self, it: &'a YieldExpression<'a>) -> Register {
        let value = it.argument.as_ref().map_or(Value::UNDEFINED, |argument| self.value(argument));
        let value = self.in_register(value);
        self.at(it.span);
        let helper =
            if self.is_async_generator() { Helper::OpenAsyncIteration } else { Helper::Delegate };
        let value = if it.delegate { self.call_helper(helper, &[value]) } else { value };
        self.yield_value(value)
    }

    fn yield_value(&mut self, value: Register) -> Register {
        let coroutine = self.coroutine.expect("only a generator's body yields");
        let (on_return, onward) = (self.label(), self.label());
        let sent = self.compute(|to| Yield { to, coroutine, value, on_return });
        self.jump(onward);
        self.bind(on_return);
        self.return_value(sent.into());
        self.bind(onward);
        sent
    }

    /// `body` runs in the caller's turn up to its first `await`, and settles the promise at its end.
    pub(super) fn asynchronously(&mut self, awaits: bool, body: impl FnOnce(&mut Self)) {
        let promise = self.call_helper(Helper::NewPromise, &[]);
        self.returns = Returns::ToPromise(promise);
        self.coroutine = awaits.then(|| self.compute(|to| NewCoroutine { to }));
        let handler = self.protected(body);
        let reason = self.catch(handler);
        self.call_helper(Helper::RejectPromise, &[promise, reason]);
        self.emit(Return { value: promise });
    }

    pub(super) fn await_expression(&mut self, it: &'a AwaitExpression<'a>) -> Register {
        let value = self.register(&it.argument);
        self.at(it.span);
        self.await_value(value)
    }

    pub(super) fn await_value(&mut self, value: Register) -> Register {
        let (coroutine, value) = match (self.coroutine, self.returns) {
            (Some(coroutine), Returns::ToPromise(promise)) => {
                self.call_helper(Helper::ResumeAfter, &[coroutine, value]);
                (coroutine, promise)
            }
            (Some(coroutine), _) if self.is_async_generator() => {
                (coroutine, self.call_helper(Helper::Awaiting, &[value]))
            }
            _ => {
                self.unsupported(Span::empty(self.position.offset));
                return value;
            }
        };
        self.compute(|to| Suspend { to, coroutine, value })
    }

    /// AsyncIteratorClose, for a loop that is not being left by an error.
    pub(super) fn close_async_iteration(&mut self, iteration: Register) {
        let value = self.call_helper(Helper::RequestReturn, &[iteration]);
        self.skipping(
            |target| JumpIfHole { value, target },
            |this| {
                let result = this.await_value(value);
                this.call_helper(Helper::RequireResult, &[result]);
            },
        );
    }
}
