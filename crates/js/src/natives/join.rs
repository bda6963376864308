//! Joins the strings and numbers of a dense array.

use core::ops::Range;

use mote_package::Key;

use super::piece::Piece;
use super::{Answer, answer};
use crate::interpreter::Arguments;
use crate::machine::{Machine, Result};
use crate::object::Object;
use crate::strings::Str;
use crate::value::Value;

const MOST_ELEMENTS: usize = 64;

/// Writes elements, each after its separator, and says where it stopped.
fn write(
    machine: &mut Machine,
    piece: &mut Piece,
    array: Value,
    indices: Range<usize>,
    separator: Str,
) -> usize {
    let Some(elements) = machine.plain_elements(array) else { return indices.start };
    let end = indices.end.min(indices.start + MOST_ELEMENTS);
    for index in indices.start..end {
        let length = piece.length;
        let mut write_one = || {
            piece.push_string(machine, if index > 0 { separator } else { Str::EMPTY })?;
            let element = Arguments::of_array(elements).get(machine, index).ok()?;
            match machine.as_string(element) {
                Some(string) => piece.push_string(machine, string),
                None if element.is_nullish() => Some(()),
                None => piece.push_number(machine, element),
            }
        };
        if write_one().is_none() {
            piece.length = length;
            return index;
        }
    }
    end
}

pub fn run(
    machine: &mut Machine,
    cursor: Object,
    array: Value,
    start: usize,
    length: usize,
    separator: Str,
) -> Result<Str> {
    let mut piece = Piece::new();
    let end = write(machine, &mut piece, array, start..length, separator);
    piece.finish_at(machine, cursor, end)
}

/// `Array.prototype.join`, for a short result.
pub fn whole(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    let separator = match arguments.get(machine, 0)? {
        Value::UNDEFINED => Some(Str::known(Key(b','.into()))),
        separator => machine.as_string(separator),
    };
    let length = machine.plain_elements(this).map(|it| it.length).filter(|&it| it <= MOST_ELEMENTS);
    let Some((length, separator)) = length.zip(separator) else { return Ok(None) };
    let mut piece = Piece::new();
    let end = write(machine, &mut piece, this, 0..length, separator);
    answer((end == length).then(|| piece.finish(machine)))
}
