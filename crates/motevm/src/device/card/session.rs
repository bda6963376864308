//! Whose turn it is to use the card.
//!
//! The card has one session. It is reset whenever a command comes from someone other than the last,
//! so that nobody inherits a selected applet or a verified PIN. So that a caller can finish a series of
//! commands, others wait until it has fallen quiet, or has kept them waiting too long.

use crate::device::Slot;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caller {
    Terminal,
    Firmware,
    App(Slot),
    /// The device itself, which has applets to install.
    Installer,
}

impl Caller {
    /// In microseconds: the silence that ends its turn, and the longest that it keeps another waiting.
    fn allowance(self) -> (u64, u64) {
        match self {
            Caller::Terminal => (1_000_000, 10_000_000),
            Caller::Firmware | Caller::App(_) => (50_000, 1_000_000),
            Caller::Installer => (0, 0),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Session {
    /// There is none once that one has gone.
    pub holder: Option<Caller>,
    /// When its last job began or ended.
    pub since: u64,
    wanted_since: Option<u64>,
}

impl Session {
    /// When the holder's turn is over, as things stand.
    fn end(&self) -> u64 {
        let (silence, longest) = self.holder.map_or((0, 0), Caller::allowance);
        self.wanted_since.map_or(u64::MAX, |it| it + longest).min(self.since + silence)
    }

    pub fn is_quiet(&self, now: u64) -> bool {
        now >= self.since + self.holder.map_or(0, |it| it.allowance().0)
    }

    /// Whether a caller may begin now. If not, it is waiting.
    pub fn admits(&mut self, caller: Caller, now: u64) -> bool {
        if self.holder != Some(caller) {
            self.wanted_since.get_or_insert(now);
            return now >= self.end();
        }
        // Once the other has had its chance and not taken it, it has stopped waiting.
        if self.is_quiet(now) {
            self.wanted_since = None;
        }
        self.wanted_since.is_none() || now < self.end()
    }

    /// Says whether the card must be reset. The installer leaves a session alone, unless it has to deselect.
    pub fn begin(&mut self, caller: Caller, now: u64) -> bool {
        let is_new = self.holder != Some(caller);
        self.wanted_since.take_if(|_| is_new);
        self.since = now;
        caller != Caller::Installer && self.holder.replace(caller) != Some(caller)
    }

    /// When there is next any point in asking, if anyone is waiting.
    pub fn due(&self, now: u64) -> u64 {
        let silence = self.holder.map_or(0, |it| it.allowance().0);
        let moments = self.wanted_since.map(|_| [self.end(), self.since + silence]);
        moments.into_iter().flatten().find(|&it| it > now).unwrap_or(u64::MAX)
    }
}
