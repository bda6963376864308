//! The `mote` command.

mod board;
mod build;
mod cache;
mod capability;
mod card;
mod erlang;
mod error;
mod files;
mod hex_bytes;
mod inspect;
mod java;
mod keys;
mod new;
mod packaging;
mod profile;
mod program;
mod project;
mod remote;
mod repl;
mod run;
mod scratch_store;
mod sim;
mod size;
mod spelling;
mod symbols;

use std::process::ExitCode;

use clap::Parser;
use mote_link::client::Client;

/// Run JavaScript, Erlang or Java Card in a few kilobytes, and package it for microcontrollers.
#[derive(Parser)]
// Describing every subcommand's options would take longer than running a small program does.
#[command(name = "mote", version, defer = true, after_help = error::STATUSES)]
enum Command {
    /// Make a project that runs as it is
    New(new::New),
    /// Compile a program if needed, verify it, and run it on the simulated board
    Run(run::Run),
    /// Compile a program into a package
    Build(build::Build),
    /// Show what is in a package
    Inspect(inspect::Inspect),
    /// Make a pair of keys, for signing packages and commands
    Keygen(keys::Keygen),
    /// Be a device: the simulated board, with its flash in a file
    Sim(sim::Sim),
    /// Install or update an app on a device, and start it
    Install(remote::install::Install),
    /// Show a device's apps, and their last crashes
    List(remote::list::List),
    /// Start an app that is not running
    Start(remote::manage::Manage),
    /// Stop an app, until it is started again
    Stop(remote::manage::Manage),
    /// Remove an app, and its data
    Remove(remote::manage::Manage),
    /// Accept an update, and free the previous version's flash
    Keep(remote::manage::Manage),
    /// Show what a device's apps have lately written
    Logs(remote::logs::Logs),
    /// Show each app's processes, RAM and share of the CPU
    Top(remote::top::Top),
    /// Install an app whenever one of its files is saved, and show its output
    Watch(remote::watch::Watch),
    /// Run lines as they are typed: on a device, or here if none is named
    Repl(repl::Repl),
    /// Talk to Java Card applets
    #[command(subcommand)]
    Card(card::Card),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Run(command) => command.execute(),
        Command::Build(command) => command.execute(),
        Command::Inspect(command) => command.execute(),
        Command::New(command) => command.execute(),
        Command::Keygen(command) => command.execute(),
        Command::Sim(command) => command.execute(),
        Command::Install(command) => command.execute(),
        Command::List(command) => command.execute(),
        Command::Start(command) => command.execute(Client::start),
        Command::Stop(command) => command.execute(Client::stop),
        Command::Remove(command) => command.execute(Client::remove),
        Command::Keep(command) => command.execute(Client::keep),
        Command::Logs(command) => command.execute(),
        Command::Top(command) => command.execute(),
        Command::Watch(command) => command.execute(),
        Command::Repl(command) => command.execute(),
        Command::Card(command) => command.execute(),
    };
    outcome.map_or_else(error::Error::report, |()| ExitCode::SUCCESS)
}
