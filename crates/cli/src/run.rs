//! `mote run`.

use std::num::NonZeroU32;

use mote_compile_js::GuestCompiler;
use mote_package::Engine;
use motevm::{Failure, LoadError, Options, Statistics, Status, Vm};

use crate::board::{BoardOptions, Host};
use crate::error::{Error, check_output, tell};
use crate::profile::ProfileOption;
use crate::program::{self, Origin, Program};
use crate::scratch_store::ScratchStore;
use crate::{card, size};

#[derive(clap::Args)]
#[command(mut_arg("paths", |paths| paths.help("JavaScript files, which run in order, or .erl and .beam files, of which the first has start/0, or .java files and trees of them, or a folder with a mote.toml, or one package")))]
pub struct Run {
    #[command(flatten)]
    program: Program,
    #[command(flatten)]
    profile: ProfileOption,
    /// All the RAM that the runtime gets, touched only as used: 4096, 8k, 64M
    #[arg(long, value_name = "SIZE", value_parser = size::parse, default_value = "1G")]
    memory: u32,
    /// Erlang: print what start/0 returns, as ~w would
    #[arg(long)]
    print_result: bool,
    /// Report peak RAM, collections, the longest pause and reductions on stderr
    #[arg(long)]
    stats: bool,
    /// Collect, and move every object, at every allocation
    #[arg(long)]
    stress: bool,
    /// How long processes run between returns to the board's loop
    #[arg(long, value_name = "REDUCTIONS", default_value = "100000")]
    slice: NonZeroU32,
    #[command(flatten)]
    board: BoardOptions,
}

impl Run {
    pub fn execute(mut self) -> Result<(), Error> {
        self.program.read_project()?;
        let (bytes, origin) = self.program.load()?;
        let profile = self.profile.get();
        let refused = |cause| Error::refused(self.program.path(), cause);
        let package = program::verify(&bytes).map_err(refused)?;
        if self.print_result && package.manifest().engine != Engine::Erlang {
            let cause = "only an Erlang program has one";
            return Err(Error::file("print the result of", self.program.path(), cause));
        }

        if package.manifest().engine == Engine::Card {
            return card::try_out(self.program.path(), &bytes);
        }

        let quota = package.manifest().quota.map(u32::from).filter(|&quota| quota < self.memory);
        let out_of_memory = || match quota {
            Some(quota) => {
                Error::Failed(format!("out of memory in the package's quota of {quota} bytes"))
            }
            None => Error::Failed(format!("out of memory in {} bytes", self.memory)),
        };

        let mut memory = size::reserve(self.memory)?;
        let mut store = ScratchStore::new(Some(package.manifest()));
        let options = Options::default().stress(self.stress).profile(profile).store(true);
        let options = options.print_result(self.print_result);
        let mut compiler = GuestCompiler::default();
        let mut vm = Vm::new(&mut memory, options).map_err(|_| out_of_memory())?;
        // A package runs as it would on a chip, which has no compiler.
        if origin == Origin::Source {
            vm.set_compiler(&mut compiler);
        }
        vm.start(&package).map_err(|error| match error {
            LoadError::Refused(cause) => refused(cause),
            _ => out_of_memory(),
        })?;

        let mut board = Host::new(self.board)?;
        let slice = board.limit_slice(self.slice.get());
        let outcome = loop {
            if board.has_ended() {
                break Ok(());
            }
            let status = vm.step(&mut board, slice);
            store.serve(&mut vm);
            board.account_for(vm.statistics().reductions);
            match (status, board.flush()) {
                (Status::Ended(_, Err(Failure::OutOfMemory)), _) => break Err(out_of_memory()),
                (Status::Ended(_, Err(failure)), _) => break Err(explain(failure, vm.error())),
                (Status::Ended(..), written) | (_, written @ Err(_)) => {
                    break check_output(written);
                }
                (Status::Sleeping { until }, _) => board.sleep(Some(until)),
                (Status::Waiting, _) if board.has_future() => board.sleep(None),
                // An app that waits for its devices has not failed: the simulation has run out.
                (Status::Waiting, _) if board.has_open_devices() => break Ok(()),
                (Status::Waiting, _) => break Err(Error::Failed(DEADLOCK.into())),
                (Status::Ready, _) => {}
            }
        };
        let finished = board.finish();
        if self.stats {
            report(vm.statistics());
        }
        outcome.and(finished)
    }
}

const DEADLOCK: &str = "every process is waiting, and nothing is left that could wake one";

fn explain(failure: Failure, text: &str) -> Error {
    match failure {
        Failure::Uncaught => Error::Uncaught,
        Failure::Exited | Failure::Linked => Error::Failed(format!("{failure}: {text}")),
        _ => Error::Failed(failure.to_string()),
    }
}

fn report(statistics: Statistics) {
    let Statistics {
        peak_bytes,
        peak_live_bytes,
        collections,
        longest_pause_micros,
        reductions,
        ..
    } = statistics;
    tell(format!(
        "peak RAM       {peak_bytes} bytes\n\
         peak live      {peak_live_bytes} bytes\n\
         collections    {collections}\n\
         longest pause  {longest_pause_micros} µs\n\
         reductions     {reductions}\n"
    ));
}
