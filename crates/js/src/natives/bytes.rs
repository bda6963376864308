//! The bytes of an `ArrayBuffer`.

use core::ops::Range;

use mote_heap::{Header, Layout, Word};

use crate::machine::{Machine, OrFault, Result};
use crate::object::{Class, Object, typed};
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

/// The bytes of an element, if `view` is a `DataView` and `index` an integer that puts them inside it.
fn element<'m>(
    machine: &'m mut Machine,
    view: Value,
    index: Value,
    class: Class,
) -> Result<Option<&'m mut [u8]>> {
    let Some((view, index @ 0..)) = view.as_object().zip(index.as_exact_int()) else {
        return Ok(None);
    };
    if machine.class_of(view)? != Class::DATA_VIEW {
        return Ok(None);
    }
    let [buffer, offset, length] = machine.heap.array(machine.internal(view, 0)?)?;
    let (index, size) = (index as usize, 1 << typed::size_shift(class));
    if index + size > length.to_count() {
        return Ok(None);
    }
    let bytes = machine.value_at(buffer.address() + Object::FIRST_SLOT)?;
    let range = locate(machine, bytes, offset.to_count() + index, size)?;
    Ok(ram(machine).get_mut(range))
}

pub fn read_view(
    machine: &mut Machine,
    view: Value,
    index: Value,
    class: Class,
    little: bool,
) -> Result<Option<Value>> {
    let Some(element) = element(machine, view, index, class)? else { return Ok(None) };
    let mut copy = [0; size_of::<f64>()];
    let copy = copy.get_mut(..element.len()).or_fault()?;
    copy.copy_from_slice(element);
    if !little {
        copy.reverse();
    }
    Ok(typed::read(class, copy))
}

pub fn write_view(
    machine: &mut Machine,
    view: Value,
    index: Value,
    class: Class,
    little: bool,
    value: Value,
) -> Result<bool> {
    let Some(element) = element(machine, view, index, class)? else { return Ok(false) };
    let is_written = typed::write(class, element, value).is_some();
    if is_written && !little {
        element.reverse();
    }
    Ok(is_written)
}
