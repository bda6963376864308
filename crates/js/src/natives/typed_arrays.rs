//! Makes, cuts and copies typed arrays, where the arguments are integers and the work is short.
//!
//! A run of bytes here is counted from the start of the block.

use core::ops::Range;

use mote_heap::Word;
use mote_isa::well_known;

use super::Answer;
use super::bytes::{self, MOST_BYTES_PER_CALL};
use super::plain_objects::data_property;
use super::text::position;
use crate::bindings::Hook;
use crate::interpreter::Arguments;
use crate::machine::{Machine, OrFault, Result};
use crate::object::typed::{Typed, size_shift};
use crate::object::{Class, Object};
use crate::value::Value;

/// What lies between two arguments that are integers or are left out, as `slice` takes them.
fn relative_range(machine: &Machine, arguments: Arguments, length: usize) -> Option<Range<usize>> {
    let mut ends = [0, length];
    for (index, end) in ends.iter_mut().enumerate() {
        let value = arguments.get(machine, index).ok()?;
        if value != Value::UNDEFINED {
            let offset = value.as_exact_int()? as isize;
            *end = if offset < 0 { length } else { 0 }.saturating_add_signed(offset).min(length);
        }
    }
    let [start, end] = ends;
    Some(start..end.max(start))
}

/// The class of a typed array that is in bounds, and its bytes between two arguments.
fn part(machine: &Machine, array: Value, ends: Arguments) -> Option<(Class, Range<usize>)> {
    let array = array.as_object()?;
    let class = machine.class_of(array).ok().filter(|class| class.is_typed_array())?;
    let whole = Typed::bytes_of(&machine.heap, array.0).filter(|bytes| bytes.start != 0)?;
    let shift = size_shift(class);
    let Range { start, end } = relative_range(machine, ends, whole.len() >> shift)?;
    Some((class, whole.start + (start << shift)..whole.start + (end << shift)))
}

/// A typed array with a new buffer of `size` bytes, and where those start.
fn allocate(
    machine: &mut Machine,
    class: Class,
    prototype: Object,
    size: usize,
) -> Result<(Object, usize)> {
    let bytes = bytes::allocate(machine, size)?.as_word().or_fault()?;
    let of_buffers = Object::of(machine.hook(Hook::ArrayBufferPrototype)?);
    let buffer =
        machine.new_object(Class::ARRAY_BUFFER, of_buffers, &[bytes, Word::count(size)])?;
    let array = view(machine, class, prototype, buffer.word(), 0, size)?;
    Ok((array, bytes.address().first_byte()))
}

fn view(
    machine: &mut Machine,
    class: Class,
    prototype: Object,
    buffer: Word,
    offset: usize,
    size: usize,
) -> Result<Object> {
    let slots = [buffer, Word::count(offset), Word::count(size >> size_shift(class))];
    machine.new_object(class, Some(prototype), &slots)
}

/// Gives `result` if the run was short enough to copy.
fn copy(machine: &mut Machine, from: usize, to: usize, size: usize, result: Value) -> Answer {
    if size > MOST_BYTES_PER_CALL {
        return Ok(None);
    }
    machine.charge(size / size_of::<Word>());
    machine.copy_bytes(from, to, size).map(|()| Some(result))
}

pub fn new_view(
    machine: &mut Machine,
    class: Class,
    prototype: Object,
    source: Value,
    offset: Value,
    length: Value,
) -> Result<Option<Object>> {
    let shift = size_shift(class);
    let Some(buffer) = source.as_object() else {
        let length = position(source, 0).filter(|&length| length <= MOST_BYTES_PER_CALL);
        let Some(length) = length.filter(|_| class != Class::DATA_VIEW) else { return Ok(None) };
        return Ok(Some(allocate(machine, class, prototype, length << shift)?.0));
    };
    let measure = || {
        machine.class_of(buffer).ok().filter(|&class| class == Class::ARRAY_BUFFER)?;
        let [bytes, size] = machine.heap.array(buffer.0 + Object::FIRST_SLOT).ok()?;
        let (is_ordinary, size, offset) = (!bytes.is_int(), size.to_count(), position(offset, 0)?);
        let room = size.checked_sub(offset)? >> shift;
        let length = position(length, room).filter(|&length| length <= room)?;
        let is_aligned = (offset | size).trailing_zeros() >= shift.into();
        (is_ordinary && is_aligned).then_some((offset, length << shift))
    };
    let Some((offset, size)) = measure() else { return Ok(None) };
    view(machine, class, prototype, buffer.word(), offset, size).map(Some)
}

