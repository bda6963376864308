//! A script that any engine can be given, and what it must print.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::ROOT;
use crate::mote::Mote;
use crate::octane::{Length, PROGRAMS, Program};
use crate::process::Outcome;

pub const HELLO: &str = "Hello";
/// The programs of bench/modern.
pub const MODERN: [&str; 5] = ["classes", "closures", "async", "json", "packets"];

#[derive(Clone, Debug)]
pub struct Workload {
    pub name: &'static str,
    pub script: PathBuf,
    pub expected: String,
}

impl Workload {
    /// `path` is in the source tree, and has its output beside it.
    fn recorded(name: &'static str, path: &str) -> Result<Self> {
        let script = Path::new(ROOT).join(path);
        let expected = fs::read_to_string(script.with_extension("out"))
            .with_context(|| format!("cannot read the output of {path}"))?;
        Ok(Workload { name, script, expected })
    }

    pub fn hello() -> Result<Self> {
        Self::recorded(HELLO, "examples/hello.js")
    }

    pub fn modern(name: &'static str) -> Result<Self> {
        Self::recorded(name, &format!("bench/modern/{name}.js"))
    }

    /// Its script is written into `folder`.
    pub fn octane(program: Program, octane: &Path, length: Length, folder: &Path) -> Result<Self> {
        let script = program.write(octane, length, folder)?;
        Ok(Workload { name: program.name, script, expected: program.expected() })
    }

    /// Those that fit a microcontroller: hello world, and one iteration of Octane's smaller programs.
    pub fn small(octane: &Path, folder: &Path) -> Result<Vec<Self>> {
        let programs = PROGRAMS.into_iter().filter(|program| program.small);
        let once = |program| Self::octane(program, octane, Length::OneIteration, folder);
        [Self::hello()].into_iter().chain(programs.map(once)).collect()
    }

    /// Writes a stripped package into `folder`.
    pub fn package(&self, mote: &Mote, folder: &Path) -> Result<PathBuf> {
        let package = folder.join(self.name).with_extension("mote");
        mote.build(&self.script, &package).context(self.name).map(|()| package)
    }

    /// Turns a failure, or any other output, into an error.
    pub fn check(&self, outcome: Outcome) -> Result<Outcome> {
        let outcome = outcome.succeeded()?;
        ensure!(outcome.output == self.expected, "it printed {:?}", outcome.output);
        Ok(outcome)
    }
}
