use std::path::Path;
use std::{env, fs};

fn main() {
    let is_card_only = cfg!(all(feature = "card", not(feature = "card-crypto")));
    let map = if is_card_only { "memory-card.x" } else { "memory-whole.x" };
    let folder = env::var("OUT_DIR").expect("cargo sets it for a build script");
    fs::copy(map, Path::new(&folder).join("memory.x")).expect("it is writable");
    for folder in [&folder, env!("CARGO_MANIFEST_DIR")] {
        println!("cargo::rustc-link-search={folder}");
    }
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rerun-if-changed={map}");
    println!("cargo::rerun-if-changed=regions.x");
    mote_trust::write_keys();
}
