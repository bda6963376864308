//! The `mote` command.

mod board;
mod build;
mod capability;
mod error;
mod inspect;
mod profile;
mod program;
mod project;
mod repl;
mod run;
mod size;
mod toml_file;

use std::process::ExitCode;

use clap::Parser;

/// Run JavaScript in a few kilobytes, and package it for microcontrollers.
#[derive(Parser)]
#[command(name = "mote", version, after_help = error::STATUSES)]
enum Command {
    /// Compile a program if needed, verify it, and run it on the simulated board
    Run(run::Run),
    /// Compile a program into a package
    Build(build::Build),
    /// Show what is in a package
    Inspect(inspect::Inspect),
    /// Run lines as they are typed, on a runtime that has no compiler
    Repl(repl::Repl),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Run(command) => command.execute(),
        Command::Build(command) => command.execute(),
        Command::Inspect(command) => command.execute(),
        Command::Repl(command) => command.execute(),
    };
    outcome.map_or_else(error::Error::report, |()| ExitCode::SUCCESS)
}
