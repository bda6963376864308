//! Maps: trees in the order of their keys, in which each node knows how many entries are under it.
//!
//! So a change has two steps. Finding the key's index is the only one that compares terms, and may be
//! left to the library. Changing the entry at an index copies one path, and takes bounded work.

use core::cmp::Ordering;

use mote_heap::{Address, Header, Word};
use mote_isa::beam::term::{BOXED, NODE_ENTRIES, class};

use super::{Comparison, Stored, Terms};
use crate::stop::{OrStop, Result, SYSTEM_LIMIT};

/// A node splits in halves, so each level takes sixteen times the insertions of the one below.
const MOST_LEVELS: usize = 10;

/// The index of a key, or else the one that it would have.
pub type Rank = core::result::Result<usize, usize>;

#[derive(Clone, Copy, Debug)]
pub struct Node {
    at: Address,
    pub is_branch: bool,
    /// Of its own keys.
    pub count: usize,
    /// Of the entries in it or under it.
    pub size: usize,
    pub keys: Word,
}

impl Node {
    /// The header, the keys and the size come before the values.
    const FIXED: usize = 3;

    #[inline(always)]
    pub fn word(self) -> Word {
        Word::pointer(BOXED, self.at)
    }

    #[inline(always)]
    pub fn value_address(self, slot: usize) -> Address {
        self.at + Self::FIXED + slot
    }

    #[inline(always)]
    fn key_address(self, slot: usize) -> Address {
        self.keys.address() + 1 + slot
    }
}

/// A key and a value, or a child with its least key.
type Entry = [Word; 2];

/// What takes the place of so many of a node's entries.
#[derive(Clone, Copy)]
struct Change {
    removed: usize,
    entries: [Entry; 2],
    added: usize,
}

/// The maps from the root down to a leaf, each with the slot that was taken in it.
struct Path {
    steps: [(Word, usize); MOST_LEVELS],
    length: usize,
}

