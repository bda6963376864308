//! Finding and changing a map's entries by key.

use mote_heap::Word;
use mote_isa::beam::{Helper, atom};

use crate::machine::{Machine, Registers};
use crate::stop::Result;
use crate::terms::{Node, Rank, Terms};

/// The usual update, of a small map that already has the keys, each of which is one word.
#[inline]
pub fn update_in_copy(
    registers: &Registers,
    terms: &mut Terms,
    map: Word,
    mut pairs: &[u8],
) -> Option<Word> {
    let leaf = terms.node(map).filter(|it| !it.is_branch)?;
    let copy = terms.duplicate_node(leaf).ok()?;
    while !pairs.is_empty() {
        let key = registers.source(terms.unit, &mut pairs)?;
        let Some(slot) = terms.slot_of(leaf, key) else {
            terms.heap.take_back(copy.word().address());
            return None;
        };
        let value = registers.source(terms.unit, &mut pairs)?;
        terms.heap.set(copy.value_address(slot), value).ok()?;
    }
    Some(copy.word())
}

impl Machine<'_> {
    pub fn root_node(&mut self, map: Word) -> Result<Node> {
        self.terms.node(map).ok_or_else(|| self.terms.tagged_error(atom::BADMAP, map))
    }

    /// An instruction may do this only once with a key that is a pointer, since it may have to ask the
    /// library.
    pub fn rank(&mut self, map: Word, key: Word) -> Result<Rank> {
        let root = self.root_node(map)?;
        if let Some(rank) = self.terms.try_rank(root, key) {
            return Ok(rank);
        }
        let rank = self.ask(Helper::Rank, &[map, key])?.to_int();
        Ok(usize::try_from(rank).map_err(|_| !rank as usize))
    }

    pub fn map_get(&mut self, map: Word, key: Word) -> Result<Option<Word>> {
        let root = self.root_node(map)?;
        if let Some(found) = self.terms.try_get(root, key) {
            return Ok(found);
        }
        let index = self.rank(map, key)?.ok();
        Ok(index.and_then(|index| self.terms.entry_at(map, index)).map(|[_, value]| value))
    }

    pub(super) fn map_put(&mut self, mut map: Word, mut pairs: &[u8], may_add: bool) -> Result {
        if may_add && let Some(copy) = update_in_copy(&self.registers, &mut self.terms, map, pairs)
        {
            return Ok(copy);
        }
        self.root_node(map)?;
        while !pairs.is_empty() {
            let (key, value) = (self.source(&mut pairs)?, self.source(&mut pairs)?);
            map = match self.rank(map, key)? {
                Err(_) if !may_add => return Err(self.terms.tagged_error(atom::BADKEY, key)),
                rank => self.terms.put_at(map, rank, key, value)?,
            };
            self.fuel -= 1;
        }
        Ok(map)
    }
}
