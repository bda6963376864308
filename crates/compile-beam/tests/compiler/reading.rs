//! Files in each format, and files that are wrong.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::assembler::Operand::*;
use crate::assembler::{Module, atom, op::*, string};
use crate::{World, main_module, options};

fn returning(literal: Vec<u8>) -> Module {
    let mut module = main_module();
    module.export("f", 0).op(MOVE, [Literal(literal), X(0)]).op(RETURN, []);
    module
}

/// It has operands and literals of most kinds.
fn varied() -> Module {
    let map = [&[116, 0, 0, 0, 1][..], &atom("key"), &[110, 5, 1, 1, 2, 3, 4, 5]].concat();
    let tuple = [&[104, 3][..], &map, &string("text"), &[77, 0, 0, 0, 1, 3, 0xa0]].concat();
    let mut module = returning(tuple);
    module.export("g", 2).op(ALLOCATE, [Unsigned(1), Unsigned(2)]).op(MOVE, [X(1), Y(0)]);
    module.op(SELECT_VAL, [X(0), Label(1), List(vec![Int(1), Label(1), Int(-70000), Label(2)])]);
    let commands =
        vec![Atom("ensure_at_least"), Unsigned(8), Unsigned(8), Atom("skip"), Unsigned(8)];
    module.label(1).op(BS_MATCH, [Label(2), X(1), List(commands)]);
    module.op(GC_BIF2, [Label(2), Unsigned(2), Import("erlang", "+", 2), X(0), Int(1), X(0)]);
    module.label(2).op(PUT_TUPLE2, [X(0), List(vec![Y(0), Atom("a")])]);
    module.op(DEALLOCATE, [Unsigned(1)]).tail_call("other", "h", 1);
    module
}

#[test]
fn each_format_of_a_module_gives_the_same_package() {
    let (world, mut module) = (World::new(), varied());
    let package = |bytes| world.compile(bytes, &options()).unwrap().0;
    let expected = package(module.to_bytes());
    module.is_recent = true;
    assert_eq!(package(module.to_bytes()), expected);
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&module.to_bytes()).unwrap();
    assert_eq!(package(encoder.finish().unwrap()), expected);
}

#[test]
fn a_file_that_is_cut_short_is_refused_by_name() {
    let (world, bytes) = (World::new(), varied().to_bytes());
    for length in 0..bytes.len() {
        let refusal = world.refusal(bytes[..length].to_vec());
        assert!(refusal.starts_with("main.beam is not a valid .beam file: it "), "{refusal}");
    }
}

#[test]
fn a_damaged_file_is_refused_or_gives_a_sound_package() {
    let (world, mut module) = (World::new(), varied());
    module.is_recent = true;
    let (bytes, mut refused) = (module.to_bytes(), 0);
    for place in 0..bytes.len() {
        for change in [1, 2, 4, 8, 0x10, 0x20, 0x40, 0x80, 0xff] {
            let mut damaged = bytes.clone();
            damaged[place] ^= change;
            match world.compile(damaged, &options()) {
                Ok((package, _)) => {
                    let verdict = mote_isa::verify::verify(&package, &mut [0; 64]).map(drop);
                    assert!(verdict.is_ok(), "byte {place} ^ {change}: {verdict:?}");
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > bytes.len());
}

#[test]
fn an_unknown_opcode_names_its_module() {
    let mut module = main_module();
    module.op(250, []);
    let refusal = World::new().refusal(module.to_bytes());
    assert!(refusal.starts_with("the module main has the unknown opcode 250"), "{refusal}");
}

#[test]
fn a_bad_literal_is_refused_with_its_cause() {
    let nested = |depth| [[104, 1].repeat(depth), vec![106]].concat();
    assert!(World::new().build(&returning(nested(499))).has("main:f/0"));
    for (literal, cause) in [
        (nested(100_000), "a literal is nested more than 500 deep"),
        (vec![105, 0xff, 0xff, 0xff, 0xff, 106], "it is cut short"),
        ([&[70][..], &f64::NAN.to_be_bytes()].concat(), "a literal float is not finite"),
        (vec![119, 1, 0xff], "a name is not UTF-8"),
        (vec![77, 0, 0, 0, 0, 3], "a literal bitstring is malformed"),
    ] {
        let refusal = World::new().refusal(returning(literal).to_bytes());
        assert_eq!(refusal, format!("main.beam is not a valid .beam file: {cause}"));
    }
}
