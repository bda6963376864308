//! The device's card, and the jobs that it is given.

mod apps;
mod mail;
mod session;
mod terminal;

pub use mote_card::{Bytes as CardBytes, Sizes as CardSizes, Thrown};
use mote_card::{Card, Loan, Packages};
use mote_link::log::Source;
use mote_package::Envelope;
use mote_store::Store;

use self::session::{Caller, Session};
pub use self::terminal::CardReport;
use super::{BootError, Device, Flash, Settings, Slot, carve};
use crate::engines::HAS_PROCESSES;
use crate::{Board, Vm};

/// An applet's exception says only `ILLEGAL_USE`, which would send its author looking in the wrong place.
const NO_NOISE: &str = ", and the board has no source of noise";

pub(super) struct Reader<'a> {
    card: Card<'a>,
    job: Job,
    session: Session,
    /// The board's clock at the last step.
    now: u64,
    /// A bit for each slot whose running app has had its applets installed.
    started: u16,
    /// Whose mailbox was last served.
    served: Slot,
    /// Whether anything has happened that may have left objects to delete.
    may_tidy: bool,
    /// The deletions that have begun since an app was last removed.
    deletions: u8,
    response: Response,
    /// Whether the terminal has found the card busy with this job.
    is_terminal_waiting: bool,
    /// Whether this job has asked the board for secret bits in vain.
    lacks_noise: bool,
}

/// The one to the terminal's last command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Response {
    Unread,
    Read,
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Job {
    None,
    Tidy,
    Start(Slot),
    /// A command from the caller, to this app.
    Mail(Slot),
    Terminal,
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
            session: Session::default(),
            now: 0,
            started: 0,
            served: Slot(0),
            may_tidy: true,
            deletions: 0,
            response: Response::Gone,
            is_terminal_waiting: false,
            lacks_noise: false,
        }))
    }

    /// The card is idle. A response that the terminal has yet to read is kept until that falls quiet.
    fn admits(&mut self, caller: Caller) -> bool {
        self.session.admits(caller, self.now)
            && (self.response != Response::Unread
                || caller == Caller::Terminal
                || self.session.is_quiet(self.now))
    }

    fn begin(&mut self, caller: Caller, job: Job) {
        if self.session.begin(caller, self.now) {
            self.card.reset();
        }
        (self.job, self.response, self.is_terminal_waiting) = (job, Response::Gone, false);
        self.lacks_noise = false;
    }

    /// A bit for each slot whose code may run. That of an app which has just been updated may not, since the
    /// job that is running began without it.
    fn runnable(&self) -> u16 {
        self.started | if let Job::Start(slot) = self.job { 1 << slot.0 } else { 0 }
    }
}

/// Those of the running apps' packages that are in `slots`, or nothing while one is in the middle of a move.
fn packages<'s, B>(
    slots: u16,
    store: &'s Store<impl Flash>,
    lives: &[super::Life],
    vm: &Vm<B>,
) -> Option<Packages<'s>> {
    let mut packages = [None; _];
    for ((slot, life), place) in store.slots().zip(lives).zip(&mut packages) {
        if let Some(app) = life.app().filter(|_| slots >> slot.0 & 1 != 0) {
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
        let now = board.micros();
        reader.now = now;
        if !reader.card.is_idle() || self.store.is_moving() {
            self.run_card(board, reductions);
            self.interrupt_if_overdue();
            return 0;
        }
        match core::mem::replace(&mut reader.job, Job::None) {
            Job::None if self.begin_card_chore() || HAS_PROCESSES && self.take_mail() => return 0,
            Job::None => return self.reader.as_ref().map_or(u64::MAX, |it| it.session.due(now)),
            Job::Tidy => return 0,
            Job::Start(slot) => {
                if self.is_managing || self.conclude_start(slot, now).is_err() {
                    self.reader.iter_mut().for_each(|reader| reader.job = Job::Start(slot));
                    return 0;
                }
            }
            Job::Mail(slot) if HAS_PROCESSES => self.reply(slot),
            Job::Mail(_) | Job::Terminal => {
                self.reader.iter_mut().for_each(|it| it.response = Response::Unread)
            }
        }
        self.log_uncaught();
        self.reader.iter_mut().for_each(|it| (it.session.since, it.may_tidy) = (now, true));
        0
    }

    /// A job may take as long as it likes, until another is waiting.
    fn interrupt_if_overdue(&mut self) {
        let limit = u64::from(u32::from(self.settings.card_seconds) * 1000) * 1000;
        let Some(reader) = &self.reader else { return };
        if matches!(reader.job, Job::None | Job::Tidy)
            || reader.card.is_idle()
            || reader.now < reader.session.since + limit
        {
            return;
        }
        if reader.is_terminal_waiting
            || self.unstarted_app().is_some()
            || HAS_PROCESSES && self.has_card_mail()
        {
            self.reader.iter_mut().for_each(|reader| {
                reader.card.interrupt();
                reader.session.since = reader.now;
            });
        }
    }

    #[inline(never)]
    fn run_card(&mut self, board: &mut B, reductions: u32) {
        let Some(reader) = &mut self.reader else { return };
        let (slots, Reader { card, job, lacks_noise, .. }) = (reader.runnable(), reader);
        let start = board.micros();
        if let Some(packages) = &packages(slots, &self.store, self.lives, &self.vm) {
            let random = &mut || {
                let bits = board.secret_bits();
                *lacks_noise |= bits.is_none();
                bits
            };
            let flash = self.store.flash().mapped();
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

    /// Begins what must come before any command, and says whether there was anything.
    fn begin_card_chore(&mut self) -> bool {
        let unstarted = self.unstarted_app();
        let Some(reader) = &mut self.reader else { return false };
        let (flash, kept) = (self.store.flash().mapped(), |it| self.store.entry(it).exists());
        if core::mem::take(&mut reader.may_tidy) && reader.card.tidy(flash, kept) {
            (reader.job, reader.deletions) = (Job::Tidy, reader.deletions.saturating_add(1));
        } else if let Some(slot) = unstarted.filter(|_| reader.admits(Caller::Installer)) {
            reader.begin(Caller::Installer, Job::Start(slot));
            reader.card.start(slot);
        }
        reader.job != Job::None
    }

    pub(super) fn tidy_card(&mut self) {
        self.reader.iter_mut().for_each(|it| (it.may_tidy, it.deletions) = (true, 0));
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
        if self.reader.as_ref().is_some_and(|it| it.lacks_noise) {
            ["It asked for random bits", NO_NOISE, "\n"].into_iter().for_each(write);
        }
    }
}
