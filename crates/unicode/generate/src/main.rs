//! Writes the tables in `crates/unicode/data`. As a test, it checks that they are current.

mod normalization;
mod properties;

use std::fs;
use std::path::{Path, PathBuf};

fn files() -> impl Iterator<Item = (PathBuf, Vec<u8>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../data");
    properties::files()
        .into_iter()
        .chain(normalization::files())
        .map(move |(name, bytes)| (folder.join(name), bytes))
}

/// Seven bits to a byte, low bits first, with the high bit set in all but the last byte.
fn push_number(out: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn main() -> std::io::Result<()> {
    files().try_for_each(|(path, bytes)| {
        println!("{:7} {}", bytes.len(), path.display());
        fs::write(path, bytes)
    })
}

#[test]
fn the_tables_are_current() {
    for (path, bytes) in files() {
        assert!(fs::read(&path).unwrap() == bytes, "{} is stale: use `cargo run`", path.display());
    }
}
