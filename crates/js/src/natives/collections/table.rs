//! A collection's entries, in the order in which they were added.
//!
//! ```text
//! | count | used | index | key value | key value | ... room |
//! ```
//!
//! A set's entries have no values. Removing an entry leaves a gap, whose key is the hole, until the
//! table is replaced. A replaced table has its successor where its count was, and keeps its gaps, so
//! that a cursor left in it can work out where it now is. A short table has no [`Index`].

use mote_heap::{Address, Header, Layout, Word};

use super::index::Index;
use super::key::Key;
use crate::machine::{Machine, OrFault, Result};
use crate::pace::Pace;
use crate::value::{boxed, constant};

const COUNT: usize = 1;
const USED: usize = 2;
const INDEX: usize = 3;
const FIRST_ENTRY: usize = 4;

const MOST_WITHOUT_INDEX: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Table {
    at: Address,
    /// The words in an entry.
    width: usize,
    /// The words for entries.
    room: usize,
    pub count: usize,
    /// The entries and the gaps.
    pub used: usize,
    index: Option<Index>,
}

impl Table {
    /// The table that a word points to, if it is a pointer.
    #[inline]
    pub fn open(machine: &Machine, word: Word, width: usize) -> Result<Option<Table>> {
        if !word.is_pointer() {
            return Ok(None);
        }
        let at = word.address();
        let [header, count, used, index] = machine.heap.array(at)?;
        let room = Header(header).size().saturating_sub(FIRST_ENTRY);
        let index = index
            .is_pointer()
            .then(|| Index { at: index.address(), capacity: room >> (width - 1) });
        Ok(Some(Table { at, width, room, count: count.to_count(), used: used.to_count(), index }))
    }

    /// `moved` is how many entries and gaps will be moved to it.
    pub fn allocate(
        machine: &mut Machine,
        capacity: usize,
        width: usize,
        moved: usize,
    ) -> Result<Table> {
        let index = if capacity > MOST_WITHOUT_INDEX {
            Some(Index::allocate(machine, capacity)?)
        } else {
            None
        };
        let room = capacity * width;
        let at = machine.allocate_paced(
            Header::new(Layout::Vector, FIRST_ENTRY - 1 + room),
            Word::ZERO,
            Pace::SCAN.is_long(moved),
        )?;
        if let Some(index) = index {
            machine.set_word(at + INDEX, boxed(index.at))?;
        }
        // An instruction that paused finds the table as far filled as it left it.
        Table::open(machine, boxed(at), width)?.or_fault()
    }

    /// Whether a table of either width is sure to be allocated without a collection.
    pub fn fits(machine: &Machine, capacity: usize) -> bool {
        let size = FIRST_ENTRY + 2 * capacity + Index::size(capacity);
        machine.heap.top().index() + size <= machine.heap.ram().len()
    }

    pub fn word(&self) -> Word {
        boxed(self.at)
    }

    pub fn is_full(&self) -> bool {
        self.used * self.width >= self.room
    }

    pub fn is_sparse(&self) -> bool {
        self.index.is_some() && 4 * self.count * self.width < self.room
    }

    pub fn key(&self, position: usize) -> Address {
        self.at + FIRST_ENTRY + position.wrapping_mul(self.width)
    }

    /// In a set, that is the key.
    pub fn value(&self, position: usize) -> Address {
        self.key(position) + (self.width - 1)
    }

    pub fn find(&self, machine: &mut Machine, key: Key) -> Result<Option<usize>> {
        if let Some(index) = self.index {
            return index.find(machine, self, key);
        }
        for position in 0..self.used {
            if let Key::Weak(_) = key {
                self.live_key(machine, position)?;
            }
            if key.matches(machine, machine.word_at(self.key(position))?)? {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    /// The index takes the entry in at the next search.
    pub fn append(&mut self, machine: &mut Machine, entry: &[Word; 2]) -> Result<()> {
        machine.set_word(self.value(self.used), entry[1])?;
        machine.set_word(self.key(self.used), entry[0])?;
        (self.count, self.used) = (self.count + 1, self.used + 1);
        machine.set_word(self.at + COUNT, Word::count(self.count))?;
        machine.set_word(self.at + USED, Word::count(self.used))
    }

    /// Leaves `self.count` out of date.
    pub fn remove(&self, machine: &mut Machine, position: usize) -> Result<()> {
        machine.heap.fill(self.key(position), self.width, constant::HOLE)?;
        let count = machine.word_at(self.at + COUNT)?.to_count();
        machine.set_word(self.at + COUNT, Word::count(count.saturating_sub(1)))
    }

    /// The key at a position, or the hole. It removes a weak entry whose key has been collected.
    pub fn live_key(&self, machine: &mut Machine, position: usize) -> Result<Word> {
        let stored = machine.word_at(self.key(position))?;
        match machine.heap.ephemeron(stored) {
            Some([Word::CLEARED, _]) => self.remove(machine, position).map(|()| constant::HOLE),
            Some([key, _]) => Ok(key),
            None => Ok(stored),
        }
    }

    /// The first position from `start` on that is not a gap.
    pub fn next_entry(&self, machine: &mut Machine, start: usize) -> Result<Option<usize>> {
        let leading_gaps = self.index.map_or(Ok(0), |index| index.leading_gaps(machine))?;
        let from = start.max(leading_gaps);
        let mut position = from;
        while position < self.used && machine.word_at(self.key(position))? == constant::HOLE {
            position += 1;
        }
        machine.charge(position - from);
        // Taking the oldest entry again and again, as a cache does, would otherwise be quadratic.
        if let Some(index) = self.index.filter(|_| start <= leading_gaps) {
            index.set_leading_gaps(machine, position)?;
        }
        Ok((position < self.used).then_some(position))
    }

    pub fn move_to(self, machine: &mut Machine, successor: &mut Table) -> Result<()> {
        machine.paced(Pace::SCAN, self.used, &mut |machine, positions| {
            for position in positions {
                let entry =
                    [machine.word_at(self.key(position))?, machine.word_at(self.value(position))?];
                if entry[0] != constant::HOLE {
                    successor.append(machine, &entry)?;
                }
            }
            Ok(())
        })?;
        self.retire(machine, successor.word())
    }

    /// Sends its cursors to the start of whatever table the collection next has.
    pub fn abandon(self, machine: &mut Machine) -> Result<()> {
        self.retire(machine, constant::UNDEFINED)
    }

    fn retire(self, machine: &mut Machine, successor: Word) -> Result<()> {
        machine.set_word(self.at + INDEX, Word::ZERO)?;
        machine.set_word(self.at + COUNT, successor)
    }

    /// Where a position in some table of a collection's is in its present one.
    pub fn follow(
        machine: &mut Machine,
        mut word: Word,
        mut position: usize,
        width: usize,
    ) -> Result<usize> {
        while let Some(table) = Table::open(machine, word, width)? {
            word = machine.word_at(table.at + COUNT)?;
            if word.is_int() {
                return Ok(position);
            }
            machine.charge(position);
            let passed = machine.heap.slice(table.key(0), position * width)?;
            position = passed.iter().filter(|&&word| word != constant::HOLE).count() >> (width - 1);
        }
        Ok(0)
    }
}
