//! The rules for a card package as a whole, its methods and its entries, and what the library may add.

use mote_isa::card::{Class, Entry, Export, Link, Member, Name, Native, Opcode, Signature};
use mote_isa::card::{Source, Table, Type, Unit, verify_library};
use mote_isa::verify::{Place, Rule, VerifyError, verify};
use mote_package::{Engine, FormatError, Names, Package, Section};

use super::assemble::*;
use crate::verdicts::{Assemble, bytes_break, refusal};

const FIRST_ENTRY: Place = Place::Card(Table::Entries, 0);

fn parameters(aid: u8, data: u8) -> Vec<u8> {
    [vec![aid], vec![0xa0; aid.into()], vec![0, data], vec![7; data.into()]].concat()
}

#[test]
fn a_sound_package_gives_the_card_s_unit() {
    let bytes = Draft::full().bytes();
    let verified = verify(&bytes, &mut []).unwrap();
    let unit = verified.unit().card().unwrap();
    let applet = unit.applet(unit.entries[1]).unwrap();
    assert_eq!((applet.aid, applet.data), (&[0xa0, 0, 0, 0, 1][..], &[0x2a][..]));
    assert_eq!((unit.applet(unit.entries[0]), verified.unit().engine()), (None, Engine::Card));
}

#[test]
fn it_needs_nothing_that_the_card_lacks() {
    let bytes = changed(|it| it.manifest.parts = Names("bigint")).bytes();
    assert_eq!(refusal(&bytes), Some(VerifyError::MissingPart("bigint")));
    let bytes = changed(|it| it.manifest.natives = Names("led")).bytes();
    assert_eq!(refusal(&bytes), Some(VerifyError::MissingNative("led")));
    changed(|it| it.header.library -= 1).passes();
    changed(|it| it.header.library += 1).breaks(Rule::LibraryVersion, Place::Package);
}

#[test]
fn sections_are_whole() {
    use Section::*;
    let whole = Draft::full().with(|it| it.exports.push(Export::of_class(Name(1), 0))).bytes();
    let package = Package::parse(&whole).unwrap();
    for section in [Numbers, Globals, Functions, Handlers, Exports, Classes, Pools] {
        let bytes = package.section(section);
        let kept = if section == Globals { 20 } else { bytes.len() - 1 };
        let bytes = Draft::full().writer().set(section, bytes[..kept].into()).finish();
        assert_eq!(refusal(&bytes), Some(FormatError::Malformed(section).into()));
    }
    let bytes = Draft::least().writer().set(Code, vec![1; 40]).finish();
    bytes_break(bytes, Rule::Padding, Place::Package);
}

#[test]
fn counts_are_bounded() {
    let bounded = |room: usize, add: fn(&mut Draft)| {
        let full = changed(|it| (0..room).for_each(|_| add(it)));
        full.passes();
        full.with(add).breaks(Rule::Counts, Place::Package);
    };
    // The least package has a class, a method and a number.
    bounded(Class::MOST - 1, |it| it.class(OBJECT, &[]));
    bounded(Member::MOST_METHODS - 1, |it| _ = it.method(OWN, &[(Opcode::Return, &[])]));
    bounded(usize::from(Source::POOLED) - 1, |it| it.numbers.push(99));
    bounded(Entry::MOST, |it| it.initialiser(0));

    let sized = |size| changed(|it| it.code = vec![Opcode::Return as u8; size - Unit::PADDING]);
    assert!(verify(&sized(Unit::MAX_CODE).bytes(), &mut [0; 1024]).is_ok());
    sized(Unit::MAX_CODE + 1).breaks(Rule::CardCodeSize, Place::Package);
}

#[test]
fn methods_share_out_all_the_code() {
    changed(|it| it.methods[0].offset = 1).breaks(Rule::FunctionOrder, Place::Package);
    changed(|it| it.methods.clear()).breaks(Rule::FunctionOrder, Place::Package);
    changed(|it| (it.methods, it.code) = (vec![], vec![])).passes();
    changed(|it| _ = it.method(OWN, &[])).breaks(Rule::FunctionOrder, Place::Function(1));
    for offset in [0, 900] {
        let draft = Draft::full().with(|it| it.methods[1].offset = offset);
        draft.breaks(Rule::FunctionOrder, Place::Function(0));
    }
}

