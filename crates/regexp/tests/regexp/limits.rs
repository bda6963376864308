//! Both sides of each limit, and what searches cost in memory and fuel.

use mote_package::Text;
use mote_regexp::{Error, MAX_GROUPS, MAX_NAMES, MAX_NESTING, MAX_PROGRAM_BYTES, MAX_TOKEN_LENGTH};

use crate::driver::{Run, build, build_in, run};

fn measure(pattern: &str, subject: &str) -> Run {
    run(&build(pattern, "").unwrap(), Text::Narrow(subject.as_bytes()), 0, u32::MAX, |words| {
        words + 1
    })
}

#[test]
fn each_limit_is_exact_and_in_its_message() {
    let check = |limit: usize, error: Error, pattern: fn(usize) -> String| {
        assert!(measure(&pattern(limit), &"a".repeat(limit)).captures.is_some());
        assert_eq!(build(&pattern(limit + 1), ""), Err(error));
        assert!(error.message().contains(&limit.to_string()));
    };
    check(MAX_NESTING, Error::TooDeep, |depth| "(b|".repeat(depth) + "a" + &")".repeat(depth));
    check(MAX_GROUPS, Error::TooManyGroups, |count| "(a)".repeat(count));
    check(MAX_TOKEN_LENGTH, Error::LongToken, |length| format!("(?<{}>a)", "n".repeat(length)));
    check(MAX_TOKEN_LENGTH, Error::LongToken, |length| format!("a{{{}}}", "0".repeat(length)));
    check(MAX_NAMES, Error::TooManyNames, |count| {
        (0..count).map(|at| format!("(?<n{at}>a)")).collect()
    });
}

#[test]
fn large_programs() {
    let dots = MAX_PROGRAM_BYTES / 4;
    assert!(build(&".".repeat(dots - 20), "").is_ok());
    assert_eq!(build(&".".repeat(dots), ""), Err(Error::TooLarge));
    assert_eq!(build(&"(?=a)".repeat(40_000), ""), Err(Error::TooLarge));

    let words: Vec<_> = (0..20_000).map(|number| format!("w{number};")).collect();
    assert!(measure(&words.join("|"), "a w19999;").captures.is_some());
    assert!(
        measure(&format!("(?<={})!", "ab".repeat(50_000)), &("ab".repeat(50_000) + "!"))
            .captures
            .is_some()
    );
}

#[test]
fn compiling_pauses_in_proportion_to_its_work() {
    let calls = |pattern: &str| build_in(pattern, "", 1 << 20, 1_000).unwrap().1;
    let flat = ".".repeat(10_000);
    assert_eq!(calls(r"^(\d+)-[a-z]*$"), 1);
    assert!(calls(&flat) > 50);
    // Each group and each loop moves all that is inside it.
    assert!(calls(&("(".repeat(200) + &flat + &")*".repeat(200))) > 1_000);
    let scattered = (0..10_000).filter_map(|at| char::from_u32(0x100 + at * 7_919 % 10_007 * 2));
    assert!(calls(&format!("[{}]", String::from_iter(scattered))) > 500);
}

#[test]
fn common_loops_run_in_the_least_state() {
    let long = "ab".repeat(5_000);
    for pattern in [r"\w+", ".*a", "(?:a|b)*?$", r"^(?:[^\\]|\\.)*?$"] {
        let run = measure(pattern, &long);
        assert!(run.captures.is_some());
        assert!(run.words <= 12, "/{pattern}/ took {} words", run.words);
    }
}

#[test]
fn fuel_follows_work() {
    let long = "a".repeat(80_000);
    for pattern in ["b", "[bc]", "a*", r"^(a{40000})\1"] {
        assert!(measure(pattern, &long).fuel >= 10_000, "/{pattern}/");
    }
    assert!(measure("^b", &long).fuel < 10);
    assert!(measure("(^|[^b])c", &long).fuel < 11_000);
    assert!(measure("b|c", &long).fuel < 11_000);
    assert!(measure("^a*b", &long).fuel < 11_000);
}