/// The prototype of the arrays that this one's methods make, if no code must run to make them.
fn usual_species(machine: &mut Machine, array: Value, class: Class) -> Option<Object> {
    let all = Value::word(machine.hook(Hook::TypedConstructors).ok()?);
    let at = machine.elements_of(all).ok()?.element((class.0 - Class::INT8_ARRAY.0).into());
    let usual = Object::of(machine.word_at(at).ok()?)?;
    let constructor = data_property(machine, array, const { well_known::name("constructor") })?;
    let is_usual = constructor == usual.into()
        && machine.is_pristine(usual).ok()?
        && machine.is_pristine(machine.prototype_of(usual).ok()??).ok()?;
    let prototype = data_property(machine, constructor, const { well_known::name("prototype") });
    prototype?.as_object().filter(|_| is_usual)
}

pub fn subarray(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    let Some((class, bytes)) = part(machine, this, arguments) else { return Ok(None) };
    let array = this.as_object().or_fault()?;
    let [buffer, _, length] = machine.heap.array(array.0 + Object::FIRST_SLOT)?;
    let follows_buffer = length.to_int() < 0;
    let Some(prototype) = usual_species(machine, this, class).filter(|_| !follows_buffer) else {
        return Ok(None);
    };
    let offset = bytes.start - Typed::bytes_of(&machine.heap, buffer.address()).or_fault()?.start;
    Ok(Some(view(machine, class, prototype, buffer, offset, bytes.len())?.into()))
}

pub fn slice(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    let Some((class, bytes)) = short_part(machine, this, arguments) else { return Ok(None) };
    let Some(prototype) = usual_species(machine, this, class) else { return Ok(None) };
    let (array, start) = allocate(machine, class, prototype, bytes.len())?;
    copy(machine, bytes.start, start, bytes.len(), array.into())
}

fn short_part(machine: &Machine, array: Value, ends: Arguments) -> Option<(Class, Range<usize>)> {
    part(machine, array, ends).filter(|(_, bytes)| bytes.len() <= MOST_BYTES_PER_CALL)
}

/// Takes a typed array of the same class, or an array of numbers.
pub fn set(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    let (source, offset) = (arguments.get(machine, 0)?, arguments.get(machine, 1)?);
    let room = position(offset, 0).and(part(machine, this, Arguments::Values(&[offset])));
    // An offset past the end has no room either, and is an error.
    let Some((class, room)) = room.filter(|(_, room)| !room.is_empty()) else { return Ok(None) };
    match part(machine, source, Arguments::NONE) {
        Some((other, bytes)) if other == class && bytes.len() <= room.len() => {
            return copy(machine, bytes.start, room.start, bytes.len(), Value::UNDEFINED);
        }
        _ => {}
    }
    let (shift, source) = (size_shift(class), machine.plain_elements(source));
    let most = Machine::STEPS_PER_CALL.min(room.len() >> shift);
    let Some(source) = source.filter(|source| source.length <= most) else { return Ok(None) };
    machine.charge(source.length);
    for index in 0..source.length {
        let number = machine.value_at(source.element(index))?;
        if !machine.write_element(room.start + (index << shift), class, true, number)? {
            // The library makes the same stores again.
            return Ok(None);
        }
    }
    Ok(Some(Value::UNDEFINED))
}

pub fn copy_within(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    let target = Arguments::Values(&[arguments.get(machine, 0)?]);
    let Some((_, to)) = part(machine, this, target) else { return Ok(None) };
    let Some((_, from)) = part(machine, this, arguments.skip(1)) else { return Ok(None) };
    copy(machine, from.start, to.start, from.len().min(to.len()), this)
}

pub fn fill(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    let Some((class, bytes)) = short_part(machine, this, arguments.skip(1)) else {
        return Ok(None);
    };
    let number = arguments.get(machine, 0)?;
    if bytes.is_empty() || !machine.write_element(bytes.start, class, true, number)? {
        return Ok(None);
    }
    // Each copy doubles what is filled.
    let mut done = 1 << size_shift(class);
    while done < bytes.len() {
        copy(machine, bytes.start, bytes.start + done, done.min(bytes.len() - done), this)?;
        done *= 2;
    }
    Ok(Some(this))
}
