//! Measures Mote beside its peers.

mod command;
mod comparison;
mod instructions;
mod memory;
mod selection;
mod speed;

use std::fs;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;
use clap::builder::PossibleValuesParser;
use mote_bench::firmware::Firmware;
use mote_bench::mote::Mote;
use mote_bench::octane::{self, Length};
use mote_bench::workload::Workload;
use mote_bench::{budgets, devices, erlang, processes, scaling, watching};

use self::selection::Selection;

/// Measures Mote's speed, RAM and flash, beside its peers.
#[derive(Parser)]
struct Arguments {
    /// The mote command [default: a release build of this source tree]
    #[arg(long, value_name = "PATH", global = true)]
    mote: Option<PathBuf>,
    #[command(subcommand)]
    mode: Mode,
}

#[derive(clap::Subcommand)]
enum Mode {
    /// Time Octane's eight and the programs of bench/modern
    Speed(speed::Speed),
    /// Count the small programs' instructions on an emulated Cortex-M4
    Instructions(instructions::Instructions),
    /// Give the small programs' least RAM and package size, and the size of an object
    Memory(Selection),
    /// Give the flash size of the images that .ci/run builds
    Flash,
    /// Fail if an image, a package or a least RAM has outgrown bench/budgets.toml
    Budgets {
        /// Rewrite the file first, from today's figures and a little slack
        #[arg(long)]
        update: bool,
    },
    /// Time `mote run` on hello world, and `mote build` on a megabyte of source
    Command,
    /// Show how cost grows from 100,000 to 1,000,000 items
    Scaling(Rounds),
    /// Give what processes, messages and timers cost. It needs valgrind
    Processes {
        /// Mote's runner for mps2-an386, for the lateness of a timer
        #[arg(long, value_name = "ELF")]
        firmware: Option<PathBuf>,
    },
    /// Give what the device images that .ci/run builds leave for apps
    Devices,
    /// Time from saving a file to its output on `mote sim`
    Watch,
    /// Time the programs of bench/erlang beside the OTP on the PATH
    Erlang {
        /// AtomVM's interpreter, built from source
        #[arg(long, value_name = "PATH")]
        atomvm: Option<PathBuf>,
        /// Take only this program (may be repeated)
        #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(erlang::PROGRAMS))]
        only: Vec<String>,
        #[command(flatten)]
        rounds: Rounds,
    },
    /// Write each of Octane's programs with its driver, for a profiler
    Write {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        #[command(flatten)]
        selection: Selection,
    },
}

#[derive(clap::Args)]
struct Rounds {
    /// Keep the best time of this many
    #[arg(long, value_name = "N", default_value = "5")]
    rounds: NonZeroU32,
}

impl Rounds {
    fn get(&self) -> u32 {
        self.rounds.get()
    }
}

fn main() -> Result<()> {
    let Arguments { mote, mode } = Arguments::parse();
    let mote = || Mote::given_or_built(mote.as_deref());
    match mode {
        Mode::Speed(speed) => speed.report(&mote()?),
        Mode::Instructions(instructions) => instructions.report(&mote()?),
        Mode::Memory(selection) => memory::report(&mote()?, &selection),
        Mode::Flash => report_flash(),
        Mode::Budgets { update } => check_budgets(&mote()?, update),
        Mode::Command => command::report(&mote()?),
        Mode::Scaling(rounds) => scaling::report(&mote()?, rounds.get()),
        Mode::Processes { firmware } => {
            let firmware = firmware.map(Firmware::at).transpose()?;
            processes::report(&mote()?, firmware.as_ref())
        }
        Mode::Devices => devices::report(&mote()?),
        Mode::Watch => watching::report(&mote()?),
        Mode::Erlang { atomvm, only, rounds } => {
            erlang::report(&mote()?, atomvm.as_deref(), &only, rounds.get())
        }
        Mode::Write { folder, selection } => write_scripts(&selection, &folder),
    }
}

fn report_flash() -> Result<()> {
    for (name, firmware) in Firmware::all() {
        match firmware {
            Ok(firmware) => println!("{name:22}{:8} bytes", firmware.flash_bytes()?),
            Err(_) => println!("{name:22}is not built"),
        }
    }
    Ok(())
}

fn check_budgets(mote: &Mote, update: bool) -> Result<()> {
    let (file, folder) = (budgets::committed(), tempfile::tempdir()?);
    let workloads = Workload::small(&octane::installed(), folder.path())?;
    if update {
        budgets::update(mote, &workloads, &file)?;
    }
    budgets::check(mote, &workloads, &file)?;
    println!("Everything is within its budget.");
    Ok(())
}

fn write_scripts(selection: &Selection, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    for length in [Length::Timed, Length::OneIteration] {
        for workload in selection.octane(length, folder)? {
            println!("{}", workload.script.display());
        }
    }
    Ok(())
}
