//! `mote watch`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use mote_link::Cause;
use mote_link::log::Source;
use mote_package::Package;
use motevm::Profile;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::logs::{Follower, PAUSE};
use super::{DeviceOptions, Remote};
use crate::error::{Error, check_output, tell};
use crate::packaging::Packaging;

/// An editor may save in several steps, so a build waits for this long a lull.
const LULL: Duration = Duration::from_millis(20);
/// A build that failed names no files, so it is also tried again: after this long, or so many times
/// as long as it took, whichever is more.
const RETRY: Duration = Duration::from_millis(500);
const RETRY_RATIO: u32 = 4;

#[derive(clap::Args)]
pub struct Watch {
    #[command(flatten)]
    packaging: Packaging,
    #[command(flatten)]
    device: DeviceOptions,
}

impl Watch {
    pub fn execute(self) -> Result<(), Error> {
        let path = self.packaging.program.path();
        path.metadata().map_err(|error| Error::file("watch", path, error))?;
        let mut remote = self.device.connect()?;
        let (profile, mut follower) = (remote.profile()?, Follower::from_now(&mut remote)?);
        let (mut files, mut name) = (Files::new()?, String::new());
        // Why the last build failed, and when.
        let mut failure: Option<(String, Instant)> = None;
        loop {
            let started = Instant::now();
            match self.deploy(&mut remote, profile, &mut files, &mut name) {
                Ok(()) => failure = None,
                Err(error @ Error::Unreachable(_)) => return Err(error),
                Err(error @ Error::Refused(_)) => failure = tell_once(error, None).and(None),
                Err(error) => failure = tell_once(error, failure.map(|it| it.0)),
            }
            let (mut pause, retry) = (PAUSE, RETRY.max(started.elapsed() * RETRY_RATIO));
            while !files.await_change(pause)
                && failure.as_ref().is_none_or(|it| it.1.elapsed() < retry)
            {
                let lines = follower.poll(&mut remote)?;
                pause = if lines.is_some() { Duration::ZERO } else { PAUSE };
                for line in lines.iter().flatten().filter(|line| line.app == name) {
                    match line.source {
                        Source::Output => {
                            if let written @ Err(_) = writeln!(io::stdout(), "{}", line.text) {
                                return check_output(written);
                            }
                        }
                        Source::Errors => tell(format_args!("{}\n", line.text)),
                        Source::Manager => tell(format_args!("mote: {name} {}\n", line.text)),
                    }
                }
            }
        }
    }

    fn deploy(
        &self,
        remote: &mut Remote,
        profile: Profile,
        files: &mut Files,
        name: &mut String,
    ) -> Result<(), Error> {
        let built = self.packaging.build_or_read(profile, remote.key.as_ref())?;
        files.watch(&built.sources)?;
        remote.install(&self.packaging.program.path().display().to_string(), &built.package)?;
        *name = Package::parse(&built.package)
            .and_then(|it| it.manifest())
            .map_or("", |it| it.name)
            .into();
        // A save that crashes should show its crash, and not give way to the save before it.
        remote.ask_unless(Cause::NoSuchApp, |client| client.keep(name)).map(drop)
    }
}

fn tell_once(error: Error, last: Option<String>) -> Option<(String, Instant)> {
    let (_, message) = error.describe();
    if last.as_ref() != Some(&message) {
        tell(&message);
    }
    Some((message, Instant::now()))
}

/// It watches their folders, since many editors save by putting a new file in the old one's place.
struct Files {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    paths: BTreeSet<PathBuf>,
}

impl Files {
    fn new() -> Result<Self, Error> {
        let (sender, events) = mpsc::channel();
        let watcher = notify::recommended_watcher(sender);
        let watcher =
            watcher.map_err(|error| Error::Usage(format!("cannot watch files: {error}")))?;
        Ok(Files { watcher, events, paths: BTreeSet::new() })
    }

    fn watch(&mut self, paths: &[PathBuf]) -> Result<(), Error> {
        // A save may change what a symbolic link names, or replace the link itself.
        let unresolved = |path: &PathBuf| {
            let path = std::path::absolute(path).ok()?;
            Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
        };
        let both = |path: &PathBuf| [path.canonicalize().ok(), unresolved(path)];
        self.paths = paths.iter().flat_map(both).flatten().collect();
        for folder in BTreeSet::from_iter(self.paths.iter().filter_map(|path| path.parent())) {
            let watched = self.watcher.watch(folder, RecursiveMode::NonRecursive);
            watched.map_err(|error| Error::file("watch", folder, error))?;
        }
        Ok(())
    }

    /// Says whether one was saved within `patience`.
    fn await_change(&self, patience: Duration) -> bool {
        let (mut deadline, mut has_changed) = (Instant::now() + patience, false);
        while let Ok(event) =
            self.events.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            // A folder that is moved away or removed takes its files along.
            let holds_one = |changed: &PathBuf| self.paths.iter().any(|it| it.starts_with(changed));
            let is_ours = |it: Event| !it.kind.is_access() && it.paths.iter().any(holds_one);
            if event.is_ok_and(is_ours) {
                (deadline, has_changed) = (Instant::now() + LULL, true);
            }
        }
        has_changed
    }
}
