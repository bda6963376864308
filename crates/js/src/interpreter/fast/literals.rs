//! The short arrays that the fast loop makes itself: literals, rest parameters and `arguments`.

use mote_heap::{Header, Heap, Layout, Word};
use mote_isa::js::op;

use super::calls::Next;
use super::registers::Registers;
use crate::bindings::Landmark;
use crate::machine::Machine;
use crate::object::{Class, Object, rom_binding};
use crate::pace::Pace;
use crate::value::{Value, boxed, constant};

/// Allocates just as `Machine::array_of` does, or else nothing. An `arguments` has the hole for its callee.
#[inline(always)]
pub fn short_array(
    heap: &mut Heap,
    class: Class,
    length: usize,
    item: impl Fn(&Heap, usize) -> Option<Value>,
) -> Option<Object> {
    let (landmark, fields) = match class {
        Class::ARRAY => (Landmark::ArrayShape, 3),
        _ => (Landmark::ArgumentsShape, 4),
    };
    let shape = rom_binding(heap, landmark.binding()).filter(|_| Pace::SCAN.is_free(length))?;
    let vector_size = if length == 0 { 0 } else { 1 + length };
    let (vector, words) = heap.reserve(vector_size + 1 + usize::from(fields)).ok()?;
    let (elements, record) = words.split_at_mut_checked(vector_size)?;
    let mut pointer = Word::ZERO;
    if let Some(header) = elements.first_mut() {
        (*header, pointer) = (Header::new(Layout::Vector, length).0, boxed(vector));
    }
    let (fixed, callee) = record.split_first_chunk_mut()?;
    *fixed = [class.header(fields).0, shape, pointer, Word::count(length)];
    if let Some(callee) = callee.first_mut() {
        *callee = constant::HOLE;
    }
    for index in 0..length {
        let Some(word) = item(heap, index).and_then(|item| item.store(heap).ok()) else {
            heap.take_back(vector);
            return None;
        };
        *heap.ram_mut().get_mut(vector.index() + 1 + index)? = word;
    }
    Some(Object(vector + vector_size))
}

#[inline(never)]
pub fn new_array<'a, const ROOMY: bool>(
    machine: &mut Machine<'a>,
    mut registers: Registers,
    rest: &'a [u8],
) -> Next<'a> {
    let op::NewArray { to, items } = op::NewArray::read(rest.first_chunk()?);
    let (items, after) = rest.get(op::NewArray::SIZE..)?.split_at_checked(items.into())?;
    let item = |_: &Heap, index: usize| registers.get(*items.get(index)?);
    let array = short_array(&mut machine.heap, Class::ARRAY, items.len(), item)?;
    registers.set(to, array.into())?;
    Some(after)
}