#[test]
fn a_frame_holds_its_parameters() {
    let framed = |references, numbers| {
        changed(|it| (it.methods[0].references, it.methods[0].numbers) = (references, numbers))
    };
    let place = Place::Function(0);
    framed(1, 1).passes();
    framed(0, 2).breaks(Rule::FrameSize, place);
    framed(2, 0).breaks(Rule::FrameSize, place);
    framed(44, Source::REGISTERS - 44).passes();
    framed(45, Source::REGISTERS - 44).breaks(Rule::FrameLimit, place);
    framed(130, 130).breaks(Rule::FrameLimit, place);
}

#[test]
fn entries_are_initialisers_and_then_applets() {
    let last = Place::Card(Table::Entries, 2);
    Draft::full().with(|it| it.applet(&parameters(6, 0))).passes();
    Draft::full().with(|it| it.initialiser(0)).breaks(Rule::EntryOrder, last);

    let second = Place::Card(Table::Entries, 1);
    let entry =
        |at: usize, change: fn(&mut Entry)| Draft::full().with(|it| change(&mut it.entries[at]));
    entry(0, |it| it.method = 3).breaks(Rule::Function, FIRST_ENTRY);
    entry(0, |it| it.method = 2).breaks(Rule::EntrySignature, FIRST_ENTRY);
    entry(1, |it| it.method = 0).breaks(Rule::EntrySignature, second);
    entry(0, |it| it.context = Entry::COMMON + 1).breaks(Rule::Context, FIRST_ENTRY);
    entry(1, |it| it.context = Entry::COMMON - 1).passes();
    entry(1, |it| it.context = Entry::COMMON).breaks(Rule::Context, second);
    entry(1, |it| it.start = 1).breaks(Rule::Parameters, second);
    Draft::full()
        .with(|it| it.methods[2].signature = Signature::new(1, 2, Type::Number))
        .breaks(Rule::EntrySignature, second);
}

#[test]
fn install_parameters_are_well_formed() {
    for sound in [parameters(5, 0), parameters(16, 0), parameters(16, 108)] {
        changed(|it| it.applet(&sound)).passes();
    }
    let unsound = [
        parameters(4, 0),
        parameters(17, 0),
        parameters(16, 109),
        parameters(5, 2)[..9].into(),
        parameters(5, 0)[..7].into(),
        [parameters(5, 2), vec![0]].concat(),
        b"\x05AAAAA\x01\x01\0".into(),
        vec![200],
    ];
    for parameters in unsound {
        changed(|it| it.applet(&parameters)).breaks(Rule::Parameters, FIRST_ENTRY);
    }
}

#[test]
fn only_the_library_has_natives_exports_and_a_root() {
    let last = Native::ALL.len() as i32 - 1;
    let exporting = |exports: &[Export]| changed(|it| it.exports = exports.into());
    let (class, method) = (Export::of_class(Name(1), 0), Export::of_method(Name(2), 0));
    let root = changed(|it| it.classes[0].superclass = Link::NONE);
    for (draft, rule, place) in [
        (Draft::of(&[(Opcode::Native, &[last])]), Rule::Privilege, FIRST_INSTRUCTION),
        (exporting(&[class, method]), Rule::Privilege, Place::Export(0)),
        (root, Rule::Superclass, Place::Card(Table::Classes, 0)),
    ] {
        draft.breaks(rule, place);
        assert_eq!(verify_library(&draft.bytes(), &mut []).err(), None);
    }

    for (draft, rule, place) in [
        (Draft::of(&[(Opcode::Native, &[last + 1])]), Rule::Privilege, FIRST_INSTRUCTION),
        (doing(Opcode::Throw, &[N2]), Rule::NumberAsReference, FIRST_INSTRUCTION),
        (exporting(&[method, class]), Rule::MemberOrder, Place::Export(1)),
        (exporting(&[Export::of_class(Name(1), 1)]), Rule::Class, Place::Export(0)),
        (exporting(&[Export::of_method(Name(1), 1)]), Rule::Function, Place::Export(0)),
    ] {
        let bytes = draft.bytes();
        assert_eq!(verify_library(&bytes, &mut []).err(), Some(VerifyError::Broken(rule, place)));
    }
}

#[test]
fn an_error_names_its_place() {
    let bytes = changed(|it| it.static_fields[2].cell = 1).bytes();
    let message = refusal(&bytes).unwrap().to_string();
    assert_eq!(message, "a field lies outside its cells (static field 2)");
}
