//! `--profile`, and the parts that a package needs.

use std::fs;

use mote_bench::{ROOT, process};

use crate::{Expect, Folder};

#[test]
fn syntax_that_needs_a_part_is_refused_by_name() {
    let folder = Folder::with(&[("app.js", "console.log('ran');\n/é|ж/i.test('Ж');")]);
    folder.mote("build --profile lean app.js -o app.mote").fails(2, &["`unicode`", "app.js:2"]);
    folder.mote("build app.js -o app.mote").succeeded().unwrap();
    assert_eq!(folder.mote("run app.mote").output, "ran\n");
    let refused = folder.mote("run --profile lean app.mote");
    assert_eq!(refused.output, "");
    refused.fails(3, &["lacks: unicode"]);
}

#[test]
fn a_bigint_literal_needs_its_part() {
    let folder = Folder::with(&[("app.js", "\nconsole.log(2n ** 64n);")]);
    folder.mote("build --profile lean app.js -o app.mote").fails(2, &["`bigint`", "app.js:2"]);
    folder.mote("run --profile lean app.js").fails(3, &["lacks: bigint"]);
}

#[test]
fn only_matching_that_folds_beyond_latin1_needs_the_tables() {
    let everyday = [r"/ж+/", r"/^[a-zé]+\b(?=\d{2,})|[^x]\s\S中/i", r"/(a)\1/u"];
    let needy = [r"/ж/i", r"/x*[а-я]/i", r"/(?:a|b){2}k/iu", r"/(a)\1/i", r"/ÿ/i", r"/\b/iu"];
    for (literals, status) in [(&everyday[..], 0), (&needy, 3)] {
        for literal in literals {
            let folder = Folder::with(&[("app.js", &format!("{literal}.test('');"))]);
            assert_eq!(folder.mote("run --profile lean app.js").status, Some(status), "{literal}");
        }
    }
}

#[test]
fn naming_a_missing_global_earns_one_warning() {
    let text = "(Proxy => Proxy)();\nconsole.log(typeof Proxy);\ntypeof Proxy;";
    let folder = Folder::with(&[("app.js", text)]);
    let built = folder.mote("build --profile lean app.js -o app.mote").succeeded().unwrap();
    assert_eq!(built.errors, "mote: warning: app.js:2: this profile has no Proxy\n");
    assert_eq!(folder.mote("run --profile lean app.mote").output, "undefined\n");
    assert_eq!(folder.mote("run app.mote").output, "function\n");
}

#[test]
fn lean_changes_case_rightly_or_not_at_all() {
    let folder =
        Folder::with(&[("app.js", "console.log('größe 中'.toUpperCase()); 'Ж'.toLowerCase();")]);
    let outcome = folder.mote("run --profile lean app.js");
    assert_eq!(outcome.output, "GRÖSSE 中\n");
    outcome.fails(1, &["TypeError", "profile has no"]);
}

#[test]
fn what_lean_lacks_is_absent_or_named() {
    let cases = [
        ("new Set().union(new Set())", "union is not a function"),
        ("new Date('Dec 25, 1995')", "has no date format but ISO 8601"),
        ("/a/d.exec('a')", "has no match indices"),
        ("RegExp.$1", "has no RegExp.$1"),
        ("'a'.split(/a/y)", "has no split by a sticky RegExp"),
        ("'a'.match(Object.assign(/a/g, { exec: () => null }))", "has no custom RegExp exec"),
        ("new ArrayBuffer(1, { maxByteLength: 2 })", "has no resizable buffers"),
        ("structuredClone(0, { transfer: [new ArrayBuffer(1)] })", "has no transfer of buffers"),
        ("eval('1')", "Code generation from strings is not available"),
    ];
    for (code, message) in cases {
        let folder = Folder::with(&[("app.js", code)]);
        folder.mote("run app.js").succeeded().unwrap();
        folder.mote("run --profile lean app.js").fails(1, &[message]);
    }
}

/// The scripts that use nothing but what the lean profile has.
pub fn lean_scripts() -> Vec<crate::support::Script> {
    let list = fs::read_to_string(format!("{ROOT}/tests/js/lean.txt")).unwrap();
    let mut scripts = crate::support::Script::all();
    scripts.retain(|script| list.lines().any(|line| script.path.ends_with(line)));
    assert_eq!(scripts.len(), list.lines().count(), "lean.txt names a script that is gone");
    scripts
}

#[test]
fn the_everyday_scripts_print_the_same_when_lean() {
    let folder = Folder::with(&[]);
    for script in lean_scripts() {
        let outcome = process::run(folder.command("run --profile lean").arg(&script.path)).unwrap();
        assert_eq!(
            script.difference(&outcome.succeeded().unwrap().output),
            None,
            "{}",
            script.name
        );
    }
}
