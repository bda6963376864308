//! Compiling a pattern that was made at run time.

use mote_heap::{Header, Layout};
use mote_regexp::{Error, Flags, Properties};

use super::regexps::{FUEL_PER_CALL, charge_fuel};
use crate::bindings::Landmark;
use crate::machine::{Machine, OrFault, Result};
use crate::strings::Str;
use crate::value::{Value, boxed};

/// The compiler gives its last answer again, so this can be run again if an allocation fails.
pub fn compile(machine: &mut Machine, source: Str, letters: Str, buffer: Value) -> Result {
    let (buffer, mut fuel) = (buffer.as_boxed().or_fault()?, FUEL_PER_CALL);
    let flags = Flags::parse(machine.text(letters)?).or_fault()?;
    let (older, words) = machine.heap.split_at(buffer)?;
    let pattern = source.text(&older, machine.program)?;
    let bytes = bytemuck::must_cast_slice_mut(words);
    let outcome = mote_regexp::compile(pattern, flags, Properties::COMMON, bytes, &mut fuel);
    charge_fuel(machine, fuel);
    let reason = match outcome {
        Ok(None) => return Ok(Value::FALSE),
        Err(Error::NoRoom) => return Ok(Value::UNDEFINED),
        Ok(Some(length)) => {
            machine.set_word(buffer, Header::new(Layout::Bytes, length).0)?;
            return Ok(Str(boxed(buffer)).into());
        }
        Err(Error::UnknownProperty) => "unknown property, or one that only a literal can use",
        Err(error) => error.message(),
    };
    let subjects = [source.into(), letters.into(), machine.new_latin1(reason.as_bytes())?.into()];
    let message = "Invalid regular expression: /%/%: %";
    Err(machine.error(Landmark::SyntaxErrorPrototype, message, &subjects))
}
