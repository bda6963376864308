//! What a user sees of a program that is refused.

use miette::{GraphicalReportHandler, GraphicalTheme};

use crate::{build, refusal, source};

fn report(text: &str) -> String {
    let error = build(&[source("app.js", text)], false).unwrap_err();
    let mut report = String::new();
    let handler = GraphicalReportHandler::new_themed(GraphicalTheme::none());
    handler.render_report(&mut report, &error).unwrap();
    report
}

#[test]
fn errors_show_their_place() {
    let programs = [
        "let a = 1;\nlet b = (a;\n",
        "let a;\nlet a;\n",
        "const pattern = /(/;\n",
        "import a from 'left-pad';\n",
        "class A {\n  accessor x;\n}\n",
    ];
    insta::assert_snapshot!(programs.map(report).join("\n"));
}

#[test]
fn only_part_of_a_very_long_line_is_shown() {
    let filler = "é = 1;".repeat(20_000);
    insta::assert_snapshot!(report(&format!("// first\n{filler}**;{filler}")));
}

#[test]
fn what_is_not_supported_is_named() {
    for (text, what) in
        [("import defer * as a from 'a'", "Import phases"), ("@sealed class A {}", "Decorators")]
    {
        assert_eq!(
            refusal(text),
            format!(
                "SyntaxError: {what} are not supported: Mote compiles ES2025 and TypeScript's types"
            )
        );
    }
}

#[test]
fn unused_code_is_checked_too() {
    let message = refusal("export {}; function unused() { return /a{2,1}/; }");
    assert!(message.starts_with("SyntaxError: Invalid regular expression"), "{message}");
}

#[test]
fn a_call_is_a_target_only_in_sloppy_code_and_in_the_oldest_syntax() {
    for text in [
        "'use strict'; f() = 1",
        "export {}; f()++",
        "f() ||= 1",
        "[f()] = []",
        "new f() = 1",
        "f?.() = 1",
        "f`` = 1",
    ] {
        assert!(
            refusal(text).starts_with("SyntaxError: Cannot assign to this expression"),
            "{text}"
        );
    }
}

#[test]
fn a_line_has_no_import_meta() {
    let error = mote_compile_js::compile_line("await import.meta").unwrap_err();
    assert_eq!(error.to_string(), "SyntaxError: A line has no import.meta");
}
