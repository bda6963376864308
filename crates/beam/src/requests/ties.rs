//! Links and monitors, and the ends of processes.

use mote_heap::{Error, Word};
use mote_isa::beam::atom;
use mote_kernel::{Failure, Index, Reason, Tie};

use super::text::valid_start;
use crate::process::Process;
use crate::stop::{OrStop, Result, Stop};
use crate::terms::index;

fn tie(is_link: Word) -> Tie {
    if is_link == atom::TRUE { Tie::Bond } else { Tie::Monitor }
}

impl Process<'_, '_> {
    /// Says whether there was memory for it.
    pub(super) fn add_tie(&mut self, peer: Index, tie: Tie) -> Result<bool> {
        let pid = self.kernel.pid(peer)?;
        match self.kernel.tie(self.index, pid, tie) {
            Err(Error::Fault) => Err(Stop::Fault),
            tied => Ok(tied.is_ok()),
        }
    }

    pub(super) fn tie(&mut self, pid: Word, is_link: Word) -> Result {
        let Some(peer) = self.find_staying(pid)? else { return Ok(atom::FALSE) };
        Ok(if self.add_tie(peer, tie(is_link))? { atom::TRUE } else { atom::UNDEFINED })
    }

    pub(super) fn untie(&mut self, pid: Word, is_link: Word) -> Result {
        let is_alive = self.find_staying(pid)?.is_some();
        let pid = self.read(|machine, [pid, ..]| machine.terms.pid(pid).or_badarg())?;
        self.kernel.untie(self.index, pid, tie(is_link))?;
        Ok(atom::boolean(is_alive))
    }

    pub(super) fn listener(&mut self, pid: Word, at: Word, is_link: Word) -> Result {
        let found = self.find(pid)?.zip(index(at));
        match found.and_then(|(process, at)| self.kernel.listener(process, at)) {
            Some((listener, kind)) if kind == tie(is_link) => self.new_pid(listener),
            _ => Ok(atom::UNDEFINED),
        }
    }

    pub(super) fn finish(&mut self) -> Result {
        if self.kernel.tie_count(self.index)? == 0 {
            self.kernel.end(self.index, Reason::NORMAL)?;
        }
        Ok(atom::OK)
    }

    pub(super) fn stop(&mut self, pid: Word) -> Result {
        let Some(process) = self.find_staying(pid)? else { return Ok(atom::FALSE) };
        let buffer = &mut [0; _];
        let reason = self.reason(1, buffer)?;
        self.kernel.end(process, reason)?;
        Ok(atom::TRUE)
    }

    pub(super) fn farewell(&mut self, is_link: Word) -> Result {
        let last = self.kernel.tie_count(self.index)?.checked_sub(1);
        if let Some((listener, kind)) = last.and_then(|it| self.kernel.listener(self.index, it)) {
            if kind != tie(is_link) {
                return Ok(atom::OK);
            }
            let packet = self.read(|machine, [_, signal, ..]| machine.pack(signal));
            match packet.and_then(|packet| self.post(listener, packet, true)) {
                Ok(_) => {
                    return Ok(self.kernel.drop_tie(self.index, listener).map(|()| atom::OK)?);
                }
                // The kernel tells it instead, with only the reason's text.
                Err(Stop::OutOfMemory) => {}
                Err(stop) => return Err(stop),
            }
        }
        let buffer = &mut [0; _];
        let reason = self.reason(2, buffer)?;
        if !self.kernel.cut_tie(self.index, reason)? {
            self.kernel.end(self.index, reason)?;
        }
        Ok(atom::OK)
    }

    /// From the native's arguments, which have a failure's number at `place` and then a text.
    fn reason<'b>(
        &mut self,
        place: usize,
        buffer: &'b mut [u8; Reason::LONGEST],
    ) -> Result<Reason<'b>> {
        let (number, length) = self.read(|machine, arguments| {
            let &[number, text] = arguments.get(place..).and_then(<[_]>::first_chunk).or_fault()?;
            Ok((number, machine.terms.copy_bytes(text, 0, buffer).or_badarg()?.0.len()))
        })?;
        let failure = Failure::ALL.into_iter().find(|&it| Word::int(it as i32) == number);
        Ok(Reason { failure, detail: valid_start(buffer.get(..length).or_fault()?) })
    }
}
