//! Links and monitors. Both processes keep a note of each, so that it goes with either.

use bytemuck::{Pod, Zeroable};
use mote_heap::Error;

use crate::chunks::{Owner, Role};
use crate::message::SEVERED;
use crate::process::Marks;
use crate::{Checked, Index, Kernel, Pid, Reason, Result};

/// What one process asks to have happen between itself and another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    /// If either fails, so does the other.
    Link,
    /// It gets a message when the other ends.
    Monitor,
    /// The other is killed when it ends, however it does.
    Own,
    /// Each gets a message when the other ends.
    Bond,
}

/// `tie:2 is_asker:1 … pid:53`, with the other process's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
struct Note(u64);

impl Note {
    const SHIFT: u32 = 61;

    fn new(tie: Tie, is_asker: bool, other: Pid) -> Note {
        let kind =
            (tie as u64) << 1 | u64::from(is_asker && matches!(tie, Tie::Monitor | Tie::Own));
        Note(kind << Self::SHIFT | other.0)
    }

    fn other(self) -> Pid {
        Pid(self.0 & ((1 << Self::SHIFT) - 1))
    }

    fn is(self, tie: Tie, is_asker: bool) -> bool {
        self == Note::new(tie, is_asker, self.other())
    }
}

fn notes(process: Index) -> Owner {
    Owner::of(process, Role::Ties)
}

