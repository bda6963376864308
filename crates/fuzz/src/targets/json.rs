//! `JSON.parse` and `JSON.stringify` on chip, against serde_json.

use std::fs;
use std::sync::LazyLock;

use serde::de::IgnoredAny;
use serde_json::Value;

use crate::reader::{Message, Reader};
use crate::{Fate, Mutator, Target, seeds};

pub const TARGET: Target = Target { name: "json", seeds: texts, alter, check };

const WORDS: &str = r#"{ } [ ] , : " "": [[[[[[[[[ true false null -0 1e308 E-324 .5 2147483648 \u \ud83d \udc00 \n \\ é 😀 "__proto__" "toJSON" "0" "4294967295""#;

/// What the tests of JSON print, and their literals.
fn texts() -> Vec<Vec<u8>> {
    let files = seeds::files(&seeds::path("tests/js/json"), &["js", "out"]);
    let text = String::from_iter(files.iter().map(|it| fs::read_to_string(it).unwrap()));
    let texts = text.split(['\n', '\'', '`']).filter(|it| it.len() < 300 && is_json(it));
    texts.map(Vec::from).collect()
}

fn alter(text: &[u8], mutator: &mut Mutator) -> Vec<u8> {
    mutator.edit_text(text, WORDS)
}

fn check(input: &[u8]) -> Fate {
    static READER: LazyLock<Reader> =
        LazyLock::new(|| Reader::new(seeds::script(&seeds::app("json.js"))));
    let text = String::from_utf8_lossy(input);
    let Some(written) = READER.read(Message::Text, text.as_bytes()) else { return Fate::Failed };
    assert_eq!(!written.is_empty(), is_json(&text), "{text:?} gave {written:?}");
    if let Ok(expected) = serde_json::from_str(&text) {
        assert!(
            agree(&expected, &serde_json::from_str(&written).unwrap()),
            "{text:?} gave {written:?}"
        );
    }
    if written.is_empty() { Fate::Refused } else { Fate::Ran }
}

/// Unlike a `Value`, this takes lone surrogates, any depth and any number, as JavaScript does.
fn is_json(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok()
}

fn agree(a: &Value, b: &Value) -> bool {
    match (a, b) {
        // serde_json may be wrong in the last digit.
        (Value::Number(a), Value::Number(b)) => {
            let [a, b] = [a, b].map(|it| it.as_f64().unwrap());
            a.to_bits().abs_diff(b.to_bits()) <= 8 || a == b
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| agree(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| agree(a, b)))
        }
        _ => a == b,
    }
}
