//! `mote sim`: the simulated board as a device, with its flash in a file and its link on a socket.

pub mod flash;
mod sockets;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use motevm::device::{BootError, Device, Settings};
use motevm::{Options, Status};

use self::flash::FileFlash;
use self::sockets::Sockets;
use crate::board::{BoardOptions, Host};
use crate::capability::Capability;
use crate::error::{Error, check_output, tell};
use crate::profile::ProfileOption;
use crate::{card, keys, size};

pub const PAGE: usize = 4096;
pub const JOURNAL_PAGES: u8 = 33;
pub const DEFAULT_STORAGE: u32 = 16 << 10;
const SLICE: u32 = 5000;

#[derive(clap::Args)]
pub struct Sim {
    /// The file that is the device's flash. It is made if there is none
    #[arg(long, value_name = "FILE")]
    flash: PathBuf,
    /// Where to listen, on this computer only. Port 0 takes any that is free
    #[arg(long, value_name = "127.0.0.1:PORT", value_parser = loopback)]
    listen: SocketAddr,
    /// Put a serial port's far end on a socket, as in 1=127.0.0.1:7001 (may be repeated)
    #[arg(long, value_name = "NUMBER=ADDRESS", value_parser = serial_socket)]
    serial: Vec<(u8, SocketAddr)>,
    /// All the RAM that the runtime gets, touched only as used
    #[arg(long, value_name = "SIZE", value_parser = size::parse, default_value = "64M")]
    memory: u32,
    /// A public key that may sign packages and commands (may be repeated) [default: none, so it is open]
    #[arg(long, value_name = "KEY.pub")]
    trust: Vec<PathBuf>,
    /// A capability that apps may ask for, or `none` (may be repeated) [default: all]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = grant)]
    grant: Vec<String>,
    /// The size of a new flash file, in pages of 4k [default: 4M]
    #[arg(long, value_name = "SIZE", value_parser = size::parse)]
    flash_size: Option<u32>,
    #[command(flatten)]
    profile: ProfileOption,
    #[command(flatten)]
    board: BoardOptions,
}

pub fn loopback(text: &str) -> Result<SocketAddr, &'static str> {
    let address: SocketAddr =
        text.parse().map_err(|_| "an address is written like 127.0.0.1:7878")?;
    Some(address)
        .filter(|it| it.ip().is_loopback())
        .ok_or("it must be a loopback address, such as 127.0.0.1")
}

fn serial_socket(text: &str) -> Result<(u8, SocketAddr), &'static str> {
    let (port, address) = text.split_once('=').ok_or("it is written like 1=127.0.0.1:7001")?;
    Ok((port.parse().map_err(|_| "a serial port's number is from 0 to 255")?, loopback(address)?))
}

fn grant(text: &str) -> Result<String, String> {
    match text {
        "none" | "" => Ok(String::new()),
        "send" | "receive" => Ok(text.into()),
        _ => text.parse().map(|Capability(name)| name),
    }
}

impl Sim {
    pub fn execute(self) -> Result<(), Error> {
        let keys =
            self.trust.iter().map(|path| keys::read_public(path)).collect::<Result<Vec<_>, _>>()?;
        let granted = if self.grant.is_empty() { "*".into() } else { self.grant.join(" ") };
        let mut sockets = Sockets::new();
        let address = sockets.listen(None, self.listen)?;
        let flash = FileFlash::open(&self.flash, self.flash_size)?;

        // A small device gets small tables, as its firmware would give it.
        let mut settings = Settings::new(&keys, &granted);
        flash.divide(&mut settings);
        settings.card_seconds = card::PATIENCE_SECONDS;
        settings.card = card::sizes_within(self.memory);
        settings.apps = (self.memory / 2048).clamp(4, 16) as u8;
        settings.log_bytes = 1 << (self.memory / 32).clamp(256, 1 << 20).ilog2();
        settings.storage = DEFAULT_STORAGE;
        settings.options = Options::default().profile(self.profile.get());
        let mut memory = size::reserve(self.memory)?;
        let mut device =
            Device::new(&mut memory, flash, settings).map_err(|error| match error {
                BootError::OutOfMemory => Error::Usage(format!("{error}: raise --memory")),
                _ => Error::file(
                    "use",
                    &self.flash,
                    format_args!(
                        "{error}. Each app needs 2k of --memory, and a card of the usual size 1M"
                    ),
                ),
            })?;

        let mut board = Host::new(self.board)?;
        let slice = board.limit_slice(SLICE);
        for (place, &(port, address)) in self.serial.iter().enumerate() {
            if self.serial[..place].iter().any(|&(earlier, _)| earlier == port) {
                return Err(Error::Usage(format!("--serial gives port {port} twice")));
            }
            let address = sockets.listen(Some(port), address)?;
            tell(format_args!("mote: serial port {port} is at {address}\n"));
        }
        board.overhear_serial();
        let trust = if keys.is_empty() { ", open to anyone" } else { "" };
        tell(format_args!("mote: listening on tcp:{address}{trust}\n"));
        while !board.has_ended() {
            let is_busy = sockets.poll(&mut device, &mut board);
            let status = device.step(&mut board, slice);
            board.account_for(device.statistics().reductions);
            check_output(board.flush())?;
            board
                .overhear_serial()
                .into_iter()
                .for_each(|(port, byte)| sockets.transmit(port, byte));
            sockets.wait(match status {
                Status::Sleeping { until } if !is_busy => board.nap(Some(until)),
                Status::Waiting if !is_busy => board.nap(None),
                _ => Duration::ZERO,
            });
        }
        board.finish()
    }
}
