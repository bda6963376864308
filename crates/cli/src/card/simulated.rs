//! A simulated device that is used only for its card.

use std::path::{Path, PathBuf};

use mote_package::write::PackageWriter;
use mote_package::{Manifest, Package, Section};
use motevm::device::{CardReport, CardSizes, Cause, Device, Outcome, Phase, Settings, Slot};

use crate::board::{BoardOptions, Host};
use crate::error::{Error, tell};
use crate::sim::flash::FileFlash;
use crate::{java, program, size};

/// How long one applet may keep another waiting. An RSA-4096 key takes about as long, at the worst.
pub const PATIENCE_SECONDS: u16 = 10;
const SLICE: u32 = 100_000;
const MEMORY: u32 = 1 << 20;
const PERSISTENT: u32 = 128 << 10;
const TRANSIENT: u32 = 16 << 10;
const STACK: u32 = 4 << 10;

/// The card of a simulated device that has so much RAM in all.
pub fn sizes_within(memory: u32) -> CardSizes {
    match memory {
        MEMORY.. => CardSetup::default().sizes(),
        0x1_0000.. => CardSizes::new(16 << 10, 4 << 10),
        _ => CardSizes::new(0, 0),
    }
}

#[derive(Default, clap::Args)]
#[command(next_help_heading = "The simulated card")]
pub struct CardSetup {
    /// The file that is its flash, as for `mote sim`. It is made if there is none [default: nothing is kept]
    #[arg(long, value_name = "FILE")]
    flash: Option<PathBuf>,
    /// Its memory for persistent objects, from 1k to 200k [default: 128k]
    #[arg(long, value_name = "SIZE", value_parser = between(1 << 10, 200 << 10))]
    persistent: Option<u32>,
    /// Its RAM for transient arrays and cryptography, up to 63k [default: 16k]
    #[arg(long, value_name = "SIZE", value_parser = between(1, 63 << 10))]
    transient: Option<u32>,
    /// Its RAM for frames, from 256 to 64k. A large persistent memory raises it to a 32nd of that [default: 4k]
    #[arg(long, value_name = "SIZE", value_parser = between(256, 64 << 10))]
    stack: Option<u32>,
    /// Write each exchange to stderr, with where its status was thrown, its flash writes and the memory in use
    #[arg(long, visible_alias = "stats")]
    trace: bool,
}

fn between(least: u32, most: u32) -> impl Fn(&str) -> Result<u32, String> + Clone {
    move |text| {
        let size = size::parse(text).map(|it| Some(it).filter(|it| (least..=most).contains(it)))?;
        size.ok_or(format!("it is from {least} to {most} bytes"))
    }
}

impl CardSetup {
    fn sizes(&self) -> CardSizes {
        let mut sizes = CardSizes::new(
            self.persistent.unwrap_or(PERSISTENT),
            self.transient.unwrap_or(TRANSIENT),
        );
        (sizes.stack, sizes.exchange) = (self.stack.unwrap_or(STACK), u32::MAX);
        sizes
    }

    /// Gives `work` a card that has the package's applets. `path` is what messages call that.
    pub fn with_package(
        &self,
        path: &Path,
        package: &[u8],
        work: impl FnOnce(&mut Simulated) -> Result<(), Error>,
    ) -> Result<(), Error> {
        program::verify(package).map_err(|cause| Error::refused(path, cause))?;
        if java::open(package).is_none() {
            return Err(Error::file("put on a card", path, "it is not a Java Card applet"));
        }
        let file = self.flash.as_deref();
        let flash = file.map_or(Ok(FileFlash::scratch()), |it| FileFlash::open(it, None))?;
        let mut settings = Settings::new(&[], "*");
        flash.divide(&mut settings);
        (settings.apps, settings.card, settings.card_seconds) =
            (16, self.sizes(), PATIENCE_SECONDS);
        let unusable = |cause| Error::file("use", file.unwrap_or(path), cause);
        if settings.card_pages == 0 {
            return Err(unusable("a flash image of less than 1M has no card"));
        }
        let mut memory = size::reserve(64 * MEMORY)?;
        let device = Device::new(&mut memory, flash, settings).map_err(|_| {
            unusable("it has another format, or holds more than --persistent and --transient allow")
        })?;
        let board = Host::new(BoardOptions::default())?;
        let mut card = Simulated { device, board, traces: self.trace, last: CardReport::default() };
        card.install(path, package)?;
        work(&mut card)
    }
}

type SimulatedDevice<'a> = Device<'a, Host, FileFlash>;

pub struct Simulated<'a> {
    device: SimulatedDevice<'a>,
    board: Host,
    traces: bool,
    /// As it was after the last exchange.
    last: CardReport,
}

