//! The library's image is made from the compiler's `library/`, and is committed.

use std::path::Path;
use std::{env, fs};

use mote_compile_card::{compile_library, library_classes};
use mote_isa::card::verify_library;

const ADVICE: &str = "run MOTE_UPDATE_ROM=1 cargo test -p mote-card --test card rom";

#[test]
fn the_image_is_current_and_keeps_the_verifiers_rules() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let classes_file = root.join("../compile-card/library/classes.txt");
    let (image, classes) = (compile_library().unwrap(), library_classes().unwrap());
    let known = fs::read_to_string(&classes_file).unwrap();
    assert!(classes.starts_with(&known), "objects in flash rely on each line of classes.txt");
    verify_library(&image, &mut [0; 64]).unwrap();

    if env::var_os("MOTE_UPDATE_ROM").is_some() {
        fs::write(root.join("src/library.bin"), image).unwrap();
        fs::write(classes_file, classes).unwrap();
    } else {
        assert!(image == mote_card::LIBRARY && classes == known, "{ADVICE}");
    }
}
