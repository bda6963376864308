//! How the cost of the scripts in bench/js grows with the number of items.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use tempfile::NamedTempFile;

use crate::ROOT;
use crate::mote::Mote;
use crate::process::{self, Outcome};

pub const SCRIPTS: [&str; 11] = [
    "append",
    "index",
    "push",
    "shift",
    "map",
    "set",
    "dictionary",
    "stringify",
    "parse",
    "sort",
    "promises",
];

/// The most that ten times the items may cost. Capacities grow in steps, and a sort has a logarithm
/// as well, but anything quadratic comes to 100.
pub const MOST_GROWTH: f64 = 20.0;

const AMPLE_BYTES: f64 = (1 << 30) as f64;
/// Least RAM is found to within this factor.
const PRECISION: f64 = 1.02;

#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// User and system time. It is right only while this process has no other children.
    pub seconds: f64,
    pub reductions: f64,
    /// The least `--memory` in which it runs, which unlike a sample misses no passing peak.
    pub least_bytes: f64,
}

/// A script, and the driver that gives it its number of items.
struct Job<'a> {
    mote: &'a Mote,
    script: PathBuf,
    driver: NamedTempFile,
}

impl Job<'_> {
    /// `None` if it ran out of memory.
    fn run(&self, memory: f64) -> Result<Option<Outcome>> {
        let mut command = Command::new(&self.mote.0);
        command.args(["run", "--stats", "--memory", &format!("{memory:.0}"), "--preload"]);
        let outcome = process::run(command.args([self.driver.path(), &self.script]))?;
        if outcome.status == Some(1) && outcome.errors.contains("out of memory") {
            return Ok(None);
        }
        let outcome = outcome.succeeded()?;
        ensure!(outcome.output == "checked\n", "it checked nothing");
        Ok(Some(outcome))
    }

    fn least_bytes(&self) -> Result<f64> {
        let (mut too_little, mut enough) = (4096.0, AMPLE_BYTES);
        while enough > too_little * PRECISION {
            let middle = f64::sqrt(too_little * enough);
            *if self.run(middle)?.is_some() { &mut enough } else { &mut too_little } = middle;
        }
        Ok(enough)
    }
}

impl Cost {
    /// The time is the best of `rounds`.
    pub fn measure(mote: &Mote, script: &str, count: u32, rounds: u32) -> Result<Cost> {
        let script = Path::new(ROOT).join(format!("bench/js/{script}.js"));
        let job = Job { mote, script, driver: NamedTempFile::new()? };
        let driver = format!("const COUNT = {count};\n{}", include_str!("driver/scaling.js"));
        fs::write(&job.driver, driver)?;

        let (mut seconds, mut reductions) = (f64::INFINITY, 0.0);
        for _ in 0..rounds {
            let before = children_seconds()?;
            let outcome = job.run(AMPLE_BYTES)?.context("it ran out of memory")?;
            seconds = seconds.min(children_seconds()? - before);
            let figure = outcome.errors.lines().find_map(|line| line.strip_prefix("reductions"));
            reductions = figure.context("mote reported no reductions")?.trim().parse()?;
        }
        Ok(Cost { seconds, reductions, least_bytes: job.least_bytes()? })
    }

    /// Each figure as a multiple of `other`'s.
    pub fn over(self, other: Cost) -> Cost {
        Cost {
            seconds: self.seconds / other.seconds,
            reductions: self.reductions / other.reductions,
            least_bytes: self.least_bytes / other.least_bytes,
        }
    }
}

fn children_seconds() -> Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}

/// Time is shown but not judged, since it also grows when the data outgrows the processor's caches.
pub fn report(mote: &Mote, rounds: u32) -> Result<()> {
    println!("From 100,000 to 1,000,000 items, best of {rounds}: the larger run, and its ratio.\n");
    println!("{:12}{:>17}{:>19}{:>19}", "", "CPU time", "reductions", "least RAM");
    let mut steep = Vec::new();
    for script in SCRIPTS {
        let measure = |count| Cost::measure(mote, script, count, rounds).context(script);
        let (small, large) = (measure(100_000)?, measure(1_000_000)?);
        let growth = large.over(small);
        println!(
            "{script:12}{:8.0} ms {:5.1}{:11.1} M {:5.1}{:10.1} MB {:5.1}",
            large.seconds * 1e3,
            growth.seconds,
            large.reductions / 1e6,
            growth.reductions,
            large.least_bytes / 1e6,
            growth.least_bytes,
        );
        steep.extend((growth.reductions.max(growth.least_bytes) > MOST_GROWTH).then_some(script));
    }
    ensure!(steep.is_empty(), "these grow too steeply: {}", steep.join(", "));
    Ok(())
}
