//! Several files, and the text of each.

use std::fs;

use crate::{build, run, run_all, source};

#[test]
fn scripts_share_globals_and_keep_their_own_strictness() {
    let sources = [
        source("first.js", "var a = 1; const b = 2; implicit = 3; function later() { return c; }"),
        source("second.js", "'use strict'; var a, c = 4; try { missing = 1; } catch { a++; }"),
        source("third.mjs", "console.log(a, b, implicit, later());"),
    ];
    assert_eq!(run_all(&sources), "2 2 3 4");
}

#[test]
fn scripts_may_not_redeclare_a_lexical_name() {
    let error = build(&[source("a.js", "let x;"), source("b.js", "var x;")], true).unwrap_err();
    assert_eq!(
        error.to_string(),
        "SyntaxError: Identifier `x` has already been declared by another script"
    );
}

#[test]
fn module_syntax_makes_a_module() {
    assert_eq!(run("console.log(typeof this);"), "object");
    assert_eq!(run("console.log(typeof this); export {};"), "undefined");
    assert_eq!(run("console.log(await typeof this);"), "undefined");
}

#[test]
fn traces_have_the_right_lines() {
    let text = "\u{feff}#!/usr/bin/env mote\r\nconst o = {\r\n  fail() {\r\n    null.x;\r\n  },\r\n};\r\no\r\n  .fail(\r\n    1);";
    let trace: Vec<_> = run(text).lines().skip(1).map(|line| line.trim().to_owned()).collect();
    assert_eq!(trace, ["at fail (app.js:4)", "at app.js:8"]);
}

#[test]
fn imports_are_checked_and_the_folder_leaves_no_trace() {
    let compile_in_new_folder = |text: &str| {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("one.js"), "export const n = 1;").unwrap();
        fs::write(folder.path().join("two.js"), "export const n = 2;").unwrap();
        fs::write(
            folder.path().join("both.js"),
            "export * from './one.js'; export * from './two.js';",
        )
        .unwrap();
        build(&[source(folder.path().join("app.js").to_str().unwrap(), text)], true)
    };
    let good = "import { n } from './one.js'; console.log(n);";
    assert_eq!(compile_in_new_folder(good).unwrap(), compile_in_new_folder(good).unwrap());
    for (text, start) in [
        (
            "import { m } from './one.js';",
            "SyntaxError: The module './one.js' has no export named 'm'",
        ),
        (
            "import { n } from './both.js';",
            "SyntaxError: The module './both.js' has more than one export",
        ),
        ("import './three.js';", "Error: Cannot find the module './three.js'"),
    ] {
        let message = compile_in_new_folder(text).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}
