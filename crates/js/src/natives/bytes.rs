//! The bytes of an `ArrayBuffer`.

use core::ops::Range;

use mote_heap::{Header, Layout, Word};

use crate::machine::{Machine, OrFault, Result};
use crate::object::{Class, typed};
use crate::value::{Value, boxed};

const BYTES_PER_STEP: usize = size_of::<Word>();

/// The size of a buffer is kept beside it, so whole words will do. They are not taken for a string.
pub fn allocate(machine: &mut Machine, length: usize) -> Result {
    let words = length.div_ceil(size_of::<Word>());
    let bytes = machine.heap.allocate(Header::new(Layout::Limbs, words)?, Word(0))?;
    machine.charge(words);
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
    // Both were found in the block. Saying so again spares the firmware a panic's code.
    let ram = ram(machine);
    ram.get(source.clone()).and(ram.get(target.clone())).or_fault()?;
    ram.copy_within(source, target.start);
    machine.charge(count / BYTES_PER_STEP);
    Ok(count)
}

fn element<'m>(
    machine: &'m mut Machine,
    bytes: Value,
    at: usize,
    class: Class,
) -> Result<&'m mut [u8]> {
    let range = locate(machine, bytes, at, 1 << typed::size_shift(class))?;
    ram(machine).get_mut(range).or_fault()
}

pub fn read_number(
    machine: &mut Machine,
    bytes: Value,
    at: usize,
    class: Class,
    little: bool,
) -> Result {
    let element = element(machine, bytes, at, class)?;
    let mut copy = [0; size_of::<f64>()];
    let copy = copy.get_mut(..element.len()).or_fault()?;
    copy.copy_from_slice(element);
    if !little {
        copy.reverse();
    }
    typed::read(class, copy).or_fault()
}

pub fn write_number(
    machine: &mut Machine,
    bytes: Value,
    at: usize,
    class: Class,
    little: bool,
    number: Value,
) -> Result<()> {
    let element = element(machine, bytes, at, class)?;
    typed::write(class, element, number).or_fault()?;
    if !little {
        element.reverse();
    }
    Ok(())
}
