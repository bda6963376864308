use std::fs::File;

use crate::Folder;

/// Stdout, and then stderr.
fn repl(flags: &str, typed: &str) -> (String, String) {
    let folder = Folder::with(&[("typed", typed)]);
    let mut command = folder.command(&format!("repl {flags}"));
    let outcome = command.stdin(File::open(folder.path("typed")).unwrap()).output().unwrap();
    assert!(outcome.status.success(), "{outcome:?}");
    let [output, errors] =
        [outcome.stdout, outcome.stderr].map(|it| String::from_utf8(it).unwrap());
    (output, errors)
}

/// Each text, and what is printed for it.
#[track_caller]
fn answers(flags: &str, dialogue: &[(&str, &str)]) {
    let typed = String::from_iter(dialogue.iter().map(|it| format!("{}\n", it.0)));
    let printed = String::from_iter(dialogue.iter().map(|it| format!("{}\n", it.1)));
    assert_eq!(repl(flags, &typed), (printed, String::new()));
}

const SMALL: &str = "--profile lean --memory 5k";

#[test]
fn values_and_errors_are_printed_as_node_does() {
    let dialogue = [
        ("1 + 2", "3"),
        ("'text'", "'text'"),
        ("{ a: [1, 2] }", "{ a: [ 1, 2 ] }"),
        ("console.log('first')", "first\nundefined"),
        ("Promise.resolve(1)", "Promise { 1 }"),
        ("nothing", "Uncaught ReferenceError: nothing is not defined"),
        ("throw 'up'", "Uncaught 'up'"),
        ("1 +* 2", "Uncaught SyntaxError: Unexpected token"),
        ("'open", "Uncaught SyntaxError: Unterminated string"),
        ("eval('1')", "Uncaught EvalError: Code generation from strings is not available"),
    ];
    answers("", &dialogue);
    answers(SMALL, &dialogue);
}

#[test]
fn declarations_last() {
    let dialogue = [
        ("let a = 1; const b = 2; var c = 3", "undefined"),
        ("function sum() { return a + b + c }", "undefined"),
        ("class Box { size = sum() }", "undefined"),
        ("a++", "1"),
        ("new Box()", "Box { size: 7 }"),
        ("b = 1", "Uncaught TypeError: Assignment to constant variable."),
        ("let a", "Uncaught SyntaxError: Identifier 'a' has already been declared"),
        ("var c; function sum() { return c }", "undefined"),
        ("sum()", "3"),
        ("let console = 1, unit = 2", "undefined"),
        ("console + unit", "3"),
    ];
    answers("", &dialogue);
    answers(SMALL, &dialogue);
}

#[test]
fn incomplete_text_goes_on_in_the_next_line() {
    let dialogue = [
        ("[\n1,\n\n2]", "[ 1, 2 ]"),
        ("`a\nb`", r"'a\nb'"),
        ("`${\n1}\n`", r"'1\n'"),
        ("/* a\n*/ 1 +\n2", "3"),
        ("'a\\\nb'", "'ab'"),
        ("{ a: 1,\nb: 2 }", "{ a: 1, b: 2 }"),
        ("if (true) {\n5 }", "5"),
        ("await Promise.all([\n1])", "[ 1 ]"),
        ("[1,", "Uncaught SyntaxError: Expected `]` but found `EOF`"),
    ];
    answers("", &dialogue);
}

#[test]
fn await_works_and_timers_go_on() {
    let dialogue = [
        ("const late = await new Promise((done) => setTimeout(done, 1, 7))", "undefined"),
        ("await (async () => late)()", "7"),
        ("await Promise.reject(new Error('no'))", "Uncaught Error: no"),
        ("let done; void setTimeout(() => (done = true), 1)", "undefined"),
        ("await new Promise((wake) => setTimeout(wake, 2)); done", "true"),
    ];
    answers("", &dialogue);
    answers(SMALL, &dialogue);
}

#[test]
fn an_error_between_lines_ends_nothing() {
    let dialogue = [
        ("let kept = 1, pause = () => new Promise((wake) => setTimeout(wake, 50))", "undefined"),
        ("setTimeout(() => { throw 'timer' }); await pause()", "Uncaught 'timer'\nundefined"),
        (
            "Promise.reject(1), Promise.reject(2), await pause()",
            "Uncaught 1\nUncaught 2\nundefined",
        ),
        ("kept", "1"),
    ];
    answers("", &dialogue);
}

#[test]
fn built_in_modules_can_be_imported() {
    let dialogue = [
        ("import { receive, self as me, send } from 'mote:process'", "undefined"),
        ("let mail = receive()", "undefined"),
        ("send(me(), 'hello'); await mail", "'hello'"),
        ("import * as store from 'mote:store'; store.set('k', [1]); store.get('k')", "[ 1 ]"),
        ("import Digital from 'embedded:io/digital'", "undefined"),
        ("new Digital({ pin: 1, mode: Digital.Output }).write(1)", "undefined"),
        (
            "import { supervise } from 'mote:supervisor'; await supervise({ children: [] })",
            "undefined",
        ),
        (
            "import { no } from 'mote:store'",
            "Uncaught SyntaxError: The module 'mote:store' does not export 'no'",
        ),
        ("export {}", "Uncaught SyntaxError: A line cannot export anything"),
    ];
    answers("--capability digital:1", &dialogue);
}

#[test]
fn lines_that_nothing_refers_to_are_freed() {
    let mut typed = String::from(
        "let text = 'a string that stays', latest, last
        let steps = (function* () { for (let step = 0; ; ) yield step++ })()\n",
    );
    for turn in 0..200 {
        let padding = "x".repeat(turn % 7 * 20);
        typed += &format!(
            "latest = () => '{padding}' && {turn}; last = {{ name{turn}: steps.next().value }}; 0\n"
        );
    }
    typed += "console.log(text, latest(), last)";
    let expected = "undefined\n".repeat(2) + &"0\n".repeat(200);
    let expected = expected + "a string that stays 199 { name199: 199 }\nundefined\n";
    assert_eq!(repl("--profile lean --memory 6k", &typed), (expected, String::new()));
}

#[test]
fn what_cannot_run_is_refused_and_the_rest_goes_on() {
    let long = |length| format!("'{}'.slice(1).length", "x".repeat(length));
    let refused = "Uncaught Error: The code was refused:";
    answers(
        "",
        &[(&long(20_000), "19999"), (&long(40_000), &format!("{refused} it is over 32 KiB"))],
    );
    let needs_part = format!("{refused} it needs a part that this runtime lacks");
    let damaged = format!("{refused} the verifier rejects it");
    let run = "import { run } from 'mote:code'; run(new Uint8Array(20))";
    answers(SMALL, &[("1n", &needs_part), (run, &damaged), ("1", "1")]);

    let (output, errors) =
        repl(SMALL, "let a = []\nfor (;;) a.push({})\ntypeof a\nawait new Promise(() => {})\n1");
    assert_eq!(output, "undefined\n'undefined'\n1\n");
    assert!(
        errors.contains("ended (out of memory)") && errors.contains("line is waiting"),
        "{errors}"
    );
}

#[test]
fn running_code_needs_its_capability() {
    let outcome = crate::run("", "import { run } from 'mote:code'; run(new Uint8Array(1))");
    crate::Expect::fails(&outcome, 1, &["This app lacks the capability code"]);
}
