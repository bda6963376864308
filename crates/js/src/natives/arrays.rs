//! Making dense arrays, and adding, removing and copying their elements.

use core::ops::Range;

use super::Answer;
use crate::interpreter::Arguments;
use crate::machine::{Machine, OrFault, Result};
use crate::object::{Dense, Object};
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
    machine.heap.copy(source.element(from), target.element(to), count)
}

pub fn slice_run(
    machine: &mut Machine,
    source: Value,
    from: Value,
    count: Value,
) -> Result<Option<Object>> {
    let Some((source, run)) = short_run(machine, source, from, count) else { return Ok(None) };
    let copy = machine.new_dense(run.len())?;
    machine.charge(run.len());
    machine.heap.copy(source.element(run.start), copy.element(0), run.len())?;
    Ok(Some(Object(copy.array)))
}

pub fn move_tail(
    machine: &mut Machine,
    array: Value,
    from: Value,
    count: Value,
    to: Value,
) -> Result<bool> {
    let Some(((mut dense, run), to)) = short_run(machine, array, from, count).zip(to.as_index())
    else {
        return Ok(false);
    };
    if run.end != dense.length || to.abs_diff(run.start) > Machine::STEPS_PER_CALL {
        return Ok(false);
    }
    machine.grow_elements(&mut dense, to + run.len())?;
    machine.charge(run.len());
    machine.heap.copy(dense.element(run.start), dense.element(to), run.len())?;
    machine.set_dense_length(&mut dense, to + run.len()).map(|()| true)
}

fn short_run(
    machine: &Machine,
    array: Value,
    from: Value,
    count: Value,
) -> Option<(Dense, Range<usize>)> {
    let (dense, from, count) =
        (machine.plain_elements(array)?, from.as_index()?, count.as_index()?);
    let is_short = count <= Machine::STEPS_PER_CALL;
    (is_short && from + count <= dense.length).then_some((dense, from..from + count))
}

/// `Array(...)`, with or without `new`, unless it is given a great length or a bad one.
pub fn construct(machine: &mut Machine, _: Value, arguments: Arguments) -> Answer {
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

pub fn push(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    let Some(mut dense) = machine.plain_elements(this).filter(|_| arguments.len() == 1) else {
        return Ok(None);
    };
    machine.push_element(&mut dense, arguments.get(machine, 0)?)?;
    Ok(Some(Value::int(dense.length as i32)))
}

pub fn pop(machine: &mut Machine, this: Value, _: Arguments) -> Answer {
    let Some(mut dense) = machine.plain_elements(this) else { return Ok(None) };
    let last = dense.length.saturating_sub(1);
    let element = Arguments::of_array(dense).get(machine, last)?;
    machine.set_dense_length(&mut dense, last)?;
    Ok(Some(element))
}

pub fn shift(machine: &mut Machine, this: Value, _: Arguments) -> Answer {
    let Some(dense) = machine.plain_elements(this) else { return Ok(None) };
    let element = Arguments::of_array(dense).get(machine, 0)?;
    if dense.length > 0 {
        machine.shift_element(dense)?;
    }
    Ok(Some(element))
}
