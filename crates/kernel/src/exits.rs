//! How a process ends: at once as far as anyone can see, and then over as many turns as its ties take.

use mote_heap::Stop;

use crate::chunks::{Owner, Role, Table};
use crate::process::{Life, Marks, Record};
use crate::{Board, Checked, Failure, Index, Kernel, Next, Priority, Result, sizes};

/// Why a process ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reason<'a> {
    pub failure: Option<Failure>,
    /// The program's own words, if any: at most [`Reason::LONGEST`] bytes.
    pub detail: &'a str,
}

impl<'a> Reason<'a> {
    pub const LONGEST: usize = 200;

    pub const NORMAL: Reason<'static> = Reason { failure: None, detail: "" };
    pub const KILLED: Reason<'static> = Reason::plain(Failure::Killed);
    pub const OUT_OF_MEMORY: Reason<'static> = Reason::plain(Failure::OutOfMemory);
    pub const FAULT: Reason<'static> = Reason::plain(Failure::Fault);

    /// What a monitor brings if the process had already gone.
    pub(crate) const UNKNOWN: Reason<'static> = Reason { failure: None, detail: "no such process" };

    pub const fn plain(failure: Failure) -> Self {
        Reason { failure: Some(failure), detail: "" }
    }

    /// What its monitors are told.
    pub fn text(self) -> &'a str {
        match self.detail {
            "" => self.failure.map_or("normal", Failure::reason),
            detail => detail,
        }
    }

    pub(crate) fn through_link(self) -> Self {
        Reason { failure: Some(Failure::Linked), detail: self.text() }
    }
}

impl Kernel<'_> {
    /// Ends a process, which may be the running one. It does nothing to one that has ended.
    pub fn end(&mut self, process: Index, reason: Reason) -> Result<()> {
        if !self.is_alive(process) {
            return Ok(());
        }
        #[cfg(feature = "testing")]
        self.famine.note_ending(reason.failure);
        self.wake(process, Priority::High as u8)?;
        self.unregister(process)?;
        self.empty_mailbox(process)?;
        self.drop_request(process)?;
        let record = self.record(process)?;
        (record.life, record.priority) = (Life::EXITING, reason.failure.map_or(0, |it| it as u8));
        self.note_ending(process, reason.failure.is_some())?;
        if reason.failure.is_some() {
            self.free_memory(process)?;
        }
        let text = Owner::of(process, Role::Mailbox);
        match reason.detail {
            "" => Ok(()),
            // Where even this will not fit, the failure alone must do.
            detail => self.set_text(text, detail).or_else(|_| self.set_size(text, 0)),
        }
    }

    /// Keeps a text of up to [`Reason::LONGEST`] bytes for the firmware, if there is room.
    pub fn set_last_error(&mut self, text: &str) {
        _ = self
            .set_text(Table::Error.into(), text)
            .or_else(|_| self.set_size(Table::Error.into(), 0));
    }

    pub fn last_error(&mut self) -> &str {
        self.text(Table::Error.into()).unwrap_or_default()
    }

    pub(crate) fn reason(&mut self, process: Index) -> Checked<Reason<'_>> {
        let code = self.record(process)?.priority;
        let failure = Failure::ALL.into_iter().find(|&failure| failure as u8 == code);
        Ok(Reason { failure, detail: self.text(Owner::of(process, Role::Mailbox))? })
    }

    pub(crate) fn copy_reason<'b>(
        &mut self,
        process: Index,
        buffer: &'b mut [u8; Reason::LONGEST],
    ) -> Checked<Reason<'b>> {
        let Reason { failure, detail } = self.reason(process)?;
        let copy = buffer.get_mut(..detail.len()).ok_or(Stop)?;
        copy.copy_from_slice(detail.as_bytes());
        Ok(Reason { failure, detail: str::from_utf8(copy).map_err(|_| Stop)? })
    }

    /// One turn of a process that has ended.
    #[inline(never)]
    pub(crate) fn wind_up(&mut self, process: Index, board: &mut dyn Board) -> Result<Next> {
        self.free_memory(process)?;
        self.release_claims(process, board)?;
        self.set_newest(process, None)?;
        if self.foreign_count(process)? > 0 {
            self.requeue(process)?;
            return self.remove_foreign(process, 0).map(Next::Finalize);
        }
        self.cut_ties(process).map(|()| Next::Done)
    }

    fn cut_ties(&mut self, process: Index) -> Result<()> {
        let buffer = &mut [0; Reason::LONGEST];
        let reason = self.copy_reason(process, buffer)?;
        while self.cut_tie(process, reason)? {
            self.charge(8 * Self::STEPS_PER_REDUCTION);
            if self.fuel <= 0 {
                return self.requeue(process);
            }
        }
        self.bury(process)
    }

    /// Does all that is left for a small process that has ended with nothing tied to it, and says
    /// whether it was such a one.
    pub(crate) fn wind_up_at_once(&mut self, process: Index) -> Result<bool> {
        let &mut Record { life: Life::EXITING, chunks, .. } = self.record(process)? else {
            return Ok(false);
        };
        let size = |role: Role| self.arena.size(chunks[role as usize]);
        let is_small = size(Role::Block) + size(Role::Code) <= sizes::SMALL;
        if !is_small || size(Role::Ties) + size(Role::Foreign) > 0 || self.has_claims() {
            return Ok(false);
        }
        self.free_memory(process)?;
        self.set_newest(process, None)?;
        self.bury(process).map(|()| true)
    }

    fn bury(&mut self, process: Index) -> Result<()> {
        let is_newest = self.record(process)?.marks.contains(Marks::NEWEST);
        if is_newest || self.app_of(process)?.first == process {
            self.record(process)?.life = Life::GONE;
            return Ok(());
        }
        self.forget(process)
    }

    fn free_memory(&mut self, process: Index) -> Result<()> {
        self.set_size(Owner::of(process, Role::Block), 0)?;
        self.set_size(Owner::of(process, Role::Code), 0)
    }
}
