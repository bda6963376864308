//! `push`, `pop` and `shift` on a dense array.

use crate::interpreter::Arguments;
use crate::machine::{Machine, Result};
use crate::value::Value;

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
