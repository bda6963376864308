use std::fs;

use crate::{Expect, Folder, HELLO};

#[test]
fn a_package_holds_its_imports_and_is_the_same_every_time() {
    let main = "import { word } from './word.js'; console.log(word);";
    let folder = Folder::with(&[("main.js", main), ("word.js", "export const word = 'inside';")]);
    folder.mote("build main.js -o first.mote").prints("");
    folder.mote("build main.js -o second.mote").prints("");
    assert_eq!(folder.read("first.mote"), folder.read("second.mote"));
    fs::remove_file(folder.path("word.js")).unwrap();
    folder.mote("run first.mote").prints("inside\n");
}

#[test]
fn it_writes_over_a_package_but_never_over_a_source() {
    let files = [("main.js", "import './MOTE.js';"), ("MOTE.js", "MOTE: for (;;) break MOTE;")];
    let folder = Folder::with(&files);
    for (name, text) in files {
        folder.mote(&format!("build main.js -o {name}")).fails(2, &[name, "not a package"]);
        assert_eq!(folder.read(name), text.as_bytes());
    }
    folder.mote("build main.js -o app.mote").prints("");
    folder.write("main.js", HELLO);
    folder.mote("build main.js -o app.mote").prints("");
    folder.mote("run app.mote").prints("Hello, world!\n");
}

#[test]
fn a_failed_build_changes_nothing() {
    let folder = Folder::with_package(HELLO);
    let before = folder.read("app.mote");
    folder.write("bad.js", "let let;");
    folder.mote("build bad.js -o app.mote").fails(2, &["SyntaxError"]);
    folder.mote("build bad.js -o new.mote").fails(2, &["SyntaxError"]);
    folder.mote("build app.mote -o app.mote").fails(2, &["it is a package"]);
    folder.mote("build app.js -o missing/app.mote").fails(2, &["cannot write missing/app.mote"]);
    let long_name = format!("build app.js -o app.mote --name {}", "n".repeat(1025));
    folder.mote(&long_name).fails(2, &["1024 bytes"]);
    assert_eq!(folder.read("app.mote"), before);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
}
