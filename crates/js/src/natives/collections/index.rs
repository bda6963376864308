//! The hash chains of a [`Table`].
//!
//! ```text
//! | indexed | can move | collections | leading gaps | buckets ... | links ... |
//! ```
//!
//! There is a bucket and a link for each entry that the table has room for. Each holds a position plus
//! one, or zero at the end of a chain. The chains cover the first `indexed` entries, and a search
//! first brings them up to date, a bounded piece at a time. That one rule serves for a new entry,
//! for a new table, and for keys whose addresses a collection has changed.

use mote_heap::{Address, Header, Layout, Word};

use super::key::Key;
use super::table::Table;
use crate::machine::{Cause, Machine, Result};
use crate::value::constant;

const INDEXED: usize = 1;
/// Whether any key in the chains was hashed by an address in the block.
const CAN_MOVE: usize = 2;
/// How many collections there had been by then.
const COLLECTIONS: usize = 3;
/// At least this many positions at the start are gaps.
const LEADING_GAPS: usize = 4;
const FIRST_BUCKET: usize = 5;

const END: Word = Word(0);
/// Hashing a short key is about this many steps.
const STEPS_PER_ENTRY: usize = 4;

/// Its words are plain numbers, which the collector does not read.
#[derive(Clone, Copy, Debug)]
pub struct Index {
    pub at: Address,
    pub capacity: usize,
}

impl Index {
    /// In words, the header included.
    pub fn size(capacity: usize) -> usize {
        FIRST_BUCKET + 2 * capacity
    }

    pub fn allocate(machine: &mut Machine, capacity: usize) -> Result<Index> {
        let header = Header::new(Layout::Limbs, Self::size(capacity) - 1);
        Ok(Index { at: machine.allocate_paced(header, END, false)?, capacity })
    }

    fn bucket(self, hash: u32) -> Address {
        self.at + FIRST_BUCKET + ((u64::from(hash) * self.capacity as u64) >> 32) as usize
    }

    fn link(self, position: usize) -> Address {
        self.at + FIRST_BUCKET + self.capacity + position
    }

    pub fn leading_gaps(self, machine: &Machine) -> Result<usize> {
        Ok(machine.word_at(self.at + LEADING_GAPS)?.0 as usize)
    }

    pub fn set_leading_gaps(self, machine: &mut Machine, count: usize) -> Result<()> {
        machine.set_word(self.at + LEADING_GAPS, Word(count as u32))
    }

    pub fn find(self, machine: &mut Machine, table: &Table, key: Key) -> Result<Option<usize>> {
        self.update(machine, table)?;
        let mut from = self.bucket(key.hash(machine)?);
        while let Some(position) = (machine.word_at(from)?.0 as usize).checked_sub(1) {
            let stored = machine.word_at(table.key(position))?;
            if key.matches(machine, stored)? {
                return Ok(Some(position));
            }
            if stored == constant::HOLE {
                // A key that keeps being added and removed would otherwise leave a long chain of gaps.
                machine.set_word(from, machine.word_at(self.link(position))?)?;
            } else {
                from = self.link(position);
            }
        }
        Ok(None)
    }

    #[inline]
    fn update(self, machine: &mut Machine, table: &Table) -> Result<()> {
        let [Word(indexed), Word(can_move), Word(collections)] =
            machine.heap.array(self.at + INDEXED)?;
        if can_move != 0 && collections != machine.heap.collections() {
            machine.heap.fill(self.at + FIRST_BUCKET, self.capacity, END)?;
            machine.set_word(self.at + CAN_MOVE, Word(0))?;
            return self.extend(machine, table, 0);
        }
        if indexed as usize == table.used {
            Ok(())
        } else {
            self.extend(machine, table, indexed as usize)
        }
    }

    fn extend(self, machine: &mut Machine, table: &Table, start: usize) -> Result<()> {
        let end = table.used.min(start + Machine::STEPS_PER_CALL / STEPS_PER_ENTRY);
        for position in start..end {
            let stored = table.live_key(machine, position)?;
            if stored == constant::HOLE {
                continue;
            }
            let key = Key::of(machine, machine.load(stored)?);
            if key.can_move() {
                machine.set_word(self.at + CAN_MOVE, Word(1))?;
            }
            let bucket = self.bucket(key.hash(machine)?);
            machine.set_word(self.link(position), machine.word_at(bucket)?)?;
            machine.set_word(bucket, Word(position as u32 + 1))?;
        }
        machine.set_word(self.at + INDEXED, Word(end as u32))?;
        machine.set_word(self.at + COLLECTIONS, Word(machine.heap.collections()))?;
        machine.charge(end.saturating_sub(start) * STEPS_PER_ENTRY);
        if end == table.used { Ok(()) } else { Err(machine.stop(Cause::Unfinished)) }
    }
}
