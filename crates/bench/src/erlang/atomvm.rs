//! AtomVM's interpreter, at the heap options that suit a program best.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use super::{Program, erlc};

/// The likeliest to be fastest is first, since the best time so far limits the others'.
const GROWTHS: [&str; 3] = ["fibonacci", "bounded_free", "minimum"];
const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/erlang");

pub struct Tuned {
    atomvm: PathBuf,
    beams: [PathBuf; 2],
    /// For the program's first process, and for those that it spawns.
    pub options: String,
}

impl Tuned {
    pub fn new(atomvm: &Path, program: &Program, folder: &Path) -> Result<Tuned> {
        let name = program.name;
        erlc(&Path::new(SOURCES).join("atomvm_spawns.erl"), folder, &[])?;
        let spawns = fs::read_to_string(&program.source)?.contains("spawn_opt(");
        let mut best: Option<(Duration, Tuned)> = None;
        for spawned in &GROWTHS[..if spawns { GROWTHS.len() } else { 1 }] {
            let define = format!("-DSPAWNED_GROWTH={spawned}");
            let flags =
                ["-pa", &folder.to_string_lossy(), "+{parse_transform,atomvm_spawns}", &define];
            let beam = erlc(&program.source, &folder.join(format!("spawned-{spawned}")), &flags)?;
            for first in GROWTHS {
                let starter = erlc(
                    &Path::new(SOURCES).join("atomvm_start.erl"),
                    &folder.join(format!("{name}-{first}")),
                    &[&format!("-DPROGRAM={name}"), &format!("-DGROWTH={first}")],
                )?;
                let options = if spawns { format!("{first}, {spawned}") } else { first.into() };
                let tuned =
                    Tuned { atomvm: atomvm.into(), beams: [starter, beam.clone()], options };
                best = match best {
                    None => Some((program.time(&mut tuned.command())?, tuned)),
                    Some((least, _)) if let Some(time) = tuned.beats(least, program) => {
                        Some((time, tuned))
                    }
                    best => best,
                };
            }
        }
        best.map(|(_, tuned)| tuned).context("there are no options")
    }

    /// It has two tries, so that one slow spell does not pass over the best options.
    fn beats(&self, least: Duration, program: &Program) -> Option<Duration> {
        let times = (0..2).filter_map(|_| program.run(&mut self.command(), least).ok());
        times.map(|outcome| outcome.time).min().filter(|&time| time < least)
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.atomvm);
        command.args(&self.beams);
        command
    }
}
