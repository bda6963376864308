//! A far end on a device, where the app is installed for as long as the command runs.

use std::thread;
use std::time::{Duration, Instant};

use mote_link::Cause;
use mote_link::log::Source;
use mote_package::Package;
use mote_package::write::PackageWriter;

use super::{Activity, FarEnd, NAME};
use crate::error::Error;
use crate::remote::Remote;
use crate::remote::logs::Follower;

/// An app that has had no room for a piece of a line for this long never will.
const LONGEST_REFUSAL: Duration = Duration::from_secs(10);

pub struct OnDevice {
    remote: Remote,
    follower: Follower,
    slot: Option<u8>,
    /// Whether the app has taken anything since it was installed.
    has_worked: bool,
    refusing_since: Option<Instant>,
}

impl OnDevice {
    pub fn new(remote: Remote) -> Self {
        OnDevice {
            remote,
            follower: Follower::default(),
            slot: None,
            has_worked: false,
            refusing_since: None,
        }
    }

    pub fn finish(mut self) -> Result<(), Error> {
        match self.slot {
            Some(_) => {
                self.remote.ask_unless(Cause::NoSuchApp, |client| client.remove(NAME)).map(drop)
            }
            None => Ok(()),
        }
    }
}

impl FarEnd for OnDevice {
    fn start(&mut self, package: &[u8]) -> Result<(), Error> {
        let mut package =
            PackageWriter::from(Package::parse(package).expect("the compiler wrote it"));
        if let Some(key) = &self.remote.key {
            package.sign(key);
        }
        // One that an earlier run left behind would take flash, and might write to the log.
        self.remote.ask_unless(Cause::NoSuchApp, |client| client.remove(NAME))?;
        self.follower = Follower::from_now(&mut self.remote)?;
        self.slot = Some(self.remote.install("the REPL's app", &package.finish())?);
        (self.has_worked, self.refusing_since) = (false, None);
        Ok(())
    }

    fn post(&mut self, plain_data: &[u8]) -> Result<bool, Error> {
        let Some(slot) = self.slot else { return Ok(false) };
        let is_taken =
            self.remote.ask_unless(Cause::Undelivered, |it| it.post(slot, plain_data))?.is_some();
        self.has_worked |= is_taken;
        self.refusing_since = (!is_taken).then(|| self.refusing_since.unwrap_or_else(Instant::now));
        Ok(is_taken)
    }

    fn poll(&mut self, output: &mut String, patience: Duration) -> Result<Activity, Error> {
        let lines = self.follower.poll(&mut self.remote)?;
        if lines.is_none() {
            thread::sleep(patience);
        }
        for line in lines.into_iter().flatten().filter(|line| line.app == NAME) {
            match (line.source, line.text.strip_prefix("crashed: ").unwrap_or(&line.text)) {
                (Source::Manager, "installed" | "started") => {}
                // To install it again would take it from whoever has it now.
                (Source::Manager, deed @ ("removed" | "stopped")) => {
                    self.slot = None;
                    return Err(Error::Failed(format!("another command {deed} the REPL's app")));
                }
                (Source::Manager, reason) if self.has_worked => {
                    return Ok(Activity::Ended(reason.into()));
                }
                (Source::Manager, reason) => {
                    return Err(Error::Failed(format!("the REPL's app failed: {reason}")));
                }
                _ => output.extend([&line.text, "\n"]),
            }
        }
        if std::mem::take(&mut self.follower.was_reset) {
            return Ok(Activity::Ended("reset".into()));
        }
        if std::mem::take(&mut self.follower.has_missed) {
            return Ok(Activity::Missed);
        }
        let is_stuck = self.refusing_since.is_some_and(|since| since.elapsed() > LONGEST_REFUSAL);
        Ok(if is_stuck { Activity::Stuck } else { Activity::Running })
    }
}
