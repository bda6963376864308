//! `TextEncoder` and `TextDecoder`, for a short text that is valid and is not part of a stream.

use super::{Answer, answer, typed_arrays};
use crate::bindings::Hook;
use crate::interpreter::Arguments;
use crate::machine::{Machine, OrFault};
use crate::object::{Class, Object};
use crate::strings::encode_utf8;
use crate::value::{Value, constant};

const MOST_BYTES: usize = 1024;
/// The first byte of a byte order mark, which is left to the library.
const FIRST_OF_MARK: u8 = 0xef;

/// A decoder's slot that is undefined unless it is in the middle of a stream.
const STREAM: usize = Object::FIRST_SLOT + 2;

/// The only argument, if `this` is of the class.
fn argument(machine: &Machine, class: Class, this: Value, arguments: Arguments) -> Option<Value> {
    let is_plain = machine.class_of(this.as_object()?) == Ok(class) && arguments.len() == 1;
    arguments.get(machine, 0).ok().filter(|_| is_plain)
}

pub fn encode(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    let string = argument(machine, Class::TEXT_ENCODER, this, arguments);
    let Some(string) = string.and_then(|it| machine.as_string(it)) else { return Ok(None) };
    let (text, room) = (machine.text(string)?, &mut [0; MOST_BYTES]);
    let (encoded, units) = encode_utf8(text, room);
    let is_whole = units == text.len();
    machine.charge(2 * encoded.len());
    if !is_whole {
        return Ok(None);
    }
    let prototype = Object::of(machine.binding(Hook::BytesPrototype.binding())?).or_fault()?;
    let (array, start) =
        typed_arrays::allocate(machine, Class::UINT8_ARRAY, prototype, encoded.len())?;
    machine.write_bytes(start, encoded.as_bytes()).map(|()| Some(array.into()))
}

pub fn decode(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    let source = argument(machine, Class::TEXT_DECODER, this, arguments);
    let source = source.and_then(|it| typed_arrays::part(machine, it, Arguments::NONE));
    let Some((_, source)) = source else { return Ok(None) };
    let is_fresh = machine.word_at(this.as_object().or_fault()?.0 + STREAM)? == constant::UNDEFINED;
    let room = &mut [0; MOST_BYTES];
    let Some(bytes) = room.get_mut(..source.len()).filter(|_| is_fresh) else { return Ok(None) };
    machine.read_bytes(source.start, bytes)?;
    machine.charge(2 * bytes.len());
    let text = str::from_utf8(bytes).ok().filter(|_| bytes.first() != Some(&FIRST_OF_MARK));
    answer(text.map(|text| machine.new_utf8(text)))
}
