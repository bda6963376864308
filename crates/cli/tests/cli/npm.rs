//! Packages from npm, unmodified, each doing a job in tests/npm as a chip would run it.

use std::path::Path;
use std::process::Command;

use mote_bench::process;

use crate::{Expect, Folder};

fn prints_what_node_does(name: &str) {
    let program = Path::new(mote_bench::ROOT).join("tests/npm").join(name);
    let node = process::run(Command::new("node").arg(&program)).unwrap();
    assert_eq!(node.status, Some(0), "{}", node.errors);

    let folder = Folder::with(&[]);
    process::run(folder.command("build -o app.mote").arg(&program)).unwrap().prints("");
    folder.mote("run app.mote").prints(&node.output);
}

#[test]
#[ignore = "needs Node and npm ci"]
fn lodash_makes_a_report() {
    prints_what_node_does("lodash.mjs");
}

#[test]
#[ignore = "needs Node and npm ci"]
fn acorn_parses_a_module() {
    prints_what_node_does("acorn.cjs");
}

#[test]
#[ignore = "needs Node and npm ci"]
fn pako_compresses_a_log() {
    prints_what_node_does("pako.mjs");
}

#[test]
#[ignore = "needs Node and npm ci"]
fn mustache_renders_a_page() {
    prints_what_node_does("mustache.cjs");
}

#[test]
#[ignore = "needs Node and npm ci"]
fn zod_validates_settings() {
    prints_what_node_does("zod.mjs");
}
