//! Derives the table from the standard library's case mappings, and checks it against them.

extern crate std;

use std::collections::BTreeMap;
use std::string::String;
use std::vec::Vec;
use std::{env, format, fs};

use super::{PAIRED, UNICODE_ONLY, others};

/// Equal for exactly the characters that simple case folding makes equal.
fn folded(char: char) -> String {
    // Dotless i has `I` for its capital, but folds to itself.
    if char == 'ı' {
        char.into()
    } else {
        char.to_lowercase().flat_map(char::to_uppercase).collect()
    }
}

/// Canonicalize, without the `u` flag.
fn canonical(char: char) -> char {
    match char.to_uppercase().collect::<Vec<_>>()[..] {
        [upper] if char.len_utf16() == 1 && (char.is_ascii() || !upper.is_ascii()) => upper,
        _ => char,
    }
}

fn cased_planes() -> impl Iterator<Item = char> {
    '\0'..='\u{1ffff}'
}

fn classes<Key: Ord>(key: fn(char) -> Key) -> BTreeMap<Key, Vec<char>> {
    let mut classes = BTreeMap::<_, Vec<_>>::new();
    cased_planes().for_each(|char| classes.entry(key(char)).or_default().push(char));
    classes
}

fn generate() -> String {
    let mut links = BTreeMap::new();
    for ring in classes(folded).values().filter(|ring| ring.len() > 1) {
        for (&char, &next) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let alone =
                ring.iter().all(|&other| other == char || canonical(other) != canonical(char));
            links.insert(char as u32, (next as u32, if alone { UNICODE_ONLY } else { 0 }));
        }
    }
    let (mut runs, mut deltas) = (Vec::new(), Vec::new());
    while let Some((&first, &(next, flag))) = links.first_key_value() {
        let length = |next_at: &dyn Fn(u32) -> u32| {
            (0..).find(|&at| links.get(&(first + at)) != Some(&(next_at(at), flag))).unwrap()
        };
        let (paired, shifted) = (length(&|at| first + (at ^ 1)), length(&|at| next + at));
        let length = paired.max(shifted);
        let flags = flag | if paired > shifted { PAIRED } else { 0 };
        runs.push(format!("{:#010x},", first << 15 | (length - 1) << 2 | flags));
        deltas.push(format!("{:#06x},", next.wrapping_sub(first) as u16));
        links = links.split_off(&(first + length));
    }
    let array = |name: &str, kind: &str, items: &[String], columns: usize| {
        let rows: Vec<_> = items.chunks(columns).map(|row| row.join(" ")).collect();
        let (count, rows) = (items.len(), rows.join("\n    "));
        format!("\n#[rustfmt::skip]\npub static {name}: [{kind}; {count}] = [\n    {rows}\n];\n")
    };
    let (major, minor, _) = char::UNICODE_VERSION;
    format!("//! Generated for Unicode {major}.{minor} by `{REGENERATE}`.\n")
        + &array("RUNS", "u32", &runs, 8)
        + &array("DELTAS", "u16", &deltas, 12)
}

const REGENERATE: &str = "UPDATE=1 cargo test -p mote-regexp --lib";

#[test]
fn the_table_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/case/table.rs");
    let table = generate();
    if env::var_os("UPDATE").is_some() {
        fs::write(path, &table).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == table, "run `{REGENERATE}`");
}

#[test]
fn rings_hold_the_characters_with_one_canonical_form() {
    fn check<Key: Ord>(key: fn(char) -> Key, unicode: bool) {
        let classes = classes(key);
        for char in cased_planes() {
            let mut ring: Vec<_> =
                others(char.into(), unicode).filter_map(char::from_u32).collect();
            ring.push(char);
            ring.sort();
            assert_eq!(ring, classes[&key(char)]);
        }
    }
    check(folded, true);
    check(canonical, false);
}
