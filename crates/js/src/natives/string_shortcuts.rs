//! Everyday methods of strings, for a text so short that one call may do all of the work.

use mote_package::Text;

use super::Answer;
use super::case::change_case;
use crate::interpreter::Arguments;
use crate::machine::{Machine, OrFault};
use crate::object::Object;
use crate::strings::Str;
use crate::value::Value;

const LONGEST: usize = 256;

/// The string and its length, after charging for one pass over it.
#[inline(never)]
fn short(machine: &mut Machine, value: Value) -> Option<(Str, usize)> {
    let string = machine.as_string(value)?;
    let length = Some(machine.text(string).ok()?.len()).filter(|&length| length <= LONGEST)?;
    machine.charge(length);
    Some((string, length))
}

pub fn trim(machine: &mut Machine, this: Value, _: Arguments) -> Answer {
    let Some((string, length)) = short(machine, this) else { return Ok(None) };
    let text = machine.text(string)?;
    let is_kept = |&at: &usize| !text.get(at).is_some_and(mote_number::is_space);
    let start = (0..length).find(is_kept).unwrap_or(length);
    let end = (start..length).rfind(is_kept).map_or(start, |last| last + 1);
    Ok(Some(machine.substring(string, start..end)?.into()))
}

pub fn to_lower_case(machine: &mut Machine, this: Value, _: Arguments) -> Answer {
    to_case(machine, this, false)
}

pub fn to_upper_case(machine: &mut Machine, this: Value, _: Arguments) -> Answer {
    to_case(machine, this, true)
}

/// Only a sigma needs its context, and a narrow string has none.
fn to_case(machine: &mut Machine, this: Value, upper: bool) -> Answer {
    let Some((string, length)) = short(machine, this) else { return Ok(None) };
    let Text::Narrow(bytes) = machine.text(string)? else { return Ok(None) };
    let first = if upper { b'a' } else { b'A' };
    let changes = move |byte: u8| byte.wrapping_sub(first) < 26;
    if !bytes.is_ascii() {
        return Ok(Some(change_case(machine, string, 0, length, upper)?.into()));
    } else if !bytes.iter().copied().any(changes) {
        return Ok(Some(this));
    }
    let buffer = machine.new_text_buffer(length, false)?;
    machine.copy_text(buffer, 0, string, 0..length)?;
    for byte in machine.heap.bytes_mut(buffer)? {
        *byte ^= u8::from(changes(*byte)) << 5;
    }
    Ok(Some(machine.finish_string(buffer, length)?.into()))
}

/// A receiver of any length, and a short string as the only argument.
#[inline(never)]
fn text_and_part(machine: &mut Machine, this: Value, arguments: Arguments) -> Option<(Str, Str)> {
    let part = arguments.get(machine, 0).ok().filter(|_| arguments.len() == 1)?;
    Some((machine.as_string(this)?, short(machine, part)?.0))
}

pub fn starts_with(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    has_at_edge(machine, this, arguments, false)
}

pub fn ends_with(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    has_at_edge(machine, this, arguments, true)
}

fn has_at_edge(machine: &mut Machine, this: Value, arguments: Arguments, at_end: bool) -> Answer {
    let Some((text, part)) = text_and_part(machine, this, arguments) else { return Ok(None) };
    let (text, part) = (machine.text(text)?, machine.text(part)?);
    let start = if at_end { text.len().saturating_sub(part.len()) } else { 0 };
    Ok(Some(Value::bool(text.slice(start..start + part.len()) == Some(part))))
}

/// Takes a separator of one unit.
pub fn split(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    let Some(((string, part), (_, length))) =
        text_and_part(machine, this, arguments).zip(short(machine, this))
    else {
        return Ok(None);
    };
    let part = machine.text(part)?;
    let Some(separator) = part.get(0).filter(|_| part.len() == 1) else { return Ok(None) };
    let count = 1 + machine.text(string)?.units().filter(|&unit| unit == separator).count();
    let (pieces, mut start) = (machine.new_dense(count)?, 0);
    for index in 0..count {
        let rest = machine.text(string)?.slice(start..length).or_fault()?;
        let end = rest.units().position(|unit| unit == separator).map_or(length, |at| start + at);
        let piece = machine.substring(string, start..end)?;
        machine.set_word(pieces.element(index), piece.0)?;
        start = end + 1;
    }
    Ok(Some(Object(pieces.array).into()))
}
