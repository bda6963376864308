//! Runs the programs that AtomVM's tests/test.c lists, and compares the results with the committed
//! list of failures.

mod suite;

use std::path::{self, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Parser;
use mote_bench::mote::Mote;
use mote_bench::process;
use mote_bench::tally::{Options, Tally};
use rayon::prelude::*;

use self::suite::{Beams, Test};

const KNOWN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/known-failures.txt");
/// How much of a failure's output is shown.
const MOST_LINES: usize = 6;
const MOST_COLUMNS: usize = 200;

/// Runs AtomVM's Erlang programs, and fails if any result differs from known-failures.txt.
#[derive(Parser)]
struct Arguments {
    /// A checkout of atomvm/AtomVM
    checkout: PathBuf,
    /// Run only the programs that have one of these in their names
    filters: Vec<String>,
    /// Keep the compiled modules here, and reuse those that are there [default: a temporary folder]
    #[arg(long, value_name = "DIR")]
    beams: Option<PathBuf>,
    /// The mote command [default: a release build of this source tree]
    #[arg(long, value_name = "PATH")]
    mote: Option<PathBuf>,
    /// How long one program may take
    #[arg(long, value_name = "SECONDS", default_value = "20")]
    time_limit: u64,
    /// Run only those on the list of failures
    #[arg(long)]
    failing: bool,
    #[command(flatten)]
    options: Options,
}

fn main() -> Result<ExitCode> {
    let arguments = Arguments::parse();
    let mut tests = suite::tests(&arguments.checkout)?;
    let tally = Tally::start(KNOWN, arguments.options)?;
    let filters = &arguments.filters;
    tests.retain(|test| filters.is_empty() || filters.iter().any(|it| test.name.contains(it)));
    tests.retain(|test| !arguments.failing || tally.is_known_to_fail(&test.name));
    ensure!(!tests.is_empty(), "no program has such a name");

    let temporary = tempfile::tempdir()?;
    let beams = Beams(path::absolute(arguments.beams.as_deref().unwrap_or(temporary.path()))?);
    beams.compile(&path::absolute(&arguments.checkout)?)?;
    let mote = Mote::given_or_built(arguments.mote.as_deref())?;
    // No program's time limit should have to cover compiling the library.
    if let Some(Ok(beam)) = beams.find(&tests[0].name) {
        let package = temporary.path().join("first.mote");
        process::run(Command::new(&mote.0).args(["build", "-o"]).args([package, beam]))?;
    }
    tests.par_iter().with_max_len(1).for_each(|test| {
        let result = check(test, &beams, &mote, &arguments);
        tally.record(&test.name, result.map_err(|error| anyhow!(brief(&error.to_string()))));
    });
    tally.finish()
}

/// `mote run` finds the other modules that it names beside it.
fn check(test: &Test, beams: &Beams, mote: &Mote, arguments: &Arguments) -> Result<()> {
    let beam = beams.find(&test.name).context("no rule builds it")?;
    let beam = beam.map_err(|messages| anyhow!("erlc refuses it\n{messages}"))?;
    let mut command = Command::new(&mote.0);
    command
        .args(["run", "--print-result"])
        .args(arguments.options.stress.then_some("--stress"))
        .arg(beam);
    let outcome = process::run_within(&mut command, Duration::from_secs(arguments.time_limit))?;
    // What went wrong is likelier to be at the end than in the warnings.
    let (warnings, errors): (Vec<_>, Vec<_>) =
        outcome.errors.lines().partition(|line| line.starts_with("mote: warning:"));
    let errors = [errors, warnings].concat().join("\n");
    let status = outcome.status.context("ended by a signal")?;
    ensure!(status == 0, "status {status}\n{errors}");
    let (line, expected) = (outcome.output.lines().last().unwrap_or_default(), test.expected);
    // The program may have left text of its own on the line, but that must not be part of a term.
    let is_in_term = |it: char| it.is_ascii_alphanumeric() || "-._@/".contains(it);
    let before = line.strip_suffix(&expected.to_string()).filter(|it| !it.ends_with(is_in_term));
    ensure!(before.is_some(), "it gave {line}, not {expected}\n{errors}");
    Ok(())
}

fn brief(text: &str) -> String {
    let shorten = |line: &str| String::from_iter(line.chars().take(MOST_COLUMNS));
    Vec::from_iter(text.lines().take(MOST_LINES).map(shorten)).join("\n    ")
}
