//! No pattern, program or schedule of pauses may upset the compiler or the matcher.

use fastrand::Rng;
use mote_package::Text;
use mote_regexp::{Error, Outcome, Program};

use crate::driver::{Stored, build, build_in, search};
use crate::generator;

#[test]
fn pauses_and_growth_change_no_result() {
    let rng = &mut Rng::with_seed(3);
    let mut matches = 0;
    for _ in 0..10_000 {
        if let Ok(program) = build(&generator::pattern(rng, 3), &generator::flags(rng)) {
            matches += usize::from(search(&program, &generator::subject(rng), 0).is_some());
        }
    }
    assert!(matches > 2_000);
}

#[test]
fn every_buffer_gives_the_same_program_or_no_room() {
    let pattern = r"(?<a>x|[α-ω\s]{2,}?)+(?<!\k<a>(y))z*";
    let expected = build(pattern, "").unwrap();
    for size in 0..expected.len() + 300 {
        match build_in(pattern, "", size, 50) {
            Ok((program, _)) => assert_eq!(program, expected),
            Err(error) => assert!(error == Error::NoRoom && size < expected.len() + 256),
        }
    }
}

/// Runs for a bounded amount of fuel and memory, and reads all that a caller could.
fn outcome(program: Program, subject: Text, index: usize, slice: u32) -> Outcome {
    let mut state = vec![0; program.least_state() + 40];
    program.start(&mut state, index, false);
    let mut outcomes = (0..200).map(|_| program.run(subject, &mut state, &mut { slice }));
    let outcome = outcomes.find(|&outcome| outcome != Outcome::Paused).unwrap_or(Outcome::Paused);
    let named = program.group_names().map(|(_, group)| group);
    for range in named.chain(0..4).filter_map(|group| program.capture(&state, group)) {
        assert!(range.start <= range.end);
    }
    outcome
}

#[test]
fn damaged_programs_always_come_back() {
    let rng = &mut Rng::with_seed(4);
    let mut seen = Vec::new();
    for _ in 0..5_000 {
        let Ok(original) = build(&generator::pattern(rng, 3), &generator::flags(rng)) else {
            continue;
        };
        let subject = Stored::new(&generator::subject(rng));
        for _ in 0..40 {
            let mut bytes = original.clone();
            for _ in 0..rng.u32(1..4) {
                let at = rng.usize(..bytes.len());
                bytes[at] =
                    [rng.u8(..), rng.u8(..27), 0xff, bytes[at] ^ 1 << rng.u8(..8)][rng.usize(..4)];
            }
            if rng.u8(..10) == 0 {
                bytes.truncate(rng.usize(..bytes.len()));
            }
            let Some(program) = Program::new(&bytes) else { continue };
            let outcome = outcome(program, subject.narrowest(), rng.usize(..3), rng.u32(1..20));
            if !seen.contains(&outcome) {
                seen.push(outcome);
            }
        }
    }
    assert_eq!(seen.len(), 5, "{seen:?}");
}
