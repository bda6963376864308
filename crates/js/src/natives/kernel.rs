//! What a process asks of the kernel. These are all [requests](super::requests).

use mote_heap::Error;
use mote_isa::js::FunctionKind;
use mote_kernel::{Failure, Index, Kernel, Message, Pid, Priority, Reason, Resource, Tie};

use super::requests::Values;
use crate::interpreter::Arguments;
use crate::machine::{self, Cause, Machine, OrFault};
use crate::object::Closure;
use crate::process::{self, Process, Result};
use crate::program::UnitId;
use crate::strings::encode_utf8;
use crate::value::Value;

/// What `spawnProcess` gives in place of an id.
pub const NOT_AN_ENTRY: i32 = -1;
pub const QUOTA_TOO_SMALL: i32 = -2;
pub const NO_MEMORY: i32 = -3;

fn pid(value: Value) -> machine::Result<Pid> {
    value.as_whole().map(Pid).or_fault()
}

fn id(Pid(pid): Pid) -> Value {
    Value::number(pid as f64)
}

pub fn count(value: Value) -> machine::Result<usize> {
    value.as_index().or_fault()
}

fn choose<T: Copy>(choices: &[T], value: Value) -> machine::Result<T> {
    choices.get(count(value)?).copied().or_fault()
}

fn priority(value: Value) -> machine::Result<Priority> {
    choose(&[Priority::High, Priority::Normal, Priority::Low], value)
}

/// False for a lack of memory.
fn succeeded(outcome: mote_kernel::Result<()>) -> Result {
    match outcome {
        Err(Error::Full) => Ok(Value::FALSE),
        outcome => Ok(outcome.map(|()| Value::TRUE)?),
    }
}

impl Process<'_, '_> {
    fn peer(&mut self, value: Value) -> Result<Option<Index>> {
        Ok(self.kernel.find_beside(self.index, pid(value)?))
    }

    /// As much of a string as fits.
    pub(crate) fn utf8<'b>(&mut self, string: Value, buffer: &'b mut [u8]) -> Result<&'b str> {
        let filled = self.with_room(&mut |machine| {
            let text = machine.text(machine.as_string(string).or_fault()?)?;
            Ok(Value::int(encode_utf8(text, buffer).0.len() as i32))
        })?;
        Ok(buffer.get(..count(filled)?).and_then(|bytes| str::from_utf8(bytes).ok()).or_fault()?)
    }
}

pub fn own_id(process: &mut Process, _: Values) -> Result {
    Ok(id(process.kernel.pid(process.index)?))
}

pub fn spawn(process: &mut Process, [entry, quota, rank]: Values) -> Result {
    let package = process.program.unit(UnitId::PACKAGE);
    let heap = process.kernel.open(process.index)?.0.into_heap(process.program.rom)?;
    let entry = Closure::of(&heap, entry).map(|closure| closure.code).filter(|code| {
        let function = package.function_at(code.offset());
        code.unit() == UnitId::PACKAGE && function.is_some_and(|it| it.kind == FunctionKind::Entry)
    });
    let Some(entry) = entry else { return Ok(Value::int(NOT_AN_ENTRY)) };
    let (app, quota) = (process.kernel.app(process.index)?, quota.as_length().or_fault()?);
    match process::spawn(process.kernel, app, package.globals.len(), entry, quota, priority(rank)?)
    {
        Ok(child) => {
            process.kernel.set_newest(process.index, Some(child))?;
            Ok(id(process.kernel.pid(child)?))
        }
        Err(Error::TooLarge) => Ok(Value::int(QUOTA_TOO_SMALL)),
        Err(Error::Full) => Ok(Value::int(NO_MEMORY)),
        Err(Error::Fault) => Err(Cause::Fault),
    }
}

pub fn set_priority(process: &mut Process, [rank, ..]: Values) -> Result {
    succeeded(process.kernel.set_priority(process.index, priority(rank)?))
}

pub fn is_alive(process: &mut Process, [other, ..]: Values) -> Result {
    Ok(Value::bool(process.peer(other)?.is_some()))
}

pub fn kill(process: &mut Process, [other, ..]: Values) -> Result {
    let Some(other) = process.peer(other)? else { return Ok(Value::FALSE) };
    succeeded(process.kernel.end(other, Reason::KILLED))
}

pub fn end(process: &mut Process, [text, is_uncaught, _]: Values) -> Result {
    let (buffer, mut reason) = (&mut [0; Reason::LONGEST], Reason::NORMAL);
    if text != Value::UNDEFINED {
        let failure = if is_uncaught.is_truthy() { Failure::Uncaught } else { Failure::Exited };
        reason = Reason { failure: Some(failure), detail: process.utf8(text, buffer)? };
    }
    succeeded(process.kernel.end(process.index, reason))
}

