//! Making dense arrays, and adding, removing and copying their elements.

use crate::interpreter::Arguments;
use crate::machine::{Machine, OrFault, Result};
use crate::object::Object;
use crate::value::Value;

pub fn copy_run(
    machine: &mut Machine,
    target: Value,
    to: usize,
    source: Value,
    from: usize,
    count: usize,
) -> Result<()> {
    let (target, source) = (machine.elements_of(target)?, machine.elements_of(source)?);
    (to + count <= target.length && from + count <= source.length).then_some(()).or_fault()?;
    machine.charge(count);
    Ok(machine.heap.copy(source.element(from), target.element(to), count)?)
}

/// `Array(...)`, with or without `new`, unless it is given a great length or a bad one.
pub fn construct(machine: &mut Machine, _: Value, arguments: Arguments) -> Result<Option<Value>> {
    if arguments.len() != 1 {
        return machine.array_of(arguments).map(Some);
    }
    match arguments.get(machine, 0)?.as_int().map(usize::try_from) {
        Some(Ok(length @ ..=Machine::STEPS_PER_CALL)) => {
            Ok(Some(Object(machine.new_dense(length)?.array).into()))
        }
        _ => Ok(None),
    }
}

pub fn push(machine: &mut Machine, this: Value, arguments: Arguments) -> Result<Option<Value>> {
    let Some(mut dense) = machine.plain_elements(this).filter(|_| arguments.len() == 1) else {
        return Ok(None);
    };
    machine.push_element(&mut dense, arguments.get(machine, 0)?)?;
    Ok(Some(Value::int(dense.length as i32)))
}

pub fn pop(machine: &mut Machine, this: Value, _: Arguments) -> Result<Option<Value>> {
    let Some(mut dense) = machine.plain_elements(this) else { return Ok(None) };
    let last = dense.length.saturating_sub(1);
    let element = Arguments::of_array(dense).get(machine, last)?;
    machine.set_dense_length(&mut dense, last)?;
    Ok(Some(element))
}

pub fn shift(machine: &mut Machine, this: Value, _: Arguments) -> Result<Option<Value>> {
    let Some(dense) = machine.plain_elements(this) else { return Ok(None) };
    let element = Arguments::of_array(dense).get(machine, 0)?;
    if dense.length > 0 {
        machine.shift_element(dense)?;
    }
    Ok(Some(element))
}
