//! Makes, cuts and copies typed arrays, where the buffer is ordinary and the arguments are integers.

use core::ops::Range;

use mote_heap::Word;
use mote_isa::well_known;

use super::bytes::{self, MOST_BYTES_PER_CALL};
use super::plain_objects::data_property;
use super::text::{position, relative_range};
use super::{Answer, answer};
use crate::bindings::Hook;
use crate::interpreter::Arguments;
use crate::machine::{Machine, OrFault, Result};
use crate::object::typed::{Typed, size_shift};
use crate::object::{Class, Object};
use crate::value::Value;

/// Some of a buffer's bytes, as elements of a class.
#[derive(Clone, Copy)]
pub struct Span {
    class: Class,
    buffer: Object,
    /// Where the buffer's bytes start, counted from the start of the block.
    base: usize,
    offset: usize,
    length: usize,
}

impl Span {
    /// All that a typed array shows.
    pub fn of(machine: &Machine, array: Value) -> Option<Span> {
        let array = array.as_object()?;
        let class = machine.class_of(array).ok().filter(|class| class.is_typed_array())?;
        let [buffer, offset, length] = machine.heap.array(array.0 + Object::FIRST_SLOT).ok()?;
        let whole = Span::of_buffer(machine, class, Object::of(buffer)?)?;
        Some(Span { offset: offset.to_count(), length: length.to_count(), ..whole })
    }

    /// Its length is in bytes.
    fn of_buffer(machine: &Machine, class: Class, buffer: Object) -> Option<Span> {
        machine.class_of(buffer).ok().filter(|&class| class == Class::ARRAY_BUFFER)?;
        let [bytes, length] = machine.heap.array(buffer.0 + Object::FIRST_SLOT).ok()?;
        let (base, length) = (bytes::first_byte(bytes.address()), length.to_count());
        (!bytes.is_int()).then_some(Span { class, buffer, base, offset: 0, length })
    }

    /// All of a new buffer.
    pub fn allocate(machine: &mut Machine, class: Class, length: usize) -> Result<Span> {
        let size = length << size_shift(class);
        let slots = [bytes::allocate(machine, size)?.as_word().or_fault()?, Word::count(size)];
        let prototype = Object::of(machine.binding(Hook::ArrayBufferPrototype.binding())?);
        let buffer = machine.new_object(Class::ARRAY_BUFFER, prototype, &slots)?;
        Ok(Span { class, buffer, base: bytes::first_byte(slots[0].address()), offset: 0, length })
    }

    /// The part between two arguments, the first of which is at `first`.
    fn between(self, machine: &Machine, arguments: Arguments, first: usize) -> Option<Span> {
        let range = relative_range(machine, arguments.skip(first), self.length)?;
        Some(Span { offset: self.offset + self.size_of(range.start), length: range.len(), ..self })
    }

    /// Counted from the start of the block.
    pub fn bytes(&self) -> Range<usize> {
        self.base + self.offset..self.base + self.offset + self.size_of(self.length)
    }

    fn size_of(&self, elements: usize) -> usize {
        elements << size_shift(self.class)
    }

    fn is_short(&self) -> bool {
        self.size_of(self.length) <= MOST_BYTES_PER_CALL
    }

    /// Copies it into a span of the same class, from the element `at` on.
    fn copy_to(&self, machine: &mut Machine, target: &Span, at: usize) -> Result<()> {
        let (to, size) =
            (target.base + target.offset + self.size_of(at), self.size_of(self.length));
        machine.charge(size / size_of::<Word>());
        machine.copy_bytes(self.base + self.offset, to, size)
    }

    pub fn view(&self, machine: &mut Machine, prototype: Object) -> Result<Object> {
        let slots = [self.buffer.word(), Word::count(self.offset), Word::count(self.length)];
        machine.new_object(self.class, Some(prototype), &slots)
    }
}

