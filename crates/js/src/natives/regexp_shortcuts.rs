//! `exec`, `test` and a string's `replace`, for a plain RegExp and a search that is soon over.

use core::ops::Range;

use mote_heap::Word;
use mote_regexp::{Flags, Outcome};

use super::Answer;
use super::regexps::{
    FUEL_PER_CALL, Plain, ShortState, charge_fuel, copy_properties, read_program, search,
};
use crate::bindings::Hook;
use crate::interpreter::Arguments;
use crate::machine::{Machine, OrFault};
use crate::object::Object;
use crate::value::{Value, constant};

pub fn exec(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    execute(machine, this, arguments, true)
}

pub fn test(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    execute(machine, this, arguments, false)
}

/// Only the library keeps the last match.
#[cfg_attr(target_os = "none", inline(never))]
fn plain_and_unwatched(machine: &Machine, value: Value) -> Option<Plain> {
    let last_match = Object(machine.hook(Hook::LastMatch).ok()?.address());
    Plain::of(machine, value).filter(|_| machine.is_pristine(last_match) == Ok(true))
}

fn execute(machine: &mut Machine, this: Value, arguments: Arguments, wants_array: bool) -> Answer {
    let Some((plain, text)) =
        plain_and_unwatched(machine, this).zip(machine.as_string(arguments.get(machine, 0)?))
    else {
        return Ok(None);
    };
    let program = read_program(machine.text(plain.program)?)?;
    let (flags, count) = (program.flags(), program.capture_count());
    if wants_array && (flags.contains(Flags::HAS_INDICES) || program.group_names().next().is_some())
    {
        return Ok(None);
    }
    let moves = flags.contains(Flags::GLOBAL) || flags.contains(Flags::STICKY);
    let from = if moves { machine.word_at(plain.last_index)?.to_int().max(0) } else { 0 };
    let (mut state, mut fuel): (ShortState, _) = ([0; _], FUEL_PER_CALL);
    let outcome = search(&program, machine.text(text)?, from as usize, &mut state, &mut fuel);
    let (layout, whole) = (program.captures(), program.capture(&state, 0));
    charge_fuel(machine, fuel);
    let (result, end) = match (outcome, whole) {
        (Outcome::Failed, _) => (if wants_array { Value::NULL } else { Value::FALSE }, 0),
        (Outcome::Matched, Some(whole)) if wants_array => {
            let array = machine.new_dense(count)?;
            for group in 0..count {
                let capture = match layout.get(&state, group) {
                    Some(range) => machine.substring(text, range)?.0,
                    None => constant::UNDEFINED,
                };
                machine.set_word(array.element(group), capture)?;
            }
            let properties = copy_properties(machine, Hook::ModelMatch, array.array)?;
            machine.set_word(properties, Word::count(whole.start))?;
            machine.set_word(properties + 1, text.0)?;
            (Object(array.array).into(), whole.end)
        }
        (Outcome::Matched, Some(whole)) => (Value::TRUE, whole.end),
        _ => return Ok(None),
    };
    if moves {
        machine.set_word(plain.last_index, Word::count(end))?;
    }
    Ok(Some(result))
}

/// More matches than this are left to the library.
const MOST_REPLACED: usize = 16;

/// Takes a replacement that has no `$` in it.
pub fn replace(machine: &mut Machine, this: Value, arguments: Arguments) -> Answer {
    let (Some(string), Some(plain), Some(replacement)) = (
        machine.as_string(this),
        plain_and_unwatched(machine, arguments.get(machine, 0)?),
        machine.as_string(arguments.get(machine, 1)?),
    ) else {
        return Ok(None);
    };
    let program = read_program(machine.text(plain.program)?)?;
    let (text, inserted, flags) =
        (machine.text(string)?, machine.text(replacement)?, program.flags());
    if flags.contains(Flags::STICKY)
        || flags.reads_code_points()
        || inserted.len() > Machine::STEPS_PER_CALL
        || inserted.bytes().contains(&b'$')
    {
        return Ok(None);
    }

    let mut matches = [const { 0..0 }; MOST_REPLACED];
    let (mut state, mut fuel): (ShortState, _) = ([0; _], FUEL_PER_CALL);
    let (mut count, mut from, mut length) = (0, 0, text.len());
    let global = flags.contains(Flags::GLOBAL);
    let finished = loop {
        let outcome = search(&program, text, from, &mut state, &mut fuel);
        let (Outcome::Matched, Some(slot)) = (outcome, matches.get_mut(count)) else {
            break outcome == Outcome::Failed;
        };
        let range: Range<usize> = program.capture(&state, 0).or_fault()?;
        length = (length + inserted.len()).checked_sub(range.len()).or_fault()?;
        from = range.end + usize::from(range.is_empty());
        (*slot, count) = (range, count + 1);
        if !global {
            break true;
        }
    };
    let (wide, end, inserted) = (text.is_wide() || inserted.is_wide(), text.len(), inserted.len());
    charge_fuel(machine, fuel);
    if !finished {
        return Ok(None);
    }

    let mut result = string;
    if count > 0 {
        let buffer = machine.new_text_buffer(length, wide)?;
        let mut written = 0;
        let mut write = |source, range: Range<usize>| {
            let at = written;
            written += range.len();
            if range.is_empty() {
                Ok(())
            } else {
                machine.copy_text_paced(buffer, at, source, range)
            }
        };
        let mut copied = 0;
        for range in matches.iter().take(count) {
            write(string, copied..range.start)?;
            write(replacement, 0..inserted)?;
            copied = range.end;
        }
        write(string, copied..end)?;
        result = machine.finish_string(buffer, length)?;
    }
    if global {
        machine.set_word(plain.last_index, Word::ZERO)?;
    }
    Ok(Some(result.into()))
}
