//! The quick ways to reach properties and elements. Each gives `None`, having changed and allocated
//! nothing, when the long way is needed.

use mote_heap::{Address, Header, Heap, Layout, Word};
use mote_package::Key;

use crate::bindings::Landmark;
use crate::cache::{ACCESSOR, Access, Cache, Entry, Question};
use crate::machine::Root;
use crate::object::typed::Typed;
use crate::object::{Accessor, Class, Dense, Object, Shape, rom_binding};
use crate::strings::{Str, name};
use crate::value::{FLOAT, Value, constant};

#[cfg_attr(all(target_os = "none", feature = "fast"), inline)]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn load(heap: &Heap, at: Address) -> Option<Value> {
    Value::load(heap, heap.get(at).ok()?).ok()
}

#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn store(heap: &mut Heap, at: Address, value: Value) -> Option<()> {
    let word = value.store(heap).ok()?;
    heap.set(at, word).ok()
}

#[cfg_attr(all(target_os = "none", feature = "fast"), inline)]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn cached_get(heap: &Heap, cache: &Cache, object: Object, key: Word) -> Option<Value> {
    load(heap, cached_place(heap, cache, object, key)?)
}

#[inline(always)]
fn cached_place(heap: &Heap, cache: &Cache, object: Object, key: Word) -> Option<Address> {
    let (body, subject) = object.body_in_ram(heap).unwrap_or_else(|| {
        core::hint::cold_path();
        (object.0, object.cache_subject())
    });
    let entry = cache.find(Access::Get, subject, key)?;
    Some(Address(entry.place.wrapping_add(body.0 & entry.extra)))
}

#[inline(always)]
pub fn cached_accessor(
    heap: &Heap,
    cache: &Cache,
    object: Object,
    key: Word,
    half: Accessor,
) -> Option<Value> {
    let at = cached_place(heap, cache, object, key)?.index().checked_sub(ACCESSOR)?;
    let halves = heap.get(Address(at as u32)).ok()?.address();
    Object::of(heap.get(halves + half as usize).ok()?).map(Value::from)
}

/// Of an object or a string, by a name that is no index.
#[inline(always)]
pub fn get_named(heap: &Heap, cache: &Cache, receiver: Value, key: Word) -> Option<Value> {
    let holder = receiver.as_object().or_else(|| {
        Str::of(heap, receiver).filter(|_| key != name::LENGTH.0)?;
        let prototype = Landmark::StringPrototype.binding();
        Object::of(rom_binding(heap, prototype)?)
    });
    cached_get(heap, cache, holder?, key)
}

#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn cached_put(
    heap: &mut Heap,
    cache: &Cache,
    access: Access,
    object: Object,
    key: Word,
    value: Value,
) -> Option<()> {
    let (body, shape) = object.body_in_ram(heap)?;
    put(heap, body, cache.find(access, shape, key)?, value)
}

#[inline(always)]
pub fn put(heap: &mut Heap, body: Address, entry: &Entry, value: Value) -> Option<()> {
    let word = value.store(heap).ok()?;
    if entry.extra != 0 {
        let [header, shape] = heap.ram_mut().get_mut(body.index()..body.index() + 2)? else {
            return None;
        };
        if entry.place as usize > Header(*header).fields() {
            return give_up(heap, word);
        }
        *shape = Word(entry.extra);
    }
    heap.set(body + entry.place as usize, word).ok()
}

/// Takes back the box, if any, that was just made for a number.
#[inline(always)]
fn give_up(heap: &mut Heap, stored: Word) -> Option<()> {
    core::hint::cold_path();
    if stored.has_tag(FLOAT) {
        heap.take_back(stored.address());
    }
    None
}

#[cfg_attr(feature = "fast", inline(always))]
pub fn get_keyed(heap: &Heap, cache: &Cache, object: Value, key: Value) -> Option<Value> {
    let Some(index) = key.as_int() else {
        return cached_get(heap, cache, object.as_object()?, key.as_word()?);
    };
    let (object, index) = (object.as_object()?, index as u32 as usize);
    let Some((_, dense)) = Dense::in_ram(heap, object) else {
        return get_typed(heap, object, index);
    };
    let element =
        (index < dense.length).then(|| heap.ram().get(dense.element(index).index()))??;
    if *element == constant::HOLE { None } else { Value::load(heap, *element).ok() }
}

#[cfg_attr(feature = "fast", inline(always))]
pub fn set_keyed(
    heap: &mut Heap,
    cache: &Cache,
    object: Object,
    key: Value,
    value: Value,
) -> Option<()> {
    let Some(index) = key.as_int() else {
        return cached_put(heap, cache, Access::Set, object, key.as_word()?, value);
    };
    let index = index as u32 as usize;
    let Some((header, dense)) = Dense::in_ram(heap, object) else {
        return set_typed(heap, object, index, value);
    };
    let word = value.store(heap).ok()?;
    if index < dense.length {
        let element = heap.ram_mut().get_mut(dense.element(index).index())?;
        if *element != constant::HOLE {
            *element = word;
            return Some(());
        }
    }
    // A new element is simple to add only while no prototype can have a setter for it.
    let is_plain = header == Dense::HEADER
        && heap.get(Root::IndexedPrototypes.address()) == Ok(constant::HOLE);
    if is_plain { put_within_capacity(heap, dense, index, word) } else { give_up(heap, word) }
}

/// False also when it cannot tell.
#[inline]
pub fn has_element(heap: &Heap, object: Object, key: Value) -> bool {
    let Some(((_, dense), index)) = Dense::in_ram(heap, object).zip(key.as_int()) else {
        return false;
    };
    let index = index as u32 as usize;
    index < dense.length && heap.get(dense.element(index)).is_ok_and(|it| it != constant::HOLE)
}

