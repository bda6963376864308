//! Sending within an app, and the limits that hold a sender back. Other apps use the [post](crate::post).

use mote_heap::{Address, Error};

use crate::apps::Account;
use crate::arena::footprint;
use crate::chunks::{Owner, Role};
use crate::mailbox::{BACKLOG, slots_for};
use crate::message::{DOWN, EVENT, SIGNAL, VALUE};
use crate::process::Life;
use crate::{Checked, Event, Index, Kernel, Pid, Result, sizes};

impl Kernel<'_> {
    /// Sends words from the sender's block, once they have been [admitted](Self::admit).
    pub fn send(&mut self, from: Index, to: Index, at: Address, words: usize) -> Result<()> {
        self.send_as(VALUE, from, to, at, words)
    }

    /// The same, for a [signal](crate::Message::Signal).
    pub fn signal(&mut self, from: Index, to: Index, at: Address, words: usize) -> Result<()> {
        self.send_as(SIGNAL, from, to, at, words)?;
        Ok(self.mark_urgent(to).map(drop)?)
    }

    /// Asks a process to take all that is now in its mailbox, and says whether there is anything.
    pub fn hurry(&mut self, process: Index) -> Result<bool> {
        let has_mail = self.mark_urgent(process)?;
        self.notify(process).map(|()| has_mail)
    }

    fn send_as(
        &mut self,
        kind: u32,
        from: Index,
        to: Index,
        at: Address,
        words: usize,
    ) -> Result<()> {
        let source = self.words_in_block(from, at, words)?;
        let target = self.append(to, kind, words)?;
        self.move_words(source, target.start)?;
        let is_busy = from != to && self.record(to)?.life != Life::WAITING;
        if is_busy && self.mail(to)?.1.len() > BACKLOG + words {
            self.give_way();
        }
        self.notify(to)
    }

    /// It is dropped if the mailbox is full.
    pub(crate) fn send_event(&mut self, to: Index, event: Event) -> Result<()> {
        match self.admit(to, 2) {
            Err(Error::Full) => Ok(()),
            Err(error) => Err(error),
            Ok(()) => Ok(self.write(to, EVENT, &[event.source.0, event.value as u32], "")?),
        }
    }

    /// A full mailbox does not stop it. A lack of memory does, unless a larger process is to blame.
    pub(crate) fn send_down(&mut self, to: Index, pid: Pid, reason: &str) -> Result<()> {
        let words = 3 + reason.len().div_ceil(4);
        if self.reserve_mail(to, words, 0).is_err() {
            let own_size = self.contents(Owner::of(to, Role::Block))?.len();
            self.seize(to, footprint(slots_for(0, 1 + words)), own_size)?;
            self.reserve_mail(to, words, 0)?;
        }
        self.write(to, DOWN, &[pid.0 as u32, (pid.0 >> 32) as u32, reason.len() as u32], reason)?;
        self.hurry(to).map(drop)
    }

    /// Makes room for a message, or fails with [`Error::Full`].
    ///
    /// All of an app's mailboxes together hold half of its quota, and never take the last of the
    /// memory, so that its processes can still run and empty them. A short one is let off both, so
    /// that a flood elsewhere does not cut it off.
    pub fn admit(&mut self, to: Index, words: usize) -> Result<()> {
        let Account { mail, parcels, quota, .. } = *self.app_of(to)?;
        let (mail, quota) = ((mail - parcels) as usize, quota as usize);
        let length = self.own_mail(to)? + words;
        let is_long = length > BACKLOG;
        if length >= self.mail_limit(to)? || (is_long && mail + words >= quota) {
            return Err(Error::Full);
        }
        self.reserve_mail(to, words, if is_long { sizes::reserve(quota).min(mail / 4) } else { 0 })
    }

    /// Half of its process's quota, and a quarter of its app's.
    fn mail_limit(&mut self, process: Index) -> Checked<usize> {
        // Quotas are in slots, so as numbers of words they are already halved.
        Ok(self.record(process)?.quota.min(self.app_of(process)?.quota / 2) as usize)
    }

    /// Whether news of endings, which no limit stops, has taken a mailbox well past its own.
    pub(crate) fn is_overrun(&mut self, process: Index) -> Checked<bool> {
        Ok(self.own_mail(process)? > self.mail_limit(process)? / 2 * 3)
    }

    /// The words in a mailbox that have come from within its app.
    fn own_mail(&mut self, process: Index) -> Checked<usize> {
        Ok(self.mail(process)?.1.len() - self.record(process)?.parcels as usize)
    }

    fn write(&mut self, to: Index, kind: u32, fields: &[u32], text: &str) -> Checked<()> {
        let range = self.append(to, kind, fields.len() + text.len().div_ceil(4))?;
        let bytes = bytemuck::must_cast_slice::<_, u8>(fields).iter().chain(text.as_bytes());
        let room: &mut [u8] = bytemuck::must_cast_slice_mut(self.words(range)?);
        room.iter_mut().zip(bytes).for_each(|(slot, byte)| *slot = *byte);
        Ok(())
    }
}
