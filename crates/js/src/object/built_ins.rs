//! The closures in ROM, which take at most one word each.
//!
//! All but a few have the same shape and no scope, so they share a record. An alias of the record's
//! address tells them apart, and counts 16-bit halves back from the end of the image to the rest: the
//! low half of a word, with the high half before it. Those that no program can see may have only the low.

use mote_heap::{Address, Heap, Word};
use mote_package::Key;

use super::Object;
use crate::machine::global_address;
use crate::program::{CodeAddress, UnitId};

/// `name:11 length:3 offset:18`
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn(pub Word);

impl BuiltIn {
    /// The record of those that have the usual shape and no scope.
    pub const PLAIN: Address = Address::ROM;
    /// Where that record says how many aliases, from one, have only a low half.
    pub const SHORT_COUNT: usize = Object::FIRST_SLOT;
    /// The bindings from this one on take no room. Each is the plain closure with that many more.
    pub const BINDINGS: usize = 256;

    const LENGTH_SHIFT: u32 = 18;
    const NAME_SHIFT: u32 = 21;
    /// A name is a well-known key below this, or counts from here into the library's pool.
    const POOLED: u16 = 1024;
    /// A name in the pool starts at a multiple of this.
    pub const NAME_ALIGNMENT: u16 = 4;

    /// None if something is out of range.
    #[cfg(feature = "bootstrap")]
    pub fn new(offset: u32, name: Key, length: u8) -> Option<BuiltIn> {
        let name = match name.0.checked_sub(Key::FIRST_POOLED.0) {
            Some(pooled) => pooled / Self::NAME_ALIGNMENT + Self::POOLED,
            None => Some(name.0).filter(|&key| key < Self::POOLED)?,
        };
        let [name, length] = [name.into(), u32::from(length)];
        (offset >> Self::LENGTH_SHIFT == 0 && length < 8 && name < 1 << 11).then_some(BuiltIn(
            Word(name << Self::NAME_SHIFT | length << Self::LENGTH_SHIFT | offset),
        ))
    }

    /// `closure` is in ROM.
    #[inline(always)]
    pub fn of(heap: &Heap, closure: Address) -> Option<BuiltIn> {
        let halves: &[u16] = bytemuck::must_cast_slice(heap.rom());
        let at = halves.len().wrapping_sub(closure.alias());
        let &[high, low] = halves.get(at.wrapping_sub(1)..)?.first_chunk()?;
        let is_short = closure.alias() <= heap.rom().get(Self::SHORT_COUNT)?.to_count();
        Some(BuiltIn(Word(u32::from(if is_short { 0 } else { high }) << 16 | u32::from(low))))
    }

    #[inline(always)]
    pub fn code(self) -> CodeAddress {
        CodeAddress::new(UnitId::LIBRARY, self.0.0 as usize % (1 << Self::LENGTH_SHIFT))
    }

    pub fn length(self) -> u8 {
        (self.0.0 >> Self::LENGTH_SHIFT) as u8 % 8
    }

    pub fn name(self) -> Key {
        let name = (self.0.0 >> Self::NAME_SHIFT) as u16;
        let pooled = |number| Key::FIRST_POOLED.0 + number * Self::NAME_ALIGNMENT;
        Key(name.checked_sub(Self::POOLED).map_or(name, pooled))
    }
}

/// One of the library's bindings. While the image is being made there are none.
#[inline(always)]
pub fn rom_binding(heap: &Heap, index: usize) -> Option<Word> {
    let is_made = !(cfg!(feature = "bootstrap") && heap.rom().is_empty());
    match index.checked_sub(BuiltIn::BINDINGS) {
        Some(alias) if is_made => Some(Object(BuiltIn::PLAIN.with_alias(alias)).word()),
        _ => heap.rom().get(global_address(index).index()).copied(),
    }
}

impl Object {
    /// What the cache knows an object in ROM by. It goes by low bits, which aliases have in common.
    #[inline(always)]
    pub fn cache_subject(self) -> Word {
        Object(Address(self.0.0 ^ self.0.alias() as u32)).word()
    }
}
