//! The shape of one object alone: a prototype, an object used as a dictionary, or one whose
//! properties have been deleted or reconfigured.
//!
//! It is a vector of the prototype, a summary, the positions used, the capacity, the keys in the
//! order of their arrival, their attributes packed seven to a word, and in a large one a hash index.

use mote_heap::{Address, Header, Layout, Word};

use super::shape::Property;
use super::{Attributes, Shape};
use crate::machine::{Machine, OrFault, Result};
use crate::strings::PropertyKey;
use crate::unique::probes;
use crate::value::constant;

const SUMMARY: usize = 2;
const USED: usize = 3;
const CAPACITY: usize = 4;
const KEYS: usize = 5;

const ATTRIBUTES_PER_WORD: usize = 7;
/// Up to this many keys, a scan is about as quick as an index, and smaller.
const LONGEST_SCAN: usize = 48;

/// What a table says about its object as a whole.
#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    /// For a prototype, a number to hash it by. Others have zero.
    pub prototype_id: u32,
    pub sealed: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Table {
    pub shape: Shape,
    pub summary: Summary,
    pub used: usize,
    pub capacity: usize,
}

impl Table {
    fn key(&self, position: usize) -> Address {
        self.shape.0 + KEYS + position
    }

    /// The word, and how far up it.
    fn attributes(&self, position: usize) -> (Address, usize) {
        (
            self.key(self.capacity) + position / ATTRIBUTES_PER_WORD,
            position % ATTRIBUTES_PER_WORD * 4,
        )
    }

    /// Each bucket holds a position plus one, or zero.
    fn index(&self) -> Address {
        self.key(self.capacity) + self.capacity.div_ceil(ATTRIBUTES_PER_WORD)
    }

    fn buckets(&self) -> usize {
        if self.capacity > LONGEST_SCAN { (self.capacity * 4 / 3).next_power_of_two() } else { 0 }
    }
}

impl Machine<'_> {
    pub(super) fn table(&self, shape: Shape) -> Result<Table> {
        let [summary, used, capacity] = self.heap.array(shape.0 + SUMMARY)?.map(Word::to_count);
        let summary = Summary { prototype_id: summary as u32 >> 1, sealed: summary & 1 != 0 };
        Ok(Table { shape, summary, used, capacity })
    }

    pub(super) fn summary(&self, shape: Shape) -> Result<Summary> {
        if self.is_table(shape) { Ok(self.table(shape)?.summary) } else { Ok(Summary::default()) }
    }

    pub(super) fn set_summary(&mut self, table: Shape, summary: Summary) -> Result<()> {
        let packed = summary.prototype_id << 1 | u32::from(summary.sealed);
        self.set_word(table.0 + SUMMARY, Word::int(packed as i32))
    }

    pub(super) fn new_table(
        &mut self,
        prototype: Word,
        summary: Summary,
        capacity: usize,
        filling_is_long: bool,
    ) -> Result<Table> {
        let mut table = Table { shape: Shape(Address(0)), summary, used: 0, capacity };
        let length = table.index().index() + table.buckets() - 1;
        table.shape = Shape(self.allocate_paced(
            Header::new(Layout::Vector, length),
            Word::ZERO,
            filling_is_long,
        )?);
        // An instruction that paused finds the table as far filled as it left it.
        table.used = self.word_at(table.shape.0 + USED)?.to_count();
        self.set_word(table.shape.0 + Shape::PROTOTYPE, prototype)?;
        self.set_word(table.shape.0 + CAPACITY, Word::count(capacity))?;
        self.set_summary(table.shape, summary)?;
        Ok(table)
    }

    pub(super) fn find_in_table(&self, table: Table, key: PropertyKey) -> Result<Option<Property>> {
        let keys = self.heap.slice(table.key(0), table.used)?;
        let position = if table.buckets() == 0 {
            keys.iter().position(|&word| word == key.0)
        } else {
            let index = self.heap.slice(table.index(), table.buckets())?;
            let buckets = probes(self.stable_hash(key.0)?, index.len());
            let mut positions =
                buckets.map_while(|bucket| index.get(bucket)?.to_count().checked_sub(1));
            positions.find(|&position| keys.get(position) == Some(&key.0))
        };
        position.map_or(Ok(None), |position| self.table_entry(table, position))
    }

    pub(super) fn table_entry(&self, table: Table, position: usize) -> Result<Option<Property>> {
        let key =
            if position < table.used { self.word_at(table.key(position))? } else { constant::HOLE };
        if key == constant::HOLE {
            return Ok(None);
        }
        let (at, shift) = table.attributes(position);
        let attributes =
            Attributes::from_bits_retain((self.word_at(at)?.to_count() >> shift) as u8 & 0xf);
        Ok(Some(Property { key: PropertyKey(key), position, attributes }))
    }

    /// Adds a key to a table that has room, and gives its position.
    pub(super) fn add_to_table(
        &mut self,
        table: &mut Table,
        key: PropertyKey,
        attributes: Attributes,
    ) -> Result<usize> {
        let position = (table.used < table.capacity).then_some(table.used).or_fault()?;
        if table.buckets() > 0 {
            let hash = self.stable_hash(key.0)?;
            let index = self.heap.slice_mut(table.index(), table.buckets())?;
            let free =
                probes(hash, index.len()).find(|&bucket| index.get(bucket) == Some(&Word::ZERO));
            *free.and_then(|bucket| index.get_mut(bucket)).or_fault()? = Word::count(position + 1);
        }
        table.used += 1;
        self.set_word(table.shape.0 + USED, Word::count(table.used))?;
        self.set_word(table.key(position), key.0)?;
        self.set_attributes(*table, position, attributes)?;
        Ok(position)
    }

    pub(super) fn set_attributes(
        &mut self,
        table: Table,
        position: usize,
        attributes: Attributes,
    ) -> Result<()> {
        let (at, shift) = table.attributes(position);
        let others = self.word_at(at)?.to_count() & !(0xf << shift);
        self.set_word(at, Word::count(others | usize::from(attributes.bits()) << shift))
    }

    /// Leaves a gap, which the next rebuild closes.
    pub(super) fn remove_from_table(&mut self, table: Table, position: usize) -> Result<()> {
        self.set_word(table.key(position), constant::HOLE)
    }
}
