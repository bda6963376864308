//! The shape of one object alone: a prototype, an object used as a dictionary, or one whose
//! properties have been deleted or reconfigured.
//!
//! It is a vector of the prototype, a summary, the positions used, the capacity, the keys in the
//! order of their arrival, their attributes packed seven to a word, and in a large one a hash index.
//! One in ROM never changes. Its header's length is `used:23 summary:2`, and its properties follow the
//! prototype at 16 bits each.

use mote_heap::{Address, Header, Layout, Word};
use mote_package::Key;

use super::shape::Property;
use super::{Attributes, Shape};
use crate::machine::{Machine, OrFault, Result};
use crate::strings::PropertyKey;
use crate::unique::probes;
use crate::value::{constant, immediate, key_word};

const SUMMARY: usize = 2;
const USED: usize = 3;
const CAPACITY: usize = 4;
const KEYS: usize = 5;

const ATTRIBUTES_PER_WORD: usize = 7;
/// Up to this many keys, a scan is about as quick as an index, and smaller.
const LONGEST_SCAN: usize = 48;

/// A property of a table in ROM is `attributes:4 key:12`. The keys from this one on are indices.
const FIRST_INDEX: u16 = 0xf00;
const KEY_BITS: u32 = 12;

/// None if no table in ROM can have the key.
fn short_key(key: PropertyKey) -> Option<u16> {
    match key.as_element() {
        Some(index) => u8::try_from(index).ok().map(|index| FIRST_INDEX + u16::from(index)),
        None => Some(key.0.payload(immediate::KEY)? as u16).filter(|&key| key < FIRST_INDEX),
    }
}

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
        let [header, _, summary, used, capacity] = self.heap.array(shape.0)?;
        let (length, capacity) = (Header(header).items(), capacity.to_count());
        let (used, summary) = match shape.0.in_rom() {
            true => (length / 4, length % 4),
            false => (used.to_count(), summary.to_count()),
        };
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

    fn rom_entries(&self, table: Table) -> Result<&[u16]> {
        let words = self.heap.slice(table.shape.0 + SUMMARY, table.used.div_ceil(2))?;
        bytemuck::must_cast_slice(words).get(..table.used).or_fault()
    }

    /// The words that stand for a table in ROM. None if one of its keys cannot be there.
    #[cfg(feature = "bootstrap")]
    pub fn table_for_rom(&self, shape: Shape) -> Option<alloc::vec::Vec<Word>> {
        let table = self.table(shape).ok()?;
        let entry = |position| {
            let Property { key, attributes, .. } = self.table_entry(table, position).ok()??;
            Some(u32::from(short_key(key)?) | u32::from(attributes.bits()) << KEY_BITS)
        };
        let entries = (0..table.used).map(entry).collect::<Option<alloc::vec::Vec<_>>>()?;
        // In ROM a prototype is hashed by its address, so equal numbers let tables be shared.
        let Summary { prototype_id, sealed } = table.summary;
        let length = table.used << 2 | usize::from(prototype_id != 0) << 1 | usize::from(sealed);
        let mut words = alloc::vec![
            Header::new(Layout::Vector, length).0,
            self.word_at(shape.0 + Shape::PROTOTYPE).ok()?,
        ];
        words.extend(entries.chunks(2).map(|two| Word(two[0] | two.get(1).unwrap_or(&0) << 16)));
        Some(words)
    }

    pub(super) fn find_in_table(&self, table: Table, key: PropertyKey) -> Result<Option<Property>> {
        if table.shape.0.in_rom() {
            let Some(key) = short_key(key) else { return Ok(None) };
            let position =
                self.rom_entries(table)?.iter().position(|entry| entry % (1 << KEY_BITS) == key);
            return position.map_or(Ok(None), |position| self.table_entry(table, position));
        }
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
        if table.shape.0.in_rom() {
            return Ok(self.rom_entries(table)?.get(position).map(|entry| {
                let key = match entry % (1 << KEY_BITS) {
                    key @ ..FIRST_INDEX => PropertyKey(key_word(Key(key))),
                    index => PropertyKey::element((index - FIRST_INDEX).into()),
                };
                let attributes = Attributes::from_bits_retain((entry >> KEY_BITS) as u8);
                Property { key, position, attributes }
            }));
        }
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