#[inline]
pub fn define_keyed(
    heap: &mut Heap,
    cache: &Cache,
    object: Object,
    key: Value,
    value: Value,
) -> Option<()> {
    let Some(index) = key.as_int() else {
        return cached_put(heap, cache, Access::Define, object, key.as_word()?, value);
    };
    let (_, dense) = Dense::in_ram(heap, object).filter(|&(header, _)| header == Dense::HEADER)?;
    let (index, word) = (index as u32 as usize, value.store(heap).ok()?);
    put_within_capacity(heap, dense, index, word)
}

#[inline(always)]
pub fn append(heap: &mut Heap, array: Value, value: Value) -> Option<()> {
    let (_, dense) =
        Dense::in_ram(heap, array.as_object()?).filter(|&(header, _)| header == Dense::HEADER)?;
    let word = value.store(heap).ok()?;
    put_within_capacity(heap, dense, dense.length, word)
}

#[cfg_attr(feature = "fast", inline(always))]
fn put_within_capacity(heap: &mut Heap, dense: Dense, index: usize, word: Word) -> Option<()> {
    if index >= dense.capacity(heap) {
        return give_up(heap, word);
    }
    heap.set(dense.element(index), word).ok()?;
    heap.set(dense.array + Dense::LENGTH, Word::count(dense.length.max(index + 1))).ok()
}

#[inline]
fn get_typed(heap: &Heap, object: Object, index: usize) -> Option<Value> {
    Typed::of(heap, object.0)?.get(heap, index)
}

#[inline]
fn set_typed(heap: &mut Heap, object: Object, index: usize, value: Value) -> Option<()> {
    Typed::of(heap, object.0)?.set(heap, index, value)
}

#[inline(always)]
pub fn get_length(heap: &Heap, cache: &Cache, value: Value) -> Option<Value> {
    let Some(object) = value.as_object() else {
        let header = heap.header(value.as_boxed()?).ok()?;
        return header.is(Layout::Bytes).then(|| Value::int(header.items() as i32));
    };
    match Dense::in_ram(heap, object) {
        // `arguments` with no elements may have been given a real `length`.
        Some((header, dense)) if header == Dense::HEADER || dense.length > 0 => {
            Some(Value::int(dense.length as i32))
        }
        _ if let Some(typed) = Typed::of(heap, object.0) => {
            let shape = heap.get(object.0 + Object::SHAPE).ok()?;
            cache.find(Access::Ask, shape, Question::TypedLength.key())?;
            Some(Value::int(typed.length as i32))
        }
        _ => cached_get(heap, cache, object, name::LENGTH.0),
    }
}

/// The next element under a cursor, or the hole at the end of a dense array.
#[inline(always)]
pub fn next_element(heap: &mut Heap, cursor: Object) -> Option<Value> {
    let &[header, _, array, index] = heap.ram().get(cursor.0.index()..)?.first_chunk()?;
    let is_cursor = Class(Header(header).class()) == Class::ARRAY_CURSOR && index.is_int();
    let (array, index) = (Object::of(array).filter(|_| is_cursor)?, index.to_count());
    let (element, next) = match Dense::in_ram(heap, array) {
        Some((_, dense)) if index < dense.length => (
            load(heap, dense.element(index)).filter(|&it| it != Value::HOLE)?,
            Word::count(index + 1),
        ),
        // It stays finished, however the array grows.
        Some((Dense::HEADER, _)) => (Value::HOLE, Word::int(Word::MAX_INT)),
        None if cfg!(feature = "full") => (get_typed(heap, array, index)?, Word::count(index + 1)),
        _ => return None,
    };
    heap.set(cursor.0 + Object::FIRST_SLOT + 1, next).ok().map(|()| element)
}

#[inline(always)]
pub fn instance_of(
    heap: &Heap,
    cache: &Cache,
    value: Value,
    class: Object,
    last_prototype: Word,
) -> Option<bool> {
    const LONGEST_WALK: usize = 8;
    let sought = Word(cache.find(Access::Ask, class.word(), Question::Instance.key())?.place);
    let Some(mut object) = value.as_object() else { return Some(false) };
    for _ in 0..LONGEST_WALK {
        let (_, shape) = object.body_in_ram(heap)?;
        let prototype = heap.get(shape.address() + Shape::PROTOTYPE).ok()?;
        if prototype == sought || prototype == last_prototype || prototype == constant::NULL {
            return Some(prototype == sought);
        }
        object = Object::of(prototype)?;
    }
    None
}

#[inline(always)]
pub fn key(operand: u16) -> Word {
    crate::value::key_word(Key(operand))
}

/// The object that `new` starts with.
#[inline(always)]
pub fn new_instance(heap: &mut Heap, cache: &Cache, constructor: Object) -> Option<Value> {
    let entry = cache.find(Access::Ask, constructor.word(), Question::Construct.key())?;
    new_object(heap, Word(entry.place), entry.extra as u8)
}

/// An object with `slots` that are all undefined.
#[cfg_attr(feature = "fast", inline(always))]
pub fn new_object(heap: &mut Heap, shape: Word, slots: u8) -> Option<Value> {
    let fields = slots.checked_add(1)?;
    let (at, [header, shape_field, slots @ ..]) = heap.reserve(1 + usize::from(fields)).ok()?
    else {
        return None;
    };
    (*header, *shape_field) = (Class::OBJECT.header(fields).0, shape);
    slots.fill(constant::UNDEFINED);
    Some(Object(at).into())
}
