//! The process's own state, and the board.

use mote_heap::Word;
use mote_kernel::{Console, Stream};

use crate::machine::{Machine, OrFault, Pause, Result, Root};
use crate::strings::{Str, encode_utf8};
use crate::value::Value;

pub fn state(machine: &mut Machine) -> Result {
    machine.load(machine.root(Root::State)?)
}

pub fn set_state(machine: &mut Machine, state: Word) -> Result<()> {
    machine.set_root(Root::State, state)
}

pub fn write_text(
    machine: &mut Machine,
    stream: usize,
    string: Str,
    start: usize,
    is_last: bool,
) -> Result<usize> {
    if machine.console == Console::Busy {
        machine.pause = Some(Pause::Preempted);
        return Ok(start);
    }
    let stream = if stream == Stream::Errors as usize { Stream::Errors } else { Stream::Output };
    let text = string.text(&machine.heap, machine.program)?;
    let buffer = &mut [0; 96];
    let (piece, units) = encode_utf8(text.slice(start..text.len()).or_fault()?, buffer);
    machine.board.write(stream, piece);
    machine.console =
        if is_last && start + units == text.len() { Console::Free } else { Console::Held };
    machine.charge(piece.len() * 4);
    Ok(start + units)
}

pub fn uptime(machine: &mut Machine) -> Result<f64> {
    Ok(machine.board.micros() as f64 / 1000.0)
}

pub fn unix_millis(machine: &mut Machine) -> Result<f64> {
    Ok(machine.board.unix_millis() as f64)
}

pub fn has_capability(machine: &mut Machine, name: Str) -> Result<bool> {
    let name = machine.text(name)?;
    Ok(machine.program.capabilities.iter().any(|it| name.units().eq(it.encode_utf16())))
}

pub fn global_named(machine: &mut Machine, name: Value) -> Result {
    machine.get_by_name(name, true)
}
