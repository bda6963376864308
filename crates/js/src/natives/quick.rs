//! The natives that nearly every built-in calls, in the forms that need not leave the fast loop.

use mote_heap::{Address, Header, Heap, Word};

use super::number_of;
use crate::object::{Class, Object};
use crate::program::Program;
use crate::strings::Str;
use crate::value::Value;

const CLASS_OF: u8 = number_of("classOf");
const SLOT: u8 = number_of("slot");
const SET_SLOT: u8 = number_of("setSlot");
const UNIT_AT: u8 = number_of("unitAt");

/// `None`, having changed nothing, if the native itself must run.
#[inline(never)]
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
        UNIT_AT => {
            let text = Str::of(heap, first)?.text(heap, program).ok()?;
            Some(Value::int(text.get(index()?)?.into()))
        }
        _ => None,
    }
}

/// The state of an object in ROM may be in the overlay.
fn header_in_ram(heap: &Heap, object: Object) -> Option<Header> {
    heap.ram().get(object.0.index()).copied().map(Header)
}

fn slot(heap: &Heap, object: Value, index: usize) -> Option<Address> {
    let object = object.as_object()?;
    let slots = header_in_ram(heap, object)?.fields().saturating_sub(1);
    (index < slots).then(|| object.0 + Object::FIRST_SLOT + index)
}
