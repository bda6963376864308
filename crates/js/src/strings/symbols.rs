//! Symbols, and the private names that are made like them.

use mote_heap::Word;
use mote_isa::well_known;

use super::PropertyKey;
use crate::machine::{Machine, Result, Stop};
use crate::object::Class;
use crate::value::{Value, boxed, constant, immediate};

/// A symbol made at run time is a record of its description and a number to hash by.
const SYMBOL_DESCRIPTION: usize = 1;
pub(super) const SYMBOL_ID: usize = 2;
/// Set in the number of a symbol that is a private name.
const PRIVATE: i32 = 1 << 29;

impl Machine<'_> {
    pub fn new_symbol(&mut self, description: Value) -> Result {
        self.new_marked_symbol(description, 0)
    }

    pub fn new_private_name(&mut self, description: Value) -> Result {
        self.new_marked_symbol(description, PRIVATE)
    }

    pub fn as_private_name(&self, value: Value) -> Option<PropertyKey> {
        let at = value.as_boxed()?;
        let [header, _, id] = self.heap.array(at).ok()?;
        let is_private = header == Class::UNIQUE_SYMBOL.header(2).0 && id.to_int() & PRIVATE != 0;
        is_private.then_some(PropertyKey(boxed(at)))
    }

    pub fn is_private(&self, key: PropertyKey) -> bool {
        self.as_private_name(key.into()).is_some()
    }

    fn new_marked_symbol(&mut self, description: Value, mark: i32) -> Result {
        let record = [
            Class::UNIQUE_SYMBOL.header(2).0,
            self.store(description)?,
            Word::int(self.next_id()? as i32 & (PRIVATE - 1) | mark),
        ];
        Ok(Value::word(boxed(self.heap.push(record)?)))
    }

    pub fn is_symbol(&self, value: Value) -> bool {
        match value.as_boxed() {
            Some(at) => self.heap.header(at) == Ok(Class::UNIQUE_SYMBOL.header(2)),
            None => {
                let key = value.as_word().and_then(|word| word.payload(immediate::KEY));
                key.is_some_and(|key| well_known::SYMBOLS.contains(&(key as u16)))
            }
        }
    }

    /// Undefined for the well-known symbols.
    pub fn symbol_description(&mut self, symbol: Value) -> Result {
        match symbol.as_boxed() {
            _ if !self.is_symbol(symbol) => Err(Stop),
            Some(at) => self.value_at(at + SYMBOL_DESCRIPTION),
            None => Ok(Value::word(constant::UNDEFINED)),
        }
    }
}
