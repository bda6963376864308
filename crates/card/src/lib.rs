//! Mote's Java Card engine: one card, whose applets come from any number of packages.
//!
//! A card does one job at a time: it [starts](Card::start) an app, [answers](Card::submit) a command, or
//! [deletes](Card::tidy) objects. Its driver takes turns between [`Card::run`], which only reads the
//! flash, and [`Card::write`], until it is [idle](Card::is_idle).
//!
//! The runtime that selects applets and passes them commands is Java, in the compiler's `library/`.

#![no_std]
#![forbid(unsafe_code)]

mod classes;
mod deletion;
mod entries;
mod firewall;
mod heap;
mod interpreter;
mod machine;
mod marks;
mod natives;
mod object;
mod persistent;
mod phase;
mod sizes;
mod stop;
mod system;
#[cfg(feature = "testing")]
pub mod testing;
mod thrown;
mod transactions;
mod transfer;
mod units;

use core::ops::Range;

use bytemuck::Pod;
pub use heap::Bytes;
pub use mote_store::memory::Counts;
use mote_store::memory::{self, Memory};
use mote_store::{Error, Flash, Slot};
pub use sizes::Sizes;
pub use thrown::Thrown;
pub use units::Packages;

use self::heap::{EXCHANGE_START, Heap, View, WANTS_DELETION, has_applets};
use self::machine::{Machine, State};
use self::object::UnitId;
use self::persistent::{PATCHES, Persistent};
use self::phase::{ANY_UNIT, Phase, START};
use self::stop::Stop;
use self::thrown::{Cause, Trace};
use self::units::Units;

/// The status word of a job that went well.
pub const SUCCESS: u16 = 0x9000;
const UNKNOWN_ERROR: u16 = 0x6f00;
const WRONG_LENGTH: u16 = 0x6700;

pub struct Card<'a> {
    persistent: Persistent<'a>,
    ram: &'a mut [u8],
    transient_start: usize,
    stack: &'a mut [u16],
    state: State,
    phase: Phase,
    /// Whether the job is a command, whose result is the length of its response.
    is_command: bool,
}

/// What a card borrows for one slice.
pub struct Loan<'s> {
    /// All of it, as [`Flash::mapped`] gives it.
    pub flash: &'s [u8],
    pub packages: &'s Packages<'s>,
    /// Bits that are fit for keys.
    pub random: &'s mut dyn FnMut() -> Option<u32>,
}

impl<'a> Card<'a> {
    /// Reads the card that lies in `pages`, and writes nothing. `ram` has [`Sizes::ram`] bytes.
    ///
    /// It is [`Error::Incompatible`] if the pages are too few, or hold more than these sizes allow.
    pub fn mount<F: Flash>(
        mut ram: &'a mut [u64],
        flash: &F,
        pages: Range<usize>,
        sizes: Sizes,
    ) -> Result<Self, Error> {
        let layout = sizes.layout();
        if layout.lines > memory::capacity(flash, pages.len()) {
            return Err(Error::Incompatible);
        }
        let memory = Memory::mount(flash, pages, carve(&mut ram, layout.lines)?)?;
        let card = Card {
            persistent: Persistent::new(memory, carve(&mut ram, PATCHES)?),
            stack: carve(&mut ram, layout.stack_cells)?,
            ram: carve(&mut ram, layout.bytes)?,
            transient_start: layout.transient_start,
            state: State::START,
            phase: Phase::Idle,
            is_command: false,
        };
        let (used, capacity) = (card.used(flash.mapped(), None), card.capacity());
        let fits = used.persistent <= capacity.persistent && used.transient <= capacity.transient;
        fits.then_some(card).ok_or(Error::Incompatible)
    }

    pub fn is_idle(&self) -> bool {
        matches!(self.phase, Phase::Idle) && !self.persistent.has_chore()
    }

    /// Does as losing power would: clears all that is in RAM, and gives up the job and its transaction.
    /// The job's status is then 6F00.
    pub fn reset(&mut self) {
        self.persistent.abort();
        self.ram.fill(0);
        self.stack.fill(0);
        self.state = State::START;
        self.finish_with(UNKNOWN_ERROR);
    }

    /// Begins to install those of an app's applets that the card lacks.
    pub fn start(&mut self, Slot(slot): Slot) {
        self.begin(Phase::Entering { unit: slot as i8, length: START }, false);
    }

    /// Begins a command. Given an `app`, it can select only that one's applets, and selects the first
    /// by itself if none of them is.
    pub fn submit(&mut self, app: Option<Slot>, command: &[u8]) {
        let unit = app.map_or(ANY_UNIT, |Slot(slot)| slot as i8);
        self.begin(Phase::Entering { unit, length: command.len() as i16 }, true);
        let room = self.ram.get_mut(EXCHANGE_START..self.transient_start).unwrap_or_default();
        match room.get_mut(..command.len()) {
            Some(room) => room.copy_from_slice(command),
            None => self.finish_with(WRONG_LENGTH),
        }
    }

