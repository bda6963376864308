use mote_number::{from_text, is_space, parse_float, parse_int};
use mote_package::Text;
use proptest::prelude::*;

use crate::{assert_same, binade_edges, cases, finite};

const NAN: f64 = f64::NAN;
const INFINITY: f64 = f64::INFINITY;

fn narrow(text: &str) -> Text<'_> {
    Text::Narrow(text.as_bytes())
}

fn check(text: &str) {
    assert_same(from_text(narrow(text)), text.parse().unwrap(), text);
}

/// Checks the exact midpoint between `value` and the next double, and a hair to each side of it.
fn check_midpoint(value: f64) {
    let digits = |value: f64| format!("{value:01400.1080}").into_bytes();
    let power_of_two = f64::from_bits(value.to_bits() >> 52 << 52);
    let (mut midpoint, gap) = (digits(value), digits(power_of_two.next_up() - power_of_two));
    // Half the gap is five times it, one place to the right.
    let mut gap = gap.iter().rev().filter(|&&digit| digit != b'.').skip(1);
    let mut carry = 0;
    for digit in midpoint.iter_mut().rev().filter(|digit| **digit != b'.') {
        carry += *digit - b'0' + 5 * gap.next().map_or(0, |digit| digit - b'0');
        (*digit, carry) = (b'0' + carry % 10, carry / 10);
    }
    let midpoint = String::from_utf8(midpoint).unwrap();
    check(&midpoint);
    check(&format!("{midpoint}1"));
    let trimmed = midpoint.trim_end_matches('0');
    check(&trimmed[..trimmed.len() - 1]);
    if let Some(start) = trimmed.strip_suffix('5') {
        check(&format!("{start}4999"));
    }
}

fn digits(most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::char::range('0', '9'), 1..most).prop_map(String::from_iter)
}

proptest! {
    #![proptest_config(cases())]

    #[test]
    fn decimals_agree_with_std(whole in digits(25), fraction in digits(25), tens in -370..330) {
        check(&format!("{whole}.{fraction}e{tens}"));
        check(&format!("-{whole}E{}", tens / 12));
        check(&format!(".{fraction}"));
    }

    #[test]
    fn printed_numbers_read_back(value in finite()) {
        check(&format!("{value:e}"));
        check(&format!("{value}"));
    }

    #[test]
    fn midpoints_round_to_even(value in finite()) {
        check_midpoint(value.abs());
    }

    #[test]
    fn long_integers_round_correctly(text in digits(330), bits: u128, shift in 0..128) {
        assert_same(parse_int(narrow(&text), 10), text.parse().unwrap(), &text);
        let value = bits >> shift;
        for text in [format!("{value:#x}"), format!("{value:#o}"), format!("{value:#b}")] {
            assert_same(from_text(narrow(&text)), value as f64, &text);
        }
    }
}

#[test]
fn midpoints_at_every_power_of_two() {
    binade_edges().for_each(check_midpoint);
}

#[test]
fn any_number_of_digits() {
    let zeros = "0".repeat(100_000);
    check(&format!("9007199254740993.{zeros}"));
    check(&format!("9007199254740993.{zeros}1"));
    assert_eq!(from_text(narrow(&format!("1{zeros}e-100000"))), 1.0);
    assert_eq!(from_text(narrow(&format!("0.{zeros}1e100001"))), 1.0);
    assert_eq!(parse_int(narrow(&format!("{zeros}z")), 36), 35.0);
    assert_eq!(parse_int(narrow(&format!("-1{zeros}")), 2), -INFINITY);
    for text in ["1e99999999999999999999", "1e-99999999999999999999", "0e99999999999999999999"] {
        check(text);
    }
    check("9999999999999999999999e-366");
}

#[test]
fn each_grammar_accepts_what_it_should() {
    for (text, number, float, integer) in [
        ("", 0.0, NAN, NAN),
        (" \n\u{feff}", 0.0, NAN, NAN),
        ("\u{2003} -0\u{a0}", -0.0, -0.0, -0.0),
        ("+.5", 0.5, 0.5, NAN),
        ("5.e1", 50.0, 50.0, 5.0),
        (".", NAN, NAN, NAN),
        (".e1", NAN, NAN, NAN),
        ("+-1", NAN, NAN, NAN),
        ("1e+", NAN, 1.0, 1.0),
        ("1.2.3", NAN, 1.2, 1.0),
        ("1_0", NAN, 1.0, 1.0),
        ("1\0", NAN, 1.0, 1.0),
        ("1\u{131}", NAN, 1.0, 1.0),
        ("010", 10.0, 10.0, 10.0),
        ("0X1f", 31.0, 0.0, 31.0),
        ("-0x10", NAN, -0.0, -16.0),
        ("0x", NAN, 0.0, NAN),
        ("0b12", NAN, 0.0, 0.0),
        ("-Infinity", -INFINITY, -INFINITY, NAN),
        ("Infinity!", NAN, INFINITY, NAN),
        ("Inf", NAN, NAN, NAN),
        ("infinity", NAN, NAN, NAN),
    ] {
        let units: Vec<_> = text.encode_utf16().map(u16::to_le_bytes).collect();
        assert_same(from_text(Text::Wide(&units)), number, text);
        assert_same(parse_float(Text::Wide(&units)), float, text);
        assert_same(parse_int(Text::Wide(&units), 0), integer, text);
    }
    for radix in [-1, 1, 37] {
        assert_same(parse_int(narrow("0"), radix), NAN, radix);
    }
    assert_eq!(parse_int(narrow("0x10"), 10), 0.0);
    assert_eq!(parse_int(narrow("Z{"), 36), 35.0);
}

#[test]
fn spaces_are_unicodes_with_two_changes() {
    for unit in 0..=u16::MAX {
        let is_unicode_space = char::from_u32(unit.into()).is_some_and(char::is_whitespace);
        assert_eq!(is_space(unit), is_unicode_space && unit != 0x85 || unit == 0xfeff);
    }
}
