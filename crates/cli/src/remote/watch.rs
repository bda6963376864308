//! `mote watch`.

mod files;

use std::io::{self, Write};
use std::time::{Duration, Instant};

use mote_link::Cause;
use mote_link::log::Source;
use mote_package::Package;
use motevm::Profile;

use self::files::Files;
use super::logs::{Follower, PAUSE};
use super::{DeviceOptions, Remote};
use crate::error::{Error, check_output, tell};
use crate::packaging::Packaging;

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
        let mut failure = None;
        loop {
            let started = Instant::now();
            match self.deploy(&mut remote, profile, &mut files, &mut name) {
                Ok(()) => failure = None,
                Err(error @ Error::Unreachable(_)) => return Err(error),
                Err(error @ Error::Refused(_)) => {
                    tell(error.describe().1);
                    failure = None;
                }
                Err(error) => failure = Some(FailedBuild::report(error, failure)),
            }
            let (mut pause, retry) = (PAUSE, RETRY.max(started.elapsed() * RETRY_RATIO));
            while !files.await_change(pause)
                && failure.as_ref().is_none_or(|it| it.at.elapsed() < retry)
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

struct FailedBuild {
    message: String,
    at: Instant,
}

impl FailedBuild {
    /// A retry that fails in the same way says nothing.
    fn report(error: Error, last: Option<FailedBuild>) -> FailedBuild {
        let (_, message) = error.describe();
        if last.is_none_or(|last| last.message != message) {
            tell(&message);
        }
        FailedBuild { message, at: Instant::now() }
    }
}
