//! How the cost of the scripts in bench/js grows with the number of items.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use tempfile::NamedTempFile;

use crate::mote::Mote;
use crate::{ROOT, process};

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

#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// User and system time. It is right only while this process has no other children.
    pub seconds: f64,
    pub reductions: f64,
    pub live_bytes: f64,
}

impl Cost {
    pub fn measure(mote: &Mote, script: &str, count: u32) -> Result<Cost> {
        let cost = Cost::with_garbage(mote, script, count, 0)?;
        if cost.live_bytes > 0.0 {
            return Ok(cost);
        }
        Ok(Cost {
            live_bytes: Cost::with_garbage(mote, script, count, 8 << 20)?.live_bytes,
            ..cost
        })
    }

    fn with_garbage(mote: &Mote, script: &str, count: u32, garbage: u32) -> Result<Cost> {
        let driver = NamedTempFile::new()?;
        fs::write(
            &driver,
            format!(
                "const COUNT = {count}, GARBAGE = {garbage};\n{}",
                include_str!("driver/scaling.js")
            ),
        )?;
        let script = Path::new(ROOT).join(format!("bench/js/{script}.js"));
        let mut command = Command::new(&mote.0);
        command.args(["run", "--stats", "--preload"]).args([driver.path(), &script]);

        let before = children_seconds()?;
        let outcome = process::run(&mut command)?.succeeded()?;
        let seconds = children_seconds()? - before;
        ensure!(outcome.output == "checked\n", "it checked nothing");
        let figure = |label: &str| {
            let rest = outcome.errors.lines().find_map(|line| line.strip_prefix(label));
            rest.and_then(|rest| rest.split_whitespace().next()?.parse().ok())
                .with_context(|| format!("mote reported no {label}"))
        };
        Ok(Cost { seconds, reductions: figure("reductions")?, live_bytes: figure("peak live")? })
    }

    /// Each figure as a multiple of `other`'s.
    pub fn over(self, other: Cost) -> Cost {
        Cost {
            seconds: self.seconds / other.seconds,
            reductions: self.reductions / other.reductions,
            live_bytes: self.live_bytes / other.live_bytes,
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
    println!("{:12}{:>17}{:>19}{:>19}", "", "CPU time", "reductions", "peak live");
    let mut steep = Vec::new();
    for script in SCRIPTS {
        let best = |count| {
            let measure = || Cost::measure(mote, script, count).context(script);
            (1..rounds).try_fold(measure()?, |best, _| {
                measure().map(|cost| Cost { seconds: cost.seconds.min(best.seconds), ..cost })
            })
        };
        let (small, large) = (best(100_000)?, best(1_000_000)?);
        let growth = large.over(small);
        println!(
            "{script:12}{:8.0} ms {:5.1}{:11.1} M {:5.1}{:10.1} MB {:5.1}",
            large.seconds * 1e3,
            growth.seconds,
            large.reductions / 1e6,
            growth.reductions,
            large.live_bytes / 1e6,
            growth.live_bytes,
        );
        steep.extend((growth.reductions.max(growth.live_bytes) > MOST_GROWTH).then_some(script));
    }
    ensure!(steep.is_empty(), "these grow too steeply: {}", steep.join(", "));
    Ok(())
}
