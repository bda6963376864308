//! Case conversion, a short piece of a string at a time.

mod lean;

use mote_heap::Word;
use mote_package::Text;
use mote_unicode::{Case, Casing};

use super::text::{emit_point, write_unit};
use crate::Profile;
use crate::machine::{Machine, OrFault, Result};
use crate::strings::Str;

pub fn change_case(
    machine: &mut Machine,
    string: Str,
    start: usize,
    end: usize,
    upper: bool,
) -> Result<Str> {
    let case = if upper { Case::Upper } else { Case::Lower };
    let (profile, text) = (machine.program.profile, machine.text(string)?);
    let text = text.slice(start..end).or_fault()?;
    if !profile.is_full() && text.units().any(lean::needs_tables) {
        return Err(machine.lacks("tables of case beyond Latin-1"));
    }
    let (mut length, mut wide) = (0, false);
    convert(profile, text, case, &mut |unit| {
        length += 1;
        wide |= unit > 0xff;
    });
    let buffer = machine.new_text_buffer(length, wide)?;
    let (older, words) = machine.heap.split_at(buffer)?;
    let mut bytes = bytemuck::must_cast_slice_mut::<Word, u8>(words).iter_mut();
    let text = string.text(&older, machine.program)?;
    convert(profile, text.slice(start..end).or_fault()?, case, &mut |unit| {
        write_unit(&mut bytes, wide, unit)
    });
    machine.charge(2 * length);
    machine.finish_string(buffer, length)
}

fn convert(profile: Profile, text: Text, case: Case, emit: &mut dyn FnMut(u16)) {
    if !profile.is_full() {
        return text.units().for_each(|unit| lean::convert(unit, case, emit));
    }
    for char in char::decode_utf16(text.units()) {
        let point = char.map_or_else(|lone| lone.unpaired_surrogate().into(), u32::from);
        mote_unicode::convert(point, case, |point| emit_point(point, emit));
    }
}

pub fn is_cased(machine: &mut Machine, point: usize) -> Result<Option<bool>> {
    machine.charge(Machine::STEPS_PER_CALL);
    let casing = mote_unicode::casing(point as u32);
    Ok((casing != Casing::Ignorable).then_some(casing == Casing::Cased))
}
