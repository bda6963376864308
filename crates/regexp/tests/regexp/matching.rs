//! What patterns match. Each row is a pattern, its flags, a subject, and the captures joined by
//! `,`, with `~` for a group that took no part, or `!` for no match.

use mote_regexp::Program;

use crate::driver::{build, search, units};

fn check(rows: &[[&str; 4]]) {
    for &[pattern, flags, subject, expected] in rows {
        let subject = units(subject);
        let found =
            search(&build(pattern, flags).unwrap(), &subject, 0).map_or("!".into(), |captures| {
                let texts = captures.into_iter().map(|range| {
                    range.map_or("~".into(), |range| String::from_utf16_lossy(&subject[range]))
                });
                texts.collect::<Vec<_>>().join(",")
            });
        assert_eq!(found, expected, "/{pattern}/{flags}");
    }
}

#[test]
fn literals_classes_and_assertions() {
    check(&[
        ["", "", "abc", ""],
        ["needle", "", "a haystack with a need, then a needle", "needle"],
        ["b", "y", "ab", "!"],
        ["[^a-c\\d]+", "", "a1xyzb", "xyz"],
        ["[ψ-ωα-γβ-εa]+", "", "ζαεωaχ", "αεωa"],
        ["\\s+", "", "a \u{a0}\u{feff}\u{85}", " \u{a0}\u{feff}"],
        [".+", "", "\nab\u{2028}", "ab"],
        [".+", "s", "a\nb", "a\nb"],
        ["^b$", "", "a\nb", "!"],
        ["^b$", "m", "a\nb\rc", "b"],
        ["(^|;)x", "", "ax;x", ";x,;"],
        ["(^|[^\\\\])\"", "", "a\\\"b\"", "b\",b"],
        ["\\w\\w(?:;|$)", "", "a b cde", "de"],
        ["^a|$", "", "ba", ""],
        ["\\bb\\w\\B", "", "abcd bc bde", "bd"],
    ]);
}

#[test]
fn quantifiers() {
    check(&[
        ["a.*b", "", "a1b2b and a long way back from here", "a1b2b and a long way b"],
        ["a.*?b", "", "a1b2b", "a1b"],
        ["a{2,3}a", "", "aaaaa", "aaaa"],
        ["a{2,3}?", "", "aaa", "aa"],
        ["(ab){2}", "", "ab ababab", "abab,ab"],
        ["(a){0}b", "", "ab", "b,~"],
        ["(?:(a)|(b))+", "", "ab", "ab,~,b"],
        ["(a*)*", "", "b", ",~"],
        ["(a*)+", "", "b", ","],
        ["(a*)?", "", "b", ",~"],
        ["(?:|a){2,3}", "", "aaa", "a"],
        ["(?:(?:ab){2}c){2}", "", "ababcababc", "ababcababc"],
        ["a{99999999999999999999}", "", "aaa", "!"],
    ]);
}

#[test]
fn lookarounds_and_backreferences() {
    check(&[
        ["(?=(a+))a*b\\1", "", "baaabac", "aba,a"],
        ["(?:(?=(a))b|a)", "", "a", "a,~"],
        ["(?!(a)b)a.", "", "abac", "ac,~"],
        ["(?<=(\\d+)(\\d+))$", "", "1053", ",1,053"],
        ["(?<=\\1(a|b))c.", "", "abc1bbc2", "c2,b"],
        ["(?<!ab|c)d.", "", "abd1cd2bd3", "d3"],
        ["(?<=a(?=bc)b)c", "", "abc", "c"],
        ["\\1(a\\1)\\1", "", "aa", "aa,a"],
        ["\\k<x>(?<x>.)\\k<x>", "", "abb", "bb,b"],
        ["(?:(?<x>a)|(?<x>b))\\k<x>", "", "abb", "bb,~,b"],
        ["(?:(?:(?<x>a)|(?<x>b))\\k<x>){2}", "", "aabb", "aabb,~,b"],
    ]);
}

#[test]
fn case_and_modifiers() {
    check(&[
        ["straße", "i", "STRASSE STRAßE", "STRAßE"],
        ["k", "i", "\u{212a}", "!"],
        ["k", "iu", "\u{212a}", "\u{212a}"],
        ["[^k]", "iu", "\u{212a}", "!"],
        ["[\\W]", "iu", "sſ", "!"],
        ["[Ÿ]", "i", "ÿ", "ÿ"],
        ["(σ)\\1", "i", "ςΣ", "ςΣ,ς"],
        ["𐐀", "iu", "𐐨", "𐐨"],
        ["(?i:a)b", "", "ABAb", "Ab"],
        ["a(?-i:b)c", "i", "ABCAbC", "AbC"],
        ["(a)(?i:\\1)", "", "aA", "aA,a"],
        ["(?s-m:.$)", "m", "a\nb\n", "\n"],
        ["(?m:^b)", "", "a\nb", "b"],
        ["(?i:\\w)\\W", "u", "ſſ", "ſſ"],
    ]);
}

#[test]
fn surrogate_pairs() {
    check(&[
        ["^.$", "", "😀", "!"],
        ["^.$", "u", "😀", "😀"],
        ["\\ude00", "u", "😀", "!"],
        ["\\ud83d\\ude00{2}", "u", "😀😀", "😀😀"],
        ["(.+)(.)", "u", "😀😁😂", "😀😁😂,😀😁,😂"],
        ["(?<=(.)(.+))!", "u", "😀😁!", "!,😀,😁"],
        ["[\\u{1f600}-😁]+", "u", "😂😀😁", "😀😁"],
    ]);
}

#[test]
fn annex_b() {
    check(&[
        ["a{,2}]", "", "a{,2}]", "a{,2}]"],
        ["\\101\\8\\400", "", "A8 0", "A8 0"],
        ["\\c1[\\c1]", "", "\\c1\x11", "\\c1\x11"],
        ["\\k<a>\\p\\u{2}\\xg", "", "k<a>puuxg", "k<a>puuxg"],
        ["[\\d-x]+", "", "a1-x", "1-x"],
        ["(?=(a))*a", "", "a", "a,~"],
    ]);
}

#[test]
fn a_search_starts_at_its_index() {
    let start = |pattern, flags, subject, index| {
        Some(search(&build(pattern, flags).unwrap(), &units(subject), index)?[0].clone()?.start)
    };
    assert_eq!(start("a", "", "aba", 1), Some(2));
    assert_eq!(start("(?<=a)b", "y", "aba", 1), Some(1));
    assert_eq!(start("^a", "", "aa", 1), None);
    assert_eq!(start("", "", "a", 1), Some(1));
    assert_eq!(start("", "", "a", 2), None);
    assert_eq!(start(".", "u", "😀", 1), Some(0));
}

#[test]
fn names_come_in_the_order_written() {
    let bytes = build("(?<day>.)(.)(?<\\u{3c0}𝒜>.)|(?<day>.)", "").unwrap();
    let program = Program::new(&bytes).unwrap();
    let names: Vec<_> =
        program.group_names().map(|(name, group)| (name.to_string(), group)).collect();
    assert_eq!(names, [("day".into(), 1), ("π𝒜".into(), 3), ("day".into(), 4)]);
    assert_eq!(program.capture_count(), 5);
}
