//! The commands that talk to a device, and how they reach it.

pub mod install;
mod line;
pub mod list;
pub mod logs;
pub mod manage;
pub mod top;
pub mod watch;

use std::path::PathBuf;

use mote_link::Cause;
use mote_link::client::{self, Client};
use mote_package::signature::SigningKey;
use motevm::Profile;

use self::line::Line;
use crate::error::{Error, tell};
use crate::keys;

#[derive(clap::Args)]
#[command(next_help_heading = "The device")]
pub struct DeviceOptions {
    /// A serial port, such as /dev/ttyACM0, or tcp:127.0.0.1:PORT
    #[arg(long, env = "MOTE_DEVICE")]
    pub device: Option<String>,
    /// A secret key that the device trusts. It proves commands, and signs what is built on the way
    #[arg(long, env = "MOTE_KEY")]
    key: Option<PathBuf>,
    /// The serial port's speed
    #[arg(long, default_value = "115200")]
    baud: u32,
}

pub struct Remote {
    client: Client<Box<dyn Line>>,
    address: String,
    pub key: Option<SigningKey>,
}

impl DeviceOptions {
    pub fn connect(&self) -> Result<Remote, Error> {
        let Some(address) = self.device.clone().filter(|address| !address.is_empty()) else {
            return Err(Error::Usage("name a device with --device, or with MOTE_DEVICE".into()));
        };
        let key = self.key.as_deref().map(keys::read_secret).transpose()?;
        let line = line::open(&address, self.baud)?;
        let client =
            Client::connect(line, key.clone()).map_err(|error| explain(&address, true, error))?;
        if client.is_open() {
            tell(format_args!(
                "mote: {address} is open: it trusts no keys, and obeys anyone who can reach it\n"
            ));
        }
        Ok(Remote { client, address, key })
    }
}

impl Remote {
    pub fn ask<T>(
        &mut self,
        request: impl FnOnce(&mut Client<Box<dyn Line>>) -> client::Result<T>,
    ) -> Result<T, Error> {
        request(&mut self.client).map_err(|error| self.explain(error))
    }

    /// As [`Self::ask`], but a refusal for the `expected` cause gives `None`.
    pub fn ask_unless<T>(
        &mut self,
        expected: Cause,
        request: impl FnOnce(&mut Client<Box<dyn Line>>) -> client::Result<T>,
    ) -> Result<Option<T>, Error> {
        match request(&mut self.client) {
            Err(error) if error.cause() == Some(expected) => Ok(None),
            outcome => outcome.map(Some).map_err(|error| self.explain(error)),
        }
    }

    pub fn profile(&mut self) -> Result<Profile, Error> {
        Ok(if self.ask(Client::device)?.is_full != 0 { Profile::Full } else { Profile::Lean })
    }

    fn explain(&self, error: client::Error) -> Error {
        explain(&self.address, self.key.is_some(), error)
    }
}

fn explain(address: &str, has_key: bool, error: client::Error) -> Error {
    match error.cause() {
        Some(Cause::Unproven) if has_key => {
            Error::Refused(format!("{address} does not trust that key"))
        }
        Some(Cause::Unproven) => Error::Refused(format!(
            "{address} demands proof of a key that it trusts: give one with --key, or with MOTE_KEY"
        )),
        Some(Cause::NotGreeted) | None => Error::unreachable(address, error),
        Some(_) => Error::Refused(format!("{address} refused: {error}")),
    }
}

/// A size, in at most five characters and a unit.
fn amount(bytes: u32) -> String {
    match bytes {
        ..10_000 => format!("{bytes} B"),
        10_000..10_000_000 => format!("{} KiB", bytes >> 10),
        _ => format!("{} MiB", bytes >> 20),
    }
}

/// Lines up the cells of `rows`, which are separated by tabs.
fn table(rows: &str) -> String {
    let mut table = tabwriter::TabWriter::new(Vec::new());
    _ = std::io::Write::write_all(&mut table, rows.as_bytes());
    let text = String::from_utf8(table.into_inner().unwrap_or_default()).unwrap_or_default();
    text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}
