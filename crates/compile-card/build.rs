//! Lists the library's files, so that the compiler can embed whichever there are.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=library");
    let mut names = Vec::new();
    find_sources("", &mut names)?;
    names.sort();
    let entry = |name: &String| {
        let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/library/\", {name:?})");
        format!("({name:?}, include_str!({path})),\n")
    };
    let list = format!("&[\n{}]", String::from_iter(names.iter().map(entry)));
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("library.rs"), list)
}

fn find_sources(folder: &str, names: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(format!("library/{folder}"))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_dir() {
            find_sources(&format!("{folder}{name}/"), names)?;
        } else if name.ends_with(".java") && !name.starts_with('.') {
            names.push(format!("{folder}{name}"));
        }
    }
    Ok(())
}
