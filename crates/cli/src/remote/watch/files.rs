//! Notices when one of an app's files is saved.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::error::Error;

/// An editor may save in several steps, so a build waits for this long a lull.
const LULL: Duration = Duration::from_millis(20);

/// It watches their folders, since many editors save by putting a new file in the old one's place.
pub struct Files {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    paths: BTreeSet<PathBuf>,
}

impl Files {
    pub fn new() -> Result<Self, Error> {
        let (sender, events) = mpsc::channel();
        let watcher = notify::recommended_watcher(sender);
        let watcher =
            watcher.map_err(|error| Error::Usage(format!("cannot watch files: {error}")))?;
        Ok(Files { watcher, events, paths: BTreeSet::new() })
    }

    pub fn watch(&mut self, paths: &[PathBuf]) -> Result<(), Error> {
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
    pub fn await_change(&self, patience: Duration) -> bool {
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
