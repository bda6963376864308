//! The library's images are made from the compiler's `library/`, and are committed.

use std::path::Path;
use std::{env, fs};

use mote_compile_card::{compile_library, library_classes};
use mote_isa::card::verify_library;

const ADVICE: &str = "run MOTE_UPDATE_ROM=1 cargo test -p mote-card --test card rom";

#[test]
fn the_images_are_current_and_keep_the_verifiers_rules() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let classes_file = root.join("../compile-card/library/classes.txt");
    let (known, classes) = (fs::read_to_string(&classes_file).unwrap(), library_classes().unwrap());
    assert!(classes.starts_with(&known), "objects in flash rely on each line of classes.txt");

    let mut files = vec![(classes_file, classes.into_bytes())];
    for (name, has_cryptography) in [("library.bin", true), ("library-plain.bin", false)] {
        let image = compile_library(has_cryptography).unwrap();
        verify_library(&image, &mut [0; 64]).unwrap();
        files.push((root.join("src").join(name), image));
    }
    for (path, contents) in files {
        if env::var_os("MOTE_UPDATE_ROM").is_some() {
            fs::write(&path, &contents).unwrap();
        }
        assert!(
            fs::read(&path).unwrap() == contents,
            "{} is out of date: {ADVICE}",
            path.display()
        );
    }
}
