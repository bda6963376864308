//! A step of a `for`-`of` over a collection or a generator.
//!
//! `library/language/iteration.js` says what an iteration is.

use super::{Answer, collections};
use crate::interpreter::Arguments;
use crate::machine::{Machine, OrFault};
use crate::object::{Class, Object};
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
