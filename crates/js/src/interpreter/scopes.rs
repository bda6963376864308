//! Scopes, which hold the variables that closures capture. One is a tuple: its parent, then its slots.

use mote_heap::{Address, Header, Heap, Layout, Word};

use crate::object::Closure;
use crate::value::{BOXED, Value, boxed, constant};

/// Where the scope's word `field` is, counting the parent as the first.
#[inline(always)]
fn field(heap: &Heap, scope: Word, field: usize) -> Option<Address> {
    let header = heap.header(scope.address()).ok()?;
    (scope.has_tag(BOXED) && header.is(Layout::Tuple) && field < header.items())
        .then(|| scope.address() + 1 + field)
}

#[cfg_attr(feature = "fast", inline(always))]
pub fn scope_slot(heap: &Heap, scope: Value, slot: u16) -> Option<Address> {
    field(heap, scope.as_word()?, 1 + usize::from(slot))
}

/// A slot of the scope that is `depth` parents above the one that `callee` closed over.
#[cfg_attr(feature = "fast", inline(always))]
pub fn outer_slot(heap: &Heap, callee: Value, depth: u8, slot: u16) -> Option<Address> {
    let mut scope = Closure::of(heap, callee)?.scope;
    for _ in 0..depth {
        scope = heap.get(field(heap, scope, 0)?).ok()?;
    }
    field(heap, scope, 1 + usize::from(slot))
}

/// The key of a private field, from the scope that `callee` closed over. It is only for a look in the
/// cache, where a word that is no such key finds nothing, so the closure and its scope are taken on trust.
#[inline(always)]
pub fn private_name(heap: &Heap, callee: Value, slot: u16) -> Option<Word> {
    let scope = heap.ram().get(Word(callee.low()).address().index() + Closure::SCOPE)?;
    heap.ram().get(scope.address().index() + 2 + usize::from(slot)).copied()
}

/// Anything but a scope stands for none, so that a closure keeps nothing else alive.
#[inline(always)]
pub fn as_scope(value: Value) -> Word {
    value.as_boxed().map_or(constant::UNDEFINED, boxed)
}

#[cfg_attr(feature = "fast", inline(always))]
pub fn new_scope(
    heap: &mut Heap,
    parent: Value,
    size: u16,
    holes: u16,
) -> Result<Value, mote_heap::Stop> {
    let header = Header::new(Layout::Tuple, 1 + usize::from(size));
    let (at, words) = heap.reserve(2 + usize::from(size))?;
    if let [first, second, slots @ ..] = words {
        (*first, *second) = (header.0, as_scope(parent));
        for (index, slot) in slots.iter_mut().enumerate() {
            *slot = if index < holes.into() { constant::HOLE } else { constant::UNDEFINED };
        }
    }
    Ok(Value::word(boxed(at)))
}

pub fn copy_scope(heap: &mut Heap, scope: Value) -> Result<Value, mote_heap::Stop> {
    let scope =
        scope.as_word().filter(|&scope| field(heap, scope, 0).is_some()).ok_or(mote_heap::Stop)?;
    Ok(Value::word(boxed(heap.duplicate(scope.address())?)))
}
