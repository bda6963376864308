//! Lists and copies the properties of small, plain objects, for which no code has to run.

use mote_package::Key;

use crate::cache::Access;
use crate::interpreter::{Arguments, cached_get, cached_put};
use crate::machine::{Machine, Result};
use crate::object::{Attributes, Class, Lookup, Object, Own, Shape};
use crate::strings::{PropertyKey, Str};
use crate::value::{Value, key_word};

/// A name this long may be an index that is too large for an integer key.
const WIDE_INDEX_DIGITS: usize = 10;

/// What reading an object's property gives. `None` if that would run code, or needs more room or more
/// time than there is: the caller then leaves its work to the library, which reads it again.
pub fn data_property(machine: &mut Machine, value: Value, key: Key) -> Option<Value> {
    cached_get(&machine.heap, &machine.cache, value.as_object()?, key_word(key)).or_else(|| {
        // The instruction goes on, so a later stop must not be taken for this one.
        machine.get_directly(value, Value::key(key)).map_err(|_| machine.forget_cause()).ok()?.ok()
    })
}

/// An enumerable data property whose key is a string, and not one of the indices that are listed first.
pub fn plain_member(machine: &Machine, object: Object, position: usize) -> Option<(Str, Value)> {
    let body = machine.body(object).ok().filter(|body| body.class() == Class::OBJECT)?;
    let property = machine.property_at(body.shape, position).ok()??;
    let name = machine.as_string(property.key.into())?;
    let kind = property.attributes & (Attributes::ENUMERABLE | Attributes::ACCESSOR);
    let is_index = machine.text(name).ok()?.len() == WIDE_INDEX_DIGITS
        && machine.key_as_index(property.key) != Ok(None);
    (kind == Attributes::ENUMERABLE && !is_index)
        .then_some((name, machine.value_at(body.slot(position)).ok()?))
}

/// How many properties a small object has, after charging for a look at each.
fn small_count(machine: &mut Machine, object: Object) -> Option<usize> {
    let body = machine.body(object).ok().filter(|body| body.class() == Class::OBJECT)?;
    let count = machine.positions(body.shape).ok().filter(|&it| it <= Shape::LONGEST_CHAIN)?;
    machine.charge(8 * count);
    Some(count)
}

pub fn list(machine: &mut Machine, object: Object, wants_values: bool) -> Result<Option<Object>> {
    let Some(count) = small_count(machine, object) else { return Ok(None) };
    let list = machine.new_dense(count)?;
    for position in 0..count {
        let Some((name, value)) = plain_member(machine, object, position) else { return Ok(None) };
        machine
            .set_value(list.element(position), if wants_values { value } else { name.into() })?;
    }
    Ok(Some(Object(list.array)))
}

/// Defines or assigns a property of a plain object. `None` if that might run code or be refused.
pub fn put(
    machine: &mut Machine,
    access: Access,
    object: Object,
    key: PropertyKey,
    value: Value,
) -> Result<Option<()>> {
    if cached_put(&mut machine.heap, &machine.cache, access, object, key.0, value).is_none() {
        match access {
            Access::Define => machine.define(object.into(), key.into(), value)?,
            _ => match machine.lookup(object, key)? {
                Lookup::Ended(_, Own::Absent | Own::Stored(_, Attributes::PLAIN)) => {
                    machine.set(object.into(), key.into(), value, true)?
                }
                _ => return Ok(None),
            },
        };
    }
    Ok(Some(()))
}

pub fn copy(
    machine: &mut Machine,
    target: Object,
    source: Object,
    assigns: bool,
    excluded: Value,
) -> Result<bool> {
    const MOST_EXCLUDED: usize = 8;
    let excluded = machine.elements_of(excluded).map_or(Arguments::NONE, Arguments::of_array);
    let counts = small_count(machine, target).zip(small_count(machine, source));
    let Some((held, count)) = counts.filter(|_| excluded.len() <= MOST_EXCLUDED) else {
        return Ok(false);
    };
    // Nothing may be copied out of turn, so no key may be an index, which would come first.
    if (0..count).any(|position| plain_member(machine, source, position).is_none()) {
        return Ok(false);
    }
    if held == 0 {
        machine.reserve_properties(target, count.saturating_sub(excluded.len()))?;
    }
    let access = if assigns { Access::Set } else { Access::Define };
    'members: for position in 0..count {
        let Some((name, value)) = plain_member(machine, source, position) else { return Ok(false) };
        for index in 0..excluded.len() {
            if machine.property_key(excluded.get(machine, index)?)?.0 == name.0 {
                continue 'members;
            }
        }
        let tasks = machine.tasks;
        if put(machine, access, target, PropertyKey(name.0), value)?.is_none() {
            return Ok(false);
        }
        machine.forget_tasks(tasks)?;
    }
    Ok(true)
}
