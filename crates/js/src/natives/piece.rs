//! A short text that is put together on the native stack, so that it takes one allocation.

use mote_heap::Word;
use mote_package::Text;

use crate::machine::{Machine, Result};
use crate::object::Object;
use crate::strings::Str;
use crate::value::Value;

const BYTES: usize = 512;

/// It is narrow until it gets a unit that is not. Its methods give `None` when it has no more room.
pub struct Piece {
    /// In units. Lowering it takes back what was last added.
    pub length: usize,
    is_wide: bool,
    bytes: [u8; BYTES],
}

impl Piece {
    pub const STEPS_PER_FRACTION: usize = 8 * Machine::STEPS_PER_REDUCTION;

    #[inline(always)]
    pub fn new() -> Piece {
        Piece { length: 0, is_wide: false, bytes: [0; BYTES] }
    }

    #[inline]
    pub fn push(&mut self, unit: u16) -> Option<()> {
        match u8::try_from(unit) {
            Ok(byte) if !self.is_wide => *self.bytes.get_mut(self.length)? = byte,
            _ => self.put_wide(unit)?,
        }
        self.length += 1;
        Some(())
    }

    #[cold]
    fn put_wide(&mut self, unit: u16) -> Option<()> {
        *self.bytes.as_chunks_mut().0.get_mut(self.length)? = unit.to_le_bytes();
        if !self.is_wide {
            self.is_wide = true;
            for at in (0..self.length).rev() {
                *self.bytes.as_chunks_mut().0.get_mut(at)? = [*self.bytes.get(at)?, 0];
            }
        }
        Some(())
    }

    pub fn push_ascii(&mut self, bytes: &[u8]) -> Option<()> {
        self.push_text(Text::Narrow(bytes))
    }

    fn push_text(&mut self, text: Text) -> Option<()> {
        match text {
            // A call to copy them is dearer than a loop for the shortest.
            Text::Narrow(bytes @ [_, _, ..]) if !self.is_wide => {
                self.bytes.get_mut(self.length..)?.get_mut(..bytes.len())?.copy_from_slice(bytes);
                self.length += bytes.len();
                Some(())
            }
            _ => text.units().try_for_each(|unit| self.push(unit)),
        }
    }

    pub fn push_string(&mut self, machine: &Machine, string: Str) -> Option<()> {
        if string == Str::EMPTY { Some(()) } else { self.push_text(machine.text(string).ok()?) }
    }

    pub fn push_number(&mut self, machine: &mut Machine, number: Value) -> Option<()> {
        let digits = match number.as_exact_int() {
            Some(int) => mote_number::integer_to_text(int),
            None => {
                machine.charge(Self::STEPS_PER_FRACTION);
                mote_number::to_text(crate::single::for_printing(number.as_number()?))
            }
        };
        self.push_ascii(digits.as_bytes())
    }

    /// Makes the string, and charges for it.
    pub fn finish(&self, machine: &mut Machine) -> Result<Str> {
        machine.charge(2 * self.length);
        let bytes = self.bytes.get(..self.length << usize::from(self.is_wide)).unwrap_or_default();
        machine.new_string(Text::from_bytes(bytes, self.is_wide))
    }

    /// The same for one of many pieces. A record's first slot is told where the next is to start.
    pub fn finish_at(&self, machine: &mut Machine, cursor: Object, end: usize) -> Result<Str> {
        let text = self.finish(machine)?;
        machine.set_word(cursor.0 + Object::FIRST_SLOT, Word::count(end)).map(|()| text)
    }
}
