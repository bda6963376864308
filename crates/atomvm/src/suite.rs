//! A checkout's list of programs, and their modules.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// What its build defines for the interpreter.
const DEFINE: &str = "-DAVM_DISABLE_JIT";

#[derive(Debug, PartialEq)]
pub struct Test {
    pub name: String,
    /// What its `start/0` must return.
    pub expected: i64,
}

pub fn tests(checkout: &Path) -> Result<Vec<Test>> {
    let tests = Vec::from_iter(read(checkout, "tests/test.c")?.lines().filter_map(parse_test));
    ensure!(!tests.is_empty(), "tests/test.c lists no programs");
    Ok(tests)
}

/// A line is `TEST_CASE(name)`, or a variant of that macro with the value after the name.
fn parse_test(line: &str) -> Option<Test> {
    let mut arguments = arguments(line.trim().strip_prefix("TEST_CASE")?)?.split(',');
    let name = arguments.next()?.into();
    Some(Test { name, expected: arguments.next().map_or(Some(0), |it| it.trim().parse().ok())? })
}

fn arguments(call: &str) -> Option<&str> {
    Some(call.split_once('(')?.1.split_once(')')?.0)
}

fn read(checkout: &Path, name: &str) -> Result<String> {
    let path = checkout.join(name);
    fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
}

/// A folder that has NAME.beam for each module, or else what `erlc` said in NAME.error.
pub struct Beams(pub PathBuf);

impl Beams {
    /// Compiles what is not there yet.
    pub fn compile(&self, checkout: &Path) -> Result<()> {
        fs::create_dir_all(&self.0)?;
        let folder = checkout.join("tests/erlang_tests");
        let rules = read(&folder, "CMakeLists.txt")?;
        for (rule, extension) in [("compile_erlang(", "erl"), ("compile_assembler(", "S")] {
            let calls = rules.lines().filter(|line| line.starts_with(rule));
            let mut names = Vec::from_iter(calls.filter_map(|it| arguments(it)?.split(' ').next()));
            names.retain(|name| self.find(name).is_none());
            // erlc stops at the first file that it refuses.
            while !names.is_empty() {
                let sources = names.iter().map(|name| folder.join(name).with_extension(extension));
                let mut erlc = Command::new("erlc");
                erlc.args([DEFINE, "-W0", "-o"]).arg(&self.0).args(sources);
                let output = erlc.output().context("cannot run erlc")?;
                names.retain(|name| self.find(name).is_none());
                if !names.is_empty() {
                    let path = self.0.join(names.remove(0)).with_extension("error");
                    fs::write(path, [output.stdout, output.stderr].concat())?;
                }
            }
        }
        Ok(())
    }

    /// A module's file, or why it has none.
    pub fn find(&self, name: &str) -> Option<Result<PathBuf, String>> {
        let beam = self.0.join(name).with_extension("beam");
        match beam.exists() {
            true => Some(Ok(beam)),
            false => fs::read_to_string(beam.with_extension("error")).ok().map(Err),
        }
    }
}

#[test]
fn each_form_of_the_list_is_read() {
    let test = |name: &str, expected| Some(Test { name: name.into(), expected });
    assert_eq!(parse_test("    TEST_CASE(plain),"), test("plain", 0));
    assert_eq!(parse_test("    TEST_CASE_EXPECTED(valued, -7),"), test("valued", -7));
    assert_eq!(parse_test("    TEST_CASE_COND(some, 3, SKIP),"), test("some", 3));
    assert_eq!(parse_test("#define TEST_CASE(module)"), None);
    assert_eq!(parse_test("    // TEST_CASE(off),"), None);
}
