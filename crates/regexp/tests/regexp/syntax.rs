//! What is refused, and why.

use mote_package::Text;
use mote_regexp::{Error, Flags};

use crate::driver::build;

#[test]
fn flags() {
    let parse = |letters: &str| Flags::parse(Text::Narrow(letters.as_bytes()));
    assert_eq!(parse("ysmigud"), Some(Flags::from_bits(!Flags::UNICODE_SETS.bits())));
    assert_eq!(parse("gi"), Some(Flags::GLOBAL | Flags::IGNORE_CASE));
    assert_eq!([parse("gg"), parse("x"), parse("G"), parse("uv")], [None; 4]);
}

#[test]
fn errors_name_their_cause() {
    let rows: &[(Error, &str, &[&str])] = &[
        (Error::UnterminatedGroup, "", &["(", "(?:a|(b)"]),
        (Error::UnmatchedParenthesis, "", &[")", "(a))"]),
        (Error::InvalidGroup, "", &["(?", "(?x:a)", "(?i)", "(?i-m-s:a)"]),
        (Error::InvalidModifiers, "", &["(?-:a)", "(?ii:a)", "(?i-i:a)"]),
        (Error::InvalidName, "", &["(?<>a)", "(?<1>a)", "(?<a", "(?<🦊>a)", "(?<\\ud800>a)"]),
        (Error::DuplicateName, "", &["(?<a>)(?<a>)", "(?<a>|(?<a>))", "(?:(?<a>)|b)(?:c|(?<a>))"]),
        (Error::UnknownGroup, "u", &["\\1", "\\k<a>", "(?<b>)\\k<a>"]),
        (Error::NothingToRepeat, "", &["*", "a**", "^?", "\\b+", "(|+)", "{1}", "(?<=a)?"]),
        (Error::NothingToRepeat, "u", &["(?=a)?"]),
        (Error::CountsOutOfOrder, "", &["a{2,1}"]),
        (Error::LoneBracket, "u", &["a{", "}", "]"]),
        (Error::UnterminatedClass, "", &["[", "[a-", "[\\]"]),
        (Error::RangeOutOfOrder, "", &["[b-a]", "[😀-😁]"]),
        (Error::ClassInRange, "u", &["[\\d-x]"]),
        (Error::InvalidEscape, "u", &["\\a", "\\-", "\\00", "\\c", "\\x1", "\\u{110000}", "[\\1]"]),
        (Error::InvalidEscape, "", &["(?<a>)\\k", "(?<a>)[\\k]"]),
        (Error::TrailingBackslash, "", &["a\\"]),
        (Error::UnknownProperty, "u", &["\\p{l}", "[\\P{Greek}]", "\\p{L", "\\p{RGI_Emoji}"]),
        (
            Error::InvalidSetOperation,
            "v",
            &["[a&&b--c]", "[ab&&c]", "[a-c--b]", "[a&&]", "[a&&&b]"],
        ),
        (Error::ReservedInClass, "v", &["[(]", "[a-]", "[a!!]", "[\\q{[}]"]),
        (Error::NegatedStrings, "v", &["[^\\q{ab}]", "[[^\\q{}--a]]", "\\P{RGI_Emoji}"]),
    ];
    for &(error, flags, patterns) in rows {
        for pattern in patterns {
            assert_eq!(build(pattern, flags), Err(error), "/{pattern}/{flags}");
        }
    }
}
