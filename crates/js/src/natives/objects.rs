//! Objects, their slots and their own properties.

use mote_heap::Word;
use mote_isa::js::{Flags, Prologue};

use super::Answer;
use super::convert::Parameter;
use crate::interpreter::Arguments;
use crate::machine::{Machine, OrFault, Result};
use crate::object::{Attributes, Class, Closure, Object};
use crate::strings::PropertyKey;
use crate::value::Value;

pub fn class_of(machine: &mut Machine, object: Option<Object>) -> Result<i32> {
    let Some(object) = object else { return Ok(-1) };
    let class = machine.class_of(object)?;
    Ok(if class.is_exotic() { Class::EXOTIC } else { class }.0.into())
}

pub fn create(machine: &mut Machine, arguments: Arguments) -> Result<Object> {
    let class = Class::from_argument(machine, &arguments, 0)?;
    let shape = machine.first_shape(class, arguments.get(machine, 1)?.as_object())?;
    let slots = arguments.skip(2);
    let room =
        if class == Class::OBJECT { machine.expected_properties(shape) } else { slots.len() };
    let object = machine.allocate_object(class, shape, room)?;
    for index in 0..slots.len().min(room) {
        machine.set_value(object.0 + Object::FIRST_SLOT + index, slots.get(machine, index)?)?;
    }
    Ok(object)
}

pub fn slot(machine: &mut Machine, object: Object, index: usize) -> Result {
    machine.value_at(machine.internal(object, index)?)
}

pub fn set_slot(machine: &mut Machine, object: Object, index: usize, value: Word) -> Result<()> {
    machine.set_word(machine.internal(object, index)?, value)
}

pub fn is_constructor(machine: &mut Machine, value: Value) -> Result<bool> {
    machine.is_constructor(value)
}

pub fn is_class(machine: &mut Machine, value: Value) -> Result<bool> {
    let Some(closure) = Closure::of(&machine.heap, value) else { return Ok(false) };
    Ok(machine.prologue(closure.code)?.flags.contains(Flags::CLASS))
}

pub fn is_sloppy(machine: &mut Machine, value: Value) -> Result<bool> {
    let Some(closure) = Closure::of(&machine.heap, value) else { return Ok(false) };
    let flags = machine.prologue(closure.code)?.flags;
    Ok(flags & (Flags::CONSTRUCTOR | Flags::STRICT) == Flags::CONSTRUCTOR)
}

pub fn most_arguments(machine: &mut Machine, value: Value) -> Result<Option<i32>> {
    let Some(closure) = Closure::of(&machine.heap, value) else { return Ok(None) };
    let Prologue { flags, parameters, .. } = machine.prologue(closure.code)?;
    Ok((!flags.intersects(Flags::REST | Flags::ARGUMENTS)).then_some(parameters.into()))
}

pub fn is_pristine(machine: &mut Machine, object: Object) -> Result<bool> {
    machine.is_pristine(object)
}

pub fn is_bare(
    machine: &mut Machine,
    object: Option<Object>,
    prototype: Object,
    allowed: usize,
) -> Result<bool> {
    let Some(object) = object else { return Ok(false) };
    let shape = machine.body(object)?.shape;
    Ok(!machine.is_table(shape)
        && machine.shape_prototype(shape)? == Some(prototype)
        && machine.positions(shape)? <= allowed)
}

pub fn prototype_of(machine: &mut Machine, object: Object) -> Result {
    Ok(machine.prototype_of(object)?.map_or(Value::NULL, Value::from))
}

pub fn set_prototype(
    machine: &mut Machine,
    object: Object,
    prototype: Option<Object>,
) -> Result<()> {
    machine.set_prototype(object, prototype)
}

pub fn is_extensible(machine: &mut Machine, object: Object) -> Result<bool> {
    machine.is_extensible(object)
}

pub fn prevent_extensions(machine: &mut Machine, object: Object) -> Result<()> {
    machine.prevent_extensions(object)
}

pub fn own_attributes(machine: &mut Machine, object: Object, key: PropertyKey) -> Result<i32> {
    Ok(machine.own(object, key)?.attributes().map_or(-1, |attributes| attributes.bits().into()))
}

pub fn own_value(machine: &mut Machine, object: Object, key: PropertyKey) -> Result {
    let own = machine.own(object, key)?;
    machine.own_value(own)
}

pub fn own_setter(machine: &mut Machine, object: Object, key: PropertyKey) -> Result {
    let own = machine.own(object, key)?;
    machine.own_setter(own)
}

pub fn put_own(
    machine: &mut Machine,
    object: Object,
    key: PropertyKey,
    attributes: i32,
    mut value: Value,
    setter: Word,
) -> Result<()> {
    let mut attributes = Attributes::from_bits_truncate(attributes as u8);
    if attributes.contains(Attributes::ACCESSOR) {
        let getter = machine.store(value)?;
        value = Value::word(machine.new_vector(&[getter, setter])?);
        attributes.remove(Attributes::WRITABLE);
    }
    let own = machine.own(object, key)?;
    machine.put_own(object, key, own, attributes, value)
}

pub fn remove_own(machine: &mut Machine, object: Object, key: PropertyKey) -> Result<()> {
    machine.remove_own(object, key)
}

pub fn key_limit(machine: &mut Machine, object: Object) -> Result<usize> {
    machine.key_limit(object)
}

pub fn key_at(machine: &mut Machine, object: Object, position: usize) -> Result {
    Ok(machine.key_at(object, position)?.map_or(Value::HOLE, Value::from))
}

pub fn new_array(
    machine: &mut Machine,
    prototype: Option<Object>,
    length: Value,
) -> Result<Object> {
    machine.new_array(prototype, length.as_length().or_fault()?)
}

pub fn is_dense(machine: &mut Machine, value: Value) -> Result<bool> {
    Ok(machine.plain_elements(value).is_some())
}

/// `Object.prototype.hasOwnProperty`, where no code must run.
pub fn has_own_property(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    let key = arguments.get(machine, 0)?;
    match this.as_object() {
        Some(object) if machine.is_ready_key(key) && !machine.class_of(object)?.is_exotic() => {
            let key = machine.property_key(key)?;
            Ok(Some(Value::bool(machine.own(object, key)?.attributes().is_some())))
        }
        _ => Ok(None),
    }
}
