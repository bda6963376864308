//! The rules for the tables, which are checked an entry at a time.

use mote_package::{Key, Text};

use super::operands;
use crate::beam::term::{LITERALS, MOST_ATOM_BYTES, MOST_ATOM_CHARACTERS, TEXT};
use crate::beam::{Function, Helper, Literals, Unit, atom};
use crate::verify::{Place, Progress, Rule, common_sizes, next_entry};

/// The words have so many addresses, and so has the text.
const MOST_ADDRESSES: usize = TEXT.index() - LITERALS.index();

pub(super) fn sizes(unit: &Unit<'_>) -> Result<(), Rule> {
    let Literals { constants, words, text } = unit.literals;
    let longest = unit.functions.len().max(unit.exports.len()).max(constants.len());
    Rule::WellKnownCount.require(usize::from(unit.atoms.well_known) <= atom::WELL_KNOWN.len())?;
    common_sizes(longest, unit.code, Unit::MAX_CODE)?;
    Rule::Helpers.require(unit.functions.len() >= Helper::ALL.len())?;
    Rule::LiteralsSize.require(words.len().max(text.len()) <= MOST_ADDRESSES)?;
    Rule::TextEnd.require(text.last().is_none_or(|&last| last == 0))
}

pub(super) fn atom(unit: &Unit<'_>, cursor: &mut usize) -> Progress {
    let place = |position| Place::String(Key::pooled(position));
    next_entry(unit.atoms.table.ends, cursor, place, |position, _| {
        let text = match unit.atoms.table.get(position) {
            Some(Text::Narrow(bytes)) if bytes.len() <= MOST_ATOM_BYTES => {
                str::from_utf8(bytes).ok()
            }
            _ => None,
        };
        Rule::AtomText
            .require(text.is_some_and(|it| it.chars().nth(MOST_ATOM_CHARACTERS).is_none()))
    })
}

pub(super) fn function(unit: &Unit<'_>, cursor: &mut usize) -> Progress {
    next_entry(unit.functions, cursor, Place::Function, |index, entry| {
        let Function { offset, arity, registers, module, name, .. } = Function::from_bytes(entry);
        operands::atom(unit, module)?;
        operands::atom(unit, name)?;
        let body = unit.body(index).unwrap_or_default();
        let fits = body.end <= unit.code_end();
        Rule::FunctionOrder.require((index > 0 || offset == 0) && !body.is_empty() && fits)?;

        Rule::Arity.require(arity <= Function::MOST_ARITY)?;
        Rule::FrameSize.require(arity <= registers)?;
        Rule::Helpers.require(Helper::ALL.get(index).is_none_or(|it| it.function().2 == arity))?;
        let main = unit.function(Helper::Main as usize);
        Rule::MainRegisters.require(main.is_some_and(|main| registers <= main.registers))
    })
}

pub(super) fn export(unit: &Unit<'_>, cursor: &mut usize) -> Progress {
    let name = |entry| {
        let function = unit.function(u16::from_le_bytes(entry).into()).ok_or(Rule::Function)?;
        Ok((function.module, function.name, function.arity))
    };
    next_entry(unit.exports, cursor, Place::Export, |index, entry| {
        let previous = unit.exports.get(index.wrapping_sub(1)).copied().map(name).transpose()?;
        Rule::ExportOrder.require(previous < Some(name(entry)?))
    })
}
