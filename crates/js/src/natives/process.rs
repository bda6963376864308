//! The process's own state, and the board.

use mote_heap::Word;
use mote_kernel::{Failure, Status, Stream};

use crate::machine::{Machine, OrFault, Result, Root};
use crate::strings::Str;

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
) -> Result<usize> {
    let stream = if stream == Stream::Errors as usize { Stream::Errors } else { Stream::Output };
    let text = string.text(&machine.heap, machine.program)?;
    let (mut buffer, mut filled, mut end) = ([0; 96], 0, start);
    for char in text.slice(start..text.len()).or_fault()?.chars() {
        let Some(room) = buffer.get_mut(filled..filled + char.len_utf8()) else { break };
        filled += char.encode_utf8(room).len();
        end += char.len_utf16();
    }
    machine.board.write(
        stream,
        buffer.get(..filled).and_then(|bytes| str::from_utf8(bytes).ok()).or_fault()?,
    );
    machine.charge(filled * 4);
    Ok(end)
}

pub fn uptime(machine: &mut Machine) -> Result<f64> {
    Ok(machine.board.micros() as f64 / 1000.0)
}

pub fn unix_millis(machine: &mut Machine) -> Result<f64> {
    Ok(machine.board.unix_millis() as f64)
}

pub fn entropy(machine: &mut Machine) -> Result<i32> {
    Ok(machine.board.entropy() as i32)
}

pub fn sleep_until(machine: &mut Machine, moment: f64) -> Result<()> {
    // A microsecond more, so that rounding cannot wake it just too soon.
    machine.status = Some(Status::Sleeping { until: ((moment * 1000.0) as u64).saturating_add(1) });
    Ok(())
}

pub fn fail_uncaught(machine: &mut Machine) -> Result<()> {
    machine.status = Some(Status::Failed(Failure::Uncaught));
    Ok(())
}
