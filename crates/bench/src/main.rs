//! Measures Mote on Octane's eight, beside its peers.

mod footprint;
mod speed;

use std::fs;
use std::num::NonZeroU32;
use std::path::{self, PathBuf};

use anyhow::Result;
use clap::Parser;
use clap::builder::PossibleValuesParser;
use mote_bench::emulator::Board;
use mote_bench::erlang;
use mote_bench::firmware::Firmware;
use mote_bench::mote::Mote;
use mote_bench::octane::{self, Length, PROGRAMS};

use self::speed::Engine;

/// Measures Mote on Octane's eight: speed beside its peers, least RAM, and flash size.
#[derive(Parser)]
struct Arguments {
    /// The npm package benchmark-octane [default: the one that `npm ci` installs]
    #[arg(long, value_name = "DIR")]
    octane: Option<PathBuf>,
    /// QuickJS's qjs, built from source
    #[arg(long, value_name = "PATH")]
    quickjs: Option<PathBuf>,
    /// MicroQuickJS's mqjs
    #[arg(long, value_name = "PATH")]
    mquickjs: Option<PathBuf>,
    /// The mote command [default: a release build of this source tree]
    #[arg(long, value_name = "PATH")]
    mote: Option<PathBuf>,
    /// The mps2-an386 image, to report flash size, native stack and instructions
    #[arg(long, value_name = "ELF")]
    firmware: Option<PathBuf>,
    /// Measure only this program (may be repeated)
    #[arg(long, value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(PROGRAMS.map(|program| program.name)))]
    only: Vec<String>,
    /// Keep the best time of this many
    #[arg(long, value_name = "N", default_value = "5")]
    rounds: NonZeroU32,
    /// Instead of Octane, report how cost grows from 100,000 to 1,000,000 items
    #[arg(long, conflicts_with_all = ["octane", "quickjs", "mquickjs", "firmware", "only", "write"])]
    scaling: bool,
    /// Instead of Octane, report what processes, messages and timers cost. It needs valgrind
    #[arg(long, conflicts_with_all = ["octane", "quickjs", "mquickjs", "only", "write", "scaling"])]
    processes: bool,
    /// Instead of Octane, report the time from saving a file to its output on `mote sim`
    #[arg(long, conflicts_with_all = ["octane", "quickjs", "mquickjs", "only", "write", "scaling", "processes"])]
    watch: bool,
    /// Instead of Octane, report what the device images that .ci/run builds leave for apps
    #[arg(long, conflicts_with_all = ["octane", "quickjs", "mquickjs", "only", "write", "scaling", "processes", "watch"])]
    devices: bool,
    /// Instead of Octane, measure these programs of bench/erlang beside the OTP on the PATH [default: all]
    #[arg(long, value_name = "NAME", num_args = 0.., value_parser = PossibleValuesParser::new(erlang::PROGRAMS))]
    #[arg(conflicts_with_all = ["octane", "quickjs", "mquickjs", "firmware", "only", "write", "scaling", "processes", "watch", "devices"])]
    erlang: Option<Vec<String>>,
    /// AtomVM's interpreter, built from source
    #[arg(long, value_name = "PATH", requires = "erlang")]
    atomvm: Option<PathBuf>,
    /// Report only the flash size of the images that .ci/run builds
    #[arg(long, exclusive = true)]
    flash: bool,
    /// Measure nothing, and write each program with its driver here, for profiling
    #[arg(long, value_name = "DIR")]
    write: Option<PathBuf>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    if arguments.flash {
        for (profile, firmware) in [
            ("full and beam", Firmware::built()?),
            ("lean", Firmware::built_lean()?),
            ("beam", Firmware::built_beam()?),
        ] {
            println!("{profile}: {} bytes of flash", firmware.flash_bytes()?);
        }
        for (name, board) in [
            ("mps2 device", Board::MPS2),
            ("micro:bit device", Board::MICROBIT),
            ("micro:bit card", Board::MICROBIT_CARD),
            ("micro:bit card with cryptography", Board::MICROBIT_CRYPTO),
        ] {
            println!("{name}: {} bytes of flash", board.firmware()?.flash_bytes()?);
        }
        return Ok(());
    }
    let octane = arguments.octane.unwrap_or_else(octane::installed);
    let only = &arguments.only;
    let chosen = |name| only.is_empty() || only.iter().any(|it| it.eq_ignore_ascii_case(name));
    let programs: Vec<_> = PROGRAMS.into_iter().filter(|program| chosen(program.name)).collect();

    if let Some(folder) = arguments.write {
        fs::create_dir_all(&folder)?;
        for length in [Length::Timed, Length::OneIteration] {
            for program in &programs {
                println!("{}", program.write(&octane, length, &folder)?.display());
            }
        }
        return Ok(());
    }

    let firmware = arguments.firmware.map(Firmware::at).transpose()?;
    // Some measurements run it in another folder.
    let given = arguments.mote.map(path::absolute).transpose()?;
    let mote = given.map_or_else(Mote::from_source, |path| Ok(Mote(path)))?;
    if let Some(only) = &arguments.erlang {
        return erlang::report(&mote, arguments.atomvm.as_deref(), only, arguments.rounds.get());
    }
    if arguments.processes {
        return mote_bench::processes::report(&mote, firmware.as_ref());
    }
    if arguments.devices {
        return mote_bench::devices::report(&mote);
    }
    if arguments.watch {
        return mote_bench::watching::report(&mote);
    }
    if arguments.scaling {
        return mote_bench::scaling::report(&mote, arguments.rounds.get());
    }
    let engine = |name, path: Option<_>, flags| path.map(|path| Engine { name, path, flags });
    let engines = [
        engine("Mote", Some(mote.0.clone()), &["run"][..]),
        engine("QuickJS", arguments.quickjs, &[]),
        engine("MicroQuickJS", arguments.mquickjs, &["--memory-limit", "256M"]),
    ];
    let engines: Vec<_> = engines.into_iter().flatten().collect();

    let folder = tempfile::tempdir()?;
    let speed = speed::report(&engines, &programs, &octane, folder.path(), arguments.rounds);
    let footprint = footprint::report(&mote, firmware.as_ref(), &programs, &octane, folder.path());
    speed.and(footprint)
}
