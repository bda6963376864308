//! Putting a package on a simulated card, which may have an earlier build of it and other applets.

use std::path::Path;

use mote_package::write::PackageWriter;
use mote_package::{Manifest, Package, Section};
use motevm::device::{Outcome, Phase, Slot};

use super::simulated::Simulated;
use crate::error::{Error, tell};
use crate::java;

impl Simulated<'_> {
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

    pub fn install(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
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
}
