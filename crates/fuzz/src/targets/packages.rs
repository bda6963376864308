//! Each verifier, and then its engine on what it accepts, on a device with other apps.

use std::sync::LazyLock;

use mote_isa::{beam, card, js};
use mote_package::write::PackageWriter;
use mote_package::{Engine, Package, Section};
use motevm::device::{Cause, Phase, Slot};
use motevm::{Failure, Options, Profile, Status};

use crate::chip::{self, CARD_PAGES, Chip, Flash, NEIGHBOURS, PAGE};
use crate::seeds::{self, nonsense};
use crate::{Fate, Mutator, Target};

pub const JAVASCRIPT: Target = Target { name: "js-package", seeds: scripts, alter, check };
pub const ERLANG: Target = Target { name: "erlang-package", seeds: erlang_programs, alter, check };
pub const CARD: Target = Target { name: "card-package", seeds: applets, alter, check };

/// In a larger package, few changes would be to code that runs.
const LARGEST_SCRIPT: usize = 12 << 10;
const LARGEST_PACKAGE: usize = 96 << 10;
const LARGEST_LISTED: usize = 8 << 10;
/// Only one package in so many is listed, or offered to a device if it is unsound, since both are slow.
const SAMPLED: u32 = 8;

/// How long an app runs before and after a visit to its neighbours, and an applet for each command.
const STEPS: usize = 24;
/// Those of the seeds' applets.
const INSTRUCTIONS: [u8; 11] = [0, 1, 2, 3, 4, 5, 6, 7, 0x20, 0x2a, 0x47];

fn scripts() -> Vec<Vec<u8>> {
    let folders =
        ["tests/js", "tests/hardware", "examples", "crates/fuzz/apps/sender.js"].map(seeds::path);
    let paths = folders.iter().flat_map(|it| seeds::files(it, &["js", "mjs", "cjs", "ts"]));
    let packages =
        paths.filter_map(|it| seeds::javascript(&it, seeds::manifest(Engine::JavaScript)));
    packages.filter(|it| it.len() <= LARGEST_SCRIPT).collect()
}

fn erlang_programs() -> Vec<Vec<u8>> {
    let compiled = seeds::ERLANG_PROGRAMS.iter().filter_map(|it| seeds::erlang(it));
    compiled
        .filter(|it| it.len() <= LARGEST_PACKAGE)
        .chain((0..32).map(nonsense::package))
        .collect()
}

fn applets() -> Vec<Vec<u8>> {
    let compile = |files| seeds::applet(seeds::NAME, files, seeds::AID).unwrap();
    seeds::applets().into_iter().map(compile).collect()
}

/// Half of the changes are to the code.
pub fn alter(bytes: &[u8], mutator: &mut Mutator) -> Vec<u8> {
    let Ok(package) = Package::parse(bytes) else { return bytes.into() };
    let sections = Section::ALL.into_iter().filter(|&it| !package.section(it).is_empty());
    let section = match mutator.random.u8(..64) {
        0 => mutator.random.choice(Section::ALL),
        1..32 => mutator.random.choice(Vec::from_iter(sections)),
        _ => None,
    };
    let section = section.unwrap_or(Section::Code);
    let mut contents = package.section(section).to_vec();
    mutator.mostly_overwrite(&mut contents);
    PackageWriter::from(package).set(section, contents).finish()
}

