//! Stack traces, which stay code addresses until a program asks to read one.

use mote_package::Location;

use crate::machine::{Machine, OrFault, Result, Root};
use crate::program::CodeAddress;
use crate::strings::Str;
use crate::value::Value;

pub fn capture(machine: &mut Machine) -> Result {
    machine.capture_trace().map(Value::word)
}

pub fn last_throw(machine: &mut Machine) -> Result {
    let address = Some(machine.root(Root::LastThrow)?).filter(|word| word.is_int());
    machine.new_vector(address.as_slice()).map(Value::word)
}

fn address(machine: &Machine, trace: Value, frame: usize) -> Option<CodeAddress> {
    machine.heap.contents(trace.as_boxed()?).ok()?.get(frame).copied().map(CodeAddress::from_word)
}

fn location<'a>(machine: &Machine<'a>, address: CodeAddress) -> Option<Location<'a>> {
    let (unit, offset) = machine.program.locate(address)?;
    unit.lines.locate(offset)
}

pub fn function(machine: &mut Machine, trace: Value, frame: usize) -> Result {
    address(machine, trace, frame)
        .map_or(Ok(Value::HOLE), |address| Ok(machine.function_at(address)?.1))
}

pub fn file(machine: &mut Machine, trace: Value, frame: usize) -> Result<Option<Str>> {
    /// Longer than any path, and short enough to convert in one step.
    const LONGEST_NAME: usize = 4096;
    let found = location(machine, address(machine, trace, frame).or_fault()?).map(|it| it.file);
    let Some(name) =
        found.filter(|name| name.len() <= LONGEST_NAME).and_then(|name| str::from_utf8(name).ok())
    else {
        return Ok(None);
    };
    machine.new_utf8(name).map(Some)
}

pub fn line(machine: &mut Machine, trace: Value, frame: usize) -> Result<u32> {
    let address = address(machine, trace, frame).or_fault()?;
    Ok(location(machine, address).map_or(address.offset(), |location| location.line))
}
