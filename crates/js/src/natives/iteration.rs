//! A step of a `for`-`of` over a string, a collection or a generator.
//!
//! `library/language/iteration.js` says what an iteration is.

use mote_heap::Word;

use super::{Answer, collections};
use crate::interpreter::Arguments;
use crate::machine::{Machine, OrFault, Result};
use crate::object::{Class, Object};
use crate::strings::Str;
use crate::value::{Value, constant};

pub fn step(machine: &mut Machine, _: Value, arguments: Arguments) -> Answer {
    let iteration = arguments.get(machine, 0)?;
    let slots = iteration.as_object().or_fault()?.0 + Object::FIRST_SLOT;
    let [source, method] = machine.heap.array(slots)?;
    // The hole says that the iterator and its `next` are the library's own.
    let Some(source) = Object::of(source).filter(|_| method == constant::HOLE) else {
        return Ok(None);
    };
    let value = match machine.class_of(source)? {
        Class::MAP_ITERATOR | Class::SET_ITERATOR => collections::step(machine, source)?,
        Class::STRING_ITERATOR => return next_character(machine, source),
        Class::GENERATOR => {
            let values = Arguments::Values(&[source.into(), iteration]);
            let step = machine.value_at(slots + 2)?;
            return machine.call_in_frame(step, Value::UNDEFINED, values).map(Some);
        }
        _ => return Ok(None),
    };
    if value == Value::HOLE {
        machine.set_word(slots, constant::UNDEFINED)?;
    }
    Ok(Some(value))
}

/// Leaves surrogates and the end to the library.
fn next_character(machine: &mut Machine, iterator: Object) -> Result<Option<Value>> {
    let slots = iterator.0 + Object::FIRST_SLOT;
    let [text, index] = machine.heap.array(slots)?;
    let Some(unit @ ..0xd800) = machine.text(Str(text))?.get(index.to_count()) else {
        return Ok(None);
    };
    let character = machine.character(unit)?;
    machine.set_word(slots + 1, Word::count(index.to_count() + 1))?;
    Ok(Some(character.into()))
}
