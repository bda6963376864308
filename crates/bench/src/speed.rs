//! Times whole processes, from source text to exit.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use mote_bench::mote::Mote;
use mote_bench::octane::Length;
use mote_bench::process;
use mote_bench::workload::Workload;

use crate::Rounds;
use crate::comparison::{self, Comparison};
use crate::selection::Selection;

#[derive(clap::Args)]
pub struct Speed {
    /// QuickJS's qjs, built from source
    #[arg(long, value_name = "PATH")]
    quickjs: Option<PathBuf>,
    /// MicroQuickJS's mqjs, for Octane only
    #[arg(long, value_name = "PATH")]
    mquickjs: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    rounds: Rounds,
}

#[derive(Clone, Copy)]
struct Engine<'a> {
    name: &'static str,
    path: &'a Path,
    /// What comes before the script on its command line.
    flags: &'static [&'static str],
}

impl Engine<'_> {
    fn seconds(&self, workload: &Workload) -> Result<f64> {
        let outcome = process::run(Command::new(self.path).args(self.flags).arg(&workload.script))?;
        Ok(workload.check(outcome)?.time.as_secs_f64())
    }
}

impl Speed {
    pub fn report(&self, mote: &Mote) -> Result<()> {
        let folder = tempfile::tempdir()?;
        let octane = self.selection.octane(Length::Timed, folder.path())?;
        let modern = self.selection.modern()?;

        let mote = Some(Engine { name: "Mote", path: &mote.0, flags: &["run"] });
        let quickjs =
            self.quickjs.as_ref().map(|path| Engine { name: "QuickJS", path, flags: &[] });
        let flags = &["--memory-limit", "256M"];
        let micro = self.mquickjs.as_ref().map(|path| Engine { name: "MicroQuickJS", path, flags });

        let rounds = self.rounds.get();
        println!(
            "Best of {rounds}. A ratio is the peer's time over Mote's: above 1, Mote is faster.\n"
        );
        let octane = self.print_table("Octane", &[mote, quickjs, micro], &octane);
        octane.and(self.print_table("Modern", &[mote, quickjs], &modern))
    }

    fn print_table(
        &self,
        title: &str,
        engines: &[Option<Engine>],
        workloads: &[Workload],
    ) -> Result<()> {
        let engines = Vec::from_iter(engines.iter().flatten());
        let untimed = |it: &Workload| (it.name, vec![Some(f64::INFINITY); engines.len()]);
        let mut rows = Vec::from_iter(workloads.iter().map(untimed));
        // The engines take turns, so that a slow spell on the machine falls on all of them.
        for _ in 0..self.rounds.get() {
            for (workload, (name, row)) in workloads.iter().zip(&mut rows) {
                for (engine, best) in engines.iter().zip(row) {
                    let time = || comparison::cell(engine.name, name, engine.seconds(workload));
                    *best = best.and_then(|best| Some(time()?.min(best)));
                }
            }
        }
        let engines = engines.iter().map(|engine| engine.name.to_owned()).collect();
        Comparison { engines, rows }.print(title, |seconds| format!("{:.0} ms", seconds * 1e3))
    }
}
