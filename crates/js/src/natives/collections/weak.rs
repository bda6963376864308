//! `WeakMap`, `WeakSet` and weak references.
//!
//! A weak collection has a set's table, whose entries are ephemerons. The collector clears those
//! whose keys have died, and the table drops them when it next hashes the keys' new addresses.

use mote_heap::{Header, Word};

use super::key::Key;
use super::{append, find, remove_key, shrink};
use crate::machine::{Machine, OrFault, Result};
use crate::object::Object;
use crate::value::{Value, boxed, constant};

const VALUE: usize = 2;

/// What is no word is a number, and is as absent as the hole.
fn sought(key: Value) -> Key {
    Key::Weak(key.as_word().unwrap_or(constant::HOLE))
}

fn find_ephemeron(machine: &mut Machine, collection: Object, key: Value) -> Result<Option<Word>> {
    let found = find(machine, collection, sought(key))?;
    found.map(|at| machine.word_at(at)).transpose()
}

fn new_ephemeron(machine: &mut Machine, key: Value, value: Word) -> Result<Word> {
    Ok(boxed(machine.heap.push([Header::EPHEMERON.0, key.as_word().or_fault()?, value])?))
}

pub fn get(machine: &mut Machine, collection: Object, key: Value) -> Result {
    let found = find_ephemeron(machine, collection, key)?;
    found.map_or(Ok(Value::HOLE), |entry| machine.value_at(entry.address() + VALUE))
}

pub fn put(machine: &mut Machine, collection: Object, key: Value, value: Word) -> Result<()> {
    shrink(machine, collection)?;
    if let Some(entry) = find_ephemeron(machine, collection, key)? {
        return machine.set_word(entry.address() + VALUE, value);
    }
    let entry = new_ephemeron(machine, key, value)?;
    append(machine, collection, &[entry; 2])
}

pub fn remove(machine: &mut Machine, collection: Object, key: Value) -> Result<bool> {
    remove_key(machine, collection, sought(key))
}

pub fn weaken(machine: &mut Machine, target: Value) -> Result {
    new_ephemeron(machine, target, Word::ZERO).map(Value::word)
}

pub fn strengthen(machine: &mut Machine, reference: Word) -> Result<Option<Value>> {
    let [target, _] = machine.heap.ephemeron(reference).or_fault()?;
    Ok((target != Word::CLEARED).then_some(Value::word(target)))
}
