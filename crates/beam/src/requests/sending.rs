//! Messages and signals to a process of the same app.

use mote_heap::{Error, Word};
use mote_isa::beam::atom;
use mote_kernel::{Index, Pid};

use super::Request;
use crate::machine::Machine;
use crate::packing::Packet;
use crate::process::Process;
use crate::stop::{OrStop, Result, Stop};

/// How many turns a sender waits for a full mailbox to be read, before it has the receiver take all of
/// that into its own block. Then it is the receiver that runs out of memory, if any does.
const PATIENCE: usize = 32;

#[derive(Clone, Copy, Debug)]
pub struct Letter {
    to: Pid,
    packet: Packet,
    is_signal: bool,
}

impl Machine<'_> {
    pub fn send(&mut self, to: Pid, term: Word, is_signal: bool) -> Result {
        let packet = self.pack(term)?;
        self.request = Some(Request::Send(Letter { to, packet, is_signal }));
        Err(Stop::Request)
    }
}

impl Process<'_, '_> {
    /// Says whether the receiver was alive.
    pub(super) fn send(&mut self, letter: Letter) -> Result {
        let Some(to) = self.kernel.find_beside(self.index, letter.to) else {
            return Ok(atom::FALSE);
        };
        self.post(to, letter.packet, letter.is_signal)
    }

    /// As [`Self::deliver`], but it waits for a full mailbox to be read.
    pub(super) fn post(&mut self, to: Index, packet: Packet, is_signal: bool) -> Result {
        match self.deliver(to, packet, is_signal) {
            Err(Stop::OutOfMemory) if self.kernel.has_mail(to) => self.wait_for_room(to),
            delivered => delivered.map(|()| atom::TRUE),
        }
    }

    /// The packet is this process's task.
    pub(super) fn deliver(&mut self, to: Index, packet: Packet, is_signal: bool) -> Result<()> {
        let collections = self.kernel.statistics.collections;
        self.kernel.admit(to, packet.words)?;
        let start = self.packet_since(collections, packet)?.start();
        let sent: core::result::Result<(), Error> = match is_signal {
            true => self.kernel.signal(self.index, to, start, packet.words),
            false => self.kernel.send(self.index, to, start, packet.words),
        };
        Ok(sent?)
    }

    /// Where a packet is now, given where it was after so many of the kernel's collections.
    pub(super) fn packet_since(&mut self, collections: u32, packet: Packet) -> Result<Packet> {
        match self.kernel.statistics.collections {
            now if now == collections && now < u32::MAX => Ok(packet),
            _ => self.lend(self.index, |machine| machine.pack(Word::ZERO))?,
        }
    }

    fn wait_for_room(&mut self, to: Index) -> Result {
        let is_own = to == self.index;
        let has_waited = self.lend(self.index, |machine| {
            let progress = &mut machine.task.as_mut()?.progress;
            *progress = Word::count(progress.to_count() + 1);
            let has_waited = is_own || progress.to_count() > PATIENCE;
            // Without a task it takes its own mail too, which the receiver may be waiting for.
            Some(machine.task.take_if(|_| has_waited).is_some())
        })?;
        if has_waited.or_fault()? {
            self.kernel.hurry(to)?;
        }
        Err(Stop::Paused)
    }
}
