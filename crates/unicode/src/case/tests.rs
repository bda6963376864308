//! Derives the tables from the standard library, and checks every character against it.

extern crate std;

use std::collections::BTreeMap;
use std::string::String;
use std::vec::Vec;
use std::{env, format, fs};

use super::{ALTERNATE, Case, Casing, casing, convert};

const REGENERATE: &str = "UPDATE=1 cargo test -p mote-unicode --lib";

fn converted(char: char, case: Case) -> Vec<u32> {
    match case {
        Case::Lower => char.to_lowercase().map(u32::from).collect(),
        Case::Upper => char.to_uppercase().map(u32::from).collect(),
    }
}

/// The standard library shows these properties only through the sigmas that it makes final.
fn probe_casing(point: u32) -> Casing {
    let Some(char) = char::from_u32(point) else { return Casing::Uncased };
    let is_final_after = |start| format!("{start}{char}Σ").to_lowercase().ends_with('ς');
    match (is_final_after('A'), is_final_after(' ')) {
        (false, _) => Casing::Uncased,
        (true, true) => Casing::Cased,
        (true, false) => Casing::Ignorable,
    }
}

fn array(name: &str, kind: &str, items: &[String]) -> String {
    let columns = 97 / (items[0].len() + 2);
    let rows: Vec<_> = items.chunks(columns).map(|row| row.join(", ")).collect();
    let (count, rows) = (items.len(), rows.join(",\n    "));
    format!("\n#[rustfmt::skip]\npub static {name}: [{kind}; {count}] = [\n    {rows},\n];\n")
}

fn mapping_tables(name: &str, case: Case) -> String {
    let mut shifts: BTreeMap<u32, u16> = ('\u{80}'..=char::MAX)
        .filter_map(|char| match converted(char, case)[..] {
            [to] if to != char as u32 => Some((char as u32, to.wrapping_sub(char as u32) as u16)),
            _ => None,
        })
        .collect();
    let (mut runs, mut deltas) = (Vec::new(), Vec::new());
    while let Some((first, delta)) = shifts.pop_first() {
        let stride = if shifts.contains_key(&(first + 1)) { 1 } else { 2 };
        let mut last = first;
        while shifts.first_key_value() == Some((&(last + stride), &delta)) {
            shifts.pop_first();
            last += stride;
        }
        let flag = if stride == 2 { ALTERNATE } else { 0 };
        runs.push(format!("{:#010x}", first << 15 | (last - first) << 1 | flag));
        deltas.push(format!("{delta:#06x}"));
    }
    array(&format!("{name}_RUNS"), "u32", &runs) + &array(&format!("{name}_DELTAS"), "u16", &deltas)
}

fn expansion_table() -> String {
    let row = |char| {
        let points = converted(char, Case::Upper);
        let (second, third) = (points.get(1)?, points.get(2).unwrap_or(&0));
        Some(format!("[{:#06x}, {:#06x}, {second:#06x}, {third:#06x}]", char as u32, points[0]))
    };
    array("EXPANSIONS", "[u16; 4]", &('\0'..=char::MAX).filter_map(row).collect::<Vec<_>>())
}

fn casing_table() -> String {
    let casings: Vec<_> = (0..=char::MAX.into()).map(probe_casing).collect();
    let mut bytes = Vec::new();
    for run in casings.chunk_by(PartialEq::eq) {
        let value = run.len() << 2 | run[0] as usize;
        for place in (0..=value.ilog2() / 7).rev() {
            let more = if place > 0 { 0x80 } else { 0 };
            bytes.push(format!("{:#04x}", value >> (7 * place) & 0x7f | more));
        }
    }
    array("CASING_RUNS", "u8", &bytes)
}

#[test]
fn the_tables_are_current() {
    let (major, minor, _) = char::UNICODE_VERSION;
    let tables = format!("//! Generated for Unicode {major}.{minor} by `{REGENERATE}`.\n")
        + &mapping_tables("LOWER", Case::Lower)
        + &mapping_tables("UPPER", Case::Upper)
        + &expansion_table()
        + &casing_table();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/case/tables.rs");
    if env::var_os("UPDATE").is_some() {
        fs::write(path, &tables).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == tables, "run `{REGENERATE}`");
}

#[test]
fn every_character_converts_as_in_the_standard_library() {
    for char in '\0'..=char::MAX {
        for case in [Case::Lower, Case::Upper] {
            let mut points = Vec::new();
            convert(char.into(), case, |point| points.push(point));
            assert_eq!(points, converted(char, case), "{char:?} to {case:?}");
        }
    }
}

#[test]
fn casing_is_as_in_the_standard_library() {
    for point in (0..0x20000).chain(0xe0000..0xe0200).chain([0x10ffff]) {
        assert_eq!(casing(point), probe_casing(point), "{point:#x}");
    }
}
