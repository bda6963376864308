//! No part of a package is checked in one long step.

use mote_isa::js::Opcode;
use mote_isa::verify::Verifier;
use mote_package::{FormatError, Section};

use super::assemble::{Draft, RETURN};
use crate::verdicts::Assemble;

/// How many steps of one piece of work it takes to pass.
fn steps(bytes: &[u8], scratch: &mut [u64]) -> usize {
    let mut verifier = Verifier::new(bytes, scratch);
    (1..).find(|_| verifier.step(1).unwrap().is_some()).unwrap()
}

#[test]
fn the_checksum_is_summed_in_pieces() {
    let bytes = Draft::least().patched(Section::Signature, |bytes| bytes.resize(32_000, 0));
    assert!((1000..1100).contains(&steps(&bytes, &mut [])));
}

#[test]
fn a_long_string_is_hashed_in_pieces() {
    let bytes = Draft::least().with(|draft| _ = draft.string(&"ab".repeat(16_000))).bytes();
    assert!((2000..2100).contains(&steps(&bytes, &mut [])));
}

#[test]
fn less_scratch_means_more_passes() {
    let bytes = Draft::of(&[&[RETURN; 640], &[(Opcode::Jump, &[-3])]]).bytes();
    let passes = |words: usize| steps(&bytes, &mut vec![0; words]) / 640;
    assert_eq!([10, 5, 1, 0].map(passes), [2, 3, 11, 11]);
}

#[test]
fn a_verdict_stands() {
    let mut bytes = Draft::least().bytes();
    let mut verifier = Verifier::new(&bytes, &mut []);
    assert!(verifier.step(0).unwrap().is_none());
    for budget in [1000, 0, 1] {
        assert_eq!(verifier.step(budget).unwrap().unwrap().manifest().name, "test");
    }

    *bytes.last_mut().unwrap() = 1;
    let mut verifier = Verifier::new(&bytes, &mut []);
    for budget in [1000, 0, 1] {
        assert_eq!(verifier.step(budget).err(), Some(FormatError::Checksum.into()));
    }
}
