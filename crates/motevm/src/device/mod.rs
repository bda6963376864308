//! The app manager: a [`Vm`] whose apps lie in flash, and come and go while it runs.
//!
//! `docs/devices.md` is the guide. No call here takes longer than one flash erase or one check of a
//! signature. One that has more to do gives [`Cause::Busy`]: [step](Device::step), and repeat it.

// A signature's check takes most of a small chip's stack, so what has a large frame is kept out of line.

mod admission;
#[cfg(feature = "js")]
mod calls;
#[cfg(feature = "card")]
mod card;
mod data;
mod installing;
mod lives;
mod log;
mod reports;
mod serving;
mod settings;
mod slices;

use bytemuck::Pod;
use mote_isa::verify::Checkpoint;
use mote_kernel::Kernel;
pub use mote_link::{AppReport, Cause, Crash, DeviceReport, Outcome, Phase, Port, Refusal};
pub use mote_package::signature::PublicKey;
pub use mote_store::{Emulated, Entry, Flash, Slot, Store, nor_flash};

#[cfg(feature = "card")]
pub use self::card::{CardBytes, CardReport, CardSizes, Thrown};
pub use self::data::answer_from;
use self::installing::Install;
use self::lives::Life;
use self::log::Log;
pub use self::serving::Link;
pub use self::settings::Settings;
use crate::engines::HAS_PROCESSES;
use crate::{App, Board, Status, Vm};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BootError {
    #[error("there is too little RAM for the app manager")]
    OutOfMemory,
    /// Nothing in it has been touched.
    #[error("the flash is too small, or holds a store of another format, shape or number of apps")]
    Incompatible,
}

pub struct Device<'a, B, F> {
    /// It holds no package, and is lent them for one slice at a time.
    vm: Vm<'a, B>,
    store: Store<'a, F>,
    settings: Settings<'a>,
    /// One for each of the store's slots.
    lives: &'a mut [Life],
    log: Log<'a>,
    /// The RAM that the apps share.
    memory: u32,
    scratch: &'a mut [u64],
    /// The verification that is using the scratch, and whose it is unless it is the install's.
    verifying: Option<(Option<Slot>, Checkpoint)>,
    install: Install,
    /// Whether a caller is waiting for the journal, which the chores then leave to it.
    is_managing: bool,
    /// What makes each challenge new: the store's number for this boot, and a count within it.
    epoch: Option<u64>,
    challenges: u32,
    #[cfg(feature = "card")]
    reader: Option<card::Reader<'a>>,
}

impl<'a, B: Board, F: Flash> Device<'a, B, F> {
    /// Reads the store. Its apps are verified and started in the first steps.
    #[inline(never)]
    pub fn new(
        mut memory: &'a mut [u64],
        flash: F,
        settings: Settings<'a>,
    ) -> Result<Self, BootError> {
        let slots = usize::from(settings.apps).clamp(1, App::MOST);
        let scratch_slots = (memory.len() / 128).clamp(4, 512);
        let log_bytes = (settings.log_bytes as usize).clamp(64, 1 << 20).next_power_of_two();
        let entries = carve::<Entry>(&mut memory, slots)?;
        let lives = carve::<Life>(&mut memory, slots)?;
        let log = Log::new(carve(&mut memory, log_bytes)?);
        let scratch = carve(&mut memory, scratch_slots)?;

        let store =
            Store::mount_sharing(flash, settings.journal_pages, settings.reserved_pages(), entries);
        let store = store.map_err(|_| BootError::Incompatible)?;
        for (life, slot) in lives.iter_mut().zip(store.slots()) {
            let entry = store.entry(slot);
            life.phase = if entry.exists() && !entry.is_stopped() {
                Phase::STARTING
            } else {
                Phase::STOPPED
            };
        }
        let options = settings.options.store(true);
        #[cfg(feature = "card")]
        let reader = card::Reader::new(&mut memory, &store, &settings)?;
        #[cfg(feature = "card")]
        let options = crate::Options { has_card: reader.is_some(), ..options };
        let size = size_of_val(memory).min(1 << 30);
        let vm = Vm::new(memory, options).map_err(|_| BootError::OutOfMemory)?;
        Ok(Device {
            memory: size.saturating_sub(vm.bytes_in_use() + slots * Kernel::BYTES_PER_APP) as u32,
            vm,
            store,
            settings,
            lives,
            log,
            scratch,
            verifying: None,
            install: Install::default(),
            is_managing: false,
            epoch: None,
            challenges: 0,
            #[cfg(feature = "card")]
            reader,
        })
    }

    /// Runs the apps for about `reductions`, and then does a piece of the device's own work. It never
    /// gives [`Status::Ended`], since it deals with endings itself.
    pub fn step(&mut self, board: &mut B, reductions: u32) -> Status {
        self.log.reconsider(board.micros());
        let apps_due = match HAS_PROCESSES.then(|| self.enter(|vm| vm.step(board, reductions))) {
            Some(Status::Sleeping { until }) => until,
            Some(Status::Waiting) | None => u64::MAX,
            _ => 0,
        };
        #[cfg(feature = "card")]
        let apps_due = apps_due.min(self.step_card(board, reductions));
        match self.do_chores(board.micros()).min(apps_due) {
            0 => Status::Ready,
            u64::MAX => Status::Waiting,
            until => Status::Sleeping { until },
        }
    }

    /// Says when there will next be one, or zero if it did any.
    #[inline(never)]
    fn do_chores(&mut self, now: u64) -> u64 {
        if core::mem::take(&mut self.is_managing)
            || self.store.tidy() == Err(mote_store::Error::Busy)
        {
            return 0;
        }
        let mut due = u64::MAX;
        for slot in self.store.slots() {
            // One that is waiting for the journal has it before the apps' data does.
            let Ok(next) = self.tend(slot, now) else { return 0 };
            due = due.min(next);
            if due == 0 {
                break;
            }
        }
        if HAS_PROCESSES && self.answer_data() { 0 } else { due }
    }

    pub fn flash(&self) -> &F {
        self.store.flash()
    }

    /// Puts a failure of the store in a caller's terms.
    fn managed<T>(&mut self, outcome: mote_store::Result<T>) -> Outcome<T> {
        use mote_store::Error;
        self.is_managing = matches!(outcome, Err(Error::Busy));
        outcome.map_err(|error| match error {
            Error::Busy => Cause::Busy.into(),
            Error::Full => Cause::DataFull.into(),
            Error::OutOfTurn => Cause::Interrupted.into(),
            _ => Cause::FlashFailed.into(),
        })
    }
}

fn carve<'a, T: Pod>(memory: &mut &'a mut [u64], count: usize) -> Result<&'a mut [T], BootError> {
    mote_heap::carve(memory, count).ok_or(BootError::OutOfMemory)
}
