//! The units of strings, and symbols.

use super::Answer;
use crate::interpreter::Arguments;
use crate::machine::{Machine, OrFault, Result};
use crate::strings::Str;
use crate::value::Value;

pub fn unit_at(machine: &mut Machine, string: Str, index: usize) -> Result<i32> {
    machine.text(string)?.get(index).map(i32::from).or_fault()
}

pub fn substring(machine: &mut Machine, string: Str, start: usize, end: usize) -> Result<Str> {
    machine.substring(string, start..end)
}

pub fn new_symbol(machine: &mut Machine, description: Value) -> Result {
    machine.new_symbol(description)
}

pub fn new_private_name(machine: &mut Machine, description: Value) -> Result {
    machine.new_private_name(description)
}

pub fn symbol_description(machine: &mut Machine, symbol: Value) -> Result {
    machine.symbol_description(symbol)
}

/// The unit that a call asks for, if `this` is a string and the index an integer in range.
fn requested_unit(machine: &Machine, this: Value, arguments: Arguments) -> Result<Option<u16>> {
    let Some((string, index)) = machine.as_string(this).zip(arguments.get(machine, 0)?.as_int())
    else {
        return Ok(None);
    };
    Ok(machine.text(string)?.get(index as usize))
}

pub fn char_code_at(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    Ok(requested_unit(machine, this, arguments)?.map(|unit| Value::int(unit.into())))
}

pub fn char_at(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    requested_unit(machine, this, arguments)?
        .map(|unit| machine.character(unit).map(Value::from))
        .transpose()
}
