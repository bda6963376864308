//! Needs the feature: `cargo test -p mote-cli --features single-precision --test single_precision`.

use std::fs;
use std::process::Command;

use mote_bench::{ROOT, process};

#[test]
fn numbers_are_singles_or_whole() {
    let script = format!("{ROOT}/tests/single-precision/numbers");
    for options in [&[][..], &["--stress"], &["--profile", "lean"]] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mote"));
        let outcome = process::run(command.arg("run").args(options).arg(format!("{script}.js")));
        let expected = fs::read_to_string(format!("{script}.out")).unwrap();
        assert_eq!(outcome.unwrap().succeeded().unwrap().output, expected);
    }
}

#[test]
fn a_fraction_in_the_heap_takes_eight_bytes() {
    let script = tempfile::NamedTempFile::new().unwrap();
    let text = "const list = new Array(10000); for (let i = 0; i < 10000; i++) list[i] = i + 0.5;";
    fs::write(&script, text).unwrap();
    // With their slots they come to 120,000 bytes, where doubles would come to 160,000.
    let mote = mote_bench::mote::Mote(env!("CARGO_BIN_EXE_mote").into());
    mote.run(script.path(), 140_000).unwrap().succeeded().unwrap();
}
