//! `mote start`, `stop`, `remove` and `keep`.

use mote_link::Cause;
use mote_link::client::{self, Client};

use super::DeviceOptions;
use super::line::Line;
use crate::error::Error;

#[derive(clap::Args)]
pub struct Manage {
    /// The app's name, as `mote list` shows it
    name: String,
    #[command(flatten)]
    device: DeviceOptions,
}

impl Manage {
    pub fn execute(
        self,
        command: fn(&mut Client<Box<dyn Line>>, &str) -> client::Result,
    ) -> Result<(), Error> {
        let mut remote = self.device.connect()?;
        if remote.ask_unless(Cause::NoSuchApp, |client| command(client, &self.name))?.is_some() {
            return Ok(());
        }
        let names = Vec::from_iter(remote.ask(Client::apps)?.into_iter().map(|app| app.name));
        let names = if names.is_empty() { "none".into() } else { names.join(", ") };
        Err(Error::Usage(format!("there is no app called {}: the device has {names}", self.name)))
    }
}
