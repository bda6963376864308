//! Runs a checkout of test262, and compares the results with the committed list of failures.

mod run;
mod suite;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Mutex;

use anyhow::Result;
use clap::Parser;
use mote_bench::known::Known;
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
    /// Collect, and move every object, at every allocation
    #[arg(long)]
    stress: bool,
    /// Run only every Nth file
    #[arg(long, value_name = "N", default_value = "1")]
    sample: NonZeroUsize,
    /// How many tests to run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Show the known failures too
    #[arg(long)]
    verbose: bool,
    /// Rewrite the list with these results
    #[arg(long)]
    update: bool,
}

fn main() -> Result<ExitCode> {
    let arguments = Arguments::parse();
    let (suite, known) = (Suite::open(&arguments.checkout)?, Mutex::new(Known::read(KNOWN)?));
    let names =
        arguments.folders.iter().map(|folder| suite.names(folder)).collect::<Result<Vec<_>>>()?;
    let names: Vec<_> = names.into_iter().flatten().step_by(arguments.sample.get()).collect();
    rayon::ThreadPoolBuilder::new()
        .num_threads(arguments.jobs.map_or(0, usize::from))
        .build_global()?;

    let check = |runner: &mut Runner, name: &String| {
        let result = suite.test(name).transpose()?.and_then(|test| runner.check(&test));
        let is_news = known.lock().ok()?.record(name, result.is_ok());
        match &result {
            Err(error) if is_news || arguments.verbose => println!("{name}: {error}"),
            Ok(()) if is_news => println!("{name}: now passes"),
            _ => {}
        }
        Some((result.is_ok(), is_news))
    };
    let results: Vec<_> = names
        .par_iter()
        .map_init(|| Runner::new(&suite, arguments.stress), check)
        .flatten()
        .collect();

    let passed = results.iter().filter(|&&(passed, _)| passed).count();
    let news = results.iter().filter(|&&(_, is_news)| is_news).count();
    let share = 100.0 * passed as f64 / results.len().max(1) as f64;
    println!("{passed} of {} pass ({share:.2}%), and {news} differ from the list", results.len());
    let known = known.into_inner().map_err(|_| anyhow::anyhow!("a thread panicked"))?;
    if arguments.update {
        known.write(KNOWN)?;
        for (cause, names) in known.by_cause() {
            println!("{:>6}  {cause}", names.len());
        }
    }
    Ok(if news == 0 || arguments.update { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
