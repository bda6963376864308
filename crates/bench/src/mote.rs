//! The `mote` command.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::ROOT;
use crate::process::{self, Outcome};

/// The runtime's buffer is made of 64-bit words.
pub const WORD: u32 = 8;

#[derive(Clone, Debug)]
pub struct Mote(pub PathBuf);

impl Mote {
    /// The path is made absolute, since some measurements run it in another folder.
    pub fn given_or_built(path: Option<&Path>) -> Result<Self> {
        path.map_or_else(Self::from_source, |path| Ok(Mote(std::path::absolute(path)?)))
    }

    /// Builds it from this source tree, so that what is measured is never stale.
    fn from_source() -> Result<Self> {
        let build = Command::new(env!("CARGO"))
            .args([
                "build",
                "--release",
                "-p",
                "mote-cli",
                "--message-format=json-render-diagnostics",
            ])
            .current_dir(ROOT)
            .stderr(Stdio::inherit())
            .output()?;
        ensure!(build.status.success(), "cannot build mote");
        let messages = serde_json::Deserializer::from_slice(&build.stdout).into_iter::<Value>();
        let binary = messages.flatten().find_map(|it| it["executable"].as_str().map(PathBuf::from));
        binary.map(Mote).context("cargo named no executable")
    }

    /// Writes a package without a line table.
    pub fn build(&self, source: &Path, package: &Path) -> Result<()> {
        let mut command = Command::new(&self.0);
        command.args(["build", "--strip", "-o"]).args([package, source]);
        process::run(&mut command)?.succeeded().map(drop)
    }

    pub fn run(&self, program: &Path, memory: u32) -> Result<Outcome> {
        process::run(
            Command::new(&self.0).args(["run", "--memory", &memory.to_string()]).arg(program),
        )
    }

    /// Whether the package gives `expected` in that much RAM.
    pub fn fits(&self, package: &Path, expected: &str, memory: u32) -> Result<bool> {
        self.run(package, memory).map(|it| it.status == Some(0) && it.output == expected)
    }

    /// A size in which the package gives `expected`, while in one word less it does not.
    pub fn least_memory(&self, package: &Path, expected: &str) -> Result<u32> {
        const PLENTY: u32 = 1 << 20;
        let fits = |size| self.fits(package, expected, size);
        ensure!(fits(PLENTY)?, "it fails even in {PLENTY} bytes");
        let (mut too_little, mut enough) = (0, PLENTY);
        while enough - too_little > WORD {
            let middle = too_little.midpoint(enough);
            *if fits(middle)? { &mut enough } else { &mut too_little } = middle;
        }
        Ok(enough)
    }
}
