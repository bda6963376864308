//! What `eval` and `Function` need.

use crate::machine::{Machine, Result};
use crate::value::Value;

pub fn is_global_lexical(machine: &mut Machine, name: Value) -> Result<bool> {
    Ok(machine.find_lexical(name)?.is_some())
}

pub fn put_global_lexical(
    machine: &mut Machine,
    name: Value,
    writable: bool,
    value: Value,
) -> Result<()> {
    machine.put_lexical(name, writable, value)
}
