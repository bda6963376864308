//! How long the `mote` command keeps its user waiting.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use mote_bench::mote::Mote;
use mote_bench::workload::Workload;
use mote_bench::{ROOT, process};

/// A megabyte or so each, under node_modules. The first is as it was written, and the second is minified.
const LARGE_SOURCES: [&str; 2] =
    ["benchmark-octane/lib/octane/pdfjs.js", "prettier/plugins/typescript.js"];

pub fn report(mote: &Mote) -> Result<()> {
    let hello = Workload::hello()?;
    print_times("mote run on hello world, from source", 201, || {
        let outcome = process::run(Command::new(&mote.0).arg("run").arg(&hello.script))?;
        Ok(hello.check(outcome)?.time)
    })?;

    let folder = tempfile::tempdir()?;
    for name in LARGE_SOURCES {
        let source = Path::new(ROOT).join("node_modules").join(name);
        let file = fs::metadata(&source).with_context(|| format!("no {name}: run `npm ci`"))?;
        let mut build = Command::new(&mote.0);
        build.args(["build", "-o"]).args([folder.path().join("large.mote"), source]);
        print_times(&format!("mote build on {name}, {} bytes", file.len()), 5, || {
            Ok(process::run(&mut build)?.succeeded()?.time)
        })?;
    }
    Ok(())
}

fn print_times(label: &str, runs: usize, mut time: impl FnMut() -> Result<Duration>) -> Result<()> {
    let mut times = (0..runs).map(|_| time()).collect::<Result<Vec<_>>>()?;
    times.sort();
    println!("{label}: best {:.1?}, median {:.1?}, of {runs}", times[0], times[runs / 2]);
    Ok(())
}
