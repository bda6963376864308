//! The bytes of an `ArrayBuffer`.

use core::ops::Range;

use mote_heap::{Header, Layout, Word};

use crate::machine::{Machine, OrFault, Result};
use crate::object::typed::Typed;
use crate::object::{Class, Object};
use crate::value::{Value, boxed};

const BYTES_PER_STEP: usize = size_of::<Word>();

/// The size of a buffer is kept beside it, so whole words will do. They are not taken for a string.
pub fn allocate(machine: &mut Machine, length: usize) -> Result {
    let words = length.div_ceil(size_of::<Word>());
    let bytes = machine.allocate_paced(Header::new(Layout::Limbs, words)?, Word(0), false)?;
    Ok(Value::word(boxed(bytes)))
}

/// Where `count` bytes from `start` on are in the block.
fn locate(machine: &Machine, bytes: Value, start: usize, count: usize) -> Result<Range<usize>> {
    let object = bytes.as_boxed().filter(|object| !object.in_rom()).or_fault()?;
    machine.heap.bytes(object)?.get(start..start + count).or_fault()?;
    let first = size_of::<Word>() * (object + 1).index() + start;
    Ok(first..first + count)
}

fn ram<'m>(machine: &'m mut Machine) -> &'m mut [u8] {
    bytemuck::must_cast_slice_mut(machine.heap.ram_mut())
}

pub fn copy(
    machine: &mut Machine,
    target: Value,
    to: usize,
    source: Value,
    from: usize,
    left: usize,
) -> Result<usize> {
    let count = left.min(Machine::STEPS_PER_CALL * BYTES_PER_STEP);
    let skipped = if to > from { left - count } else { 0 };
    let source = locate(machine, source, from + skipped, count)?;
    let target = locate(machine, target, to + skipped, count)?;
    ram(machine).copy_within(source, target.start);
    machine.charge(count / BYTES_PER_STEP);
    Ok(count)
}

/// The object is a typed array or a `DataView`.
pub fn view_length(machine: &mut Machine, view: Object) -> Result<i32> {
    let view = Typed::of_view(&machine.heap, view.0, |_| true).or_fault()?;
    Ok(if view.is_in_bounds() { view.length as i32 } else { -1 })
}

/// Where an element is, if `view` is a `DataView` and `index` an integer that puts it inside it.
fn element(machine: &Machine, view: Value, index: Value, class: Class) -> Option<usize> {
    let view = Typed::of_view(&machine.heap, view.as_object()?.0, |it| it == Class::DATA_VIEW)?;
    view.locate(index.as_exact_int()?.try_into().ok()?, class)
}

pub fn read_view(
    machine: &mut Machine,
    view: Value,
    index: Value,
    class: Class,
    little: bool,
) -> Result<Option<Value>> {
    element(machine, view, index, class)
        .map(|at| machine.read_element(at, class, little))
        .transpose()
}

pub fn write_view(
    machine: &mut Machine,
    view: Value,
    index: Value,
    class: Class,
    little: bool,
    value: Value,
) -> Result<bool> {
    element(machine, view, index, class)
        .map_or(Ok(false), |at| machine.write_element(at, class, little, value))
}