impl Kernel<'_> {
    /// Asking again changes nothing. It says whether the other process was known. If it was not, a
    /// monitor brings its message all the same.
    pub fn tie(&mut self, process: Index, other: Pid, tie: Tie) -> Result<bool> {
        if tie == Tie::Monitor && self.is_overrun(process)? {
            return Err(Error::Full);
        }
        if let Some(peer) = self.find_beside(process, other) {
            return self.add_notes(process, peer, tie).map(|()| true);
        }
        let (newest, buffer) = (self.record(process)?.newest, &mut [0; Reason::LONGEST]);
        let is_known = self.pid(newest) == Ok(other);
        if is_known || tie == Tie::Monitor {
            let reason = if is_known { self.copy_reason(newest, buffer)? } else { Reason::UNKNOWN };
            self.tell(process, Note::new(tie, false, other), other, reason)?;
        }
        Ok(is_known)
    }

    /// Has a process [own](Tie::Own) what it spawns from now on, with no moment between the two steps.
    pub fn set_owns_children(&mut self, process: Index, owns: bool) -> Result<()> {
        self.record(process)?.marks.set(Marks::OWNER, owns);
        Ok(())
    }

    pub(crate) fn add_notes(&mut self, process: Index, peer: Index, tie: Tie) -> Result<()> {
        let mut sides = self.sides(process, peer, tie)?;
        // One that many are tied to is not searched each time.
        if self.list::<Note>(sides[0].0)?.len() > self.list::<Note>(sides[1].0)?.len() {
            sides.reverse();
        }
        if peer == process || self.position(sides[0])?.is_some() {
            return Ok(());
        }
        self.push(sides[0].0, sides[0].1)?;
        self.push(sides[1].0, sides[1].1).or_else(|error| self.erase(sides[0]).and(Err(error)))
    }

    pub fn untie(&mut self, process: Index, other: Pid, tie: Tie) -> Result<()> {
        // One that has ended may have yet to act on its notes.
        match self.lookup(other) {
            Some(peer) => {
                self.sides(process, peer, tie)?.into_iter().try_for_each(|it| self.erase(it))
            }
            None => self.erase((notes(process), Note::new(tie, true, other))),
        }
    }

    /// The process, if it is alive and in the same app.
    #[inline]
    pub fn find_beside(&mut self, process: Index, other: Pid) -> Option<Index> {
        self.find(other).filter(|&other| self.app(other) == self.app(process))
    }

    /// Some of them may be to processes that have ended.
    pub fn tie_count(&mut self, process: Index) -> Checked<usize> {
        Ok(self.list::<Note>(notes(process))?.len())
    }

    /// Who is to get a message through one of a process's ties when it ends, if anyone, and why.
    pub fn listener(&mut self, process: Index, at: usize) -> Option<(Index, Tie)> {
        let note = *self.list::<Note>(notes(process)).ok()?.get(at)?;
        let tie = [Tie::Bond, Tie::Monitor].into_iter().find(|&tie| note.is(tie, false))?;
        Some((self.find_staying(note.other())?, tie))
    }

    /// Drops the last tie of a process that is leaving, and has told that listener in its own way.
    pub fn drop_tie(&mut self, process: Index, listener: Index) -> Result<()> {
        let rest = self.tie_count(process)?.saturating_sub(1);
        self.truncate::<Note>(notes(process), rest)?;
        self.count_stale(listener)
    }

    /// Acts on the last tie of a process that has ended or is leaving, and says whether there was any.
    pub fn cut_tie(&mut self, process: Index, reason: Reason) -> Result<bool> {
        let Some(last) = self.tie_count(process)?.checked_sub(1) else { return Ok(false) };
        let note: Note = self.swap_remove(notes(process), last)?;
        let Some(peer) = self.find(note.other()) else { return Ok(true) };
        let pid = self.pid(process)?;
        self.tell(peer, note, pid, reason)?;
        self.count_stale(peer).map(|()| true)
    }

    /// Does to `peer` what a note asks, now that the note's holder has ended.
    fn tell(&mut self, peer: Index, note: Note, ended: Pid, reason: Reason) -> Result<()> {
        if note.is(Tie::Own, true) {
            self.end(peer, Reason::KILLED)
        } else if note.is(Tie::Link, false) && reason.failure.is_some() {
            self.end(peer, reason.through_link())
        } else if note.is(Tie::Monitor, false) || note.is(Tie::Bond, false) {
            let mark = if note.is(Tie::Bond, false) { SEVERED } else { 0 };
            match self.send_down(peer, Pid(ended.0 | mark), reason.text()) {
                // It must not wait for ever for news that was lost.
                Err(Error::Full) => self.end(peer, Reason::OUT_OF_MEMORY),
                sent => sent,
            }
        } else {
            Ok(())
        }
    }

    /// Notes about the dead are dropped together, once they are half of all.
    fn count_stale(&mut self, process: Index) -> Result<()> {
        let is_alive = self.is_alive(process);
        let Some(head) = self.head(notes(process))?.filter(|_| is_alive) else { return Ok(()) };
        head.note += 1;
        let length = head.length as usize;
        if 2 * (head.note as usize) < length {
            return Ok(());
        }
        head.note = 0;
        self.charge(length * Self::STEPS_PER_REDUCTION);
        for at in (0..length).rev() {
            let note = *self.list::<Note>(notes(process))?.get(at).ok_or(Error::Fault)?;
            if self.find_staying(note.other()).is_none() {
                self.swap_remove::<Note>(notes(process), at)?;
            }
        }
        Ok(())
    }

    fn sides(&mut self, process: Index, peer: Index, tie: Tie) -> Checked<[(Owner, Note); 2]> {
        Ok([
            (notes(process), Note::new(tie, true, self.pid(peer)?)),
            (notes(peer), Note::new(tie, false, self.pid(process)?)),
        ])
    }

    fn position(&mut self, (owner, note): (Owner, Note)) -> Checked<Option<usize>> {
        let notes = self.list::<Note>(owner)?;
        let (found, length) = (notes.iter().rposition(|&it| it == note), notes.len());
        self.charge(length - found.unwrap_or(0));
        Ok(found)
    }

    fn erase(&mut self, side: (Owner, Note)) -> Result<()> {
        self.position(side)?.map_or(Ok(()), |at| self.swap_remove::<Note>(side.0, at).map(drop))
    }
}
