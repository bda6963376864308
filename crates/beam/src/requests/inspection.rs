//! What a program may learn of its app's processes.

use mote_heap::Word;
use mote_isa::beam::atom;
use mote_kernel::Traits;

use crate::process::Process;
use crate::stop::{OrStop, Result};
use crate::terms::index;

impl Process<'_, '_> {
    pub(super) fn process_at(&mut self, place: Word) -> Result {
        let place = index(place).or_badarg()? as u32;
        if place > self.kernel.places() {
            return Ok(atom::UNDEFINED);
        }
        let found = self.kernel.neighbour_at(self.index, place).filter(|&it| self.is_staying(it));
        found.map_or(Ok(atom::FALSE), |process| self.new_pid(process))
    }

    pub(super) fn details(&mut self, pid: Word) -> Result {
        let Some(process) = self.find(pid)? else { return Ok(atom::UNDEFINED) };
        let (details, app) = (self.kernel.details(process)?, self.kernel.app(process)?);
        let is_hidden = self.kernel.traits(process).contains(Traits::HIDDEN);
        let is_first = self.kernel.first_process(app) == Some(process);
        let ties = self.kernel.tie_count(process)?;
        let stack = self.lend(process, |it| it.registers.stack.len() - it.registers.top)?;
        self.with_room(|machine| {
            let terms = &mut machine.terms;
            let fields = [
                terms.new_atom(b"details")?,
                atom::boolean(details.is_waiting),
                atom::boolean(is_hidden),
                atom::boolean(is_first),
                Word::count(ties),
                terms.new_i64(details.block_bytes as i64)?,
                terms.new_i64((stack * size_of::<Word>()) as i64)?,
                terms.new_i64(details.total_bytes as i64)?,
            ];
            terms.new_tuple(&fields)
        })
    }

    pub(super) fn statistics(&mut self) -> Result {
        let app = self.kernel.app(self.index)?;
        let (living, bytes) = (self.kernel.living_processes(app), self.kernel.bytes_used_by(app));
        let reductions = self.kernel.statistics.reductions;
        self.with_room(|machine| {
            let terms = &mut machine.terms;
            let fields = [
                terms.new_atom(b"statistics")?,
                Word::count(living as usize),
                terms.new_i64(bytes as i64)?,
                terms.new_i64(reductions as i64)?,
            ];
            terms.new_tuple(&fields)
        })
    }
}
