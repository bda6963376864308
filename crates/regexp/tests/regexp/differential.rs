//! Compares results with Node's.

use std::io::Write;
use std::process::{Command, Stdio};

use fastrand::Rng;
use serde_json::{Value, json};

use crate::driver::{build, search, units};
use crate::generator;

type Case = (String, String, Vec<u16>, usize);

fn ask_node(cases: &[Case]) -> Vec<Value> {
    let mut node = Command::new("node")
        .args(["--regexp-interpret-all", "-e", include_str!("oracle.js")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    node.stdin.take().unwrap().write_all(&serde_json::to_vec(cases).unwrap()).unwrap();
    serde_json::from_slice(&node.wait_with_output().unwrap().stdout).unwrap()
}

fn answer((pattern, flags, subject, index): &Case) -> Value {
    let Ok(program) = build(pattern, flags) else { return json!("error") };
    let pairs = |ranges: Vec<Option<std::ops::Range<usize>>>| -> Vec<_> {
        ranges.into_iter().map(|range| range.map(|range| [range.start, range.end])).collect()
    };
    json!(search(&program, subject, *index).map(pairs))
}

fn compare(cases: &[Case]) {
    let expected = ask_node(cases);
    assert_eq!(expected.len(), cases.len());
    let differences: Vec<_> = (cases.iter().zip(expected))
        .map(|(case, expected)| (case, answer(case), expected))
        .filter(|(_, ours, expected)| ours != expected)
        .map(|(case, ours, expected)| format!("{case:x?}: {ours}, but Node says {expected}"))
        .collect();
    assert!(
        differences.is_empty(),
        "{} differ: {:#?}",
        differences.len(),
        &differences[..differences.len().min(20)]
    );
}

fn random_cases(
    seed: u64,
    pattern: fn(&mut Rng) -> String,
    subject: fn(&mut Rng, &str) -> Vec<u16>,
) -> Vec<Case> {
    let rng = &mut Rng::with_seed(seed);
    let case = |_| {
        let pattern = pattern(rng);
        let subject = subject(rng, &pattern);
        let index = if rng.bool() { 0 } else { rng.usize(0..subject.len() + 2) };
        (pattern, generator::flags(rng), subject, index)
    };
    // Only recent versions of Node allow a name twice.
    (0..60_000).map(case).filter(|case| case.0.matches("(?<n>").count() < 2).collect()
}

#[test]
#[ignore = "needs Node"]
fn random_patterns_match_alike() {
    compare(&random_cases(1, |rng| generator::pattern(rng, 3), |rng, _| generator::subject(rng)));
}

#[test]
#[ignore = "needs Node"]
fn jumbled_syntax_is_read_alike() {
    compare(&random_cases(2, generator::jumble, |_, pattern| {
        units(&format!("\0\x01\x08{pattern}A!"))
    }));
}

#[test]
#[ignore = "needs Node"]
fn set_operations_match_alike() {
    let rng = &mut Rng::with_seed(5);
    let case = |_| {
        let shape = ["%", "^%+", "%b", "(?<=(%))", "%{2}"][rng.usize(..5)];
        (shape.replace('%', &generator::set(rng, 2)), "v".into(), generator::subject(rng), 0)
    };
    compare(&(0..2_000).map(case).collect::<Vec<_>>());
}

#[test]
#[ignore = "needs Node"]
fn cased_characters_match_alike() {
    let is_cased =
        |&char: &char| !char.to_lowercase().eq([char]) || !char.to_uppercase().eq([char]);
    let mut families = std::collections::BTreeMap::<String, Vec<char>>::new();
    // Later blocks gain letters between versions of Unicode, and Node's may not be Rust's.
    for char in ('\0'..'\u{a7c0}').chain('\u{ab70}'..'\u{10500}').filter(is_cased) {
        families
            .entry(char.to_lowercase().take(1).flat_map(char::to_uppercase).collect())
            .or_default()
            .push(char);
    }
    let mut cases = Vec::new();
    for family in families.values() {
        for (written, met) in
            family.iter().flat_map(|written| family.iter().map(move |met| (written, met)))
        {
            for flags in ["i", "iu"] {
                for pattern in [format!("^{written}$"), format!("^[{written}]+$")] {
                    cases.push((pattern, flags.into(), units(&met.to_string()), 0));
                }
            }
        }
    }
    compare(&cases);
}
