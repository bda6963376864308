//! Work that the firmware leaves for a process. `library/support/errands.js` does it.
//!
//! An errand is an array: what to do, to what, and with what. Once a call has an outcome, the last two
//! are replaced by its value and, if that was thrown, its text.

use super::handles::{Desk, Drawer};
use super::{Attempt, Error, Result, Scope, Value, Visit};
use crate::bindings::Hook;
use crate::interpreter::Arguments;
use crate::machine::{self, Machine};
use crate::object::{Class, Object};
use crate::value::{self, constant};

#[derive(Clone, Copy)]
pub enum Errand {
    Resolve,
    Reject,
    /// Nobody wants its outcome, so what it throws is uncaught.
    Callback,
    Call,
    Returned,
    Threw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Pending,
    Returned(Value),
    /// The text is a string, such as "TypeError: x is not a function".
    Threw {
        value: Value,
        text: Value,
    },
}

pub fn take_errand(machine: &mut Machine) -> machine::Result {
    let errands = Desk::find(machine).map(|desk| machine.value_at(desk.at(Drawer::Errands)));
    let errands = errands.and_then(|errands| machine.elements_of(errands.ok()?).ok());
    let Some(errands) = errands.filter(|it| it.length > 0) else {
        return Ok(value::Value::UNDEFINED);
    };
    let first = machine.value_at(errands.element(0))?;
    machine.shift_element(errands).map(|()| first)
}

pub fn is_held(machine: &mut Machine) -> machine::Result<bool> {
    let count = Desk::find(machine).map(|desk| machine.value_at(desk.at(Drawer::RetainedCount)));
    Ok(count.transpose()?.is_some_and(value::Value::is_truthy))
}

impl Visit<'_, '_> {
    fn errand(&mut self, errand: Errand, target: Value, detail: Value) -> Attempt<value::Value> {
        let parts = [value::Value::int(errand as i32), self.import(target)?, self.import(detail)?];
        Ok(self.machine.array_of(Arguments::Values(&parts))?)
    }
}

impl Scope<'_, '_, '_> {
    /// A promise for a native to return. Retain it, and later [settle](Self::settle) it.
    pub fn promise(&mut self) -> Result<Value> {
        self.work(&mut |Visit { machine, .. }| {
            let prototype = Object::of(machine.hook(Hook::PromisePrototype)?);
            machine.restart_instruction()?;
            let pending = [mote_heap::Word::ZERO, constant::UNDEFINED];
            Ok(machine.new_object(Class::PROMISE, prototype, &pending)?.into())
        })
    }

    /// Resolves or rejects a promise that [`Self::promise`] made, and releases it.
    pub fn settle(
        &mut self,
        promise: Value,
        outcome: core::result::Result<Value, Value>,
    ) -> Result<()> {
        self.look(&mut |visit| {
            let class = visit.import(promise)?.as_object().map(|it| visit.machine.class_of(it));
            Ok((class == Some(Ok(Class::PROMISE)))
                .then_some(())
                .ok_or(Error::Expected("a promise"))?)
        })?;
        match outcome {
            Ok(value) => self.leave(Errand::Resolve, promise, value),
            Err(reason) => self.leave(Errand::Reject, promise, reason),
        }?;
        self.release(promise)
    }

    /// Has the process call a function when it is next idle. What that throws is uncaught.
    pub fn queue(&mut self, function: Value, arguments: &[Value]) -> Result<()> {
        let arguments = self.list(arguments)?;
        self.leave(Errand::Callback, function, arguments).map(drop)
    }

    /// As [`Self::queue`], but gives a value to ask the [outcome](Self::outcome) of. The function may
    /// be the name of a global or of an export. If it returns a promise, the outcome is the promise's.
    pub fn call(&mut self, function: Value, arguments: &[Value]) -> Result<Value> {
        let arguments = self.list(arguments)?;
        self.leave(Errand::Call, function, arguments)
    }

    pub fn outcome(&mut self, call: Value) -> Result<Outcome> {
        let (value, text) = (self.item(call, 1)?, self.item(call, 2)?);
        match self.item(call, 0)?.as_integer() {
            Some(state) if state == Errand::Call as i32 => Ok(Outcome::Pending),
            Some(state) if state == Errand::Returned as i32 => Ok(Outcome::Returned(value)),
            Some(state) if state == Errand::Threw as i32 => Ok(Outcome::Threw { value, text }),
            _ => Err(Error::Expected("a call")),
        }
    }

    fn leave(&mut self, errand: Errand, target: Value, detail: Value) -> Result<Value> {
        let errand = self.work(&mut |visit| visit.errand(errand, target, detail))?;
        self.look(&mut |visit| {
            let mut errands = visit.array(Drawer::Errands)?;
            Ok(visit.machine.push_element(&mut errands, visit.import(errand)?)?)
        })?;
        self.notify().map(|()| errand)
    }
}
