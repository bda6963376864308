//! Who gets an app's parcels.
//!
//! An engine whose processes cannot leave a message in the mailbox has one of them listen. That keeps
//! what it is not ready for in its own block, and says how much, so that senders are still held back.

use mote_heap::Error;

use crate::{App, Board, Index, Kernel, Resource, Result};

/// No device or channel has these numbers. The claim's note is the bytes that the listener keeps.
const fn inbox(app: App) -> Resource {
    Resource(Kernel::FIRST_INBOX + app.0 as u32)
}

impl Kernel<'_> {
    pub const FIRST_INBOX: u32 = 16 << 24;

    /// The process that parcels for this registered name go to. The name may be empty.
    pub fn receiver(&mut self, app: App, name: &str) -> Option<Index> {
        let is_unnamed = name.is_empty();
        let named =
            if is_unnamed { self.first_process(app) } else { self.whereis(app, name).ok()? };
        if self.account(app).ok()?.needs_listener == 0 {
            return named;
        }
        self.holding(inbox(app)).map(|it| it.0).filter(|&it| is_unnamed || named == Some(it))
    }

    /// From now on the app gets no parcels while it has no listener.
    pub fn require_listener(&mut self, app: App) -> Result<()> {
        self.account(app)?.needs_listener = true.into();
        Ok(())
    }

    /// Says whether the process is now its app's one listener.
    pub fn listen(&mut self, process: Index, board: &mut dyn Board) -> Result<bool> {
        let inbox = inbox(self.app(process)?);
        match self.holding(inbox) {
            Some((holder, _)) => Ok(holder == process),
            None => self.claim(process, inbox, board),
        }
    }

    /// Notes the bytes of parcels that a listener keeps, and gives its app's room for them. Any other
    /// process has none.
    pub fn keep_parcels(&mut self, process: Index, bytes: u32) -> Result<usize> {
        let app = self.app(process)?;
        let Some((_, kept)) = self.holding(inbox(app)).filter(|it| it.0 == process) else {
            return Ok(0);
        };
        *kept = bytes;
        self.account(app).map(|it| crate::post::room(it.quota)).map_err(Error::from)
    }

    /// A process has received a message. If it keeps parcels, it gets news, for it may now be ready.
    #[inline]
    pub fn note_receipt(&mut self, process: Index) {
        if self.has_claims()
            && let Ok(app) = self.app(process)
        {
            self.remind(process, inbox(app));
        }
    }

    pub(crate) fn kept_parcels(&mut self, app: App) -> usize {
        self.holding(inbox(app)).map_or(0, |(_, &mut bytes)| bytes as usize)
    }
}
