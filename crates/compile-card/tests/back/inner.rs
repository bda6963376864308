//! Inner, local and anonymous classes must behave as they do under javac and java.

use crate::{card, java};

const PROGRAMS: &str = include_str!("Inner.java");

/// Each line `class Name { // gives N` starts a program, and records what java gave for it.
fn recorded() -> Vec<(&'static str, i32)> {
    let headings = PROGRAMS.lines().filter_map(|line| line.split_once(" // gives "));
    headings
        .map(|(class, result)| (class.split(' ').nth(1).unwrap(), result.parse().unwrap()))
        .collect()
}

fn assert_recorded(run: impl FnOnce(Vec<String>) -> Vec<i32>) {
    let recorded = recorded();
    assert_eq!(recorded.len(), PROGRAMS.matches("static int run()").count());
    let classes = recorded.iter().map(|&(class, _)| class);
    let results = run(classes.clone().map(String::from).collect());
    assert_eq!(Vec::from_iter(classes.zip(results)), recorded);
}

#[test]
fn inner_classes_give_the_recorded_results() {
    assert_recorded(|classes| {
        card::evaluate(PROGRAMS, &Vec::from_iter(classes.iter().map(|it| format!("{it}.run()"))))
    });
}

#[test]
#[ignore = "needs javac and java"]
fn java_gives_the_recorded_results() {
    assert_recorded(|classes| java::run(PROGRAMS, classes));
}
