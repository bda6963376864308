//! The rules for the tables, which are checked an entry at a time.

use super::operands;
use crate::js::{Flags, Function, FunctionKind, Global, Handler, Prologue, Unit};
use crate::verify::{Place, Progress, Rule, common_sizes, next_entry};
use crate::well_known;

pub(super) fn sizes(unit: &Unit<'_>) -> Result<(), Rule> {
    let longest = unit.functions.len().max(unit.globals.len()).max(unit.numbers.iter().len());
    Rule::WellKnownCount.require(unit.strings.well_known <= well_known::COUNT)?;
    common_sizes(longest, unit.code, Unit::MAX_CODE)?;
    Rule::NoFunctions.require(!unit.functions.is_empty())
}

pub(super) fn global(unit: &Unit<'_>, cursor: &mut usize) -> Progress {
    next_entry(unit.globals, cursor, Place::Global, |_, entry| {
        operands::key(unit, Global::from_bytes(entry).ok_or(Rule::EntryKind)?.name)
    })
}

pub(super) fn function(unit: &Unit<'_>, cursor: &mut usize) -> Progress {
    next_entry(unit.functions, cursor, Place::Function, |index, entry| {
        let function = Function::from_bytes(entry).ok_or(Rule::EntryKind)?;
        operands::key(unit, function.name)?;
        Rule::FunctionOrder.require(index > 0 || function.offset == 0)?;
        let body = unit.body(index).ok_or(Rule::FunctionOrder)?;
        Rule::FunctionOrder.require(!body.is_empty() && body.end <= unit.code_end())?;

        let prologue = unit.prologue(function.offset).ok_or(Rule::FunctionOrder)?;
        let least = prologue.filled_registers().max(Prologue::LEAST_FRAME_SIZE.into());
        Rule::FrameSize.require(usize::from(prologue.frame_size) >= least)?;
        Rule::Shortcut.require(prologue.shortcut == 0)?;
        Rule::Flags.require(are_coherent(prologue.flags, function.kind))?;
        let takes_nothing = prologue.parameters == 0
            && Flags::STRICT.union(Flags::SLOPPY_THIS).contains(prologue.flags);
        Rule::EntryFunction.require(takes_nothing || function.kind != FunctionKind::Entry)?;

        let plain = function.kind == FunctionKind::Plain && !prologue.flags.contains(Flags::CLASS);
        Rule::EntryPoint.require(plain || index + 1 < unit.functions.len())
    })
}

fn are_coherent(flags: Flags, kind: FunctionKind) -> bool {
    let construction = match flags.contains(Flags::CONSTRUCTOR) {
        true => kind == FunctionKind::Plain,
        false => !flags.intersects(Flags::CLASS | Flags::DERIVED),
    };
    construction && !flags.contains(Flags::STRICT | Flags::SLOPPY_THIS)
}

/// Only the order. The rest of a handler is checked with its function.
pub(super) fn handler(unit: &Unit<'_>, cursor: &mut usize) -> Progress {
    next_entry(unit.handlers, cursor, Place::Handler, |index, entry| {
        let Handler { start, end, .. } = Handler::from_bytes(entry);
        let next = unit.handler(index + 1);
        Rule::HandlerOrder.require(start < end && next.is_none_or(|next| end <= next.start))?;
        Rule::HandlerBounds.require(end <= unit.code_end())
    })
}
