//! The strings that the firmware holds once for every package, under keys below 4,096.
//!
//! First come the 256 one-character strings, then keys that stand for JavaScript's well-known
//! symbols, then the lines of `well_known.txt`. Packages hold these keys, so that file only grows.

use core::ops::Range;

use mote_package::{Key, StringTable, Text};

/// The keys that stand for symbols. [`SYMBOL_NAMES`] are in use, and the rest are reserved.
pub const SYMBOLS: Range<u16> = 256..288;

/// The well-known symbols, as properties of `Symbol`.
pub const SYMBOL_NAMES: [&str; 13] = [
    "asyncIterator",
    "hasInstance",
    "isConcatSpreadable",
    "iterator",
    "match",
    "matchAll",
    "replace",
    "search",
    "species",
    "split",
    "toPrimitive",
    "toStringTag",
    "unscopables",
];

/// How many keys are assigned.
pub const COUNT: u16 = SYMBOLS.end + NAMES as u16;

/// The key of the empty string, which is the first line of the list.
pub const EMPTY: Key = Key(SYMBOLS.end);

const LIST: &[u8] = include_bytes!("well_known.txt");

const NAMES: usize = {
    let (mut lines, mut rest) = (0, LIST);
    while !rest.is_empty() {
        (lines, rest) = (lines + 1, split_line(rest).1);
    }
    assert!(SYMBOLS.end as usize + lines <= Key::FIRST_POOLED.0 as usize);
    lines
};

const BUCKETS: usize = NAMES * 3 / 2;

struct Storage {
    ends: [[u8; 4]; NAMES],
    buckets: [[u8; 2]; BUCKETS],
    text: [u8; LIST.len() - NAMES],
}

static STORAGE: Storage = {
    let mut storage = Storage { ends: [[0; _]; _], buckets: [[0; _]; _], text: [0; _] };
    let (mut position, mut end, mut rest) = (0, 0, LIST);
    while position < NAMES {
        let name;
        (name, rest) = split_line(rest);
        assert!(name.len() != 1, "one-character strings already have keys");
        storage.text.split_at_mut(end).1.split_at_mut(name.len()).0.copy_from_slice(name);
        end += name.len();
        storage.ends[position] = (end as u32).to_le_bytes();

        let (first, mut probe) = (Text::Narrow(name).hash() as usize % BUCKETS, 0);
        while u16::from_le_bytes(storage.buckets[(first + probe) % BUCKETS]) != 0 {
            probe += 1;
        }
        assert!(probe < StringTable::MAX_PROBES);
        position += 1;
        storage.buckets[(first + probe) % BUCKETS] = (position as u16).to_le_bytes();
    }
    storage
};

const TABLE: StringTable<'static> =
    StringTable { ends: &STORAGE.ends, buckets: &STORAGE.buckets, text: &STORAGE.text };

static CHARACTERS: [u8; 256] = {
    let (mut characters, mut code) = ([0; 256], 0);
    while code < 256 {
        characters[code] = code as u8;
        code += 1;
    }
    characters
};

/// The string that `key` names. A symbol's key names none.
#[inline]
pub fn get(key: Key) -> Option<Text<'static>> {
    match CHARACTERS.get(usize::from(key.0)) {
        Some(character) => Some(Text::Narrow(core::slice::from_ref(character))),
        None => TABLE.get(key.0.checked_sub(SYMBOLS.end)?.into()),
    }
}

/// The key of `text`, given its [`Text::hash`].
pub fn find(text: Text<'_>, hash: u32) -> Option<Key> {
    match text.get(0) {
        Some(code @ ..256) if text.len() == 1 => Some(Key(code)),
        _ => TABLE.find(text, hash).map(|position| Key(SYMBOLS.end + position as u16)),
    }
}

/// The key of a listed name, for constants: an unknown name stops the build.
pub const fn name(name: &str) -> Key {
    let (mut key, mut rest) = (SYMBOLS.end, LIST);
    while !same(split_line(rest).0, name.as_bytes()) {
        (key, rest) = (key + 1, split_line(rest).1);
        assert!(!rest.is_empty(), "not a well-known string");
    }
    Key(key)
}

/// The key of `Symbol[name]`, for constants.
pub const fn symbol(name: &str) -> Key {
    let mut position = 0;
    while !same(SYMBOL_NAMES[position].as_bytes(), name.as_bytes()) {
        position += 1;
    }
    Key(SYMBOLS.start + position as u16)
}

const fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    let mut length = 0;
    while text[length] != b'\n' {
        length += 1;
    }
    (text.split_at(length).0, text.split_at(length + 1).1)
}

const fn same(left: &[u8], right: &[u8]) -> bool {
    let mut at = 0;
    while at < left.len() && at < right.len() && left[at] == right[at] {
        at += 1;
    }
    at == left.len() && at == right.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_string_is_found_under_its_own_key() {
        for key in (0..COUNT).filter(|key| !SYMBOLS.contains(key)).map(Key) {
            let text = get(key).unwrap();
            assert_eq!(find(text, text.hash()), Some(key), "{text} is listed twice");
        }
        assert_eq!(get(Key(COUNT)), None);
        assert_eq!(get(symbol("iterator")), None);
        assert_eq!(get(EMPTY), Some(Text::EMPTY));
        assert_eq!(get(name("length")), Some(Text::Narrow(b"length")));
    }
}
