//! The commonest way through each of the busiest instructions, in a straight line with no call.
//!
//! Each does what its counterpart in `properties` would, or gives `None` and leaves it to that.

use mote_heap::{Address, Heap, Word};

use super::calls::Target;
use crate::cache::{Access, Cache};
use crate::interpreter::Delivery;
use crate::interpreter::properties::put;
use crate::object::{Dense, Object};
use crate::value::{Value, constant};

#[inline(always)]
fn property(heap: &Heap, cache: &Cache, object: Object, key: Word) -> Option<Word> {
    let (body, shape) = object.body_in_ram(heap)?;
    let entry = cache.glance(Access::Get, shape, key)?;
    let at = Address(entry.place.wrapping_add(body.0 & entry.extra));
    if let Some(&word) = heap.ram().get(at.index()) {
        return Some(word);
    }
    core::hint::cold_path();
    Some(*heap.rom().get(at.rom_index())?)
}

#[inline(always)]
pub fn get_property(heap: &Heap, cache: &Cache, object: Object, key: Word) -> Option<Value> {
    Value::load_from_ram(heap, property(heap, cache, object, key)?)
}

#[inline(always)]
pub fn method(heap: &Heap, cache: &Cache, object: Object, key: Word) -> Option<Target> {
    let method = Object::of(property(heap, cache, object, key)?)?;
    Some((method.into(), object.into(), Delivery::Store))
}

#[inline(always)]
pub fn set_property(
    heap: &mut Heap,
    cache: &Cache,
    access: Access,
    object: Object,
    key: Word,
    value: Value,
) -> Option<()> {
    let (body, shape) = object.body_in_ram(heap)?;
    put(heap, body, cache.glance(access, shape, key)?, value)
}

/// Where a dense array has an element.
#[inline(always)]
fn place_of_element(heap: &Heap, array: Object, index: i32) -> Option<usize> {
    let ((_, dense), index) = (Dense::in_ram(heap, array)?, index as u32 as usize);
    let at = dense.element(index).index();
    (index < dense.length && *heap.ram().get(at)? != constant::HOLE).then_some(at)
}

#[inline(always)]
pub fn element(heap: &Heap, array: Object, index: i32) -> Option<Value> {
    Value::load_from_ram(heap, *heap.ram().get(place_of_element(heap, array, index)?)?)
}

#[inline(always)]
pub fn set_element(heap: &mut Heap, array: Object, index: i32, value: Value) -> Option<()> {
    let at = place_of_element(heap, array, index)?;
    let word = value.store(heap).ok()?;
    *heap.ram_mut().get_mut(at)? = word;
    Some(())
}
