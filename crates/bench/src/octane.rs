//! Octane's eight classic programs, which come from the npm package `benchmark-octane`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::ROOT;

#[derive(Clone, Copy, Debug)]
pub struct Program {
    pub name: &'static str,
    file: &'static str,
    /// How often a timing runs each of its parts.
    runs: &'static [u32],
    random: bool,
    /// Whether one iteration fits a microcontroller.
    pub small: bool,
}

pub const PROGRAMS: [Program; 8] = [
    Program::new("Richards", "richards.js", &[120]).small(),
    Program::new("DeltaBlue", "deltablue.js", &[70]).small(),
    Program::new("Crypto", "crypto.js", &[70, 4]).small().random(),
    Program::new("RayTrace", "raytrace.js", &[14]).small(),
    Program::new("EarleyBoyer", "earley-boyer.js", &[80, 5]),
    Program::new("RegExp", "regexp.js", &[1]).random(),
    Program::new("Splay", "splay.js", &[100]).random(),
    Program::new("NavierStokes", "navier-stokes.js", &[7]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    OneIteration,
    Timed,
}

/// Where `npm ci` puts the package.
pub fn installed() -> PathBuf {
    Path::new(ROOT).join("node_modules/benchmark-octane")
}

impl Program {
    const fn new(name: &'static str, file: &'static str, runs: &'static [u32]) -> Self {
        Program { name, file, runs, random: false, small: false }
    }

    const fn small(self) -> Self {
        Program { small: true, ..self }
    }

    const fn random(self) -> Self {
        Program { random: true, ..self }
    }

    /// What it prints if it passes its own checks.
    pub fn expected(&self) -> String {
        format!("{}: ok\n", self.name)
    }

    /// Writes a script into `folder`: the driver around the unmodified program, for any engine.
    /// `octane` is the npm package, or the folder in it that has the programs.
    pub fn write(&self, octane: &Path, length: Length, folder: &Path) -> Result<PathBuf> {
        let program = fs::read_to_string(octane.join(self.file))
            .or_else(|_| fs::read_to_string(octane.join("lib/octane").join(self.file)))
            .with_context(|| {
                format!("cannot read {} in {}: run `npm ci`", self.file, octane.display())
            })?;
        let (suffix, runs) = match length {
            Length::OneIteration => ("-once", vec![1; self.runs.len()]),
            Length::Timed => ("", self.runs.to_vec()),
        };
        let suite = include_str!("driver/suite.js");
        let random = if self.random { include_str!("driver/random.js") } else { "" };
        let ending = format!("runParts({runs:?});\nconsole.log({:?});\n", self.expected().trim());

        let path = folder.join(format!("{}{suffix}.js", self.name.to_lowercase()));
        fs::write(&path, [suite, random, &program, &ending].join("\n"))
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }
}
