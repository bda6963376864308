//! What `eval` and `Function` need.

use mote_kernel::Status;

use crate::machine::{Machine, Result, Stop};
use crate::value::Value;

/// Ends the slice at this instruction. Only between slices can the loader add to the code.
pub fn compile(machine: &mut Machine) -> Result<()> {
    if machine.program.guests.is_none() {
        return Ok(());
    }
    machine.status = Some(Status::Ready);
    Err(Stop::Unfinished)
}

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
