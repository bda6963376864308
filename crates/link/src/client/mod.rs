//! The computer's end: each command as a method.

mod session;

use std::io::{self, Read, Write};

use bytemuck::Pod;
use mote_package::Version;
use mote_package::signature::SigningKey;

pub use self::session::READ_TIMEOUT;
use self::session::Session;
use crate::{AppReport, Cause, Command, Crash, DeviceReport, Refusal, TAIL_SIZE};

pub type Result<T = ()> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Line(#[from] io::Error),
    #[error("it does not answer")]
    Silent,
    #[error("it speaks another version of the protocol")]
    Foreign,
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl Error {
    pub fn cause(&self) -> Option<Cause> {
        if let Error::Refused(refusal) = self { Some(refusal.cause) } else { None }
    }
}

#[derive(Clone, Debug)]
pub struct App {
    pub slot: u8,
    pub name: String,
    pub report: AppReport,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LastCrash {
    pub version: Version,
    pub reason: String,
}

/// After [`Cause::NotGreeted`], which means that the device has been reset, it goes on working.
pub struct Client<L> {
    session: Session<L>,
}

impl<L: Read + Write> Client<L> {
    /// Greets the device. A read of `line` must time out after about [`READ_TIMEOUT`].
    pub fn connect(line: L, key: Option<SigningKey>) -> Result<Self> {
        Session::open(line, key).map(|session| Client { session })
    }

    /// Whether the device trusts no key, and so obeys anyone.
    pub fn is_open(&self) -> bool {
        self.session.greeting.is_open != 0
    }

    pub fn line(&mut self) -> &mut L {
        &mut self.session.line
    }

    pub fn device(&mut self) -> Result<DeviceReport> {
        Ok(split(&self.session.ask(Command::Device, 0, &[])?.1)?.0)
    }

    pub fn apps(&mut self) -> Result<Vec<App>> {
        let mut apps = Vec::new();
        for slot in 0..self.device()?.slots as u8 {
            match self.session.ask(Command::App, slot.into(), &[]) {
                Err(error) if error.cause() == Some(Cause::NoSuchApp) => {}
                reply => {
                    apps.push(split(&reply?.1).map(|(report, name)| App { slot, name, report })?)
                }
            }
        }
        Ok(apps)
    }

    pub fn last_crash(&mut self, slot: u8) -> Result<Option<LastCrash>> {
        let (_, data) = self.session.ask(Command::Crash, slot.into(), &[])?;
        Ok(split(&data).ok().map(|(Crash { version, cause }, text)| LastCrash {
            version: version.into(),
            reason: Cause::from_number(cause as u8)
                .map_or(text, |it| format!("it cannot start: {}", it.reason())),
        }))
    }

    /// Gives some of the [log](crate::log), and the position that it starts at. That is past the one asked
    /// for if the device no longer has that. A position is a count of bytes since the reset, modulo 2^32.
    pub fn log(&mut self, position: u32) -> Result<(u32, Vec<u8>)> {
        self.session.ask(Command::Log, position, &[])
    }

    /// Gives the app's slot. `progress` is told how many bytes have gone.
    pub fn install(&mut self, package: &[u8], mut progress: impl FnMut(usize)) -> Result<u8> {
        const LEAST_PIECE: usize = 32;
        let length = u32::try_from(package.len()).unwrap_or(u32::MAX);
        let tail = package.last_chunk::<TAIL_SIZE>().ok_or(Refusal::from(Cause::Malformed))?;
        self.session.ask(Command::Begin, length, tail)?;
        let (mut sent, mut size) = (0, self.session.room(Command::Piece));
        while sent < package.len() {
            let piece = &package[sent..package.len().min(sent + size)];
            self.session.ask(Command::Piece, sent as u32, piece)?;
            sent += piece.len();
            progress(sent);
            // Short frames get through noise that long ones seldom do.
            size = if self.session.has_retried { size / 2 } else { size + size / 4 };
            size = size.clamp(LEAST_PIECE, self.session.room(Command::Piece));
        }
        Ok(self.session.ask(Command::Finish, 0, &[])?.0 as u8)
    }

    pub fn start(&mut self, name: &str) -> Result {
        self.manage(Command::Start, name)
    }

    pub fn stop(&mut self, name: &str) -> Result {
        self.manage(Command::Stop, name)
    }

    pub fn remove(&mut self, name: &str) -> Result {
        self.manage(Command::Remove, name)
    }

    /// Frees the app's previous version, so that it can no longer go back to that.
    pub fn keep(&mut self, name: &str) -> Result {
        self.manage(Command::Keep, name)
    }

    /// Sends an app up to 196 bytes of plain data.
    pub fn post(&mut self, slot: u8, plain_data: &[u8]) -> Result {
        self.session.ask(Command::Post, slot.into(), plain_data).map(drop)
    }

    /// Has the device's card answer a command APDU, and gives the response with its status word.
    pub fn transmit(&mut self, command: &[u8], resets_first: bool) -> Result<Vec<u8>> {
        let room = self.session.room(Command::Transmit);
        if command.len() > room {
            return Err(Cause::CommandTooLong.with(room as u32).into());
        }
        self.session.ask(Command::Transmit, resets_first.into(), command)?;
        let mut response = Vec::new();
        loop {
            let (length, piece) =
                self.session.ask(Command::Response, response.len() as u32, &[])?;
            response.extend(&piece);
            if piece.is_empty() || response.len() >= length as usize {
                return Ok(response);
            }
        }
    }

    fn manage(&mut self, command: Command, name: &str) -> Result {
        if name.len() > self.session.room(command) {
            return Err(Refusal::from(Cause::NoSuchApp).into());
        }
        self.session.ask(command, 0, name.as_bytes()).map(drop)
    }
}

/// A reply's fixed part, and the text after it.
fn split<T: Pod>(data: &[u8]) -> Result<(T, String)> {
    let (fixed, text) = data.split_at_checked(size_of::<T>()).ok_or(Error::Foreign)?;
    Ok((bytemuck::pod_read_unaligned(fixed), String::from_utf8_lossy(text).into()))
}