/// With no other process, it is about owning those that are yet to be spawned.
pub fn tie(process: &mut Process, [other, tie, is_wanted]: Values) -> Result {
    if other == Value::UNDEFINED {
        return succeeded(process.kernel.set_owns_children(process.index, is_wanted.is_truthy()));
    }
    let (other, tie) = (pid(other)?, choose(&[Tie::Link, Tie::Monitor, Tie::Own], tie)?);
    if !is_wanted.is_truthy() {
        return succeeded(process.kernel.untie(process.index, other, tie));
    }
    match process.kernel.tie(process.index, other, tie) {
        Ok(false) => Ok(Value::UNDEFINED),
        tied => succeeded(tied.map(drop)),
    }
}

pub fn register(process: &mut Process, [other, name, _]: Values) -> Result {
    let Some(other) = process.peer(other)? else { return Ok(Value::TRUE) };
    if name == Value::UNDEFINED {
        return succeeded(process.kernel.unregister(other));
    }
    let buffer = &mut [0; Kernel::LONGEST_NAME];
    let name = process.utf8(name, buffer)?;
    match process.kernel.register(other, name) {
        Ok(false) => Ok(Value::UNDEFINED),
        registered => succeeded(registered.map(drop)),
    }
}

pub fn whereis(process: &mut Process, [name, ..]: Values) -> Result {
    let (buffer, app) = (&mut [0; Kernel::LONGEST_NAME], process.kernel.app(process.index)?);
    let name = process.utf8(name, buffer)?;
    let Some(holder) = process.kernel.whereis(app, name)? else { return Ok(Value::UNDEFINED) };
    Ok(id(process.kernel.pid(holder)?))
}

pub fn send(process: &mut Process, [to, _, words]: Values) -> Result {
    /// Admitting the message may have moved them.
    const BYTES: usize = 1;
    let Some(to) = process.peer(to)? else { return Ok(Value::UNDEFINED) };
    let words = count(words)?;
    match process.kernel.admit(to, words) {
        Ok(()) => {}
        refused => return succeeded(refused),
    }
    let bytes = process.argument(BYTES)?;
    succeeded(process.kernel.send(process.index, to, bytes.as_boxed().or_fault()? + 1, words))
}

pub fn peek(process: &mut Process, [cursor, ..]: Values) -> Result {
    let mut text = [0; Reason::LONGEST];
    let (size, subject, detail) = match process.kernel.peek(process.index, count(cursor)?)? {
        None => return Ok(Value::UNDEFINED),
        Some((Message::Value | Message::Signal, size)) => return Ok(Value::int(size as i32)),
        Some((Message::Data(length), size)) => {
            (size, Value::int(length as i32), Ok(Value::UNDEFINED))
        }
        Some((Message::Event(event), size)) => {
            (size, Value::int(event.source.0 as i32), Ok(Value::int(event.value)))
        }
        Some((Message::Down(pid, reason) | Message::Severed(pid, reason), size)) => {
            let copy = text.get_mut(..reason.len()).or_fault()?;
            copy.copy_from_slice(reason.as_bytes());
            (size, id(pid), Err(str::from_utf8(copy).ok().or_fault()?))
        }
    };
    process.with_room(&mut |machine: &mut Machine| {
        let detail = detail.or_else(|reason| machine.new_utf8(reason).map(Value::from))?;
        let values = [Value::int(size as i32), subject, detail];
        machine.array_of(Arguments::Values(&values))
    })
}

pub fn take(process: &mut Process, [cursor, bytes, removes]: Values) -> Result {
    let (index, cursor) = (process.index, count(cursor)?);
    if let Some(bytes) = bytes.as_boxed() {
        process.kernel.copy_message(index, cursor, bytes + 1)?;
    }
    succeeded(if removes.is_truthy() {
        process.kernel.remove_message(index, cursor)
    } else {
        Ok(())
    })
}

pub fn claim(process: &mut Process, [resource, is_wanted, _]: Values) -> Result {
    let (index, resource) = (process.index, Resource(count(resource)? as u32));
    match is_wanted.is_truthy() {
        true => Ok(Value::bool(process.kernel.claim(index, resource, process.board)?)),
        false => succeeded(process.kernel.release(index, resource, process.board)),
    }
}

pub fn take_device_news(process: &mut Process, _: Values) -> Result {
    let news = process.kernel.take_device_news(process.index)?;
    Ok(news.map_or(Value::UNDEFINED, |Resource(resource)| Value::int(resource as i32)))
}
