//! A table of what each program costs on Mote and on its peers.

use anyhow::{Result, ensure};

const COLUMN: usize = 24;

pub struct Comparison {
    /// The first is Mote.
    pub engines: Vec<String>,
    /// Each program's name, and its cost on each engine that did not fail it.
    pub rows: Vec<(&'static str, Vec<Option<f64>>)>,
}

/// `None` for a failure, which it explains on stderr.
pub fn cell(engine: &str, program: &str, cost: Result<f64>) -> Option<f64> {
    let explain = |error: &anyhow::Error| {
        let cause = format!("{error:#}");
        eprintln!("{engine} failed {program}: {}", cause.lines().next().unwrap_or_default());
    };
    cost.inspect_err(explain).ok()
}

impl Comparison {
    /// Only a failure of Mote's is an error.
    pub fn print(&self, title: &str, show: impl Fn(f64) -> String) -> Result<()> {
        if self.rows.is_empty() {
            return Ok(());
        }
        print_row(title, self.engines.iter().cloned());
        for (program, costs) in &self.rows {
            let text = |column| match (costs[column], ratio(costs, column)) {
                (None, _) => "failed".to_owned(),
                (Some(cost), None) => show(cost),
                (Some(cost), Some(ratio)) => format!("{}  {ratio:5.2}", show(cost)),
            };
            print_row(program, (0..costs.len()).map(text));
        }
        if self.engines.len() > 1 && self.rows.len() > 1 {
            print_row("Geometric mean", (0..self.engines.len()).map(|column| self.mean(column)));
        }
        println!();
        let has_passed = self.rows.iter().all(|(_, costs)| costs[0].is_some());
        ensure!(has_passed, "Mote failed some of the programs");
        Ok(())
    }

    fn mean(&self, column: usize) -> String {
        let ratios = Vec::from_iter(self.rows.iter().filter_map(|(_, costs)| ratio(costs, column)));
        let mean = mote_bench::geometric_mean(&ratios);
        match ratios.len() {
            0 => String::new(),
            count if count == self.rows.len() => format!("{mean:.2}"),
            count => format!("({count} of {}) {mean:5.2}", self.rows.len()),
        }
    }
}

fn ratio(costs: &[Option<f64>], column: usize) -> Option<f64> {
    (column > 0).then_some(costs[column]? / costs[0]?)
}

fn print_row(label: &str, cells: impl Iterator<Item = String>) {
    println!("{label:14}{}", String::from_iter(cells.map(|cell| format!("{cell:>COLUMN$}"))));
}
