//! What the runners of outside suites share: their options, and holding results to the known failures.

use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use crate::known::Known;

#[derive(Clone, Copy, clap::Args)]
pub struct Options {
    /// Collect, and move every object, at every allocation
    #[arg(long)]
    pub stress: bool,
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

pub struct Tally {
    options: Options,
    /// The path of the known failures.
    list: &'static str,
    results: Mutex<Results>,
}

struct Results {
    known: Known,
    total: usize,
    passed: usize,
    /// How many differ from the list.
    news: usize,
}

impl Tally {
    /// Also sizes rayon's pool, on which the tests are to run.
    pub fn start(list: &'static str, options: Options) -> Result<Self> {
        let threads = options.jobs.map_or(0, usize::from);
        rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;
        let results = Results { known: Known::read(list)?, total: 0, passed: 0, news: 0 };
        Ok(Tally { options, list, results: Mutex::new(results) })
    }

    fn results(&self) -> MutexGuard<'_, Results> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_known_to_fail(&self, name: &str) -> bool {
        self.results().known.has(name)
    }

    /// Prints the result if it is news.
    pub fn record(&self, name: &str, result: Result<()>) {
        let mut results = self.results();
        let is_news = results.known.record(name, result.is_ok());
        results.total += 1;
        results.passed += usize::from(result.is_ok());
        results.news += usize::from(is_news);
        match result {
            Err(error) if is_news || self.options.verbose => println!("{name}: {error}"),
            Ok(()) if is_news => println!("{name}: now passes"),
            _ => {}
        }
    }

    /// Prints the totals. News is a failure, unless the list is being rewritten.
    pub fn finish(&self) -> Result<ExitCode> {
        let results = self.results();
        let Results { ref known, total, passed, news } = *results;
        let share = 100.0 * passed as f64 / total.max(1) as f64;
        println!("{passed} of {total} pass ({share:.2}%), and {news} differ from the list");
        if self.options.update {
            known.write(self.list)?;
            for (cause, names) in known.by_cause() {
                println!("{:>6}  {cause}", names.len());
            }
        }
        Ok(if news == 0 || self.options.update { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
