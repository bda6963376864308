//! Code points, searching and scanning, a bounded piece of a string at a time.

use core::slice::IterMut;

use mote_heap::Word;
use mote_package::Text;

use super::Answer;
use crate::interpreter::Arguments;
use crate::machine::{Machine, Result};
use crate::strings::Str;
use crate::value::Value;

const NOT_FOUND: i32 = -1;

/// The second is zero unless the point needs a surrogate pair.
pub(super) fn to_units(point: u32) -> [u16; 2] {
    match point.checked_sub(0x10000) {
        Some(offset) => [0xd800 | (offset >> 10) as u16, 0xdc00 | offset as u16 & 0x3ff],
        None => [point as u16, 0],
    }
}

pub fn from_code_point(machine: &mut Machine, point: usize) -> Result<Str> {
    match to_units(point as u32) {
        [unit, 0] => machine.character(unit),
        pair => machine.new_string(Text::Wide(&pair.map(u16::to_le_bytes))),
    }
}

pub fn from_code_points(machine: &mut Machine, points: Value, start: usize) -> Result<Str> {
    let points = machine.elements_of(points)?;
    let (first, count) =
        (points.element(start), points.length.saturating_sub(start).min(Machine::STEPS_PER_CALL));
    let (mut length, mut wide) = (count, false);
    for point in machine.heap.slice(first, count)? {
        length += usize::from(point.to_count() > 0xffff);
        wide |= point.to_count() > 0xff;
    }
    let buffer = machine.new_text_buffer(length, wide)?;
    let (older, words) = machine.heap.split_at(buffer)?;
    let mut bytes = bytemuck::must_cast_slice_mut::<Word, u8>(words).iter_mut();
    for point in older.slice(first, count)? {
        emit_point(point.to_count() as u32, &mut |unit| write_unit(&mut bytes, wide, unit));
    }
    machine.charge(2 * length);
    machine.finish_string(buffer, length)
}

pub(super) fn emit_point(point: u32, emit: &mut dyn FnMut(u16)) {
    let [first, second] = to_units(point);
    emit(first);
    if second != 0 {
        emit(second);
    }
}

pub(super) fn write_unit(bytes: &mut IterMut<u8>, wide: bool, unit: u16) {
    for (value, byte) in unit.to_le_bytes().into_iter().take(1 + usize::from(wide)).zip(bytes) {
        *byte = value;
    }
}

pub fn is_space(_: &mut Machine, unit: usize) -> Result<bool> {
    Ok(mote_number::is_space(unit as u16))
}

pub fn find(machine: &mut Machine, text: Str, part: Str, from: usize, to: usize) -> Result<i32> {
    let mut steps = 0;
    let found = find_within(machine.text(text)?, machine.text(part)?, from, to, &mut steps);
    machine.charge(steps);
    Ok(found)
}

fn find_within(text: Text, part: Text, mut at: usize, to: usize, steps: &mut usize) -> i32 {
    let Some(first) = part.get(0) else { return at as i32 };
    if first > 0xff && !text.is_wide() {
        return NOT_FOUND;
    }
    while *steps < Machine::STEPS_PER_CALL {
        if let Text::Narrow(bytes) = text
            && let Some(ahead) = bytes.get(at..to.min(at + Machine::STEPS_PER_CALL))
        {
            let skipped = ahead.iter().position(|&byte| byte == first as u8).unwrap_or(ahead.len());
            at += skipped;
            *steps += skipped;
        }
        *steps += 1;
        if text.get(at) == Some(first) {
            *steps += part.len();
            if text.slice(at..at + part.len()) == Some(part) {
                return at as i32;
            }
        }
        if at == to {
            return NOT_FOUND;
        }
        at = if at < to { at + 1 } else { at - 1 };
    }
    // It has paused. The places to go on from count down from below `NOT_FOUND`.
    NOT_FOUND - 1 - at as i32
}

/// The end of a run of units, or a place within it if it is long.
#[inline]
pub(super) fn skip(text: Text, start: usize, passes: impl Fn(u16) -> bool) -> usize {
    let limit = start + Machine::STEPS_PER_CALL;
    (start..limit).find(|&at| !text.get(at).is_some_and(&passes)).unwrap_or(limit)
}

pub(super) fn is_unescaped(unit: u16) -> bool {
    !matches!(unit, ..0x20 | 0x22 | 0x5c | 0xd800..=0xdfff)
}

pub fn skip_unescaped(machine: &mut Machine, text: Str, start: usize) -> Result<usize> {
    let end = skip(machine.text(text)?, start, is_unescaped);
    machine.charge(end - start);
    Ok(end)
}

pub fn from_char_code(machine: &mut Machine, _: Value, arguments: Arguments) -> Answer {
    let Some(code) = arguments.get(machine, 0)?.as_int().filter(|_| arguments.len() == 1) else {
        return Ok(None);
    };
    Ok(Some(machine.character(code as u16)?.into()))
}

/// An argument that is an integer and not negative, or that is left to its default.
pub(super) fn position(value: Value, default: usize) -> Option<usize> {
    if value == Value::UNDEFINED { Some(default) } else { value.as_index() }
}

/// `slice` and `substring`, which agree on positions that are in order and not negative.
pub fn slice(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    let Some(string) = machine.as_string(this) else { return Ok(None) };
    let length = machine.text(string)?.len();
    let start = position(arguments.get(machine, 0)?, 0);
    let end = position(arguments.get(machine, 1)?, length).map(|end| end.min(length));
    match start.zip(end) {
        Some((start, end)) if start <= end => {
            Ok(Some(machine.substring(string, start..end)?.into()))
        }
        _ => Ok(None),
    }
}

pub fn index_of(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    let (Some(text), Some(part), Some(from)) = (
        machine.as_string(this),
        machine.as_string(arguments.get(machine, 0)?),
        position(arguments.get(machine, 1)?, 0),
    ) else {
        return Ok(None);
    };
    let (text_length, part_length) = (machine.text(text)?.len(), machine.text(part)?.len());
    if from + part_length > text_length || part_length > Machine::STEPS_PER_CALL {
        return Ok(None);
    }
    let found = find(machine, text, part, from, text_length - part_length)?;
    Ok((found >= NOT_FOUND).then_some(Value::int(found)))
}

pub fn includes(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    Ok(index_of(machine, this, arguments)?.map(|at| Value::bool(at != Value::int(NOT_FOUND))))
}
