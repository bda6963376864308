//! A process's own share of the machine: its references, its priority, its memory and its sleep.

use mote_heap::{Error, Word};
use mote_isa::beam::atom;
use mote_isa::beam::term::{NIL, class};
use mote_kernel::Priority;

use crate::process::{Process, Turn};
use crate::stop::{OrStop, Result, Stop};
use crate::terms::index;

/// The bits in each half of a reference's serial number.
const HALF_BITS: u32 = 30;

impl Process<'_, '_> {
    pub(super) fn new_reference(&mut self) -> Result {
        let serial = self.kernel.next_unique();
        let [high, low] =
            [serial >> HALF_BITS, serial].map(|it| Word::count((it % (1 << HALF_BITS)) as usize));
        self.read(|machine, [owner, ..]| {
            (owner == NIL || machine.terms.pid(owner).is_some()).then_some(()).or_badarg()?;
            machine.terms.new_record(class::REFERENCE, &[high, low, owner])
        })
    }

    pub(super) fn set_priority(&mut self, number: Word) -> Result {
        let all = [Priority::High, Priority::Normal, Priority::Low];
        let priority = all.into_iter().find(|&it| Word::int(it as i32) == number).or_badarg()?;
        self.kernel.set_priority(self.index, priority)?;
        Ok(atom::OK)
    }

    pub(super) fn set_quota(&mut self, bytes: Word) -> Result {
        let bytes = index(bytes).or_badarg()? as u32;
        self.kernel.set_quota(self.index, if bytes == 0 { u32::MAX } else { bytes })?;
        Ok(atom::OK)
    }

    /// The room is only a wish, so it is no failure if there is less.
    pub(super) fn collect(&mut self, words: Word) -> Result {
        match self.kernel.refit(self.index, index(words).or_badarg()?.div_ceil(2)) {
            Err(Error::Fault) => Err(Stop::Fault),
            _ => Ok(atom::OK),
        }
    }

    /// The native ends before the process sleeps, so whatever wakes it comes between instructions.
    pub(crate) fn await_mail(&mut self, due: Word) -> Result<Turn> {
        let due = self.lend(self.index, |machine| {
            let due = machine.terms.integer(due).and_then(|it| it.to_i64());
            machine.take_answer(Ok(atom::OK)).map(|()| due.map(|it| it.max(0) as u64))
        })??;
        let has_news =
            self.kernel.mail_device_news(self.index)? || self.kernel.has_mail(self.index);
        Ok(if has_news { Turn::Over } else { Turn::Wait(due) })
    }
}
