//! Property keys.

use mote_heap::Word;
use mote_isa::well_known;
use mote_package::{Key, Text};

use super::Str;
use super::messages::FIRST_MESSAGE;
use super::symbols::SYMBOL_ID;
use crate::cache::{Access, Question};
use crate::guests::Guests;
use crate::machine::{Machine, OrFault, Result};
use crate::object::Shape;
use crate::program::{CodeAddress, UnitId};
use crate::value::{Value, immediate, key_word};

/// A word that stands for a property's name, and is equal to no other that does: an integer for an
/// index below 2^30, a symbol, a pool key, or else the one interned string with that text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PropertyKey(pub Word);

/// The names that the engine looks for.
pub mod name {
    use super::{PropertyKey, key_word, well_known};

    const fn known(name: &str) -> PropertyKey {
        PropertyKey(key_word(well_known::name(name)))
    }

    pub const CALLEE: PropertyKey = known("callee");
    pub const CONSTRUCTOR: PropertyKey = known("constructor");
    pub const LENGTH: PropertyKey = known("length");
    pub const MESSAGE: PropertyKey = known("message");
    pub const NAME: PropertyKey = known("name");
    pub const PROTOTYPE: PropertyKey = known("prototype");
    pub const HAS_INSTANCE: PropertyKey = PropertyKey(key_word(well_known::symbol("hasInstance")));
    pub const ITERATOR: PropertyKey = PropertyKey(key_word(well_known::symbol("iterator")));
}

impl PropertyKey {
    pub const fn element(index: usize) -> PropertyKey {
        PropertyKey(Word::count(index))
    }

    pub fn as_element(self) -> Option<usize> {
        self.0.is_int().then(|| self.0.to_count())
    }
}

impl From<PropertyKey> for Value {
    #[cfg_attr(target_os = "none", inline(never))]
    fn from(key: PropertyKey) -> Value {
        if key.0.is_int() { Value::int(key.0.to_int()) } else { Value::word(key.0) }
    }
}

