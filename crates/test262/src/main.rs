//! Runs a checkout of test262, and compares the results with the committed list of failures.

mod run;
mod suite;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use mote_bench::tally::{Options, Tally};
use rayon::prelude::*;

use self::run::Runner;
use self::suite::{MAIN_FOLDERS, Suite};

const KNOWN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/known-failures.txt");

/// Runs test262's main set, and fails if any result differs from known-failures.txt.
#[derive(Parser)]
struct Arguments {
    /// A checkout of tc39/test262
    checkout: PathBuf,
    /// Folders or files under its test/
    #[arg(default_values = MAIN_FOLDERS)]
    folders: Vec<String>,
    /// Run only every Nth file
    #[arg(long, value_name = "N", default_value = "1")]
    sample: NonZeroUsize,
    #[command(flatten)]
    options: Options,
}

fn main() -> Result<ExitCode> {
    let Arguments { checkout, folders, sample, options } = Arguments::parse();
    let (suite, tally) = (Suite::open(&checkout)?, Tally::start(KNOWN, options)?);
    let names = folders.iter().map(|folder| suite.names(folder)).collect::<Result<Vec<_>>>()?;
    let names: Vec<_> = names.into_iter().flatten().step_by(sample.get()).collect();
    let check = |runner: &mut Runner, name: &String| {
        if let Some(test) = suite.test(name).transpose() {
            tally.record(name, test.and_then(|test| runner.check(&test)));
        }
    };
    names.par_iter().for_each_init(|| Runner::new(&suite, options.stress), check);
    tally.finish()
}
