//! JSON's tokens. The library keeps track of nesting, and of the strings that have escapes, unless
//! the full profile's [parser] and [writer] can take on the whole of the work.

pub mod parser;
pub mod writer;

use mote_heap::{Address, Word};
use mote_package::Text;

use super::text::{is_unescaped, skip};
use crate::machine::{Machine, OrFault, Result};
use crate::object::Object;
use crate::strings::Str;
use crate::value::Value;

const END: i32 = -1;
/// A number is converted in one go. The longest exact expansion of a double has 1,077 characters.
const LONGEST_NUMBER: usize = 4096;

/// The characters that have short escapes, and what follows the backslash in each.
const ESCAPES: [[u8; 2]; 8] =
    [*b"\"\"", *b"\\\\", *b"\nn", *b"\tt", *b"\rr", *b"//", *b"\x08b", *b"\x0cf"];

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
        _ => reader.literal(),
    };
    if reader.at - start > LONGEST_NUMBER {
        return Err(machine.range_error("A number in JSON is longer than 4096 characters"));
    }
    let end = reader.at + usize::from(value.is_none());
    cursor.move_to(machine, end)?;
    Ok(value.unwrap_or(Value::HOLE))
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

    fn literal(&mut self) -> Option<Value> {
        match self.peek() {
            b't' => self.word(b"true", Value::TRUE),
            b'f' => self.word(b"false", Value::FALSE),
            b'n' => self.word(b"null", Value::NULL),
            _ => self.number(),
        }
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
