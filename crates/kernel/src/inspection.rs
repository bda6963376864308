//! What a program may learn of its app's processes.

use crate::chunks::Role;
use crate::process::Life;
use crate::{Checked, Index, Kernel};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Details {
    pub is_waiting: bool,
    pub block_bytes: usize,
    /// With its record, its mailbox and all else that is its alone.
    pub total_bytes: usize,
}

impl Kernel<'_> {
    pub fn details(&mut self, process: Index) -> Checked<Details> {
        let record = *self.record(process)?;
        let slots: usize = record.chunks.iter().map(|&chunk| self.arena.size(chunk)).sum();
        Ok(Details {
            is_waiting: record.life == Life::WAITING,
            block_bytes: 8 * self.arena.size(record.chunks[Role::Block as usize]),
            total_bytes: 8 * slots + size_of_val(&record),
        })
    }

    /// How many places the table of processes has. They count from one.
    pub fn places(&mut self) -> u32 {
        self.record_count().unwrap_or(0)
    }

    /// The process at a place, if it is alive and in the same app.
    pub fn neighbour_at(&mut self, process: Index, place: u32) -> Option<Index> {
        Some(Index(place)).filter(|&it| self.is_alive(it) && self.app(it) == self.app(process))
    }
}
