//! Calls, coroutines and scopes.

use mote_heap::{Heap, Word};
use mote_isa::js::Types;

use super::Answer;
use crate::interpreter::{self, Arguments, Resumption};
use crate::machine::{Machine, OrFault, Result, Root};
use crate::object::{Dense, Object};
use crate::value::{Value, constant};

pub fn retry(
    machine: &mut Machine,
    ticket: usize,
    primitive: Value,
    first: Value,
    second: Value,
    third: Value,
) -> Result {
    machine.retry(ticket, primitive, first, second, third)
}

pub fn construct_with(
    machine: &mut Machine,
    callee: Value,
    new_target: Value,
    this: Object,
    array: Value,
) -> Result {
    machine.construct_with(
        callee,
        new_target,
        this,
        Arguments::of_array(machine.elements_of(array)?),
    )
}

pub fn resume(machine: &mut Machine, coroutine: Value, how: usize, value: Value) -> Result {
    let how = *[Resumption::Next, Resumption::Throw, Resumption::Return].get(how).or_fault()?;
    machine.resume(coroutine, how, value)
}

pub fn is_suspended(machine: &mut Machine, coroutine: Value) -> Result<bool> {
    machine.is_suspended(coroutine)
}

pub fn scope_slot(machine: &mut Machine, scope: Value, index: usize) -> Result {
    machine.value_at(interpreter::scope_slot(&machine.heap, scope, index as u16).or_fault()?)
}

pub fn set_scope_slot(
    machine: &mut Machine,
    scope: Value,
    index: usize,
    value: Word,
) -> Result<()> {
    machine.set_word(interpreter::scope_slot(&machine.heap, scope, index as u16).or_fault()?, value)
}

/// `Function.prototype.call`
pub fn call(machine: &mut Machine, callee: Value, arguments: Arguments) -> Answer {
    if machine.type_of(callee)? != Types::FUNCTION {
        return Ok(None);
    }
    machine.call_in_frame(callee, arguments.get(machine, 0)?, arguments.skip(1)).map(Some)
}

/// `Function.prototype.apply`, with a dense array or an untouched `arguments`.
pub fn apply(machine: &mut Machine, callee: Value, arguments: Arguments) -> Answer {
    let dense = spreadable(&machine.heap, arguments.get(machine, 1)?);
    let Some(dense) = dense.filter(|_| machine.type_of(callee) == Ok(Types::FUNCTION)) else {
        return Ok(None);
    };
    machine.call_in_frame(callee, arguments.get(machine, 0)?, Arguments::of_array(dense)).map(Some)
}

/// What `apply` can take its arguments from as they lie: a dense array, or an untouched `arguments`.
#[inline(always)]
pub fn spreadable(heap: &Heap, list: Value) -> Option<Dense> {
    let list = list.as_object()?;
    let (header, dense) = Dense::in_ram(heap, list)?;
    let is_plain = header == Dense::HEADER || list.body_in_ram(heap)?.0 == list.0;
    (is_plain && heap.get(Root::IndexedPrototypes.address()) == Ok(constant::HOLE)).then_some(dense)
}
