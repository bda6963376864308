//! Apps: the processes that run one package, under one quota.

use bytemuck::{Pod, Zeroable};
use mote_heap::Error;

use crate::chunks::{Owner, Role, Table};
use crate::process::Life;
use crate::{Checked, Index, Kernel, Reason, Result, Traits};

/// One of the apps that are loaded. A later one may get the number of one that was unloaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct App(pub u8);

impl App {
    pub const MOST: usize = 16;
}

/// Sizes are in slots.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Account {
    /// Zero where there is no app.
    pub quota: u32,
    pub used: u32,
    /// The words of the messages in its mailboxes.
    pub mail: u32,
    /// How many of those are in [parcels](crate::post).
    pub parcels: u32,
    pub first: Index,
    /// How many of its processes are alive, and not [hidden](Traits::HIDDEN).
    pub living: u32,
    pub engine: u16,
    /// Whether parcels go only to its [listener](Kernel::listen).
    pub needs_listener: u16,
    /// Whether it is to go once its processes have.
    is_unloading: u16,
    /// Whether its quota is [promised](Kernel::promise).
    pub is_promised: u16,
}

impl Kernel<'_> {
    pub(crate) fn account(&mut self, app: App) -> Checked<&mut Account> {
        self.entry(Table::Apps, app.0.into())
    }

    pub(crate) fn app_of(&mut self, process: Index) -> Checked<&mut Account> {
        self.app(process).and_then(|app| self.account(app))
    }

    /// `start` spawns its first process. The quota is in bytes, and the engine is its place among the
    /// kernel's stack visitors. It fails with [`Error::TooLarge`] if there are [too many](App::MOST).
    pub fn load(
        &mut self,
        quota: u32,
        engine: usize,
        start: &mut dyn FnMut(&mut Self, App) -> Result<Index>,
    ) -> Result<App> {
        let accounts = self.table::<Account>(Table::Apps)?;
        let (vacant, count) = (accounts.iter().position(|it| it.quota == 0), accounts.len());
        match vacant {
            None if count == App::MOST => return Err(Error::TooLarge),
            None => self.push(Table::Apps, Account::zeroed())?,
            Some(_) => {}
        }
        let app = App(vacant.unwrap_or(count) as u8);
        let quota = (quota / 8).clamp(1, self.arena.slots.len().max(1) as u32);
        *self.account(app)? = Account { quota, engine: engine as u16, ..Account::zeroed() };
        match start(self, app) {
            Ok(first) => {
                self.account(app)?.first = first;
                Ok(app)
            }
            Err(_) => self.close_account(app).and(Err(Error::Full)),
        }
    }

    /// When the whole arena runs short, the processes of apps with no such promise end before this one's.
    pub fn promise(&mut self, app: App) {
        _ = self.account(app).map(|account| account.is_promised = true.into());
    }

    /// Kills all of an app's processes. The rest of their memory comes free in their next turns.
    pub fn unload(&mut self, app: App) -> Result<()> {
        let account = self.account(app)?;
        account.is_unloading = true.into();
        let first = core::mem::replace(&mut account.first, Index::NONE);
        self.state.ended_apps &= !(1 << app.0);
        for process in (1..=self.record_count()?).map(Index) {
            if self.app(process)? == app {
                self.end(process, Reason::KILLED)?;
            }
        }
        match self.record(first) {
            Ok(record) if record.life == Life::GONE => self.forget(first),
            _ => Ok(()),
        }
    }

    /// The app's first process, while that is alive.
    pub fn first_process(&mut self, app: App) -> Option<Index> {
        self.account(app).map(|account| account.first).ok().filter(|&it| self.is_alive(it))
    }

    pub fn living_processes(&mut self, app: App) -> u32 {
        self.account(app).map_or(0, |account| account.living)
    }

    /// Whether some app that was unloaded has yet to give all its memory back.
    pub fn is_unloading(&mut self) -> bool {
        self.table::<Account>(Table::Apps)
            .is_ok_and(|all| all.iter().any(|it| it.is_unloading != 0))
    }

    /// Counts a process as ended. If the app's last one fails, and its first did not, it takes the
    /// first one's place, so that its reason is kept.
    pub(crate) fn note_ending(&mut self, process: Index, has_failed: bool) -> Result<()> {
        if self.traits(process).contains(Traits::HIDDEN) {
            return Ok(());
        }
        let app = self.app(process)?;
        let account = self.account(app)?;
        account.living -= 1;
        let Account { first, living, .. } = *account;
        if first == process {
            self.state.ended_apps |= 1 << app.0;
        } else if has_failed
            && living == 0
            && self.ending(app).is_some_and(|it| it.failure.is_none())
        {
            self.account(app)?.first = process;
            if self.record(first)?.life == Life::GONE {
                self.forget(first)?;
            }
        }
        Ok(())
    }

    /// Why the app's first process ended, once it has; or why its last one failed.
    pub fn ending(&mut self, app: App) -> Option<Reason<'_>> {
        let first = self.account(app).ok()?.first.some().filter(|&it| !self.is_alive(it))?;
        self.reason(first).ok()
    }

    pub fn bytes_used_by(&mut self, app: App) -> usize {
        self.account(app).map_or(0, |account| 8 * account.used as usize)
    }

    /// Frees what is left of a process that has ended.
    pub(crate) fn forget(&mut self, process: Index) -> Result<()> {
        let app = self.app(process)?;
        self.set_size(Owner::of(process, Role::Mailbox), 0)?;
        self.free_record(process)?;
        match *self.account(app)? {
            Account { used: 0, is_unloading: 1.., .. } => self.close_account(app),
            _ => Ok(()),
        }
    }

    fn close_account(&mut self, app: App) -> Result<()> {
        *self.account(app)? = Account::zeroed();
        let last = self.table::<Account>(Table::Apps)?.iter().rposition(|it| it.quota != 0);
        self.truncate::<Account>(Table::Apps, last.map_or(0, |last| last + 1))
    }
}
