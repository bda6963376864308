//! The front end's verdicts on programs, and the trees that it makes of them.

mod cases;
mod javac;
mod limits;
mod text;
mod trees;

use mote_compile_card::tree::Program;
use mote_compile_card::{Diagnostic, File, check};

fn check_text(text: &str) -> Result<Program, Vec<Diagnostic>> {
    check(vec![File { name: "T.java".into(), text: text.into() }])
}

/// Each error of a program, as `line: message`.
fn errors_of(text: &str) -> Vec<String> {
    let line = |error: &Diagnostic| error.location().map_or(0, |(_, line)| line);
    let errors = check_text(text).err().unwrap_or_default();
    errors.iter().map(|error| format!("{}: {}", line(error), error.message)).collect()
}
