//! Copying, filling and comparing ranges of bytes, in pieces between which the machine may pause.

use mote_store::memory::LINE;

use crate::machine::Machine;
use crate::object::Place;
use crate::persistent::LINES_PER_STEP;
use crate::stop::{OrFault, Step, Stop};

/// What an atomic transfer needs beyond its whole lines. It may start and end within a line, and a step
/// asks for some to spare.
pub const EXTRA_RECORDS: usize = 2 + LINES_PER_STEP;

#[derive(Clone, Copy)]
pub enum Origin<'c> {
    Memory(Place),
    Repeated(u8),
    Code(&'c [u8]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Atomicity {
    /// It is all or nothing, and part of any transaction.
    Atomic,
    /// Each line counts as soon as it is written.
    Piecemeal,
}

impl Machine<'_, '_> {
    pub fn transfer(&mut self, from: Origin, to: Place, size: usize, how: Atomicity) -> Step {
        let is_whole = to.is_ram() || how == Atomicity::Atomic && size <= LINE;
        if self.state.progress.is_none() && !is_whole && how == Atomicity::Atomic {
            let records = size / LINE + EXTRA_RECORDS;
            self.heap.persistent.require_room(records)?;
            self.state.progress = Some(0);
            if self.heap.persistent.room().is_none() {
                self.state.is_implicit = true;
                self.heap.persistent.begin(records);
                return Err(Stop::Pause);
            }
        }
        // Where the ranges overlap, no byte may be written before it has been read.
        let is_backward = matches!(from, Origin::Memory(from) if from < to && to < from + size);
        while let done = self.state.progress.map_or(0, usize::from)
            && let left @ 1.. = size.saturating_sub(done)
        {
            let to_edge = match is_backward {
                _ if is_whole => LINE,
                true => (to.offset() + left - 1) % LINE + 1,
                false => LINE - (to.offset() + done) % LINE,
            };
            let count = left.min(to_edge);
            let start = if is_backward { left - count } else { done };
            self.transfer_piece(from, to, start, count, how)?;
            self.advance(count, left)?;
        }
        self.state.progress = None;
        if core::mem::take(&mut self.state.is_implicit) {
            self.heap.persistent.commit();
        }
        Ok(())
    }

    fn transfer_piece(
        &mut self,
        from: Origin,
        to: Place,
        start: usize,
        count: usize,
        how: Atomicity,
    ) -> Step {
        let mut line = [0; LINE];
        let (piece, to) = (line.get_mut(..count).or_fault()?, to + start);
        match from {
            Origin::Memory(from) => self.heap.view().read(from + start, piece),
            Origin::Repeated(byte) => piece.fill(byte),
            Origin::Code(bytes) => {
                piece.iter_mut().zip(bytes.iter().skip(start)).for_each(|(to, from)| *to = *from);
            }
        }
        // An abort must leave zeros where the transaction's own objects were.
        if how == Atomicity::Piecemeal
            && self.heap.persistent.room().is_some()
            && to < self.state.first_new.place()
        {
            self.heap.persistent.write_through(self.heap.flash, to.offset(), piece)
        } else {
            self.heap.write(to, piece)
        }
    }

    /// Notes that `count` of the bytes that were `left` are done, and pauses if it is time.
    fn advance(&mut self, count: usize, left: usize) -> Step {
        self.state.progress = Some(self.state.progress.unwrap_or(0) + count as u16);
        self.charge(LINE);
        Stop::Pause.unless(count == left || self.fuel > 0 && !self.heap.persistent.has_chore())
    }

    /// Compares as unsigned, and takes as long wherever the two differ. It gives -1, 0 or 1.
    pub fn compare(&mut self, a: Place, b: Place, size: usize) -> Step<i8> {
        while let done = self.state.progress.map_or(0, usize::from)
            && let left @ 1.. = size.saturating_sub(done)
        {
            let [a, b] = [a, b].map(|place| self.heap.view().get::<[u8; LINE]>(place + done));
            let order = &mut self.state.order;
            for (a, b) in a.iter().zip(&b).take(left) {
                *order |= i8::from(*order == 0) * a.cmp(b) as i8;
            }
            self.advance(left.min(LINE), left)?;
        }
        self.state.progress = None;
        Ok(core::mem::take(&mut self.state.order))
    }
}