    /// Begins a deletion, if one has been asked for or there are objects of an app that is not `kept`.
    /// It says whether it did.
    pub fn tidy(&mut self, flash: &[u8], kept: impl Fn(Slot) -> bool) -> bool {
        let view = self.view(flash);
        let is_removed = |&slot: &u8| view.account(UnitId(slot)).granules != 0 && !kept(Slot(slot));
        let removed = (0..UnitId::PACKAGES as u8).filter(is_removed).map(|slot| 1 << slot).sum();
        let is_due = removed != 0 || view.get::<u8>(WANTS_DELETION) != 0;
        if is_due {
            self.phase = Phase::Marking(removed);
        }
        is_due
    }

    fn begin(&mut self, phase: Phase, is_command: bool) {
        (self.phase, self.is_command, self.state.uncaught) = (phase, is_command, None);
    }

    fn finish_with(&mut self, status: u16) {
        let response = self.ram.iter_mut().skip(EXCHANGE_START);
        response.zip(status.to_be_bytes()).for_each(|(to, from)| *to = from);
        (self.phase, self.state.result) = (Phase::Idle, if self.is_command { 2 } else { status });
    }

    /// Goes on with the job for about so many reductions, and gives those that it spent.
    pub fn run(&mut self, loan: Loan<'_>, reductions: u32) -> u32 {
        if matches!(self.phase, Phase::Idle) || self.persistent.has_chore() {
            return 0;
        }
        let (Loan { flash, packages, random }, fuel) = (loan, reductions.min(1 << 30) as i32);
        let Card { persistent, ram, stack, state, phase, transient_start, .. } = self;
        let heap = Heap { flash, persistent, ram, transient_start: *transient_start };
        let mut machine = Machine { heap, units: Units::new(packages), stack, state, random, fuel };
        let outcome = phase.advance(&mut machine);
        let spent = fuel.abs_diff(machine.fuel);
        if !matches!(outcome, Ok(()) | Err(Stop::Pause)) {
            self.fail(Cause::Fault);
        }
        spent
    }

    /// Writes what the last slice left to be written, as far as that takes at most one erase.
    /// `flash` is asked for only if there is anything to write.
    pub fn write<'f, F: Flash + 'f>(&mut self, flash: impl FnOnce() -> Result<&'f mut F, Error>) {
        if self.persistent.has_chore()
            && flash()
                .and_then(|it| self.persistent.do_chore(it))
                .is_err_and(|it| it != Error::Busy)
        {
            self.fail(Cause::Fault);
        }
    }

    /// Resets the card, and keeps where the job had got to as what was [thrown](Self::thrown).
    pub fn interrupt(&mut self) {
        self.fail(Cause::Interruption);
    }

    fn fail(&mut self, cause: Cause) {
        let trace = Trace::of(self.state.frame, self.stack);
        self.reset();
        self.state.uncaught = Some(Thrown::new(cause, trace));
    }

    /// Whether one of an app's applets is selected, or its code is running or waiting for a call.
    pub fn is_using(&self, Slot(slot): Slot) -> bool {
        let units = self.state.frame.chain(self.stack).map(|frame| frame.unit);
        units.chain([self.state.selected.unit()]).any(|it| it == UnitId(slot))
    }

    /// Whether any of an app's applets has been installed. If not, its objects are only litter.
    pub fn has_applets(&self, flash: &[u8], Slot(slot): Slot) -> bool {
        self.view(flash).get::<u8>(has_applets(UnitId(slot))) != 0
    }

    /// The last command's, with its status word.
    pub fn response(&self) -> &[u8] {
        let length = if self.is_command { self.state.result.into() } else { 0 };
        self.ram.get(EXCHANGE_START..EXCHANGE_START + length).unwrap_or_default()
    }

    /// The status word of the last command or start.
    pub fn status(&self) -> u16 {
        self.response().last_chunk().map_or(self.state.result, |&it| u16::from_be_bytes(it))
    }

    /// What an applet threw to end the last command or start, an `ISOException` included.
    pub fn thrown(&self) -> Option<&Thrown> {
        self.state.uncaught.as_ref()
    }

    /// What there is for objects.
    pub fn capacity(&self) -> Bytes {
        self.view(&[]).capacity()
    }

    /// What one app's objects take, or all of them.
    pub fn used(&self, flash: &[u8], app: Option<Slot>) -> Bytes {
        let view = self.view(flash);
        app.map_or_else(|| view.total(), |Slot(slot)| view.account(UnitId(slot))).usage()
    }

    /// The writes to flash since the card was mounted.
    pub fn counts(&self) -> Counts {
        self.persistent.counts()
    }

    fn view<'v>(&'v self, flash: &'v [u8]) -> View<'v, 'a> {
        let Card { persistent, transient_start, .. } = self;
        View { flash, persistent, ram: self.ram, transient_start: *transient_start }
    }
}

fn carve<'a, T: Pod>(ram: &mut &'a mut [u64], count: usize) -> Result<&'a mut [T], Error> {
    mote_heap::carve(ram, count).ok_or(Error::TooLarge)
}
