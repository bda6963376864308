//! A whole device, driven over its link as the `mote` command does, on a clock that skips each sleep.

mod apps;
mod card;
mod door_lock;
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

/// It has the AID F000000000 with the first byte of its name at the end, and runs `body` for each command
/// but its selection.
fn applet(manifest: Manifest, members: &str, body: &str) -> Vec<u8> {
    use mote_compile_card::{File, Instance, Options};

    let text = format!(
        "import javacard.framework.*; class Main extends Applet {{ {members}
            public static void install(byte[] b, short o, byte l) {{ new Main().register(); }}
            public void process(APDU apdu) {{ byte[] buffer = apdu.getBuffer(); if (!selectingApplet()) {{ {body} }} }} }}"
    );
    let aid = vec![0xf0, 0, 0, 0, manifest.name.as_bytes()[0]];
    let instances = vec![Instance { aid, ..Instance::default() }];
    let options = Options { manifest, instances, short_arithmetic: false };
    let compiled =
        mote_compile_card::compile(vec![File { name: "Main.java".into(), text }], &options);
    edited(&compiled.unwrap().package, |it| it.sign(&key(1)))
}
