//! A command that runs until it is dropped, and the lines that it writes meanwhile.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Background {
    child: Child,
    /// Both of its streams.
    lines: Receiver<String>,
    /// Those that have been taken.
    pub seen: String,
}

impl Background {
    pub fn start(mut command: Command) -> Result<Self> {
        let (reader, writer) = io::pipe()?;
        let child =
            command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer).spawn();
        let child =
            child.with_context(|| format!("cannot run {}", command.get_program().display()))?;
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        Ok(Background { child, lines, seen: String::new() })
    }

    /// Skips to the next line that has `text`, and gives what follows that in it.
    pub fn wait_for(&mut self, text: &str) -> Result<String> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let line = self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            let line =
                line.with_context(|| format!("{text:?} never came, after:\n{}", self.seen))?;
            self.seen.extend([&line, "\n"]);
            if let Some((_, rest)) = line.split_once(text) {
                return Ok(rest.into());
            }
        }
    }

    pub fn type_line(&mut self, line: &str) -> Result<()> {
        Ok(writeln!(self.child.stdin.as_ref().context("its input is closed")?, "{line}")?)
    }

    /// Closes its input, and gives its exit status.
    pub fn finish(mut self) -> Result<Option<i32>> {
        Ok(self.child.wait()?.code())
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