pub fn check(bytes: &[u8]) -> Fate {
    static FLASH: LazyLock<Flash> =
        LazyLock::new(|| chip::furnished(10 + LARGEST_PACKAGE / PAGE + CARD_PAGES));

    let Ok(package) = Package::parse(bytes) else { return Fate::Refused };
    let Ok(manifest) = package.manifest() else { return Fate::Refused };
    // That would be an update, which may do as it likes with the app.
    if NEIGHBOURS.contains(&manifest.name) {
        return Fate::Refused;
    }
    let is_sound = motevm::verify(bytes, &mut [0; 1024]).is_ok();
    let is_sampled = (package.checksum() >> 8).is_multiple_of(SAMPLED);
    if !is_sound && !is_sampled {
        return Fate::Refused;
    }
    if is_sampled && bytes.len() <= LARGEST_LISTED {
        let listing = listing(&package, manifest.engine).unwrap_or_default();
        if is_sound && manifest.engine == Engine::Card {
            assert!(card::verify_library(bytes, &mut []).is_ok());
            // These are the disassembler's words for an operand that names nothing.
            assert!(!listing.contains("(no") && !listing.contains("(malformed"), "{listing}");
        }
    }

    let memory = &mut chip::memory();
    let settings = chip::settings(options(package.checksum()));
    let chip = &mut Chip::boot(memory, FLASH.restored(), settings).unwrap();
    let installed = chip.install(bytes);
    // The device verifies in pieces, with little scratch space.
    match installed.map_err(|refusal| refusal.cause) {
        Err(Cause::Unsound | Cause::Malformed | Cause::Damaged) => assert!(!is_sound),
        Err(_) => {}
        Ok(_) => assert!(is_sound),
    }
    let Ok(slot) = installed else { return Fate::Refused };

    chip.visit_neighbours();
    chip.until(|chip| (chip.phase(slot) != Some(Phase::STARTING)).then_some(()));
    let fate = match manifest.engine {
        Engine::Card => command(chip),
        _ => run(chip, slot, manifest.name),
    };
    let fate = fate.max(crash(chip, slot));
    chip.visit_neighbours();
    chip.ask(|device| device.remove(manifest.name)).unwrap();
    chip.visit_neighbours();
    fate
}

fn listing(package: &Package, engine: Engine) -> Option<String> {
    Some(match engine {
        Engine::JavaScript => js::Listing(&js::Unit::read(package).ok()?).to_string(),
        Engine::Erlang => beam::Listing(&beam::Unit::read(package).ok()?).to_string(),
        Engine::Card => card::Listing::new(&card::Unit::read(package).ok()?).to_string(),
    })
}

/// The firmware that a package meets depends on its checksum, so an input needs no other part.
pub fn options(checksum: u32) -> Options {
    let options = Options::default();
    match checksum % 16 {
        0 => options.stress(true),
        1 | 2 => options.shun_fast_loop(true),
        3 => options.profile(Profile::Lean),
        _ => options,
    }
}

fn run(chip: &mut Chip, slot: Slot, name: &str) -> Fate {
    // {"a": [1, "b", h'00']}
    const MESSAGE: &[u8] = b"\xa1\x61a\x83\x01\x61b\x41\x00";
    for _ in 0..2 * STEPS {
        if chip.phase(slot) != Some(Phase::RUNNING) {
            break;
        }
        match chip.step() {
            Status::Sleeping { until } if until - chip.board.now.min(until) < 60_000_000 => {
                chip.board.now = chip.board.now.max(until);
            }
            Status::Ready => {}
            _ if chip.post(name, MESSAGE).is_none() => break,
            _ => {}
        }
    }
    Fate::Ran
}

/// Sends the applet each command that the seeds know.
pub fn command(chip: &mut Chip) -> Fate {
    let mut fate = Fate::Ran;
    let mut is_selected = false;
    for instruction in INSTRUCTIONS {
        is_selected = is_selected || chip.select(seeds::AID, STEPS);
        if !is_selected {
            return Fate::Failed;
        }
        let data: &[u8] = if instruction == 0x20 { b"1234" } else { b"sixteen letters." };
        let command = [&[0x80, instruction, 1, 2, data.len() as u8], data].concat();
        is_selected = chip.transmit(&command, STEPS).is_some();
        if is_fault(&chip.board.output) {
            fate = Fate::Faulted;
        }
    }
    fate
}

pub fn crash(chip: &Chip, slot: Slot) -> Fate {
    match chip.device.last_crash(slot) {
        None => Fate::Ran,
        Some((_, reason)) if is_fault(reason) => Fate::Faulted,
        Some(_) => Fate::Failed,
    }
}

fn is_fault(report: &str) -> bool {
    report.contains(Failure::Fault.reason()) || report.contains("fault of the code")
}
