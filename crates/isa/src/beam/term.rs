//! How terms lie in words, in a process's block and among a package's literals alike.
//!
//! | Term | Word | What it points to |
//! |---|---|---|
//! | integer of 31 bits | itself | |
//! | atom in the package, `[]` | an immediate | |
//! | `[head \| tail]` | [`PAIR`] | the two words, with no header |
//! | tuple | [`TUPLE`] | [`Layout::Tuple`] |
//! | larger integer | [`BOXED`] | [`Layout::Limbs`]: two's complement, in as few as will do |
//! | float | [`BOXED`] | [`Layout::Floats`]: one finite double, low half first |
//! | binary | [`BOXED`] | [`Layout::Bytes`] |
//! | anything else | [`BOXED`] | a record of one of the [`class`]es |
//!
//! [`Layout::Tuple`]: mote_heap::Layout::Tuple
//! [`Layout::Limbs`]: mote_heap::Layout::Limbs
//! [`Layout::Floats`]: mote_heap::Layout::Floats
//! [`Layout::Bytes`]: mote_heap::Layout::Bytes

use mote_heap::{Address, Tag, Word};
use mote_package::Key;

pub const PAIR: Tag = Tag::First;
pub const TUPLE: Tag = Tag::Second;
pub const BOXED: Tag = Tag::Third;

/// The kinds of immediate. Only the first two are terms.
pub mod kind {
    pub const ATOM: u8 = 0;
    pub const NIL: u8 = 1;
    /// On the stack: the code offset to return to.
    pub const CONTINUATION: u8 = 2;
    /// On the stack: the code offset of a handler.
    pub const HANDLER: u8 = 3;
    /// Whatever else the engine needs that is no term.
    pub const MARK: u8 = 4;
}

pub const NIL: Word = Word::immediate(kind::NIL, 0);

#[inline(always)]
pub const fn atom(key: Key) -> Word {
    Word::immediate(kind::ATOM, key.0 as u32)
}

/// Where the first of a package's [literal words](super::Literals::words) is.
pub const LITERALS: Address = Address::ROM;

/// Where the first byte of a package's [text](super::Literals::text) is. A pair there has the byte
/// as its head, and the next byte's pair as its tail, or `[]` if that byte is zero.
pub const TEXT: Address = Address(LITERALS.0 + (1 << 27));

/// The most bits in an integer, its sign included.
pub const MOST_INTEGER_BITS: usize = 1 << 22;

pub const MOST_ATOM_CHARACTERS: usize = 255;
/// In UTF-8.
pub const MOST_ATOM_BYTES: usize = MOST_ATOM_CHARACTERS * char::MAX.len_utf8();
/// The most entries in one node of a map.
pub const NODE_ENTRIES: usize = 32;

/// The classes of record, each with its fields.
pub mod class {
    /// A binary, and the bits where a part of it starts and ends.
    pub const SLICE: u8 = 0;
    /// A slice whose start moves on as it is matched.
    pub const CURSOR: u8 = 1;
    /// A tuple of keys, the number of entries, and a value for each key. Keys ascend in the term
    /// order, with every integer before every float.
    pub const MAP: u8 = 2;
    /// The same for a larger map, but each value is a smaller map, and each key is the least of those
    /// in it. None of them is empty.
    pub const BRANCH: u8 = 3;
    /// An index into the function table, and what was captured.
    pub const FUN: u8 = 4;
    /// A module, a name, an arity, and an index into the function table, or `[]` if there is none.
    pub const EXPORT: u8 = 5;
    /// A generation, and a place among the kernel's processes.
    pub const PID: u8 = 6;
    /// The two halves of a serial number, high first, and the pid that it is an alias of, or `[]`.
    pub const REFERENCE: u8 = 7;
    /// An atom that the package does not have: its text, in a binary. Such atoms are compared by their
    /// text, so they need no table and are collected like anything else.
    pub const NAME: u8 = 8;
}

bitflags::bitflags! {
    /// In the term order, lowest bit first.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Types: u16 {
        const INTEGER = 1;
        const FLOAT = 1 << 1;
        /// `true` and `false`.
        const BOOLEAN = 1 << 2;
        const OTHER_ATOM = 1 << 3;
        const REFERENCE = 1 << 4;
        const FUN = 1 << 5;
        const PID = 1 << 6;
        const TUPLE = 1 << 7;
        const MAP = 1 << 8;
        const NIL = 1 << 9;
        const PAIR = 1 << 10;
        const BINARY = 1 << 11;
        /// A bitstring that does not end on a byte.
        const OTHER_BITS = 1 << 12;

        const NUMBER = Self::INTEGER.bits() | Self::FLOAT.bits();
        const ATOM = Self::BOOLEAN.bits() | Self::OTHER_ATOM.bits();
        const LIST = Self::NIL.bits() | Self::PAIR.bits();
        const BITSTRING = Self::BINARY.bits() | Self::OTHER_BITS.bits();
    }
}
