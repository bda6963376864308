//! Writes the tables in `crates/unicode/data`. As a test, it checks that they are current.

mod normalization;
mod numbers;
mod properties;

use std::fs;
use std::path::{Path, PathBuf};

use normalization::Mappings;
use numbers::Codes;
use properties::Properties;

fn files() -> impl Iterator<Item = (PathBuf, Vec<u8>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../data");
    let (properties, mappings) = (Properties::gather(), Mappings::gather());
    let codes = Codes::learn(properties.numbers().chain(mappings.numbers()));
    (properties.files(&codes).into_iter())
        .chain(mappings.files(&codes))
        .chain([("codes.bin", codes.to_bytes())])
        .map(move |(name, bytes)| (folder.join(name), bytes))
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
