//! How card apps come and go.

use mote_card::SUCCESS;
use mote_isa::card::Unit;
use mote_kernel::Reason;
use mote_package::{Engine, Package};

use super::{Caller, Job, NO_NOISE, Response};
use crate::Board;
use crate::device::admission::manifest;
use crate::device::lives::{Downfall, Life};
use crate::device::{AppReport, Cause, Device, Flash, Outcome, Slot};

/// One is enough, unless a reset of the card cuts it short.
const MOST_DELETIONS: u8 = 4;

/// Only a card package has one.
fn layout(package: Option<&[u8]>) -> Option<[u8; 8]> {
    let package = Package::parse(package?).ok()?;
    let is_of_card = package.manifest().ok()?.engine == Engine::Card;
    Some(Unit::read(&package).ok().filter(|_| is_of_card)?.header.layout)
}

impl<B: Board, F: Flash> Device<'_, B, F> {
    pub(super) fn is_card_app(&self, slot: Slot) -> bool {
        manifest(self.store.package(slot)).is_some_and(|it| it.engine == Engine::Card)
    }

    /// Whether the staged package may take this slot, and so the objects that the card has for it.
    #[inline(never)]
    pub(in crate::device) fn admit_to_card(&mut self, slot: Slot) -> Outcome {
        let Some(reader) = &mut self.reader else { return Ok(()) };
        let (card, flash) = (&reader.card, self.store.flash().mapped());
        if card.used(flash, Some(slot)).persistent != 0 && !self.store.entry(slot).exists() {
            // They are those of an app that was removed, and are about to go unless the card is damaged.
            if reader.deletions > MOST_DELETIONS {
                reader.deletions = 0;
                return Err(Cause::FlashFailed.into());
            }
            reader.may_tidy = true;
            return Err(Cause::Busy.into());
        }
        let [installed, staged] = [self.store.package(slot), self.store.staged()].map(layout);
        if installed.is_some() && installed != staged {
            if card.has_applets(flash, slot) {
                return Err(Cause::Layout.into());
            }
            // No install of it ever succeeded, so there is nothing to lose.
            return self.remove_slot(slot).and(Err(Cause::Busy.into()));
        }
        let capacity = reader.card.capacity();
        let [memory, storage] = [capacity.transient, capacity.persistent].map(|it| it as u32);
        match manifest(self.store.staged()).filter(|_| staged.is_some()) {
            Some(it) if it.quota.is_some_and(|it| it.get() > memory) => {
                Err(Cause::TooMuchMemory.with(memory))
            }
            Some(it) if it.storage.is_some_and(|it| it.get() > storage) => {
                Err(Cause::TooMuchStorage.with(storage))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn unstarted_app(&self) -> Option<Slot> {
        let started = self.reader.as_ref()?.runnable();
        let is_running = |&(_, life): &(_, &Life)| life.app().is_some();
        let running = self.store.slots().zip(&*self.lives).filter(is_running).map(|it| it.0);
        running.filter(|slot| started >> slot.0 & 1 == 0).find(|&slot| self.is_card_app(slot))
    }

    /// An applet that cannot be installed is its app's crash. It is busy only with the journal.
    #[inline(never)]
    pub(super) fn conclude_start(&mut self, slot: Slot, now: u64) -> Outcome {
        let reader = self.reader.as_mut().ok_or(Cause::NoCard)?;
        if reader.card.status() == SUCCESS {
            reader.started |= 1 << slot.0;
            return Ok(());
        }
        let (mut text, mut is_first_line) = (heapless::String::<{ Reason::LONGEST }>::new(), true);
        let write = &mut |piece: &str| {
            is_first_line &= !piece.starts_with('\n');
            _ = is_first_line && text.push_str(piece).is_ok();
        };
        write("its applet was not installed: ");
        reader.card.thrown().inspect(|it| it.describe(&|slot| self.store.package(slot), write));
        if reader.lacks_noise {
            _ = text.push_str(NO_NOISE);
        }
        self.record_crash(slot, Downfall::Applet(&text))?;
        self.back_off(slot, now)
    }

    /// An app has stopped running. The card is reset only if it was at work for that app, or with it.
    pub(in crate::device) fn leave_card(&mut self, slot: Slot) {
        let Some(reader) = &mut self.reader else { return };
        let was_caller = reader.session.holder.take_if(|it| *it == Caller::App(slot)).is_some();
        let is_its_job = match reader.job {
            Job::Start(starting) => starting == slot,
            Job::Mail(addressed) => was_caller || addressed == slot,
            _ => false,
        };
        reader.started &= !(1 << slot.0);
        if is_its_job || reader.card.is_using(slot) {
            reader.card.reset();
            (reader.response, reader.may_tidy) = (Response::Gone, true);
            if let Job::Start(_) = reader.job {
                reader.job = Job::None;
            }
        }
    }

    pub(in crate::device) fn with_card_usage(&self, slot: Slot, report: AppReport) -> AppReport {
        let manifest = manifest(self.store.package(slot)).filter(|it| it.engine == Engine::Card);
        let Some((reader, manifest)) = self.reader.as_ref().zip(manifest) else { return report };
        let (used, capacity) =
            (reader.card.used(self.store.flash().mapped(), Some(slot)), reader.card.capacity());
        AppReport {
            memory_used: used.transient as u32,
            memory_quota: manifest.quota.map_or(capacity.transient as u32, u32::from),
            storage_used: used.persistent as u32,
            storage_quota: manifest.storage.map_or(capacity.persistent as u32, u32::from),
            ..report
        }
    }
}
