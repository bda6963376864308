//! `mote repl`. Lines are compiled here, and run by a small app on a [`FarEnd`] that has no compiler.

mod device;
mod input;
mod local;
mod session;

use std::collections::BTreeSet;
use std::time::Duration;

use mote_compile_js::{Options, Source, SourceKind};
use mote_package::{Engine, Manifest, Names};

use self::device::OnDevice;
use self::input::Input;
use self::local::Local;
use self::session::Session;
use crate::capability::Capability;
use crate::error::Error;
use crate::profile::ProfileOption;
use crate::remote::DeviceOptions;
use crate::size;

const NAME: &str = "mote-repl";

/// Where the app runs.
pub trait FarEnd {
    /// Starts the app, in place of any that this has started.
    fn start(&mut self, package: &[u8]) -> Result<(), Error>;

    /// Posts at most 160 bytes of plain data to the app. False if there is no room for them yet.
    fn post(&mut self, plain_data: &[u8]) -> Result<bool, Error>;

    /// Adds what the app has written to `output`, having waited up to `patience` if that is nothing.
    fn poll(&mut self, output: &mut String, patience: Duration) -> Result<Activity, Error>;
}

pub enum Activity {
    /// It may yet write more. This is also for a far end that cannot tell.
    Running,
    /// Only a post can wake it.
    Stuck,
    /// Some of what it wrote was lost, perhaps with a reply.
    Missed,
    /// It has ended, for this reason.
    Ended(String),
}

#[derive(clap::Args)]
pub struct Repl {
    #[command(flatten)]
    profile: ProfileOption,
    /// Without a device, all the RAM that the runtime gets: 5k, 64M
    #[arg(long, value_name = "SIZE", value_parser = size::parse, default_value = "1G")]
    memory: u32,
    /// Let lines use a class of devices, or one of them: digital, pwm:5, i2c:0x48 (may be repeated)
    #[arg(long = "capability", value_name = "NAME", value_delimiter = ',')]
    capabilities: Vec<Capability>,
    #[command(flatten)]
    device: DeviceOptions,
}

impl Repl {
    pub fn execute(self) -> Result<(), Error> {
        if self.device.device.as_deref().is_none_or(str::is_empty) {
            return self
                .talk_to(&mut Local::new(&mut size::reserve(self.memory)?, self.profile.get())?);
        }
        let mut device = OnDevice::new(self.device.connect()?);
        match self.talk_to(&mut device) {
            Err(error @ Error::Unreachable(_)) => Err(error),
            outcome => outcome.and(device.finish()),
        }
    }

    fn talk_to(&self, far_end: &mut dyn FarEnd) -> Result<(), Error> {
        Session::start(far_end, self.package()?, Input::open()?)?.run()
    }

    fn package(&self) -> Result<Vec<u8>, Error> {
        let granted =
            BTreeSet::from_iter(self.capabilities.iter().map(|it| &*it.0).chain(["code"]));
        let granted = Vec::from_iter(granted).join(" ");
        let manifest =
            Manifest { capabilities: Names(&granted), ..Manifest::new(NAME, Engine::JavaScript) };
        let text = include_str!("repl/app.js").to_owned();
        let source = Source { path: "repl.js".into(), text, kind: Some(SourceKind::Module) };
        mote_compile_js::compile(&[source], &Options { manifest, strip: true })
            .map_err(Error::Compile)
    }
}
