//! The range of each kind of operand.

use mote_package::Key;

use super::guest;
use crate::js::{Decoded, Helper, Kind, Opcode, Types, Unit, frame};
use crate::verify::Rule;
use crate::well_known::{SYMBOL_NAMES, SYMBOLS};

/// Checks all but labels, which need to know where the other instructions start.
pub(super) fn check(
    unit: &Unit<'_>,
    instruction: Decoded<'_>,
    frame_size: u8,
    is_guest: bool,
) -> Result<(), Rule> {
    instruction.operands().try_for_each(|(kind, value)| {
        let index = value as usize;
        match kind {
            Kind::Out => output(value as u8, frame_size),
            Kind::In => input(value as u8, frame_size),
            Kind::Arguments => instruction.list.iter().try_for_each(|&it| input(it, frame_size)),
            Kind::Key => {
                let name = Key(value as u16);
                key(unit, name)?;
                Rule::GuestKey.require(!is_guest || guest::may_name(instruction.opcode, name))
            }
            Kind::Number => Rule::Number.require(index < unit.numbers.iter().len()),
            Kind::Function | Kind::LowFunction => {
                Rule::Function.require(index < unit.functions.len())
            }
            Kind::Global | Kind::LowGlobal => Rule::Global.require(index < unit.globals.len()),
            Kind::Byte if instruction.opcode == Opcode::DeclareGlobals => {
                let first = instruction.operands().next().map_or(0, |(_, first)| first as usize);
                Rule::Global.require(first + index <= unit.globals.len())
            }
            Kind::Types => Rule::Types.require(Types::from_bits(value as u16).is_some()),
            Kind::Library if instruction.opcode == Opcode::CallLibrary => {
                Rule::Helper.require(index < Helper::ALL.len())
            }
            Kind::Library | Kind::Native => Err(Rule::LibraryOnly),
            Kind::Label | Kind::FarLabel => Ok(()),
            // Every value has a meaning. A scope's size is only known when the code runs.
            Kind::Byte | Kind::Int | Kind::WideInt | Kind::Slot | Kind::Captured => Ok(()),
        }
    })
}

fn input(register: u8, frame_size: u8) -> Result<(), Rule> {
    Rule::Register.require(register < frame_size)?;
    Rule::ReservedRegister.require(register != frame::LINK)
}

pub(super) fn output(register: u8, frame_size: u8) -> Result<(), Rule> {
    input(register, frame_size)?;
    Rule::ReservedRegister.require(register != frame::CALLEE)
}

pub(super) fn key(unit: &Unit<'_>, Key(key): Key) -> Result<(), Rule> {
    let reserved = SYMBOLS.start + SYMBOL_NAMES.len() as u16..SYMBOLS.end;
    Rule::Key.require(match key.checked_sub(Key::FIRST_POOLED.0) {
        Some(position) => usize::from(position) < unit.strings.keys().len(),
        None => key < unit.strings.well_known && !reserved.contains(&key),
    })
}
