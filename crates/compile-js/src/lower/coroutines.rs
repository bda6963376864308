//! Generators and async functions, which save their frames in coroutines.

use mote_isa::js::Helper;
use mote_isa::js::Instruction::*;
use oxc::ast::ast::{AwaitExpression, YieldExpression};

use super::exits::Returns;
use super::{Lowering, Value};
use crate::ir::Register;

impl<'a> Lowering<'_, 'a> {
    /// Returns the generator object. The first `next` carries on from here.
    pub(super) fn start_generator(&mut self) {
        let coroutine = self.compute(|to| NewCoroutine { to });
        self.coroutine = Some(coroutine);
        let generator = self.call_helper(Helper::NewGenerator, &[coroutine, Register::CALLEE]);
        self.yield_value(generator);
    }

    pub(super) fn yield_expression(&mut self, it: &'a YieldExpression<'a>) -> Register {
        let value = it.argument.as_ref().map_or(Value::UNDEFINED, |argument| self.value(argument));
        let value = self.in_register(value);
        self.at(it.span);
        let value = if it.delegate { self.call_helper(Helper::Delegate, &[value]) } else { value };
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
        let (Some(coroutine), Returns::ToPromise(promise)) = (self.coroutine, self.returns) else {
            self.unsupported(it.span);
            return value;
        };
        self.at(it.span);
        self.call_helper(Helper::ResumeAfter, &[coroutine, value]);
        self.compute(|to| Suspend { to, coroutine, value: promise })
    }
}