pub fn new_view(
    machine: &mut Machine,
    class: Class,
    prototype: Object,
    source: Value,
    offset: Value,
    length: Value,
) -> Result<Option<Object>> {
    let over_buffer = |buffer| {
        let (whole, offset) = (Span::of_buffer(machine, class, buffer)?, position(offset, 0)?);
        let (room, shift) = (whole.length.checked_sub(offset)?, size_shift(class));
        let length = position(length, room >> shift).filter(|&length| length <= room >> shift)?;
        let is_aligned = (offset | whole.length).trailing_zeros() >= shift.into();
        is_aligned.then_some(Span { offset, length, ..whole })
    };
    let span = match (source.as_object(), position(source, 0)) {
        (Some(buffer), _) => over_buffer(buffer),
        (_, Some(length @ ..=MOST_BYTES_PER_CALL)) if class != Class::DATA_VIEW => {
            Some(Span::allocate(machine, class, length)?)
        }
        _ => None,
    };
    span.map(|span| span.view(machine, prototype)).transpose()
}

/// The part that `subarray` or `slice` is asked for, and the result's prototype if no code must run
/// to make that.
fn part(machine: &mut Machine, this: Value, arguments: Arguments) -> Option<(Span, Object)> {
    let span = Span::of(machine, this)?.between(machine, arguments, 0)?;
    let constructors = Value::word(machine.binding(Hook::TypedConstructors.binding()).ok()?);
    let index = usize::from(span.class.0 - Class::INT8_ARRAY.0);
    let usual =
        Object::of(machine.word_at(machine.elements_of(constructors).ok()?.element(index)).ok()?)?;
    let is_usual = data_property(machine, this, const { well_known::name("constructor") })?
        == usual.into()
        && machine.is_pristine(usual).ok()?
        && machine.is_pristine(machine.prototype_of(usual).ok()??).ok()?;
    let prototype = data_property(machine, usual.into(), const { well_known::name("prototype") })?;
    is_usual.then_some((span, prototype.as_object()?))
}

pub fn subarray(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    answer(part(machine, this, arguments).map(|(span, prototype)| span.view(machine, prototype)))
}

pub fn slice(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    let Some((span, prototype)) = part(machine, this, arguments).filter(|it| it.0.is_short())
    else {
        return Ok(None);
    };
    let copy = Span::allocate(machine, span.class, span.length)?;
    span.copy_to(machine, &copy, 0)?;
    Ok(Some(copy.view(machine, prototype)?.into()))
}

/// Takes a typed array of the same class, or an array of numbers.
pub fn set(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    let Some((target, at)) = Span::of(machine, this).zip(position(arguments.get(machine, 1)?, 0))
    else {
        return Ok(None);
    };
    let source = arguments.get(machine, 0)?;
    if let Some(source) = Span::of(machine, source) {
        let fits = source.class == target.class && at + source.length <= target.length;
        let copied = (fits && source.is_short()).then(|| source.copy_to(machine, &target, at));
        return answer(copied);
    }
    let store_all = || {
        let source = machine.plain_elements(source)?;
        (source.length <= Machine::STEPS_PER_CALL && at + source.length <= target.length)
            .then_some(())?;
        machine.charge(source.length);
        // If it stops at what is no number, the library does the same stores again.
        (0..source.length).try_for_each(|index| {
            store(machine, this, at + index, machine.value_at(source.element(index)).ok()?)
        })
    };
    Ok({ store_all }().map(|()| Value::UNDEFINED))
}

fn store(machine: &mut Machine, array: Value, index: usize, number: Value) -> Option<()> {
    Typed::of_view(&machine.heap, array.as_object()?.0)?.set(&mut machine.heap, index, number)
}

pub fn copy_within(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    let plan = || {
        let whole = Span::of(machine, this)?;
        let at = position(arguments.get(machine, 0).ok()?, 0)?;
        let source = whole.between(machine, arguments, 1).filter(Span::is_short)?;
        Some((
            whole,
            at,
            Span { length: source.length.min(whole.length.checked_sub(at)?), ..source },
        ))
    };
    answer(plan().map(|(whole, at, source)| source.copy_to(machine, &whole, at).map(|()| this)))
}

pub fn fill(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    let Some(whole) = Span::of(machine, this) else { return Ok(None) };
    let span = whole.between(machine, arguments, 1).filter(|it| it.is_short() && it.length > 0);
    let Some(span) = span else { return Ok(None) };
    let first = (span.offset - whole.offset) >> size_shift(span.class);
    if store(machine, this, first, arguments.get(machine, 0)?).is_none() {
        return Ok(None);
    }
    // Each copy doubles what is filled.
    let mut done = 1;
    while done < span.length {
        Span { length: done.min(span.length - done), ..span }.copy_to(machine, &span, done)?;
        done *= 2;
    }
    Ok(Some(this))
}
