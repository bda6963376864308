//! Compiling and matching a pattern on chip. An input is lines of flags, a pattern and a subject.

use std::fs;
use std::sync::LazyLock;

use crate::reader::{Message, Reader};
use crate::{Fate, Mutator, Target, seeds};

pub const TARGET: Target = Target { name: "regexp", seeds: searches, alter, check };

const WORDS: &str = r"( ) (a) (?: (?=a) (?!b) (?<= (?<!c) (?<a> (?i: (?-i: (?ms: \k<a> \1 \2 [ ] [^ [a-z] | * + ? *? {2} {0,3} {2,}? {65536} ^ $ . \b \B \d \W \s \cA \0 \x41 \u0130 \ud83d \u{1f600} \p{L} \P{Lu} \p{Script=Greek} \p{RGI_Emoji} \q{ab|c|} && -- ſ K é Σ 😀 d g i m s u v y";

/// The tests' literals, each with the first string on its line.
fn searches() -> Vec<Vec<u8>> {
    let files = seeds::files(&seeds::path("tests/js/regexp"), &["js"]);
    let text = String::from_iter(files.iter().map(|it| fs::read_to_string(it).unwrap()));
    let search = |line: &str| {
        let (pattern, rest) = line.split_once('/')?.1.split_once('/')?;
        let flags = rest.split(|it: char| !it.is_ascii_lowercase()).next()?;
        let subject = line.split('"').nth(1).unwrap_or("ab1 Aé");
        (!pattern.is_empty()).then(|| format!("{flags}\n{pattern}\n{subject}").into())
    };
    text.lines().filter_map(search).collect()
}

fn alter(text: &[u8], mutator: &mut Mutator) -> Vec<u8> {
    mutator.edit_text(text, WORDS)
}

fn check(input: &[u8]) -> Fate {
    static READER: LazyLock<Reader> =
        LazyLock::new(|| Reader::new(seeds::script(&seeds::app("regexp.js"))));
    match READER.read(Message::Text, String::from_utf8_lossy(input).as_bytes()).as_deref() {
        None => Fate::Failed,
        Some("") => Fate::Refused,
        Some(_) => Fate::Ran,
    }
}
