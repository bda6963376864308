//! Lists the library's files, so that the toolchain can embed whichever there are.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=library");
    let mut names = Vec::new();
    for entry in fs::read_dir("library")? {
        names.extend(entry?.file_name().into_string());
    }
    names.retain(|name| {
        !name.starts_with('.') && (name.ends_with(".erl") || name.ends_with(".hrl"))
    });
    names.sort();
    let entry = |name: &String| {
        let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/library/\", {name:?})");
        format!("({name:?}, include_str!({path})),\n")
    };
    let list = format!("&[\n{}]", String::from_iter(names.iter().map(entry)));
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("library.rs"), list)
}
