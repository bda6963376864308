//! `Map` and `Set`: their natives, their shortcuts and their cursors.

mod index;
mod key;
mod table;
pub mod weak;

use key::Key;
use mote_heap::{Address, Word};
use table::Table;

use super::Answer;
use crate::interpreter::Arguments;
use crate::machine::{Machine, OrFault, Result};
use crate::object::{Class, Object};
use crate::value::{Value, constant};

/// A collection's one slot. None is in ROM, and so none is in the overlay.
const TABLE: usize = Object::FIRST_SLOT;

/// The words in each of a collection's entries.
fn entry_width(machine: &Machine, collection: Object) -> Result<usize> {
    Ok(if machine.heap.header(collection.0)?.class() == Class::MAP.0 { 2 } else { 1 })
}

fn table_of(machine: &Machine, collection: Object) -> Result<Option<Table>> {
    let word = machine.word_at(collection.0 + TABLE)?;
    Table::open(machine, word, entry_width(machine, collection)?)
}

/// Where the key's value is. In a set, that is the key.
fn find(machine: &mut Machine, collection: Object, key: Key) -> Result<Option<Address>> {
    let Some(table) = table_of(machine, collection)? else { return Ok(None) };
    Ok(table.find(machine, key)?.map(|position| table.value(position)))
}

fn capacity_for(count: usize) -> usize {
    2 * count.max(1)
}

/// Moves the entries, without the gaps between them, to a new table.
fn rebuild(machine: &mut Machine, collection: Object, old: Option<Table>) -> Result<Table> {
    let (tasks, capacity) = (machine.tasks, capacity_for(old.map_or(0, |old| old.count)));
    let mut table = Table::allocate(
        machine,
        capacity,
        entry_width(machine, collection)?,
        old.map_or(0, |old| old.used),
    )?;
    if let Some(old) = old {
        old.move_to(machine, &mut table)?;
    }
    machine.set_word(collection.0 + TABLE, table.word())?;
    machine.forget_tasks(tasks)?;
    Ok(table)
}

pub fn count(machine: &mut Machine, collection: Object) -> Result<usize> {
    Ok(table_of(machine, collection)?.map_or(0, |table| table.count))
}

pub fn get(machine: &mut Machine, collection: Object, key: Value) -> Result {
    match find(machine, collection, Key::of(machine, key))? {
        Some(at) => machine.value_at(at),
        None => Ok(Value::HOLE),
    }
}

pub fn put(machine: &mut Machine, collection: Object, key: Value, value: Value) -> Result<()> {
    let key = Key::of(machine, key);
    match find(machine, collection, key)? {
        Some(_) if entry_width(machine, collection)? == 1 => Ok(()),
        Some(at) => machine.set_value(at, value),
        None => {
            let entry = [machine.store(key.value())?, machine.store(value)?];
            append(machine, collection, &entry)
        }
    }
}

#[inline]
fn append(machine: &mut Machine, collection: Object, entry: &[Word; 2]) -> Result<()> {
    let mut table = match table_of(machine, collection)? {
        Some(table) if !table.is_full() => table,
        old => rebuild(machine, collection, old)?,
    };
    table.append(machine, entry)
}

pub fn remove(machine: &mut Machine, collection: Object, key: Value) -> Result<bool> {
    remove_key(machine, collection, Key::of(machine, key))
}

fn remove_key(machine: &mut Machine, collection: Object, key: Key) -> Result<bool> {
    shrink(machine, collection)?;
    let Some(table) = table_of(machine, collection)? else { return Ok(false) };
    let Some(position) = table.find(machine, key)? else { return Ok(false) };
    table.remove(machine, position).map(|()| true)
}

/// Deleting must not fail for want of memory, so a table shrinks only when there is room at hand.
fn shrink(machine: &mut Machine, collection: Object) -> Result<()> {
    if let Some(table) = table_of(machine, collection)?.filter(Table::is_sparse)
        && (machine.has_journal() || Table::fits(machine, capacity_for(table.count)))
    {
        rebuild(machine, collection, Some(table))?;
    }
    Ok(())
}

pub fn clear(machine: &mut Machine, collection: Object) -> Result<()> {
    if let Some(table) = table_of(machine, collection)? {
        table.abandon(machine)?;
    }
    machine.set_word(collection.0 + TABLE, constant::UNDEFINED)
}

