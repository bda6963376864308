//! What a device says about itself and its apps.

use mote_package::Envelope;

use super::admission::manifest;
use super::{AppReport, Cause, Crash, Device, DeviceReport, Flash, Outcome, Slot};
use crate::{Board, Statistics};

impl<B: Board, F: Flash> Device<'_, B, F> {
    pub fn report(&mut self, board: &mut B) -> DeviceReport {
        let apps = self.lives.iter().filter_map(|life| life.app());
        DeviceReport {
            micros: board.micros() as u32,
            memory: self.memory,
            memory_used: apps.map(|app| self.vm.bytes_used_by(app) as u32).sum(),
            flash: self.store.capacity() as u32,
            flash_free: self.store.free() as u32,
            data: self.store.data_capacity() as u32,
            log_end: self.log.end,
            log_kept: self.log.kept,
            slots: self.lives.len() as u16,
            is_full: self.settings.options.is_full().into(),
        }
    }

    pub fn statistics(&self) -> Statistics {
        self.vm.statistics()
    }

    #[inline(never)]
    pub fn app_report(&mut self, slot: Slot) -> Outcome<AppReport> {
        let (life, entry) = (*self.life(slot)?, self.store.entry(slot));
        if !entry.exists() {
            return Err(Cause::NoSuchApp.into());
        }
        // Waiting for the chores to finish a move would be for ever, if the flash has failed.
        let tidied = self.store.tidy();
        self.managed(tidied)?;
        let (package, app) = (self.store.package(slot), life.app());
        let version = |package| manifest(package).map(|it| it.version).unwrap_or_default().into();
        let report = AppReport {
            version: version(package),
            previous_version: version(self.store.previous_package(slot)),
            has_previous: entry.has_previous().into(),
            phase: life.phase,
            crashes: life.crashes,
            length: entry.length(),
            checksum: Envelope::parse(package.unwrap_or_default()).map_or(0, |it| it.checksum),
            processes: app.map_or(0, |app| self.vm.kernel.living_processes(app)),
            memory_used: app.map_or(0, |app| self.vm.bytes_used_by(app) as u32),
            memory_quota: life.memory_quota,
            storage_used: self.store.usage(slot),
            storage_quota: life.storage_quota,
            micros: life.micros,
        };
        #[cfg(feature = "card")]
        let report = self.with_card_usage(slot, report);
        Ok(report)
    }

    pub fn name(&self, slot: Slot) -> Option<&str> {
        str::from_utf8(self.store.name(slot)).ok().filter(|name| !name.is_empty())
    }

    /// There is none where there is no app, or while it is in the middle of a move.
    pub fn package(&self, slot: Slot) -> Option<&[u8]> {
        self.store.package(slot)
    }

    /// An app's last crash, and its reason. It is kept through resets and updates.
    pub fn last_crash(&self, slot: Slot) -> Option<(Crash, &str)> {
        let (crash, text) =
            self.store.crash(slot)?.split_first_chunk::<{ size_of::<Crash>() }>()?;
        Some((bytemuck::must_cast(*crash), str::from_utf8(text).ok()?))
    }
}