impl Machine<'_> {
    /// The string or symbol that a key stands for in the code at `code`.
    pub fn pooled(&self, code: CodeAddress, key: Key) -> Result {
        let foreign = |number| Value::word(Word::immediate(immediate::FOREIGN_STRING, number));
        if key.is_well_known() {
            Ok(Value::key(key))
        } else if code.unit() == UnitId::LIBRARY {
            Ok(foreign(key.0.into()))
        } else if code.unit() == UnitId::GUESTS {
            self.program.guests.and_then(|it| it.string_number(code, key)).map(foreign).or_fault()
        } else if self.program.has_aliases {
            let text = self.text(Str::known(key))?;
            Ok(Value::key(well_known::find(text, text.hash()).unwrap_or(key)))
        } else {
            Ok(Value::key(key))
        }
    }

    /// A guest's name is loaded in the form that it has as a key, which the keyed instructions can
    /// find in the cache. Its other strings are not, since interning one copies it.
    pub fn load_key(&mut self, key: Key) -> Result {
        if key.0 >= FIRST_MESSAGE.0 && self.pc.unit() == UnitId::LIBRARY {
            return self.spell_out(key).map(Value::from);
        } else if self.pc.unit() != UnitId::GUESTS || key.is_well_known() {
            return self.pooled(self.pc, key);
        }
        let (site, question) = (self.pc.to_word(), Question::GuestString.key());
        if let Some(entry) = self.cache.find(Access::Ask, site, question) {
            return Ok(Value::word(Word(entry.place)));
        }
        let string = self.pooled(self.pc, key)?;
        let mut word = string.as_word().or_fault()?;
        if !self.is_symbol(string) && starts_like_a_name(self.text(Str(word))?) {
            word = Some(self.property_key(string)?.0).filter(|key| !key.is_int()).unwrap_or(word);
        }
        self.cache.remember(Access::Ask, site, question, word.0, 0);
        Ok(Value::word(word))
    }

    /// The key for a primitive.
    pub fn property_key(&mut self, value: Value) -> Result<PropertyKey> {
        if let Some(index @ 0..=Word::MAX_INT) = value.as_exact_int() {
            return Ok(PropertyKey(Word::int(index)));
        }
        let string = match self.as_string(value) {
            Some(string) => string,
            None if self.is_symbol(value) => return value.as_word().map(PropertyKey).or_fault(),
            None => self.primitive_to_string(value)?.or_fault()?,
        };
        let text = self.text(string)?;
        if let Some(index) = array_index(text).filter(|&index| index <= Word::MAX_INT as u32) {
            return Ok(PropertyKey::element(index as usize));
        }
        if let Some(key) = string.0.payload(immediate::KEY) {
            return self
                .pooled(CodeAddress::PACKAGE, Key(key as u16))?
                .as_word()
                .map(PropertyKey)
                .or_fault();
        }

        let (hash, length) = (quick_hash(text), text.len());
        let pool = &self.program.unit(UnitId::PACKAGE).strings;
        let pooled = match length {
            ..=MOST_HASHED => well_known::find(text, hash).or_else(|| pool.find(text, hash)),
            _ if length <= pool.table.text.len() => pool.find(text, text.hash()),
            _ => None,
        };
        let found = match pooled {
            Some(key) => Some(key_word(key)),
            None => self.find_unique(hash, &|machine, member| match machine
                .as_string(Value::word(member))
            {
                Some(other) if other != string => machine.same_text(string, other),
                other => Ok(other.is_some()),
            })?,
        };
        self.charge(length.min(MOST_HASHED));
        if let Some(found) = found {
            return Ok(PropertyKey(found));
        }
        // The set would keep a guest's string for good, and so the guest.
        let is_guests =
            string.0.payload(immediate::FOREIGN_STRING).and_then(Guests::place_of_string);
        let name = match is_guests.and_then(|_| string.pooled_text(self.program)) {
            Some(text) => self.new_string(text)?,
            None => string,
        };
        self.add_unique(name.0).map(|()| PropertyKey(name.0))
    }

    /// The array index that a key stands for, however large.
    pub fn key_as_index(&self, key: PropertyKey) -> Result<Option<u32>> {
        match self.as_string(key.into()) {
            Some(string) => Ok(array_index(self.text(string)?)),
            None => Ok(key.as_element().map(|index| index as u32)),
        }
    }

    /// A hash of a key or a shape that does not change when it moves.
    pub fn stable_hash(&self, word: Word) -> Result<u32> {
        if word.is_int() || word.payload(immediate::KEY).is_some() {
            Ok(word.0)
        } else if let Some(string) = self.as_string(Value::word(word)) {
            Ok(quick_hash(self.text(string)?))
        } else if self.is_symbol(Value::word(word)) {
            Ok(self.word_at(word.address() + SYMBOL_ID)?.0)
        } else {
            self.shape_hash(Shape(word.address()))
        }
    }
}

fn starts_like_a_name(text: Text) -> bool {
    let is_in_names =
        |unit| matches!(unit, 0x24 | 0x30..=0x39 | 0x41..=0x5a | 0x5f | 0x61..=0x7a | 0x80..);
    text.units().take(Machine::STEPS_PER_REDUCTION).all(is_in_names)
}

pub const MOST_HASHED: usize = 2048;

/// [`Text::hash`], except that the middle of a very long text is left out, to bound the time.
pub fn quick_hash(text: Text) -> u32 {
    let (length, half) = (text.len(), MOST_HASHED / 2);
    match (text.slice(0..half), text.slice(length.wrapping_sub(half)..length)) {
        (Some(start), Some(end)) if length > MOST_HASHED => {
            end.hash_after(start.hash() ^ length as u32)
        }
        _ => text.hash(),
    }
}

/// The index, below 2^32 - 1, that `text` is the one right spelling of.
fn array_index(text: Text) -> Option<u32> {
    let digit = |unit: u16| u32::from(unit).checked_sub('0'.into()).filter(|&digit| digit < 10);
    if digit(text.get(0)?)? == 0 && text.len() > 1 {
        return None;
    }
    let index =
        text.units().try_fold(0_u32, |sum, unit| sum.checked_mul(10)?.checked_add(digit(unit)?));
    index.filter(|&index| index != u32::MAX)
}
