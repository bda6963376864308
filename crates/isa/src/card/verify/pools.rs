//! The rules for the six pools. Code is then held to what their entries declare.

use super::classes::lineage;
use crate::card::{InstanceField, Link, Signature, StaticField, StaticMethod, SuperMethod};
use crate::card::{Type, Unit, VirtualMethod};
use crate::verify::Rule;

pub(super) fn class(unit: &Unit<'_>, class: Link) -> Result<(), Rule> {
    Rule::Class.require(class.place().ok().is_none_or(|place| place < unit.classes.len()))
}

pub(super) fn static_method(unit: &Unit<'_>, entry: &StaticMethod) -> Result<(), Rule> {
    has_signature(unit, entry.method.place().ok(), entry.signature)
}

pub(super) fn virtual_method(entry: &VirtualMethod) -> Result<(), Rule> {
    Rule::Types.require(entry.is_shared <= 1)?;
    Rule::Receiver.require(entry.signature.references() > 0)
}

pub(super) fn super_method(unit: &Unit<'_>, entry: &SuperMethod) -> Result<(), Rule> {
    Rule::Receiver.require(entry.signature.references() > 0)?;
    let class = unit.pools.classes.get(usize::from(entry.class)).ok_or(Rule::Pool)?;
    let Ok(class) = class.place() else { return Ok(()) };
    let method = lineage(unit, class).find_map(|class| unit.member(class, entry.name)?.method());
    has_signature(unit, method, entry.signature)
}

/// There is no `method` where it is the library's.
fn has_signature(unit: &Unit<'_>, method: Option<usize>, signature: Signature) -> Result<(), Rule> {
    let Some(method) = method else { return Ok(()) };
    Rule::Signature.require(unit.methods.get(method).ok_or(Rule::Function)?.signature == signature)
}

pub(super) fn static_field(unit: &Unit<'_>, entry: &StaticField) -> Result<(), Rule> {
    field(entry.kind, entry.cell, unit.header.static_references, unit.header.static_numbers)
}

pub(super) fn instance_field(unit: &Unit<'_>, entry: &InstanceField) -> Result<(), Rule> {
    let class = unit.classes.get(usize::from(entry.class)).ok_or(Rule::Class)?;
    field(entry.kind, entry.cell.into(), class.references.into(), class.numbers.into())
}

fn field(kind: u8, cell: u16, references: u16, numbers: u16) -> Result<(), Rule> {
    let holds = Type::from_bits(kind);
    Rule::Types.require(holds as u8 == kind && holds != Type::Void)?;
    let cells = if holds == Type::Reference { references } else { numbers };
    Rule::Field.require(usize::from(cell) + holds.cells() <= cells.into())
}
