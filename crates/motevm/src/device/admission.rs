//! What a package must pass, when it is installed and again whenever it starts, since the firmware
//! may have changed or the flash decayed.

use mote_package::{Engine, FormatError, Manifest, Names, Package};
use mote_store::Store;

use super::{Cause, Device, Flash, Outcome, Refusal, Slot};
use crate::engines::HAS_PROCESSES;
use crate::{Board, Verified, Verifier, VerifyError};

/// The verifier's pieces of work in one step.
const PIECES: u32 = 200;
/// The RAM that is kept for an app that names no quota.
const LEAST_MEMORY: u32 = if HAS_PROCESSES { 1024 } else { 0 };

/// What an app may use, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Quotas {
    pub memory: u32,
    pub storage: u32,
}

pub fn manifest(package: Option<&[u8]>) -> Option<Manifest<'_>> {
    Package::parse(package?).ok()?.manifest().ok()
}

/// An app's own quotas of RAM and of storage. Those of applets limit their part of the card instead.
pub fn asked_of_device(manifest: &Manifest) -> [Option<u32>; 2] {
    let is_of_card = cfg!(feature = "card") && manifest.engine == Engine::Card;
    [manifest.quota, manifest.storage].map(|it| it.filter(|_| !is_of_card).map(u32::from))
}

impl<B: Board, F: Flash> Device<'_, B, F> {
    /// Does a piece of the checking of an app's package, or with no `slot` of the one that is coming in.
    /// Once that has passed, `then` is given it.
    #[inline(never)]
    pub(super) fn check(
        &mut self,
        slot: Option<Slot>,
        then: &mut dyn FnMut(&mut crate::Vm<B>, &Verified, Quotas) -> Outcome,
    ) -> Outcome {
        let bytes = slot.map_or_else(|| self.store.staged(), |slot| self.store.package(slot));
        let mut verifier = Verifier::new(bytes.unwrap_or_default(), self.scratch);
        if let Some((_, checkpoint)) = self.verifying.take().filter(|(whose, _)| *whose == slot) {
            verifier.resume(checkpoint);
        }
        let verdict = verifier.step(PIECES);
        self.verifying = verifier.pause().map(|checkpoint| (slot, checkpoint));
        let package = verdict.map_err(|error| refusal(error, bytes))?.ok_or(Cause::Busy)?;
        // An install may yet have to wait for the journal, and come here again.
        self.verifying.take_if(|_| slot.is_some());

        self.vm.admit(&package).map_err(|error| refusal(error, bytes))?;
        let manifest = package.manifest();
        if let Some(place) = manifest.capabilities.iter().position(|it| !self.settings.grants(it)) {
            return Err(Cause::Forbidden.with(place as u32));
        }
        let left = unpromised(&self.store, self.memory, manifest.name);
        let [memory, storage] = asked_of_device(&manifest);
        if memory.unwrap_or(LEAST_MEMORY) > left.memory {
            return Err(Cause::TooMuchMemory.with(left.memory));
        }
        if storage.unwrap_or(0) > left.storage {
            return Err(Cause::TooMuchStorage.with(left.storage));
        }
        let (memory, storage) = (
            memory.unwrap_or(left.memory),
            storage.unwrap_or(self.settings.storage.min(left.storage)),
        );
        then(&mut self.vm, &package, Quotas { memory, storage })
    }
}

/// What the quotas of the apps other than `name` leave. A quarter of the journal is kept for the
/// device's own records, and for the room that it takes to turn.
fn unpromised(store: &Store<impl Flash>, memory: u32, name: &str) -> Quotas {
    let mut left = Quotas { memory, storage: store.data_capacity() as u32 / 4 * 3 };
    for slot in store.slots() {
        // It may yet go back to its previous version, so it is promised what either asks for.
        let (mut memory, mut storage) = (0, 0);
        for package in [store.package(slot), store.previous_package(slot)] {
            if let Some(other) = manifest(package).filter(|it| it.name != name) {
                let [its_memory, its_storage] = asked_of_device(&other);
                memory = memory.max(its_memory.unwrap_or(LEAST_MEMORY));
                storage = storage.max(its_storage.unwrap_or(0));
            }
        }
        left.memory = left.memory.saturating_sub(memory);
        left.storage = left.storage.saturating_sub(storage);
    }
    left
}

fn refusal(error: VerifyError, package: Option<&[u8]>) -> Refusal {
    let place = |list: fn(Manifest) -> Names, name| {
        manifest(package).and_then(|it| list(it).iter().position(|it| it == name)).unwrap_or(0)
            as u32
    };
    match error {
        VerifyError::Format(FormatError::Checksum) => Cause::Damaged.into(),
        VerifyError::MissingEngine(_) => Cause::MissingEngine.into(),
        VerifyError::MissingPart(name) => Cause::MissingPart.with(place(|it| it.parts, name)),
        VerifyError::MissingNative(name) => Cause::MissingNative.with(place(|it| it.natives, name)),
        VerifyError::Broken(rule, _) => Cause::Unsound.with(rule as u32),
        _ => Cause::Malformed.into(),
    }
}
