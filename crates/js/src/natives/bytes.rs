//! The bytes of an `ArrayBuffer`.

use mote_heap::{Address, Header, Layout, Word};

use crate::machine::{Machine, OrFault, Result};
use crate::object::typed::Typed;
use crate::object::{Class, Object};
use crate::value::{Value, boxed};

const BYTES_PER_STEP: usize = size_of::<Word>();
pub const MOST_BYTES_PER_CALL: usize = Machine::STEPS_PER_CALL * BYTES_PER_STEP;

/// The size of a buffer is kept beside it, so whole words will do. They are not taken for a string.
pub fn allocate(machine: &mut Machine, length: usize) -> Result {
    let words = length.div_ceil(size_of::<Word>());
    let bytes = machine.allocate_paced(Header::new(Layout::Limbs, words), Word(0), false)?;
    Ok(Value::word(boxed(bytes)))
}

/// Lent bytes get the header that they would have in the heap.
pub fn header(machine: &Machine, bytes: Address) -> Result<Header> {
    Ok(match machine.program.lent_at(bytes.first_byte()) {
        Some((loan, _)) => Header::new(Layout::Limbs, loan.byte_length().div_ceil(4)),
        None => machine.heap.header(bytes)?,
    })
}

/// Where `count` bytes from `start` on are, counted from the start of the block.
fn locate(machine: &Machine, bytes: Value, start: usize, count: usize) -> Result<usize> {
    let object = bytes.as_boxed().or_fault()?;
    let is_inside = (start + count).div_ceil(size_of::<Word>()) < header(machine, object)?.size();
    is_inside.then(|| object.first_byte() + start).or_fault()
}

pub fn copy(
    machine: &mut Machine,
    target: Value,
    to: usize,
    source: Value,
    from: usize,
    left: usize,
) -> Result<usize> {
    let count = left.min(MOST_BYTES_PER_CALL);
    let skipped = if to > from { left - count } else { 0 };
    let source = locate(machine, source, from + skipped, count)?;
    let target = locate(machine, target, to + skipped, count)?;
    machine.copy_bytes(source, target, count)?;
    machine.charge(count / BYTES_PER_STEP);
    Ok(count)
}

/// The object is a typed array or a `DataView`.
pub fn view_length(machine: &mut Machine, view: Object) -> Result<i32> {
    let view = Typed::of_view(&machine.heap, view.0).or_fault()?;
    Ok(if view.is_in_bounds() { view.length as i32 } else { -1 })
}

/// Where an element is, if `view` is a `DataView` and `index` an integer that puts it inside it.
fn element(machine: &Machine, view: Value, index: Value, class: Class) -> Option<usize> {
    let view = Typed::of_view(&machine.heap, view.as_object()?.0)?;
    let view = Some(view).filter(|view| view.class == Class::DATA_VIEW)?;
    view.locate(index.as_index()?, class)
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
