//! Atoms and their text.

use mote_heap::Word;
use mote_isa::beam::term::{self, class, kind};
use mote_package::Key;

use super::Terms;
use crate::stop::{OrStop, Result};

/// The key of an atom that the package has.
#[inline(always)]
pub fn key(word: Word) -> Option<Key> {
    word.payload(kind::ATOM).map(|key| Key(key as u16))
}

impl Terms<'_> {
    /// In UTF-8.
    pub fn atom_text(&self, word: Word) -> Option<&[u8]> {
        match key(word) {
            Some(key) => self.unit.atom_text(key),
            None => self.fields(word, class::NAME).and_then(|[text]| self.bytes(text)),
        }
    }

    pub fn new_atom(&mut self, text: &[u8]) -> Result {
        match self.unit.find_atom(text) {
            Some(key) => Ok(term::atom(key)),
            None => self.new_binary(text).and_then(|text| self.new_record(class::NAME, &[text])),
        }
    }

    pub fn binary_to_atom(&mut self, binary: Word) -> Result {
        let bits =
            self.binary(binary).filter(|it| it.len() <= 8 * term::MOST_ATOM_BYTES).or_badarg()?;
        let text = self.new_binary_from(bits)?;
        match self.unit.find_atom(self.bytes(text).or_fault()?) {
            Some(key) => {
                self.heap.take_back(text.address());
                Ok(term::atom(key))
            }
            None => self.new_record(class::NAME, &[text]),
        }
    }

    pub fn atom_to_binary(&mut self, atom: Word) -> Result {
        match key(atom) {
            Some(key) => self.new_binary(self.unit.atom_text(key).or_fault()?),
            None => self.fields(atom, class::NAME).map(|[text]| text).or_badarg(),
        }
    }
}
