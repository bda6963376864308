//! The natives that nearly every built-in calls, in the forms that need not leave the fast loop.

use mote_heap::{Address, Header, Heap, Word};

pub use super::control::spreadable;
use super::{NATIVE_NAMES, SHORTCUT_NAMES};
use crate::interpreter::append;
use crate::object::{Class, Dense, Object};
use crate::program::Program;
use crate::strings::Str;
use crate::value::{Value, constant};

const CLASS_OF: u8 = number_of(NATIVE_NAMES, "classOf");
const SLOT: u8 = number_of(NATIVE_NAMES, "slot");
const SET_SLOT: u8 = number_of(NATIVE_NAMES, "setSlot");
const UNIT_AT: u8 = number_of(NATIVE_NAMES, "unitAt");

const PUSH: u8 = 1 + number_of(SHORTCUT_NAMES, "push");
const POP: u8 = 1 + number_of(SHORTCUT_NAMES, "pop");
const CHAR_CODE_AT: u8 = 1 + number_of(SHORTCUT_NAMES, "charCodeAt");
pub const CALL: u8 = 1 + number_of(SHORTCUT_NAMES, "call");
pub const APPLY: u8 = 1 + number_of(SHORTCUT_NAMES, "apply");

/// For constants only, so that the names stay out of flash.
const fn number_of(names: &[&str], name: &str) -> u8 {
    let mut number = 0;
    while !names[number].eq_ignore_ascii_case(name) {
        number += 1;
    }
    number as u8
}

/// `None`, having changed nothing, if the native itself must run.
#[cfg_attr(target_os = "none", inline)]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn call(
    heap: &mut Heap,
    program: &Program,
    registers: &[u64],
    native: u8,
    arguments: &[u8],
) -> Option<Value> {
    let argument =
        |index| registers.get(usize::from(*arguments.get(index)?)).copied().map(Value::from_bits);
    let first = argument(0)?;
    let index = || Some(argument(1)?.as_int()? as u32 as usize);
    match native {
        CLASS_OF => {
            let Some(object) = first.as_object() else { return Some(Value::int(-1)) };
            let class = Class(header_in_ram(heap, object)?.class());
            (!class.is_exotic()).then_some(Value::int(class.0.into()))
        }
        SLOT => Value::load(heap, heap.get(slot(heap, first, index()?)?).ok()?).ok(),
        SET_SLOT => {
            let (at, value) = (slot(heap, first, index()?)?, argument(2)?);
            let word = value.as_word().or_else(|| Word::try_int(value.as_int()?))?;
            heap.set(at, word).ok().map(|()| Value::UNDEFINED)
        }
        UNIT_AT => unit_at(heap, program, first, argument(1)?),
        _ => None,
    }
}

/// The same for a shortcut.
#[inline(always)]
pub fn shortcut(
    heap: &mut Heap,
    program: &Program,
    registers: &[u64],
    shortcut: u8,
    this: Value,
    arguments: &[u8],
) -> Option<Value> {
    let only = || match *arguments {
        [register] => registers.get(usize::from(register)).copied().map(Value::from_bits),
        _ => None,
    };
    match shortcut {
        PUSH => {
            let (dense, value) = (Dense::plain(heap, this)?, only()?);
            // The shortcut itself would make a whole double an integer.
            (value.as_word().is_some() || value.as_int().is_some())
                .then(|| append(heap, this, value))??;
            Some(Value::int(dense.length as i32 + 1))
        }
        POP => {
            let dense = Dense::plain(heap, this)?;
            let last =
                dense.length.checked_sub(1).filter(|&last| !dense.is_wasteful(heap, last))?;
            let word = heap.get(dense.element(last)).ok().filter(|&word| word != constant::HOLE)?;
            let value = Value::load_from_ram(heap, word)?;
            heap.set(dense.element(last), constant::HOLE).ok()?;
            heap.set(dense.array + Dense::LENGTH, Word::count(last)).ok().map(|()| value)
        }
        CHAR_CODE_AT => unit_at(heap, program, this, only()?),
        _ => None,
    }
}

#[inline]
fn unit_at(heap: &Heap, program: &Program, string: Value, index: Value) -> Option<Value> {
    let text = Str::of(heap, string)?.text(heap, program).ok()?;
    Some(Value::int(text.get(index.as_int()? as u32 as usize)?.into()))
}

/// The state of an object in ROM may be in the overlay.
#[inline(always)]
fn header_in_ram(heap: &Heap, object: Object) -> Option<Header> {
    heap.ram().get(object.0.index()).copied().map(Header)
}

#[inline(always)]
fn slot(heap: &Heap, object: Value, index: usize) -> Option<Address> {
    let object = object.as_object()?;
    let slots = header_in_ram(heap, object)?.fields().saturating_sub(1);
    (index < slots).then(|| object.0 + Object::FIRST_SLOT + index)
}
