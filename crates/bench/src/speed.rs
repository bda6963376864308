//! Times whole processes, from source text to exit.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use mote_bench::octane::{Length, Program};
use mote_bench::process;

pub struct Engine {
    pub name: &'static str,
    pub path: PathBuf,
    /// What comes before the script on its command line.
    pub flags: &'static [&'static str],
}

impl Engine {
    /// In seconds. A failure is explained on stderr.
    fn time(&self, program: &Program, script: &Path) -> Option<f64> {
        let run = || {
            let outcome = process::run(Command::new(&self.path).args(self.flags).arg(script))?;
            let outcome = outcome.succeeded()?;
            ensure!(outcome.output == program.expected(), "it printed {:?}", outcome.output);
            Ok(outcome.time.as_secs_f64())
        };
        let explain = |error: anyhow::Error| {
            let cause = format!("{error:#}");
            let cause = cause.lines().next().unwrap_or_default();
            eprintln!("{} failed {}: {cause}", self.name, program.name);
        };
        run().map_err(explain).ok()
    }
}

/// The first engine is Mote. Only its failure is an error.
pub fn report(
    engines: &[Engine],
    programs: &[Program],
    octane: &Path,
    folder: &Path,
    rounds: NonZeroU32,
) -> Result<()> {
    let scripts = programs.iter().map(|program| program.write(octane, Length::Timed, folder));
    let scripts = scripts.collect::<Result<Vec<_>>>()?;

    // The engines take turns, so that a slow spell on the machine falls on all of them.
    let mut best = vec![vec![Some(f64::INFINITY); engines.len()]; programs.len()];
    for _ in 0..rounds.get() {
        for ((program, script), row) in programs.iter().zip(&scripts).zip(&mut best) {
            for (engine, cell) in engines.iter().zip(row) {
                *cell = cell.and_then(|best| Some(engine.time(program, script)?.min(best)));
            }
        }
    }

    println!(
        "Best of {rounds}. A ratio is the peer's time over Mote's: above 1, Mote is faster.\n"
    );
    print_row("", engines.iter().map(|engine| engine.name.to_owned()));
    for (program, row) in programs.iter().zip(&best) {
        let cell = |(column, time): (usize, &Option<f64>)| match (time, ratio(row, column)) {
            (None, _) => "failed".to_owned(),
            (Some(time), None) => format!("{:.0} ms", time * 1e3),
            (Some(time), Some(ratio)) => format!("{:.0} ms  {ratio:5.2}", time * 1e3),
        };
        print_row(program.name, row.iter().enumerate().map(cell));
    }
    if engines.len() > 1 {
        print_row("Geometric mean", (0..engines.len()).map(|column| mean(&best, column)));
    }
    ensure!(best.iter().all(|row| row[0].is_some()), "Mote failed some of the programs");
    Ok(())
}

fn ratio(row: &[Option<f64>], column: usize) -> Option<f64> {
    (column > 0).then_some(row[column]? / row[0]?)
}

fn mean(rows: &[Vec<Option<f64>>], column: usize) -> String {
    let ratios: Vec<_> = rows.iter().filter_map(|row| ratio(row, column)).collect();
    let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
    match ratios.len() {
        0 => String::new(),
        count if count == rows.len() => format!("{mean:.2}"),
        count => format!("({count} of {}) {mean:5.2}", rows.len()),
    }
}

fn print_row(label: &str, cells: impl Iterator<Item = String>) {
    println!("{label:14}{}", cells.map(|cell| format!("{cell:>18}")).collect::<String>());
}
