//! Joins the strings and numbers of a dense array.

use super::piece::Piece;
use crate::interpreter::Arguments;
use crate::machine::{Machine, Result};
use crate::object::Object;
use crate::strings::Str;
use crate::value::Value;

const MOST_ELEMENTS: usize = 64;

pub fn run(
    machine: &mut Machine,
    progress: Object,
    array: Value,
    start: usize,
    length: usize,
    separator: Str,
) -> Result<Str> {
    let (mut piece, mut index) = (Piece::new(), start);
    while index < length.min(start + MOST_ELEMENTS) {
        let before = piece.length;
        if write(machine, &mut piece, array, index, separator).is_none() {
            piece.length = before;
            break;
        }
        index += 1;
    }
    piece.finish_at(machine, progress, index)
}

/// Writes an element after its separator.
fn write(
    machine: &mut Machine,
    piece: &mut Piece,
    array: Value,
    index: usize,
    separator: Str,
) -> Option<()> {
    piece.push_string(machine, if index > 0 { separator } else { Str::EMPTY })?;
    let element = Arguments::of_array(machine.plain_elements(array)?).get(machine, index).ok()?;
    match machine.as_string(element) {
        Some(string) => piece.push_string(machine, string),
        None if element.is_nullish() => Some(()),
        None => piece.push_number(machine, element),
    }
}
