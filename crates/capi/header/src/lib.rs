//! Checks `include/mote.h`. With `UPDATE=1`, rewrites it.

#![cfg(test)]

use std::path::Path;
use std::{env, fs};

use cbindgen::{Builder, Config};

#[test]
fn the_header_is_current() {
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let config = Config::from_file(library.join("header/cbindgen.toml")).unwrap();
    let builder = Builder::new().with_config(config).with_src(library.join("src/lib.rs"));
    let (path, mut generated) = (library.join("include/mote.h"), Vec::new());
    builder.generate().unwrap().write(&mut generated);
    if env::var_os("UPDATE").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    assert!(fs::read(path).unwrap() == generated, "mote.h is stale: run this with UPDATE=1");
}
