//! Runs a command to its end, or until it has had long enough.

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;
use wait_timeout::ChildExt;

pub const PATIENCE: Duration = Duration::from_secs(180);

#[derive(Clone, Debug)]
pub struct Outcome {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub output: String,
    pub errors: String,
    pub time: Duration,
}

impl Outcome {
    /// Turns any status but 0 into an error.
    pub fn succeeded(self) -> Result<Self> {
        match self.status {
            Some(0) => Ok(self),
            Some(status) => bail!("status {status}: {}", self.errors.trim()),
            None => bail!("ended by a signal"),
        }
    }
}

pub fn run(command: &mut Command) -> Result<Outcome> {
    run_within(command, PATIENCE)
}

pub fn run_within(command: &mut Command, patience: Duration) -> Result<Outcome> {
    // Files, unlike pipes, never fill up while nobody is reading them.
    let (output, errors) = (NamedTempFile::new()?, NamedTempFile::new()?);
    command.stdin(Stdio::null()).stdout(output.reopen()?).stderr(errors.reopen()?);
    let started = Instant::now();
    let mut child = command
        .spawn()
        .with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let Some(status) = child.wait_timeout(patience)? else {
        child.kill()?;
        child.wait()?;
        bail!("still running after {patience:?}");
    };
    let time = started.elapsed();
    let text = |file| fs::read(file).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ok(Outcome { status: status.code(), output: text(output)?, errors: text(errors)?, time })
}