impl Terms<'_> {
    #[inline(always)]
    pub fn node(&self, map: Word) -> Option<Node> {
        self.boxed(map)?;
        let [header, keys, size] = self.array(map.address())?;
        let (header, at) = (Header(header), map.address());
        let is = |class| header == Header::record(class, header.fields() as u8);
        let (count, is_branch) = (header.fields().checked_sub(2)?, is(class::BRANCH));
        let node = Node { at, is_branch, count, size: size.to_count(), keys };
        (is_branch || is(class::MAP)).then_some(node)
    }

    #[inline(always)]
    fn keys(&self, node: Node) -> Option<&[Stored]> {
        self.words(node.key_address(0), node.count)
    }

    /// Where a key that is one word is among a node's own.
    #[inline(always)]
    pub fn slot_of(&self, node: Node, key: Word) -> Option<usize> {
        self.keys(node)?.iter().position(|it| it.word() == key)
    }

    /// It gives up where [`Self::try_compare`] does.
    fn search(&self, node: Node, key: Word) -> Option<Rank> {
        let keys = self.keys(node)?;
        let (mut low, mut high) = (0, keys.len());
        while low < high {
            let middle = (low + high) / 2;
            match self.try_compare(keys.get(middle)?.word(), key, Comparison::Strict)? {
                Ordering::Less => low = middle + 1,
                Ordering::Greater => high = middle,
                Ordering::Equal => return Some(Ok(middle)),
            }
        }
        Some(Err(low))
    }

    /// The slot of the child that a key belongs in.
    fn child_for(&self, branch: Node, key: Word) -> Option<usize> {
        Some(self.search(branch, key)?.unwrap_or_else(|after| after.saturating_sub(1)))
    }

    fn child(&self, branch: Node, slot: usize) -> Option<Node> {
        self.node(self.get(branch.value_address(slot))?)
    }

    /// The key's value if there is one. It gives up where [`Self::try_compare`] does.
    pub fn try_get(&self, mut node: Node, key: Word) -> Option<Option<Word>> {
        for _ in 0..MOST_LEVELS {
            if node.is_branch {
                node = self.child(node, self.child_for(node, key)?)?;
                continue;
            }
            let slot = if key.is_pointer() {
                self.search(node, key)?.ok()
            } else {
                self.slot_of(node, key)
            };
            return slot.map_or(Some(None), |slot| self.get(node.value_address(slot)).map(Some));
        }
        None
    }

    /// It gives up where [`Self::try_compare`] does.
    pub fn try_rank(&self, mut node: Node, key: Word) -> Option<Rank> {
        let mut before = 0_usize;
        for _ in 0..MOST_LEVELS {
            if !node.is_branch {
                let rank = self.search(node, key)?;
                return Some(
                    rank.map(|it| it.wrapping_add(before)).map_err(|it| it.wrapping_add(before)),
                );
            }
            let slot = self.child_for(node, key)?;
            for earlier in self.words(node.value_address(0), slot)? {
                before = before.wrapping_add(self.size_of(earlier.word())?);
            }
            node = self.child(node, slot)?;
        }
        None
    }

    #[inline(always)]
    fn size_of(&self, map: Word) -> Option<usize> {
        self.get(map.address() + 2).map(Word::to_count)
    }

    /// To the entry at an index, or if it `is_new`, to the place for one.
    fn path_to(&self, mut map: Word, mut index: usize, is_new: bool) -> Option<Path> {
        let mut path = Path { steps: [(map, 0); _], length: 0 };
        loop {
            let (node, step) = (self.node(map)?, path.steps.get_mut(path.length)?);
            path.length += 1;
            if !node.is_branch {
                *step = (map, index);
                return (index < node.count + usize::from(is_new)).then_some(path);
            }
            let mut children = self.words(node.value_address(0), node.count)?.iter().enumerate();
            (*step, map) = loop {
                let (slot, child) = children.next().map(|(slot, it)| (slot, it.word()))?;
                match self.size_of(child)? {
                    size if index < size + usize::from(is_new) => break ((map, slot), child),
                    size => index -= size,
                }
            };
        }
    }

    fn entry(&self, node: Node, slot: usize) -> Option<Entry> {
        Some([self.get(node.key_address(slot))?, self.get(node.value_address(slot))?])
    }

    /// The key and the value at an index.
    pub fn entry_at(&self, map: Word, index: usize) -> Option<Entry> {
        let path = self.path_to(map, index, false)?;
        let &(leaf, slot) = path.steps.get(path.length.wrapping_sub(1))?;
        self.entry(self.node(leaf)?, slot)
    }

    /// A node with the same keys and values.
    #[inline]
    pub fn duplicate_node(&mut self, node: Node) -> Result<Node> {
        let (at, _) = self.heap.reserve(Node::FIXED + node.count)?;
        self.copy(node.at, at, Node::FIXED + node.count).map(|()| Node { at, ..node })
    }

    pub fn put_at(&mut self, map: Word, rank: Rank, key: Word, value: Word) -> Result {
        let (Ok(index) | Err(index)) = rank;
        let path = self.path_to(map, index, rank.is_err()).or_fault()?;
        let key = match (rank, path.steps.get(path.length - 1)) {
            // With the key that is there, the keys can be shared.
            (Ok(_), Some(&(leaf, slot))) => {
                self.node(leaf).and_then(|it| self.entry(it, slot)).or_fault()?[0]
            }
            _ => key,
        };
        let change = Change { removed: rank.is_ok().into(), entries: [[key, value]; 2], added: 1 };
        self.rebuild(&path, change)
    }

    pub fn remove_at(&mut self, map: Word, index: usize) -> Result {
        let path = self.path_to(map, index, false).or_badarg()?;
        self.rebuild(&path, Change { removed: 1, entries: [[map; 2]; 2], added: 0 })
    }

    /// Makes a change to a leaf, and copies the nodes above it.
    fn rebuild(&mut self, path: &Path, mut change: Change) -> Result {
        let growth = change.added as isize - change.removed as isize;
        for &(map, slot) in path.steps.iter().take(path.length).rev() {
            change = self.splice(self.node(map).or_fault()?, slot, change, growth)?;
        }
        let [[first_key, first], [second_key, second]] = change.entries;
        match change.added {
            0 => self.new_node(class::MAP, &[], &[]),
            1 => match self.node(first).or_fault()? {
                root if root.is_branch && root.count == 1 => {
                    self.get(root.value_address(0)).or_fault()
                }
                _ => Ok(first),
            },
            _ if path.length == MOST_LEVELS => Err(SYSTEM_LIMIT),
            _ => self.new_node(class::BRANCH, &[first_key, second_key], &[first, second]),
        }
    }

    /// Gives the change that its parent must make in turn.
    fn splice(&mut self, node: Node, slot: usize, change: Change, growth: isize) -> Result<Change> {
        let Change { removed, entries, added } = change;
        let mut result = Change { removed: 1, entries, added: 0 };
        let [key, value] = entries[0];
        if (removed, added) == (1, 1) && self.get(node.key_address(slot)) == Some(key) {
            let copy = self.duplicate_node(node)?;
            self.heap.set(copy.value_address(slot), value)?;
            self.heap.set(copy.at + 2, Word::count(node.size.wrapping_add_signed(growth)))?;
            let least = self.get(node.key_address(0)).or_fault()?;
            return Ok(Change { entries: [[least, copy.word()]; 2], added: 1, ..result });
        }

        let count = (node.count + added).checked_sub(removed).or_fault()?;
        let mut columns = [[Word::ZERO; NODE_ENTRIES + 1]; 2];
        let starts = [node.key_address(0), node.value_address(0)];
        for (side, (column, start)) in columns.iter_mut().zip(starts).enumerate() {
            let (old, column) =
                (self.words(start, node.count).or_fault()?, column.get_mut(..count).or_fault()?);
            let (before, rest) = column.split_at_mut_checked(slot).or_fault()?;
            let (new, after) = rest.split_at_mut_checked(added).or_fault()?;
            before.iter_mut().zip(old).for_each(|(place, it)| *place = it.word());
            new.iter_mut().zip(entries).for_each(|(place, entry)| *place = entry[side]);
            after.iter_mut().rev().zip(old.iter().rev()).for_each(|(place, it)| *place = it.word());
        }
        let class = if node.is_branch { class::BRANCH } else { class::MAP };
        let width = if count > NODE_ENTRIES { count.div_ceil(2) } else { NODE_ENTRIES };
        let [keys, values] =
            columns.each_ref().map(|it| it.get(..count).unwrap_or_default().chunks(width));
        for ((keys, values), entry) in keys.zip(values).zip(&mut result.entries) {
            *entry = [*keys.first().or_fault()?, self.new_node(class, keys, values)?];
            result.added += 1;
        }
        Ok(result)
    }

    fn new_node(&mut self, class: u8, keys: &[Word], values: &[Word]) -> Result {
        let add_size = |sum: usize, &child| Some(sum.wrapping_add(self.size_of(child)?));
        let size = match class {
            class::BRANCH => values.iter().try_fold(0, add_size).or_fault()?,
            _ => values.len(),
        };
        let keys = self.new_tuple(keys)?;
        let header = Header::record(class, (2 + values.len()) as u8).0;
        let (at, words) = self.heap.reserve(Node::FIXED + values.len())?;
        let (fixed, rest) = words.split_first_chunk_mut().or_fault()?;
        *fixed = [header, keys, Word::count(size)];
        rest.iter_mut().zip(values).for_each(|(place, &value)| *place = value);
        Ok(Word::pointer(BOXED, at))
    }
}
