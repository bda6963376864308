use mote_isa::js::Opcode::*;
use mote_isa::js::{Handler, Helper, Listing, Types, Unit};
use mote_isa::verify::verify;
use mote_isa::well_known;
use mote_package::{Key, Package, Section};

use super::assemble::{Draft, RETURN};
use crate::verdicts::Assemble;

fn sample() -> Draft {
    let nullish = (Types::UNDEFINED | Types::NULL).bits().into();
    let mut draft = Draft::of(&[
        &[RETURN],
        &[
            (LoadNumber, &[3, 0]),
            (NewClosure, &[4, 0, 1]),
            (SetGlobal, &[0, 4]),
            (GetNamed, &[5, 2, well_known::symbol("iterator").0.into()]),
            (LoadKey, &[5, i32::from(Key::FIRST_POOLED.0) + 1]),
            (CallLibrary, &[5, Helper::OpenIteration as i32, 3, 4]),
            (JumpIfType, &[5, nullish, -12]),
            (Return, &[5]),
        ],
    ]);
    draft.string("it's \"π\"\n");
    draft.functions[0].name = well_known::name("length");
    draft.handlers.push(Handler { start: 31, end: 38, target: 44, register: 5 });
    draft
}

#[test]
fn operands_are_shown_by_name() {
    let bytes = sample().bytes();
    let expected = r#"function 0 "length": parameters 0, frame 8, STRICT
     4  ReturnUndefined

function 1 "": parameters 0, frame 8, STRICT
     9  LoadNumber r3, 0.5
    13  NewClosure r4, f0 "length", callee
    18  SetGlobal g0 "a pooled string", r4
    22  GetNamed r5, this, Symbol.iterator
    27  LoadKey r5, "it's \"π\"\n"
    31  CallLibrary r5, openIteration, [r3, r4]  ; catch r5 @44
    38  JumpIfType r5, UNDEFINED | NULL, @32
    44  Return r5
"#;
    let unit = Unit::read(&Package::parse(&bytes).unwrap()).unwrap();
    assert_eq!(Listing(&unit).to_string(), expected);
}

#[test]
fn changed_bytes_under_a_valid_checksum_are_judged_alike_with_any_scratch_and_still_listed() {
    let draft = sample().with(|draft| draft.code[42] -= 1);
    let good = draft.bytes();
    let package = verify(&good, &mut []).unwrap().package();
    for section in Section::ALL {
        for at in 0..package.section(section).len() {
            for value in [0, 1, 2, 7, 8, 0x7f, 0x80, 0xff] {
                let bytes = draft.patched(section, |bytes| bytes[at] = value);
                let passes = verify(&bytes, &mut []).is_ok();
                assert_eq!(verify(&bytes, &mut [!0; 8]).is_ok(), passes);
                if let Ok(unit) = Unit::read(&Package::parse(&bytes).unwrap()) {
                    assert!(Listing(&unit).to_string().starts_with("function 0"));
                }
            }
        }
    }
}
