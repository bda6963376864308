//! The device's card, and whose turn it is to use it.
//!
//! The card has one session. It is reset whenever a command comes from someone other than the last,
//! so that nobody inherits another's selected applet or verified PIN.

mod apps;
mod mail;
mod terminal;

pub use mote_card::{Bytes as CardBytes, Sizes as CardSizes, Thrown};
use mote_card::{Card, Loan, Packages};
use mote_link::log::Source;
use mote_package::Envelope;
use mote_store::Store;

pub use self::terminal::CardReport;
use super::{BootError, Device, Flash, Settings, Slot, carve};
use crate::engines::HAS_PROCESSES;
use crate::{Board, Vm};

/// How long a response waits for the terminal, while the apps' commands wait for the card.
const PATIENCE_MICROS: u64 = 1_000_000;

pub(super) struct Reader<'a> {
    card: Card<'a>,
    job: Job,
    /// Whose session it is. There is none once that one has gone.
    caller: Option<Caller>,
    /// A bit for each slot whose running app has had its applets installed.
    started: u16,
    /// Whose mailbox was last served.
    served: Slot,
    /// Whether anything has happened that may have left objects to delete.
    may_tidy: bool,
    /// Whether the card still holds the response to the terminal's last command.
    has_response: bool,
    /// Whether the terminal has found the card busy, and so is given a chance before the next app.
    is_wanted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Caller {
    Terminal,
    Firmware,
    App(Slot),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Job {
    None,
    Tidy,
    Start(Slot),
    /// A command from the caller, to this app.
    Mail(Slot),
    Terminal,
    /// The terminal has until then to take its response.
    Held(u64),
}

impl<'a> Reader<'a> {
    #[inline(never)]
    pub fn new(
        memory: &mut &'a mut [u64],
        store: &Store<impl Flash>,
        settings: &Settings,
    ) -> Result<Option<Self>, BootError> {
        if settings.card_pages == 0 || settings.card.persistent == 0 {
            return Ok(None);
        }
        let ram = carve(memory, settings.card.ram() / size_of::<u64>())?;
        let card = Card::mount(ram, store.flash(), store.reserved_pages(), settings.card);
        Ok(Some(Reader {
            card: card.map_err(|_| BootError::Incompatible)?,
            job: Job::None,
            caller: None,
            started: 0,
            served: Slot(0),
            may_tidy: true,
            has_response: false,
            is_wanted: false,
        }))
    }

    fn submit(&mut self, caller: Caller, app: Option<Slot>, command: &[u8]) {
        if self.caller.replace(caller) != Some(caller) {
            self.card.reset();
        }
        self.card.submit(app, command);
        (self.job, self.has_response) = (app.map_or(Job::Terminal, Job::Mail), false);
    }
}

/// The running apps' packages by their slots, or nothing while one of them is in the middle of a move.
fn packages<'s, B>(
    store: &'s Store<impl Flash>,
    lives: &[super::Life],
    vm: &Vm<B>,
) -> Option<Packages<'s>> {
    let mut packages = [None; _];
    for ((slot, life), place) in store.slots().zip(lives).zip(&mut packages) {
        if let Some(app) = life.app() {
            let sealed = vm.library.packages.get(usize::from(app.0)).copied().flatten();
            *place = Some(sealed?.at(store.package(slot)?)?);
        }
    }
    Some(packages)
}

impl<B: Board, F: Flash> Device<'_, B, F> {
    /// Does a piece of the card's work. It says when there will next be any, or zero if it did some.
    #[inline(never)]
    pub(super) fn step_card(&mut self, board: &mut B, reductions: u32) -> u64 {
        let Some(reader) = &mut self.reader else { return u64::MAX };
        if !reader.card.is_idle() || self.store.is_moving() {
            self.run_card(board, reductions);
            return 0;
        }
        let now = board.micros();
        match core::mem::replace(&mut reader.job, Job::None) {
            Job::None => return if self.find_card_job() { 0 } else { u64::MAX },
            Job::Held(until) if now < until => {
                reader.job = Job::Held(until);
                return until;
            }
            Job::Held(_) | Job::Tidy => return 0,
            Job::Start(slot) => {
                if self.is_managing || self.conclude_start(slot, now).is_err() {
                    self.reader.iter_mut().for_each(|reader| reader.job = Job::Start(slot));
                    return 0;
                }
            }
            Job::Mail(_) if !HAS_PROCESSES => {}
            Job::Mail(slot) => self.reply(slot),
            Job::Terminal => {
                (reader.job, reader.has_response) = (Job::Held(now + PATIENCE_MICROS), true)
            }
        }
        self.log_uncaught();
        self.tidy_card();
        0
    }

    #[inline(never)]
    fn run_card(&mut self, board: &mut B, reductions: u32) {
        let Some(Reader { card, job, .. }) = &mut self.reader else { return };
        let start = board.micros();
        if let Some(packages) = &packages(&self.store, self.lives, &self.vm) {
            let (flash, random) = (self.store.flash().mapped(), &mut || board.secret_bits());
            let spent = card.run(Loan { flash, packages, random }, reductions);
            self.vm.kernel.statistics.reductions += u64::from(spent);
        }
        // Its first write needs the journal, which a caller may be waiting for.
        if !self.is_managing {
            card.write(|| self.store.flash_mut());
        }
        if let Job::Start(slot) | Job::Mail(slot) = *job
            && let Ok(life) = self.life(slot)
        {
            life.micros = life.micros.wrapping_add(board.micros().wrapping_sub(start) as u32);
        }
    }

    fn find_card_job(&mut self) -> bool {
        let is_wanted = |reader: &mut Reader| core::mem::take(&mut reader.is_wanted);
        self.begin_card_chore()
            || self.reader.as_mut().is_some_and(is_wanted)
            || HAS_PROCESSES && self.take_mail()
    }

    /// Begins what must come before any command, and says whether there was anything.
    fn begin_card_chore(&mut self) -> bool {
        let unstarted = self.unstarted_app();
        let Some(reader) = &mut self.reader else { return false };
        let (flash, kept) = (self.store.flash().mapped(), |it| self.store.entry(it).exists());
        if core::mem::take(&mut reader.may_tidy) && reader.card.tidy(flash, kept) {
            reader.job = Job::Tidy;
        } else if let Some(slot) = unstarted {
            reader.card.start(slot);
            (reader.job, reader.has_response) = (Job::Start(slot), false);
        }
        reader.job != Job::None
    }

    pub(super) fn tidy_card(&mut self) {
        self.reader.iter_mut().for_each(|reader| reader.may_tidy = true);
    }

    #[inline(never)]
    fn log_uncaught(&mut self) {
        let thrown = self.reader.as_ref().and_then(|it| it.card.thrown());
        let Some((thrown, slot)) =
            thrown.filter(|it| !it.is_status()).and_then(|it| Some((it, it.slot()?)))
        else {
            return;
        };
        let (store, log) = (&self.store, &mut self.log);
        let writer = || {
            let name = str::from_utf8(store.name(slot)).unwrap_or_default();
            (
                name,
                store
                    .package(slot)
                    .and_then(|it| Envelope::parse(it).ok())
                    .map_or(0, |it| it.checksum),
            )
        };
        let write = &mut |text: &str| log.write(slot, Source::Errors, text, &writer);
        write("Uncaught ");
        thrown.describe(&|slot| store.package(slot), write);
        write("\n");
    }
}
