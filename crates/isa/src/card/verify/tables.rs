//! The tables, which are checked an entry at a time, and the rules for those that stand alone.

use mote_package::instruction_set::Window;

use super::{Candidate, classes, pools};
use crate::card::{Class, Entry, Export, Handler, LIBRARY_VERSION, Member, Method};
use crate::card::{Signature, Source, Table, Type, Unit};
use crate::verify::{Place, Rule};

const INITIALISER: Signature = Signature::new(0, 0, Type::Void);
/// `void install(byte[], short, byte)`
const INSTALL: Signature = Signature::new(1, 2, Type::Void);

impl Table {
    pub(super) fn next(self) -> Option<Table> {
        Table::ALL.get(self as usize + 1).copied()
    }

    /// The verdict on one entry. There is none after the last.
    pub(super) fn check(self, candidate: Candidate<'_, '_>, at: usize) -> Option<Result<(), Rule>> {
        let unit @ Unit { pools: pool, .. } = candidate.unit;
        Some(match self {
            Table::Methods => method(unit, at, unit.methods.get(at)?),
            Table::Handlers => handler(unit, unit.handlers.get(at)?),
            Table::Classes => classes::class(candidate, at, unit.classes.get(at)?),
            Table::Members => classes::member(unit, at, *unit.members.get(at)?),
            Table::PooledClasses => pools::class(unit, *pool.classes.get(at)?),
            Table::StaticMethods => pools::static_method(unit, pool.static_methods.get(at)?),
            Table::VirtualMethods => pools::virtual_method(pool.virtual_methods.get(at)?),
            Table::SuperMethods => pools::super_method(unit, pool.super_methods.get(at)?),
            Table::StaticFields => pools::static_field(unit, pool.static_fields.get(at)?),
            Table::InstanceFields => pools::instance_field(unit, pool.instance_fields.get(at)?),
            Table::Entries => entry(unit, at, *unit.entries.get(at)?),
            Table::Exports => export(candidate, at, *unit.exports.get(at)?),
        })
    }

    /// The methods, handlers and exports are places that other engines have too.
    pub(super) fn place(self, index: usize) -> Place {
        match self {
            Table::Methods => Place::Function(index),
            Table::Handlers => Place::Handler(index),
            Table::Exports => Place::Export(index),
            _ => Place::Card(self, index),
        }
    }
}

pub(super) fn sizes(unit: &Unit<'_>) -> Result<(), Rule> {
    Rule::LibraryVersion.require(unit.header.library <= LIBRARY_VERSION)?;
    Rule::CardCodeSize.require(unit.code.len() <= Unit::MAX_CODE)?;
    Rule::Padding.require(unit.code.ends_with(&Window::default()))?;
    Rule::Counts.require(
        unit.classes.len() <= Class::MOST
            && unit.methods.len() <= Member::MOST_METHODS
            && unit.entries.len() <= Entry::MOST
            && unit.numbers.len() <= Source::POOLED.into(),
    )?;
    // No code may lie before the first method, where no check would reach it.
    let first = unit.methods.first().map_or(unit.code_end(), |it| it.offset.into());
    Rule::FunctionOrder.require(first == 0)?;
    let listed = unit.classes.last().map_or(0, |it| it.members_end.into());
    Rule::MemberOrder.require(unit.members.len() == listed)
}

fn method(unit: &Unit<'_>, index: usize, method: &Method) -> Result<(), Rule> {
    let Method { references, numbers, signature, .. } = *method;
    let body = unit.body(index).unwrap_or_default();
    Rule::FunctionOrder.require(!body.is_empty() && body.end <= unit.code_end())?;
    Rule::FrameSize.require(signature.references() <= references)?;
    Rule::FrameSize.require(signature.numbers() <= numbers)?;
    Rule::FrameLimit.require(references.saturating_add(numbers) <= Source::REGISTERS)
}

/// Only that some method will claim it. The rest is checked with that method.
fn handler(unit: &Unit<'_>, &Handler { start, end, .. }: &Handler) -> Result<(), Rule> {
    Rule::TryRange.require(start < end && u32::from(end) <= unit.code_end())
}

fn entry(unit: &Unit<'_>, index: usize, entry: Entry) -> Result<(), Rule> {
    let signature = unit.methods.get(usize::from(entry.method)).ok_or(Rule::Function)?.signature;
    if entry.is_initialiser() {
        let previous = unit.entries.get(index.wrapping_sub(1));
        Rule::EntryOrder.require(previous.is_none_or(|it| it.is_initialiser()))?;
        Rule::EntrySignature.require(signature == INITIALISER)?;
        Rule::Context.require(entry.context <= Entry::COMMON)
    } else {
        Rule::EntrySignature.require(signature == INSTALL)?;
        Rule::Context.require(entry.context < Entry::COMMON)?;
        Rule::Parameters.require(unit.applet(entry).is_some())
    }
}

fn export(candidate: Candidate<'_, '_>, index: usize, export: Export) -> Result<(), Rule> {
    let Candidate { unit, is_library } = candidate;
    Rule::Privilege.require(is_library)?;
    let previous = unit.exports.get(index.wrapping_sub(1));
    Rule::MemberOrder.require(previous.is_none_or(|it| it.name < export.name))?;
    Rule::Class.require(export.class().is_none_or(|it| it < unit.classes.len()))?;
    Rule::Function.require(export.method().is_none_or(|it| it < unit.methods.len()))
}
