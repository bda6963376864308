//! Which JavaScript programs are measured.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;
use mote_bench::octane::{self, Length, PROGRAMS};
use mote_bench::workload::{HELLO, MODERN, Workload};

#[derive(clap::Args)]
pub struct Selection {
    /// The npm package benchmark-octane, or its programs [default: what `npm ci` installs]
    #[arg(long, value_name = "DIR", default_value_os_t = octane::installed())]
    #[arg(hide_default_value = true)]
    octane: PathBuf,
    /// Take only this program (may be repeated)
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = names())]
    only: Vec<String>,
}

fn names() -> PossibleValuesParser {
    let octane = PROGRAMS.map(|program| program.name);
    PossibleValuesParser::new([HELLO].into_iter().chain(octane).chain(MODERN))
}

impl Selection {
    fn has(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|it| it.eq_ignore_ascii_case(name))
    }

    pub fn octane(&self, length: Length, folder: &Path) -> Result<Vec<Workload>> {
        let programs = PROGRAMS.into_iter().filter(|program| self.has(program.name));
        programs.map(|program| Workload::octane(program, &self.octane, length, folder)).collect()
    }

    pub fn modern(&self) -> Result<Vec<Workload>> {
        MODERN.into_iter().filter(|name| self.has(name)).map(Workload::modern).collect()
    }

    pub fn small(&self, folder: &Path) -> Result<Vec<Workload>> {
        let mut workloads = Workload::small(&self.octane, folder)?;
        workloads.retain(|workload| self.has(workload.name));
        ensure!(!workloads.is_empty(), "none of those programs fits a microcontroller");
        Ok(workloads)
    }
}
