//! A whole device, driven over its link as the `mote` command does, on a clock that skips each sleep.

mod apps;
mod line;
mod power_cuts;
mod proofs;
mod refusals;
mod rig;

use std::path::Path;

use mote_compile_js::{Options, Source, compile};
use mote_package::signature::SigningKey;
use mote_package::write::PackageWriter;
use mote_package::{Engine, Manifest, Names, Package};

fn key(seed: u8) -> SigningKey {
    SigningKey::from_seed([seed; 32]).unwrap()
}

fn manifest(name: &str, major: u16) -> Manifest<'_> {
    Manifest { version: [major, 0, 0].into(), ..Manifest::new(name, Engine::JavaScript) }
}

fn granted<'a>(name: &'a str, capabilities: &'a str) -> Manifest<'a> {
    Manifest { capabilities: Names(capabilities), ..manifest(name, 1) }
}

fn unsigned(manifest: Manifest, text: &str) -> Vec<u8> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("app.js");
    let source = Source { path, text: text.to_owned(), kind: None };
    compile(&[source], &Options { manifest, strip: true }).unwrap()
}

fn edited(package: &[u8], edit: impl FnOnce(&mut PackageWriter) -> &mut PackageWriter) -> Vec<u8> {
    edit(&mut Package::parse(package).unwrap().into()).finish()
}

/// Signed with the key that the rig trusts.
fn package(manifest: Manifest, text: &str) -> Vec<u8> {
    edited(&unsigned(manifest, text), |it| it.sign(&key(1)))
}

/// An app that says `word` each second, in a package of a little over `size` bytes.
fn ticker(manifest: Manifest, word: &str, size: usize) -> Vec<u8> {
    let ballast = "x".repeat(size);
    package(
        manifest,
        &format!("self.b = '{ballast}'; setInterval(() => console.log('{word}'), 1000);"),
    )
}
