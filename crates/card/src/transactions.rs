//! An applet's transactions.

use mote_store::memory::LINE;

use crate::heap::{FIRST_OBJECT, LIBRARY_STATICS};
use crate::machine::Machine;
use crate::object::Reference;
use crate::stop::{Step, Stop};
use crate::system::System;
use crate::transfer::EXTRA_RECORDS;

/// The most records that a transaction writes, each for one line. A small memory may allow fewer.
const RECORDS: usize = 256;

impl Machine<'_, '_> {
    pub fn begin_transaction(&mut self) {
        self.state.first_new = self.heap.view().total().top();
        self.heap.persistent.begin(self.most_records());
    }

    fn most_records(&self) -> usize {
        RECORDS.min(self.heap.persistent.size() / LINE)
    }

    /// In bytes: the longest atomic transfer that is sure to fit.
    pub fn commit_capacity(&self, is_unused_only: bool) -> usize {
        let room = self.heap.persistent.room().filter(|_| is_unused_only);
        room.unwrap_or(self.most_records()).saturating_sub(EXTRA_RECORDS) * LINE
    }

    /// The objects that the transaction made are gone, and others will take their places. The flash
    /// forgets its references to them by itself, and those in RAM become null here.
    pub fn abort_transaction(&mut self) -> Step {
        let first_new = self.state.first_new;
        if self.heap.view().total().top() > first_new {
            self.forget_references(&|it| match it >= first_new && System::of(it).is_none() {
                true => Reference::NULL,
                false => it,
            })?;
        }
        self.heap.persistent.abort();
        Ok(())
    }

    fn forget_references(&mut self, keep: &dyn Fn(Reference) -> Reference) -> Step {
        let mut reference = self.state.progress.take().map_or(FIRST_OBJECT, Reference);
        while reference < self.state.first_new {
            if self.fuel <= 0 {
                self.state.progress = Some(reference.0);
                return Err(Stop::Pause);
            }
            let object = self.heap.view().object(reference);
            if object.data.is_ram() {
                self.heap.map_ram(object.data, object.header.references(), keep)?;
                self.charge(object.header.references());
            }
            reference.0 = reference.0.saturating_add(object.header.granules() as u16);
            self.fuel -= 1;
        }

        let mut frame = self.state.frame;
        while let Some(caller) = frame.caller(self.stack) {
            let registers = self.stack.iter_mut().skip(frame.base.into());
            registers.take(frame.references.into()).for_each(|it| *it = keep(Reference(*it)).0);
            frame = caller;
        }
        let statics = self.units.library.header.static_references.into();
        self.heap.map_ram(LIBRARY_STATICS, statics, keep)
    }
}
