//! Compiling the engine's own library.

use std::fs;

use mote_compile_js::{Error, Import, Library, compile_library};

use crate::listing;

fn build(text: &str) -> Result<Vec<u8>, Error> {
    let folder = tempfile::tempdir().unwrap();
    let entry = folder.path().join("index.js");
    fs::write(&entry, text).unwrap();
    let import = |name: &str| match name {
        "classOf" => Some(Import::Native(7)),
        "ARRAY" => Some(Import::Integer(1)),
        _ => None,
    };
    let shortcut = |name: &str| (name == "push").then_some(3);
    compile_library(
        &entry,
        &Library {
            exports: &["first"],
            reserved: 1,
            import: &import,
            shortcut: &shortcut,
            is_compact: &|_| false,
            called_once: &[],
        },
    )
    .map(|library| library.package)
}

#[test]
fn natives_become_instructions() {
    let text = "import { ARRAY, HOLE, call, classOf, isObject } from 'mote:natives';
        function inner(f, x) { return isObject(x) && x !== HOLE ? call(f, x, 1) : x.length; }
        export function first(x) { 'shortcut push'; if (classOf(x) === ARRAY) return inner(x, x); }";
    insta::assert_snapshot!("natives_become_instructions", listing(&build(text).unwrap()), text);
}

#[test]
fn what_could_not_run_from_rom_is_refused() {
    for (text, end) in [
        ("export const second = 1;", "does not export first"),
        ("export function first() { return Object; }", "`Object` is neither declared nor imported"),
        (
            "let n; export function first() { n = 1; }",
            "`n` is in ROM by the time that a function runs",
        ),
        ("export const first = (x) => x.zebra + x.aardvark;", "not well known: aardvark zebra"),
        ("export function first() { 'shortcut shove'; }", "no such directive or shortcut"),
    ] {
        let message = build(text).unwrap_err().to_string();
        assert!(message.ends_with(end), "{message}");
    }
}