impl Simulated<'_> {
    /// Repeats a request, and steps the device between, until it is no longer busy.
    fn patiently<T>(
        &mut self,
        mut ask: impl FnMut(&mut SimulatedDevice) -> Outcome<T>,
    ) -> Outcome<T> {
        loop {
            match ask(&mut self.device) {
                Err(refusal) if refusal.cause == Cause::Busy => self.step(),
                outcome => return outcome,
            }
        }
    }

    fn step(&mut self) {
        _ = self.device.step(&mut self.board, SLICE);
    }

    /// Steps until the card has deleted what it was asked to.
    fn settle(&mut self) {
        while !self.device.is_card_idle() {
            self.step();
        }
    }

    /// The app in the flash that a package is another build of, if there is one: the one with the same
    /// code, or else with one of its AIDs, or else with its name and fields.
    fn earlier_build(&self, new: &[u8]) -> Option<Slot> {
        let (package, unit) = java::open(new)?;
        let likeness = |slot| {
            let old = self.device.package(slot)?;
            let (old_package, old_unit) = java::open(old)?;
            let is_laid_alike = old_unit.header.layout == unit.header.layout;
            let likeness = [
                is_laid_alike && old_unit.code == unit.code,
                java::aids(old).iter().any(|aid| java::aids(new).contains(aid)),
                is_laid_alike && old_package.manifest().ok()?.name == package.manifest().ok()?.name,
            ];
            Some(likeness).filter(|it| it.contains(&true))
        };
        (0..16)
            .map(Slot)
            .filter(|&slot| likeness(slot).is_some())
            .max_by_key(|&slot| likeness(slot))
    }

    fn install(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        let refused = |cause: &dyn std::fmt::Display| {
            Error::Refused(format!("{} was refused: {cause}", path.display()))
        };
        let package = Package::parse(bytes).map_err(|it| refused(&it))?;
        let manifest = package.manifest().map_err(|it| refused(&it))?;
        let earlier = self.earlier_build(bytes);
        let numbered = (2..).map(|number| format!("{}-{number}", manifest.name));
        let mut names = [manifest.name.to_owned()].into_iter().chain(numbered);
        let name = earlier.and_then(|slot| self.device.name(slot)).map(String::from);
        let name =
            name.or_else(|| names.find(|it| self.device.find(it).is_err())).unwrap_or_default();
        let manifest =
            Manifest { name: &name, ..manifest }.to_bytes().map_err(|it| refused(&it))?;
        let bytes = PackageWriter::from(package).set(Section::Manifest, manifest).finish();

        let old = earlier.and_then(|slot| self.device.package(slot)).map(Vec::from);
        let slot = self.write_and_start(&name, &bytes).map_err(|it| refused(&it))?;
        let mut cause = None;
        while !self.device.is_card_idle() {
            self.step();
            if self.device.last_crash(slot).is_some() && !self.is_running(slot) {
                cause = cause.or_else(|| self.exception());
            }
        }
        self.trace_memory("install");
        if self.is_running(slot) {
            self.stop_failing_apps();
            return Ok(());
        }
        // The card is left as it was, so that its other instances go on working.
        _ = match old {
            Some(old) => self.write_and_start(&name, &old).map(drop),
            None => self.patiently(|device| device.remove(&name)),
        };
        let cause = cause.unwrap_or_else(|| "it could not start".into());
        Err(Error::Failed(format!("the applet was not installed: {cause}")))
    }

    fn is_running(&mut self, slot: Slot) -> bool {
        self.device.app_report(slot).is_ok_and(|it| it.crashes == 0 && it.phase != Phase::STOPPED)
    }

    /// Each try of an install would end the session.
    fn stop_failing_apps(&mut self) {
        for slot in (0..16).map(Slot) {
            let is_failing = self.device.app_report(slot).is_ok_and(|it| it.crashes > 0);
            let applets = self.device.package(slot).and_then(java::open);
            if let Some(name) =
                self.device.name(slot).filter(|_| is_failing && applets.is_some()).map(String::from)
            {
                let reason = self.device.last_crash(slot).map_or("", |it| it.1);
                tell(format_args!("mote: stopping {name}: {reason}\n"));
                _ = self.patiently(|device| device.stop(&name));
            }
        }
    }

    fn write_and_start(&mut self, name: &str, package: &[u8]) -> Outcome<Slot> {
        if let Ok(slot) = self.device.find(name)
            && self.device.package(slot) == Some(package)
        {
            return self.patiently(|device| device.start(name)).map(|()| slot);
        }
        self.patiently(|device| device.begin_install(package.len() as u32))?;
        let mut rest = package;
        while !rest.is_empty() {
            rest = &rest[self.patiently(|device| device.feed(rest))?..];
        }
        self.patiently(|device| device.finish_install())
    }

    pub fn reset(&mut self) {
        self.device.reset_card();
    }

    /// The command is given up, as by a reset, if it runs until `is_abandoned`.
    pub fn transmit(
        &mut self,
        command: &[u8],
        mut is_abandoned: impl FnMut() -> bool,
    ) -> Result<Vec<u8>, Error> {
        if self.traces {
            tell(format_args!("> {}\n", hex::encode_upper(command)));
        }
        let sent = self.patiently(|device| device.send_to_card(command));
        let response = sent.and_then(|()| {
            self.patiently(|device| match device.card_response() {
                Err(_) if is_abandoned() => {
                    device.reset_card();
                    Ok(vec![0x6f, 0])
                }
                response => response.map(Vec::from),
            })
        });
        let response = response.map_err(|cause| Error::Failed(cause.to_string()))?;
        let is_status = self.device.card_exception().is_none_or(|it| it.is_status());
        if self.traces {
            tell(format_args!("< {}\n", hex::encode_upper(&response)));
        }
        match self.exception() {
            Some(text) if !is_status => tell(format_args!("Uncaught {text}\n")),
            Some(text) if self.traces => tell(format_args!("  {text}\n")),
            _ => {}
        }
        self.settle();
        self.trace_memory("command");
        Ok(response)
    }

    fn exception(&self) -> Option<String> {
        let (package, mut text) = (|slot| self.device.package(slot), String::new());
        self.device.card_exception()?.describe(&package, &mut |it| text += it);
        Some(text)
    }

    fn trace_memory(&mut self, what: &str) {
        let now = self.device.card_report().unwrap_or_default();
        let last = std::mem::replace(&mut self.last, now);
        if self.traces {
            tell(format_args!(
                "  {what}: flash writes {} ({} B), erases {}; persistent {} of {} B, transient {} of {} B\n",
                now.writes - last.writes,
                now.bytes_written - last.bytes_written,
                now.erases - last.erases,
                now.used.persistent,
                now.capacity.persistent,
                now.used.transient,
                now.capacity.transient,
            ));
        }
    }
}
