//! `mote card`.

mod install;
mod setup;
mod simulated;
mod vpcd;

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::Path;
use std::str::FromStr;

use self::setup::CardSetup;
pub use self::setup::{PATIENCE_SECONDS, sizes_within};
use self::simulated::Simulated;
use crate::error::{Error, check_output, tell};
use crate::hex_bytes::Hex;
use crate::java;
use crate::program::Program;
use crate::remote::DeviceOptions;
use crate::sim;

const PATHS: &str = ".java files and trees of them, or a folder with a mote.toml, or one package";

#[derive(clap::Subcommand)]
pub enum Card {
    /// Install an applet on a simulated card, and print its response to each command
    #[command(mut_arg("paths", |paths| paths.help(PATHS)))]
    Run {
        #[command(flatten)]
        program: Program,
        #[command(flatten)]
        setup: CardSetup,
        #[command(flatten)]
        script: Script,
    },
    /// Install an applet on a simulated card, and offer that to pcscd's virtual reader, vpcd
    #[command(mut_arg("paths", |paths| paths.help(PATHS)))]
    Serve {
        #[command(flatten)]
        program: Program,
        #[command(flatten)]
        setup: CardSetup,
        /// Where vpcd is to connect, on this computer only. Port 0 takes any that is free
        #[arg(long, value_name = "127.0.0.1:PORT", value_parser = sim::loopback)]
        listen: SocketAddr,
        /// The answer to reset [default: T=1, with the historical bytes "Mote"]
        #[arg(long, value_name = "HEX", value_parser = vpcd::parse_atr)]
        atr: Option<Hex>,
    },
    /// Print the response of a device's card to each command
    Send {
        #[command(flatten)]
        script: Script,
        #[command(flatten)]
        device: DeviceOptions,
    },
}

#[derive(clap::Args)]
pub struct Script {
    /// A command APDU, or `reset` (may be repeated)
    #[arg(long = "apdu", value_name = "HEX")]
    actions: Vec<Action>,
}

#[derive(Clone)]
enum Action {
    Reset,
    Command(Vec<u8>),
}

impl FromStr for Action {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Action, Self::Err> {
        if text == "reset" {
            Ok(Action::Reset)
        } else {
            text.parse().map(|Hex(it)| Action::Command(it))
        }
    }
}

impl Script {
    /// `transmit` is told whether the card is to be reset first, as it is before the first command.
    fn play(
        &self,
        mut transmit: impl FnMut(&[u8], bool) -> Result<Vec<u8>, Error>,
    ) -> Result<(), Error> {
        let mut resets = true;
        for action in &self.actions {
            if let Action::Command(command) = action {
                let response = hex::encode_upper(transmit(command, resets)?);
                check_output(writeln!(io::stdout(), "{response}"))?;
            }
            resets = matches!(action, Action::Reset);
        }
        Ok(())
    }
}

impl Card {
    pub fn execute(self) -> Result<(), Error> {
        match self {
            Card::Run { program, setup, script } => with_applet(program, &setup, |card| {
                script.play(|command, resets| {
                    if resets {
                        card.reset();
                    }
                    card.transmit(command, || false)
                })
            }),
            Card::Serve { program, setup, listen, atr } => with_applet(program, &setup, |card| {
                vpcd::serve(card, listen, atr.as_ref().map_or(vpcd::ATR, |it| &it.0))
            }),
            Card::Send { script, device } => {
                let mut remote = device.connect()?;
                script.play(|command, resets| remote.ask(|it| it.transmit(command, resets)))
            }
        }
    }
}

fn with_applet(
    mut program: Program,
    setup: &CardSetup,
    work: impl FnOnce(&mut Simulated) -> Result<(), Error>,
) -> Result<(), Error> {
    program.read_project()?;
    setup.with_package(program.path(), &program.load()?.0, work)
}

/// What `mote run` does with applets: it installs and selects each, and prints the responses.
pub fn try_out(path: &Path, package: &[u8]) -> Result<(), Error> {
    CardSetup::default().with_package(path, package, |card| {
        let aids = java::aids(package);
        let names = Vec::from_iter(aids.iter().map(hex::encode_upper)).join(", ");
        tell(format_args!("mote: selecting {names}. `mote card run` sends commands\n"));
        let select =
            |aid: &&[u8]| Action::Command([&[0, 0xa4, 4, 0, aid.len() as u8], *aid].concat());
        Script { actions: aids.iter().map(select).collect() }
            .play(|it, _| card.transmit(it, || false))
    })
}
