//! The start of a `for`-`of` over an array, and a step of one over a collection or a generator.
//!
//! `library/language/iteration.js` says what an iteration is.

use mote_heap::Word;

use super::{Answer, collections};
use crate::bindings::{Hook, Landmark};
use crate::interpreter::Arguments;
use crate::machine::{Machine, OrFault};
use crate::object::{Class, Object};
use crate::value::{Value, constant};

pub fn open(machine: &mut Machine, _: Value, arguments: Arguments) -> Answer {
    let array = arguments.get(machine, 0)?;
    let Some(dense) = machine.plain_elements(array).filter(|_| arguments.len() == 1) else {
        return Ok(None);
    };
    let iterators = Object(machine.hook(Hook::ArrayIteratorPrototype)?.address());
    let is_plain = machine.word_at(dense.array + Object::SHAPE)?
        == machine.binding(Landmark::ArrayShape.binding())?
        && machine.is_pristine(machine.landmark(Landmark::ArrayPrototype)?)?
        && machine.is_pristine(iterators)?;
    if !is_plain {
        return Ok(None);
    }
    let slots = [Object(dense.array).word(), Word::ZERO];
    machine.new_object(Class::ARRAY_CURSOR, None, &slots).map(|cursor| Some(cursor.into()))
}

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
