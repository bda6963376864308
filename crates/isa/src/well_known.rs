//! The strings that the firmware holds once for every package, under keys below 4,096.
//!
//! First come the 256 one-character strings, then keys that stand for JavaScript's well-known
//! symbols, then the lines of `well_known.txt`. Packages hold these keys, so that file only grows.
//! It takes least room in order of length, and then of spelling: see [`Run`].

use core::cmp::Ordering;
use core::ops::Range;

use mote_package::{Key, Text};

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

/// Lines of one length that follow each other in ascending order, and so need no index.
#[derive(Clone, Copy)]
struct Run {
    /// The positions of its lines in the list.
    start: u16,
    end: u16,
    /// Where they are in the text, and how long each is.
    offset: u16,
    length: u16,
}

/// Room for the runs of any list, and how many this one has.
const ALL_RUNS: ([Run; NAMES], usize) = {
    let (mut runs, mut count) = ([Run { start: 0, end: 0, offset: 0, length: 0 }; NAMES], 0);
    let (mut position, mut offset, mut rest, mut previous): (_, _, _, &[u8]) = (0, 0, LIST, &[]);
    while !rest.is_empty() {
        let name;
        (name, rest) = split_line(rest);
        assert!(name.len() != 1, "one-character strings already have keys");
        let length = name.len() as u16;
        if count == 0 || name.len() != previous.len() || !ascends(previous, name) {
            runs[count] = Run { start: position, end: position, offset, length };
            count += 1;
        }
        runs[count - 1].end += 1;
        (position, offset, previous) = (position + 1, offset + length, name);
    }
    (runs, count)
};

static RUNS: [Run; ALL_RUNS.1] = *ALL_RUNS.0.first_chunk().unwrap();

const STRIDE: usize = 16;

/// The run of every sixteenth line.
static RUN_AT: [u8; NAMES.div_ceil(STRIDE)] = {
    let (mut found, mut index, mut run) = ([0; _], 0, 0);
    while index < NAMES.div_ceil(STRIDE) {
        while RUNS[run as usize].end as usize <= index * STRIDE {
            run += 1;
        }
        found[index] = run;
        index += 1;
    }
    found
};

static TEXT: [u8; LIST.len() - NAMES] = {
    let (mut text, mut filled, mut at) = ([0; _], 0, 0);
    while at < LIST.len() {
        if LIST[at] != b'\n' {
            text[filled] = LIST[at];
            filled += 1;
        }
        at += 1;
    }
    text
};

const HASHES: usize = 1 << 13;

/// Whether any line has a hash with this remainder. A chip saves the room, and always searches.
static HAS_HASH: [bool; HASHES] = {
    let (mut has_hash, mut rest) = ([false; _], LIST);
    while !rest.is_empty() {
        has_hash[Text::Narrow(split_line(rest).0).hash() as usize % HASHES] = true;
        rest = split_line(rest).1;
    }
    has_hash
};

impl Run {
    #[inline(always)]
    fn get(&self, position: u16) -> Option<Text<'static>> {
        let start = usize::from(self.offset + (position - self.start) * self.length);
        TEXT.get(start..start + usize::from(self.length)).map(Text::Narrow)
    }

    fn find(&self, text: Text) -> Option<u16> {
        let (mut low, mut high) = (self.start, self.end);
        while low < high && usize::from(self.length) == text.len() {
            let middle = (low + high) / 2;
            match self.get(middle)?.cmp(&text) {
                Ordering::Less => low = middle + 1,
                Ordering::Equal => return Some(middle),
                Ordering::Greater => high = middle,
            }
        }
        None
    }
}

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
        None => {
            let position = key.0.checked_sub(SYMBOLS.end)?;
            let first = *RUN_AT.get(usize::from(position) / STRIDE)?;
            RUNS.get(first.into()..)?.iter().find(|run| position < run.end)?.get(position)
        }
    }
}

/// The key of `text`, given its [`Text::hash`].
pub fn find(text: Text<'_>, hash: u32) -> Option<Key> {
    match text.get(0) {
        Some(code @ ..256) if text.len() == 1 => Some(Key(code)),
        _ if cfg!(not(target_os = "none")) && !HAS_HASH[hash as usize % HASHES] => None,
        _ => RUNS.iter().find_map(|run| run.find(text)).map(|position| Key(SYMBOLS.end + position)),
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

/// How many bytes the two start with in common.
const fn common(left: &[u8], right: &[u8]) -> usize {
    let mut at = 0;
    while at < left.len() && at < right.len() && left[at] == right[at] {
        at += 1;
    }
    at
}

const fn same(left: &[u8], right: &[u8]) -> bool {
    left.len() == right.len() && common(left, right) == left.len()
}

/// Of two that have one length.
const fn ascends(left: &[u8], right: &[u8]) -> bool {
    let at = common(left, right);
    at < left.len() && left[at] < right[at]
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
