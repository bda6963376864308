//! The tables in `cases/`.
//!
//! A case starts at the margin and goes on over indented lines. The last heading says what it is:
//! `[statements]` of a method, `[members]` of a class `T`, or whole `[files]`, where a line `@ A.java`
//! starts another file. `//~ text` expects an error on its line with that text, and no others may come.

use mote_compile_card::{File, check};

pub struct Table {
    text: &'static str,
    pub javac_accepts: bool,
}

const ACCEPTED: Table = Table { text: include_str!("cases/accepted.txt"), javac_accepts: true };
const REFUSED: Table = Table { text: include_str!("cases/refused.txt"), javac_accepts: false };
const SYNTAX: Table = Table { text: include_str!("cases/syntax.txt"), javac_accepts: false };
const UNSUPPORTED: Table =
    Table { text: include_str!("cases/unsupported.txt"), javac_accepts: true };
const RELAXED: Table = Table { text: include_str!("cases/relaxed.txt"), javac_accepts: false };
const INNER_ACCEPTED: Table =
    Table { text: include_str!("cases/inner-accepted.txt"), javac_accepts: true };
const INNER_REFUSED: Table =
    Table { text: include_str!("cases/inner-refused.txt"), javac_accepts: false };
pub const TABLES: [Table; 7] =
    [ACCEPTED, REFUSED, SYNTAX, UNSUPPORTED, RELAXED, INNER_ACCEPTED, INNER_REFUSED];

/// What `[statements]` are put in.
const METHOD: &str = "class T { static class E extends Exception {} static class F extends E {} \
    static void risk() throws E {} static void use(int i) {} \
    void test(boolean z, byte b, short s, int i, byte[] bytes, Object o) {";

pub struct Case {
    pub text: String,
    pub files: Vec<File>,
}

impl Table {
    pub fn cases(&self) -> Vec<Case> {
        let mut heading = "";
        let mut texts: Vec<(&str, String)> = Vec::new();
        for line in self.text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            match texts.last_mut() {
                _ if line.starts_with('[') => heading = line,
                Some((_, text)) if line.starts_with(' ') => text.extend(["\n", line.trim_start()]),
                _ => texts.push((heading, line.into())),
            }
        }
        texts
            .into_iter()
            .map(|(heading, text)| Case { files: files(heading, &text), text })
            .collect()
    }
}

fn files(heading: &str, text: &str) -> Vec<File> {
    let whole = match heading {
        "[statements]" => format!("@ T.java\n{METHOD} {text}\n}} }}"),
        "[members]" => format!("@ T.java\nclass T {{ {text}\n}}"),
        _ if text.starts_with("@ ") => text.into(),
        _ => format!("@ T.java\n{text}"),
    };
    let files = whole[2..].split("\n@ ").map(|file| file.split_once('\n').unwrap());
    files.map(|(name, text)| File { name: name.into(), text: text.into() }).collect()
}

impl Case {
    fn expected(&self) -> Vec<(&str, usize, &str)> {
        let lines = self
            .files
            .iter()
            .flat_map(|file| file.text.lines().zip(1..).map(|line| (&*file.name, line)));
        lines
            .flat_map(|(name, (text, line))| {
                text.split("//~").skip(1).map(move |it| (name, line, it.trim()))
            })
            .collect()
    }

    fn failure(&self) -> Option<String> {
        let errors = check(self.files.clone()).err().unwrap_or_default();
        let found = Vec::from_iter(errors.iter().map(|error| {
            (
                error.location().unwrap(),
                format!("{}: {}", error.message, error.help.as_deref().unwrap_or("")),
            )
        }));
        let expected = self.expected();
        let agree = expected.len() == found.len()
            && expected.iter().zip(&found).all(|(&(name, line, part), (place, text))| {
                *place == (name, line) && text.contains(part)
            });
        (!agree).then(|| format!("{}\n    gave {found:?}\n", self.text))
    }
}

fn run(table: &Table, has_errors: bool) {
    let cases = table.cases();
    for case in &cases {
        assert_eq!(!case.expected().is_empty(), has_errors, "in the wrong table: {}", case.text);
    }
    let failures = String::from_iter(cases.iter().filter_map(Case::failure));
    assert!(failures.is_empty(), "\n{failures}");
}

#[test]
fn accepts_what_java_does() {
    run(&ACCEPTED, false);
}

#[test]
fn refuses_what_java_does() {
    run(&REFUSED, true);
}

#[test]
fn accepts_the_inner_classes_that_java_does() {
    run(&INNER_ACCEPTED, false);
}

#[test]
fn refuses_the_inner_classes_that_java_does() {
    run(&INNER_REFUSED, true);
}

#[test]
fn points_at_syntax_errors() {
    run(&SYNTAX, true);
}

#[test]
fn refuses_what_a_card_lacks() {
    run(&UNSUPPORTED, true);
}

#[test]
fn needs_no_cast_for_short_arithmetic() {
    run(&RELAXED, false);
}
