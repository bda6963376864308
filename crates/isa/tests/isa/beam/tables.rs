//! The rules for an Erlang package's manifest, atoms, functions and exports.

use mote_isa::beam::{Function, Helper, Unit};
use mote_isa::verify::{Place, Rule, VerifyError};
use mote_package::{FormatError, Key, Names, Section};

use super::assemble::{Draft, OWN, REGISTERS, RETURN};
use crate::verdicts::{Assemble, bytes_break, refusal};

const SECOND_ATOM: Place = Place::String(Key(Key::FIRST_POOLED.0 + 1));

fn changed(change: impl FnOnce(&mut Draft)) -> Draft {
    Draft::least().with(change)
}

fn with_section(section: Section, bytes: Vec<u8>) -> Vec<u8> {
    Draft::least().writer().set(section, bytes).finish()
}

#[test]
fn there_are_no_parts_and_no_native_modules() {
    let bytes = changed(|it| it.manifest.parts = Names("bigint")).bytes();
    assert_eq!(refusal(&bytes), Some(VerifyError::MissingPart("bigint")));
    let bytes = changed(|it| it.manifest.natives = Names("led")).bytes();
    assert_eq!(refusal(&bytes), Some(VerifyError::MissingNative("led")));
}

#[test]
fn sections_are_well_formed_and_not_too_large() {
    for section in [Section::Functions, Section::Literals, Section::Exports] {
        let bytes = with_section(section, vec![1]);
        assert_eq!(refusal(&bytes), Some(FormatError::Malformed(section).into()));
    }
    bytes_break(with_section(Section::Code, vec![1; 40]), Rule::Padding, Place::Package);
    let code = vec![0; Unit::MAX_CODE + 1];
    bytes_break(with_section(Section::Code, code), Rule::CodeSize, Place::Package);
    changed(|it| it.exports = vec![0; 65_537]).breaks(Rule::TableSize, Place::Package);
    changed(|it| it.well_known += 1).breaks(Rule::WellKnownCount, Place::Package);
}

#[test]
fn atoms_are_short_utf8() {
    let with_atom = |text: &[u8]| changed(|it| _ = it.atom(text));
    with_atom(b"").passes();
    for character in ["a", "😀"] {
        with_atom(character.repeat(255).as_bytes()).passes();
        with_atom(character.repeat(256).as_bytes()).breaks(Rule::AtomText, SECOND_ATOM);
    }
    with_atom(b"\xe9").breaks(Rule::AtomText, SECOND_ATOM);
    changed(|it| _ = it.atoms.insert(&[0x4141])).breaks(Rule::AtomText, SECOND_ATOM);
}

#[test]
fn an_atom_has_one_key() {
    let twin = changed(|it| _ = it.atom(b"true"));
    twin.breaks(Rule::StringDuplicate, SECOND_ATOM);
    // A package from before that atom was well known keeps its own.
    twin.with(|it| it.well_known = 1).passes();
}

#[test]
fn functions_are_in_order() {
    changed(|it| it.functions[0].offset = 1).breaks(Rule::FunctionOrder, Place::Function(0));
    changed(|it| it.function(0, &[])).breaks(Rule::FunctionOrder, Place::Function(OWN + 1));
    changed(|it| it.functions[2].offset = 1).breaks(Rule::FunctionOrder, Place::Function(1));
    changed(|it| it.functions[1].offset = 900).breaks(Rule::FunctionOrder, Place::Function(0));
}

#[test]
fn the_helpers_come_first() {
    changed(|it| it.functions.truncate(OWN - 1)).breaks(Rule::Helpers, Place::Package);
    for helper in Helper::ALL.map(|it| it as usize) {
        changed(|it| it.functions[helper].arity += 1)
            .breaks(Rule::Helpers, Place::Function(helper));
    }
}

#[test]
fn a_function_has_names_and_room_for_its_arguments() {
    let own = |change: fn(&mut Function)| changed(|it| change(&mut it.functions[OWN]));
    let place = Place::Function(OWN);
    own(|it| it.module.0 += 1).breaks(Rule::Key, place);
    own(|it| it.name.0 = 4000).breaks(Rule::Key, place);
    own(|it| it.arity = REGISTERS).passes();
    own(|it| it.arity = REGISTERS + 1).breaks(Rule::FrameSize, place);
    own(|it| it.registers += 1).breaks(Rule::MainRegisters, place);

    let wide = |arity| {
        changed(|it| {
            it.functions.iter_mut().for_each(|function| function.registers = u8::MAX);
            it.functions[OWN].arity = arity;
        })
    };
    wide(Function::MOST_ARITY).passes();
    wide(Function::MOST_ARITY + 1).breaks(Rule::Arity, place);
}

#[test]
fn exports_ascend() {
    let exporting = |exports: &[usize]| {
        changed(|it| {
            it.function(3, &[RETURN]);
            it.exports = exports.iter().map(|&it| it as u16).collect();
        })
    };
    exporting(&[OWN, OWN + 1]).passes();
    exporting(&[OWN + 1, OWN]).breaks(Rule::ExportOrder, Place::Export(1));
    exporting(&[OWN, OWN]).breaks(Rule::ExportOrder, Place::Export(1));
    exporting(&[OWN + 2]).breaks(Rule::Function, Place::Export(0));
}
