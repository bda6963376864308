//! What the runtime must not trust: code that no compiler wrote, and what its buffer held before.

use std::fs;

use mote_package::write::PackageWriter;
use mote_package::{Package, Section};
use motevm::{App, Failure, Options, Status, Vm};

use crate::support::{self, Recorder, Script};

fn sample() -> (Script, Vec<u8>) {
    let script =
        Script::all().into_iter().find(|it| it.name.ends_with("checksummed-reports")).unwrap();
    let package = support::package(&script.path, fs::read_to_string(&script.path).unwrap());
    (script, package.unwrap())
}

/// Runs a package for a while, unless it is refused.
pub fn run(bytes: &[u8], memory: &mut [u64], board: &mut Recorder) -> Option<Status> {
    let mut vm = Vm::new(memory, Options::default()).unwrap();
    vm.load(bytes).ok()?;
    let ending = (0..200).find_map(|_| match vm.step(board, 500) {
        Status::Ready => None,
        Status::Sleeping { until } => {
            board.now = until;
            None
        }
        ending => Some(ending),
    });
    Some(ending.unwrap_or(Status::Ready))
}

#[test]
fn a_change_under_a_valid_checksum_is_refused_or_contained() {
    let (_, good) = sample();
    let package = Package::parse(&good).unwrap();
    let mut endings = Vec::new();
    for section in Section::ALL {
        for at in 0..package.section(section).len() {
            let mut bytes = package.section(section).to_vec();
            bytes[at] ^= 1 << (at % 3);
            let changed = PackageWriter::from(package).set(section, bytes).finish();
            endings.push(run(&changed, &mut [0; 2048], &mut Recorder::default()));
        }
    }
    // No panic is the point. These show that the changes reached each line of defence.
    let failed = |failure| Some(Status::Ended(App(0), Err(failure)));
    for ending in [
        None,
        failed(Failure::Fault),
        failed(Failure::Uncaught),
        Some(Status::Ended(App(0), Ok(()))),
    ] {
        assert!(endings.contains(&ending), "no change gave {ending:?}");
    }
}

#[test]
fn the_buffer_need_not_be_zeroed() {
    let (script, package) = sample();
    for litter in [u64::MAX, 0x0123_4567_89ab_cdef, 0xfff9_0000_0000_0040] {
        let mut board = Recorder::default();
        assert_eq!(
            run(&package, &mut [litter; 1024], &mut board),
            Some(Status::Ended(App(0), Ok(())))
        );
        assert_eq!(script.difference(&board.output), None);
    }
}