/// The collection, or undefined after the end; a table, which may since have been replaced; and the
/// next position in that table.
fn cursor_slots(machine: &Machine, cursor: Object) -> Result<(Address, [Word; 3])> {
    let at = cursor.0 + Object::FIRST_SLOT;
    Ok((at, machine.heap.array(at)?))
}

pub fn next_key(machine: &mut Machine, cursor: Object) -> Result {
    next_entry(machine, cursor)?.map_or(Ok(Value::HOLE), |[key, _]| machine.load(key))
}

/// Moves a cursor on, and gives the key and the value that it has passed.
#[cfg_attr(not(feature = "full"), inline(always))]
fn next_entry(machine: &mut Machine, cursor: Object) -> Result<Option<[Word; 2]>> {
    let (at, [collection_word, table, position]) = cursor_slots(machine, cursor)?;
    let Some(collection) = Object::of(collection_word) else { return Ok(None) };
    let width = entry_width(machine, collection)?;
    let position = Table::follow(machine, table, position.to_count(), width)?;

    let (mut slots, mut entry) = ([constant::UNDEFINED, constant::UNDEFINED, Word::ZERO], None);
    if let Some(table) = table_of(machine, collection)?
        && let Some(position) = table.next_entry(machine, position)?
    {
        slots = [collection_word, table.word(), Word::count(position + 1)];
        entry =
            Some([machine.word_at(table.key(position))?, machine.word_at(table.value(position))?]);
    }
    machine.heap.write(at, &slots).map(|()| entry)
}

pub fn current_value(machine: &mut Machine, cursor: Object) -> Result {
    let (_, [collection, _, position]) = cursor_slots(machine, cursor)?;
    let table = table_of(machine, Object::of(collection).or_fault()?)?.or_fault()?;
    machine.value_at(table.value(position.to_count().wrapping_sub(1)))
}

/// An iterator's next value, or the hole. Its fourth slot says what it gives.
pub fn step(machine: &mut Machine, iterator: Object) -> Result {
    const KEYS: Word = Word::int(0);
    const ENTRIES: Word = Word::int(2);
    let yields = machine.word_at(iterator.0 + Object::FIRST_SLOT + 3)?;
    let pair = (yields == ENTRIES).then(|| machine.new_dense(2)).transpose()?;
    let Some([key, value]) = next_entry(machine, iterator)? else { return Ok(Value::HOLE) };
    match pair {
        Some(pair) => {
            machine.heap.write(pair.element(0), &[key, value]).map(|()| Object(pair.array).into())
        }
        None => machine.load(if yields == KEYS { key } else { value }),
    }
}

/// A shortcut that looks its argument up, if `this` is of the class.
fn look_up(machine: &mut Machine, class: Class, this: Value, arguments: Arguments) -> Answer {
    let Some(collection) = receiver(machine, class, this)? else { return Ok(None) };
    get(machine, collection, arguments.get(machine, 0)?).map(Some)
}

fn insert(machine: &mut Machine, class: Class, this: Value, arguments: Arguments) -> Answer {
    let Some(collection) = receiver(machine, class, this)? else { return Ok(None) };
    put(machine, collection, arguments.get(machine, 0)?, arguments.get(machine, 1)?)?;
    Ok(Some(this))
}

fn receiver(machine: &Machine, class: Class, this: Value) -> Result<Option<Object>> {
    let Some(object) = this.as_object() else { return Ok(None) };
    Ok((machine.class_of(object)? == class).then_some(object))
}

pub fn map_get(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    let found = look_up(machine, Class::MAP, this, arguments)?;
    Ok(found.map(|value| if value == Value::HOLE { Value::UNDEFINED } else { value }))
}

pub fn map_has(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    Ok(look_up(machine, Class::MAP, this, arguments)?
        .map(|value| Value::bool(value != Value::HOLE)))
}

pub fn set_has(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    Ok(look_up(machine, Class::SET, this, arguments)?
        .map(|value| Value::bool(value != Value::HOLE)))
}

pub fn map_set(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    insert(machine, Class::MAP, this, arguments)
}

pub fn set_add(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    insert(machine, Class::SET, this, arguments)
}
