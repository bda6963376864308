//! Prepares a file's text for the parser.

use std::ops::Range;

use crate::front::errors::Errors;
use crate::tree::{FileId, Span};

/// Removes the marks that editors leave, and ends every line with a line feed.
pub fn clean(text: &str) -> String {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    text.strip_suffix('\x1a').unwrap_or(text).replace("\r\n", "\n").replace('\r', "\n")
}

/// What the parser reads: the file without its Unicode escapes (JLS 3.3), and with the few valid forms
/// that the grammar lacks put another way.
pub struct Translation {
    pub text: String,
    file: FileId,
    /// For each byte of the text, and for its end, the offset in the file.
    origins: Vec<usize>,
}

impl Translation {
    pub fn new(file: FileId, source: &str, errors: &Errors) -> Self {
        let characters = unescape(file, source, errors);
        let mut translation = Translation { text: String::new(), file, origins: Vec::new() };
        let mut word_start = 0;
        for (index, &(origin, character)) in characters.iter().enumerate() {
            let rest = characters[index + 1..].iter().map(|&(_, character)| character);
            // The grammar refuses `0_7` and `0xA__B`.
            if character == '_' && separates_digits(&translation.text[word_start..], rest.clone()) {
                continue;
            }
            translation.push(origin, character);
            if !(character.is_alphanumeric() || matches!(character, '_' | '$')) {
                word_start = translation.text.len();
            }
            // It refuses `(a) = 1` too, so that becomes `(a).$ = 1`, with a name of no width.
            if character == ')' && starts_with_assignment(rest) {
                let next = characters[index + 1].0;
                ".$".chars().for_each(|character| translation.push(next, character));
            }
        }
        translation.origins.push(source.len());
        translation
    }

    fn push(&mut self, origin: usize, character: char) {
        self.text.push(character);
        self.origins.resize(self.text.len(), origin);
    }

    /// The grammar does not take these words as labels or as packages. This has other names in their
    /// place, at the same offsets.
    pub fn without_contextual_keywords(&self) -> String {
        let words = ["module", "open", "record", "sealed", "with", "yield"];
        words.iter().fold(self.text.clone(), |text, word| text.replace(word, &word.to_uppercase()))
    }

    pub fn span(&self, bytes: Range<usize>) -> Span {
        Span { file: self.file, bytes: self.origins[bytes.start]..self.origins[bytes.end] }
    }
}

/// Whether an underscore, between this much of a word and the rest of the text, is inside a number.
fn separates_digits(word: &str, mut rest: impl Iterator<Item = char>) -> bool {
    let radix = if word.starts_with("0x") || word.starts_with("0X") { 16 } else { 10 };
    let is_digit = |character: char| character.is_digit(radix);
    word.starts_with(|first: char| first.is_ascii_digit())
        && word.ends_with(is_digit)
        && rest.find(|&character| character != '_').is_some_and(is_digit)
}

fn starts_with_assignment(text: impl Iterator<Item = char>) -> bool {
    let start = String::from_iter(text.skip_while(char::is_ascii_whitespace).take(4));
    let operators = ["=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", ">>>="];
    !start.starts_with("==") && operators.iter().any(|operator| start.starts_with(operator))
}

/// The characters of the source, each with its offset.
fn unescape(file: FileId, source: &str, errors: &Errors) -> Vec<(usize, char)> {
    let mut characters = Vec::with_capacity(source.len());
    let mut offset = 0;
    let mut is_escaped = false;
    while let Some(character) = source[offset..].chars().next() {
        let start = offset;
        offset += character.len_utf8();
        if character == '\\' && !is_escaped && source[offset..].starts_with('u') {
            let digits = source[offset..].trim_start_matches('u');
            if let Some(unit) = code_unit(digits) {
                offset = source.len() - digits.len() + 4;
                match char::from_u32(unit.into()) {
                    Some('\r') => characters.push((start, '\n')),
                    // The parser can read neither, so these wait for the literal that holds them.
                    Some('\0') | None => {
                        characters.extend(format!("\\u{unit:04x}").chars().map(|c| (start, c)));
                    }
                    Some(character) => characters.push((start, character)),
                }
                continue;
            }
            let help = "even in a comment, `\\u` must be followed by four hexadecimal digits";
            errors.advise(
                &Span { file, bytes: start..offset + 1 },
                "malformed Unicode escape",
                help,
            );
        }
        is_escaped = character == '\\' && !is_escaped;
        characters.push((start, character));
    }
    characters
}

/// The value of the four hexadecimal digits that the text starts with.
pub fn code_unit(text: &str) -> Option<u16> {
    let digits = text.get(..4).filter(|digits| !digits.starts_with('+'))?;
    u16::from_str_radix(digits, 16).ok()
}
