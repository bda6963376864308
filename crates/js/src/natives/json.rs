//! JSON's tokens. The library keeps track of nesting, and of the strings that have escapes.

use mote_heap::{Address, Word};
use mote_package::{Key, Text};

use super::text::{is_unescaped, skip};
use crate::machine::{Machine, OrFault, Result};
use crate::object::Object;
use crate::strings::{Str, write_text};
use crate::value::Value;

const END: i32 = -1;
/// A number is converted in one go. The longest exact expansion of a double has 1,077 characters.
const LONGEST_NUMBER: usize = 4096;

/// A record of the text, and of the position after the unit last taken.
struct Cursor {
    string: Str,
    position: usize,
    position_slot: Address,
}

impl Cursor {
    #[inline]
    fn of(machine: &Machine, record: Object) -> Result<Cursor> {
        let slots = record.0 + Object::FIRST_SLOT;
        let [string, position] = machine.heap.array(slots)?;
        Ok(Cursor { string: Str(string), position: position.to_count(), position_slot: slots + 1 })
    }

    #[inline]
    fn move_to(&self, machine: &mut Machine, position: usize) -> Result<()> {
        machine.charge(position - self.position);
        machine.set_word(self.position_slot, Word::count(position))
    }
}

fn is_blank(unit: u16) -> bool {
    matches!(unit, 0x09 | 0x0a | 0x0d | 0x20)
}

pub fn take_unit(machine: &mut Machine, record: Object) -> Result<i32> {
    let cursor = Cursor::of(machine, record)?;
    let text = machine.text(cursor.string)?;
    let at = skip(text, cursor.position, is_blank);
    let unit = text.get(at).map_or(END, |unit| if is_blank(unit) { 0x20 } else { unit.into() });
    cursor.move_to(machine, at + 1)?;
    Ok(unit)
}

pub fn take_scalar(machine: &mut Machine, record: Object) -> Result {
    let cursor = Cursor::of(machine, record)?;
    let text = machine.text(cursor.string)?;
    let start = cursor.position.checked_sub(1).or_fault()?;
    let mut reader = Reader { text, at: start };
    let value = match reader.peek() {
        b'"' => {
            reader.at = skip(text, cursor.position, is_unescaped);
            if reader.peek() != b'"' {
                return Ok(Value::HOLE);
            }
            let end = reader.at;
            let string = machine.substring(cursor.string, cursor.position..end)?;
            return cursor.move_to(machine, end + 1).map(|()| string.into());
        }
        b't' => reader.word(b"true", Value::TRUE),
        b'f' => reader.word(b"false", Value::FALSE),
        b'n' => reader.word(b"null", Value::NULL),
        _ => reader.number(),
    };
    if reader.at - start > LONGEST_NUMBER {
        return Err(machine.range_error("A number in JSON is longer than 4096 characters"));
    }
    let end = reader.at + usize::from(value.is_none());
    cursor.move_to(machine, end)?;
    Ok(value.unwrap_or(Value::HOLE))
}

pub fn member(
    machine: &mut Machine,
    lead: Str,
    key: Value,
    colon: Str,
    value: Value,
) -> Result<Option<Str>> {
    const QUOTE: Str = Str::known(Key(b'"' as u16));
    let (key, string) = (machine.as_string(key), machine.as_string(value));
    for string in [key, string].into_iter().flatten() {
        let text = machine.text(string)?;
        if skip(text, 0, is_unescaped) != text.len() {
            return Ok(None);
        }
    }
    let is_finite = value.as_number().is_some_and(f64::is_finite);
    let (quote, value) = match string {
        Some(string) => (QUOTE, string),
        None if value.is_object() => (Str::EMPTY, Str::EMPTY),
        None if is_finite || value.is_bool() || value == Value::NULL => {
            (Str::EMPTY, machine.primitive_to_string(value)?.or_fault()?)
        }
        None => return Ok(None),
    };
    let [open, key, colon] = key.map_or([Str::EMPTY; 3], |key| [QUOTE, key, colon]);
    join(machine, &[lead, open, key, colon, quote, value, quote])
}

/// `None` if the result would be long.
fn join(machine: &mut Machine, parts: &[Str]) -> Result<Option<Str>> {
    let parts = || parts.iter().filter(|&&part| part != Str::EMPTY);
    let (mut length, mut wide) = (0, false);
    for &part in parts() {
        let text = machine.text(part)?;
        (length, wide) = (length + text.len(), wide || text.is_wide());
    }
    if length > Machine::STEPS_PER_CALL {
        return Ok(None);
    }
    let buffer = machine.new_text_buffer(length, wide)?;
    let (older, words) = machine.heap.split_at(buffer)?;
    let mut rest: &mut [u8] = bytemuck::must_cast_slice_mut(words);
    for part in parts() {
        let text = part.text(&older, machine.program)?;
        write_text(rest, wide, text)?;
        rest = rest.get_mut(text.len() << usize::from(wide)..).or_fault()?;
    }
    machine.charge(2 * length);
    machine.finish_string(buffer, length).map(Some)
}

/// Its methods give `None` when they stop at a unit that may not be there.
struct Reader<'a> {
    text: Text<'a>,
    at: usize,
}

impl Reader<'_> {
    /// Zero for anything but Latin-1.
    fn peek(&self) -> u8 {
        self.text.get(self.at).and_then(|unit| unit.try_into().ok()).unwrap_or(0)
    }

    fn accept(&mut self, byte: u8) -> bool {
        let is_there = self.peek() == byte;
        self.at += usize::from(is_there);
        is_there
    }

    fn word(&mut self, word: &[u8], value: Value) -> Option<Value> {
        word.iter().all(|&byte| self.accept(byte)).then_some(value)
    }

    fn digits(&mut self) -> Option<()> {
        let start = self.at;
        while self.peek().is_ascii_digit() && self.at - start <= LONGEST_NUMBER {
            self.at += 1;
        }
        (self.at > start).then_some(())
    }

    fn number(&mut self) -> Option<Value> {
        let start = self.at;
        self.accept(b'-');
        if !self.accept(b'0') {
            self.digits()?;
        }
        if self.accept(b'.') {
            self.digits()?;
        }
        if self.accept(b'e') || self.accept(b'E') {
            if !self.accept(b'+') {
                self.accept(b'-');
            }
            self.digits()?;
        }
        Some(Value::number(mote_number::from_text(self.text.slice(start..self.at)?)))
    }
}
