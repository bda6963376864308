//! A short survey of each target. To look into a finding: `mote-fuzz survey TARGET --first NUMBER --count 1`.

use mote_fuzz::Fate::{self, *};
use mote_fuzz::{Survey, Target};

/// The inputs must come to each of the `fates`, which shows that they reach each line of defence.
fn survey(name: &str, count: u64, fates: &[Fate]) {
    let target = Target::named(name).unwrap();
    let survey = Survey::of(target, &(target.seeds)(), 0..count);
    assert_eq!(Vec::from_iter(survey.findings.iter().map(|(number, _)| *number)), [0; 0]);
    assert!(fates.iter().all(|&fate| survey.count(fate) > 0), "{survey}");
}

#[test]
fn js_package() {
    survey("js-package", 1500, &[Refused, Ran, Failed, Faulted]);
}

#[test]
#[ignore = "needs erlc"]
fn erlang_package() {
    survey("erlang-package", 500, &[Refused, Ran, Failed, Faulted]);
}

#[test]
fn card_package() {
    survey("card-package", 1500, &[Refused, Ran, Failed, Faulted]);
}

#[test]
fn js_guest() {
    survey("js-guest", 300, &[Refused, Ran]);
}

#[test]
#[ignore = "needs erlc"]
fn beam_file() {
    survey("beam-file", 300, &[Refused, Ran]);
}

#[test]
fn java() {
    survey("java", 300, &[Refused, Ran]);
}

#[test]
fn link() {
    survey("link", 500, &[Refused, Ran]);
}

#[test]
fn store() {
    survey("store", 300, &[Refused, Ran, Failed]);
}

#[test]
fn json() {
    survey("json", 1000, &[Refused, Ran]);
}

#[test]
fn regexp() {
    survey("regexp", 1000, &[Refused, Ran]);
}

#[test]
#[ignore = "needs erlc"]
fn external_term() {
    survey("external-term", 500, &[Refused, Ran]);
}
