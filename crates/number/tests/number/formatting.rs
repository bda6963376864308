use mote_number::*;
use proptest::prelude::*;

use crate::{binade_edges, cases, finite, written};

fn text(value: f64) -> String {
    String::from_utf8(to_text(value).as_bytes().to_vec()).unwrap()
}

fn fixed(value: f64, count: u32) -> String {
    written(FIXED_ROOM, |out| to_fixed(value, count, out))
}

fn exponential(value: f64, count: Option<u32>) -> String {
    written(EXPONENTIAL_ROOM, |out| to_exponential(value, count, out)).replace('+', "")
}

fn precision(value: f64, count: u32) -> String {
    written(PRECISION_ROOM, |out| to_precision(value, count, out))
}

fn radix(value: f64, radix: u32) -> String {
    written(RADIX_ROOM, |out| to_radix(value, radix, out))
}

fn check_shortest(value: f64) {
    assert_eq!(text(value).parse(), Ok(value));
    // Between two equally close candidates the standard library goes up, and ECMAScript to the even one.
    let value = value + 0.0;
    let shortest = format!("{value:e}");
    let count = shortest.split('e').next().unwrap().matches(char::is_numeric).count();
    let even = format!("{value:.*e}", count - 1);
    assert_eq!(exponential(value, None), if even.parse() == Ok(value) { even } else { shortest });
}

/// Whether the exact digits stop at a five, right after the first `kept`. There the standard library rounds to even.
fn is_tie(exact: &str, kept: usize) -> bool {
    let fraction = exact.split(['.', 'e']).nth(1).unwrap();
    fraction[kept..].trim_end_matches('0') == "5"
}

proptest! {
    #![proptest_config(cases())]

    #[test]
    fn shortest_digits_agree_with_std(value in finite()) {
        check_shortest(value);
    }

    #[test]
    fn integers_agree_with_std(bits: i32, shift in 0..32) {
        let value = bits >> shift;
        prop_assert_eq!(integer_to_text(value).as_bytes().to_vec(), value.to_string().into_bytes());
        prop_assert_eq!(text(value.into()), value.to_string());
        prop_assert_eq!(radix(value.unsigned_abs().into(), 16), format!("{:x}", value.unsigned_abs()));
    }

    #[test]
    fn rounded_digits_agree_with_std(value in finite(), count in prop_oneof![0..20_usize, 0..=100_usize]) {
        let value = value + 0.0;
        if value.abs() < 1e21 && !is_tie(&format!("{value:.1100}"), count) {
            prop_assert_eq!(fixed(value, count as u32), format!("{value:.count$}"));
        }
        if !is_tie(&format!("{value:.800e}"), count) {
            prop_assert_eq!(exponential(value, Some(count as u32)), format!("{value:.count$e}"));
        }
    }
}

#[test]
fn shortest_digits_at_every_power_of_two_and_ten() {
    binade_edges().for_each(check_shortest);
    for tens in -323..=308 {
        let value: f64 = format!("1e{tens}").parse().unwrap();
        [value.next_down(), value, value.next_up()].into_iter().for_each(check_shortest);
    }
}

#[test]
fn notation_changes_where_the_standard_says() {
    for (value, expected) in [
        (-0.0, "0"),
        (-f64::NAN, "NaN"),
        (f64::NEG_INFINITY, "-Infinity"),
        (1e21, "1e+21"),
        (1e21_f64.next_down(), "999999999999999900000"),
        (1e23, "1e+23"),
        (1e-6, "0.000001"),
        (1e-7, "1e-7"),
        (-1.2345678901234567e-6, "-0.0000012345678901234567"),
        (0.1 + 0.2, "0.30000000000000004"),
        (5e-324, "5e-324"),
        (f64::MAX, "1.7976931348623157e+308"),
        (2_f64.powi(50) + 0.25, "1125899906842624.2"),
    ] {
        assert_eq!(text(value), expected);
    }
    assert_eq!(integer_to_text(i32::MIN).as_bytes(), b"-2147483648");
}

#[test]
fn the_shortest_digits_come_without_sign_point_or_zeros() {
    for (value, expected, point) in [(0.0, "", 1), (-1200.0, "12", 4), (0.00305, "305", -2)] {
        let (digits, actual) = shortest_digits(value);
        assert_eq!((digits.as_bytes(), actual), (expected.as_bytes(), point));
    }
}

#[test]
fn halves_round_away_from_zero_and_carry() {
    for (actual, expected) in [
        (fixed(0.5, 0), "1"),
        (fixed(-2.5, 0), "-3"),
        (fixed(1.005, 2), "1.00"),
        (fixed(0.006, 2), "0.01"),
        (fixed(0.0006, 2), "0.00"),
        (fixed(-1e-9, 2), "-0.00"),
        (fixed(-0.0, 2), "0.00"),
        (fixed(99.999, 2), "100.00"),
        (fixed(1e21, 2), "1e+21"),
        (exponential(0.0, Some(2)), "0.00e0"),
        (exponential(25.0, Some(0)), "3e1"),
        (precision(0.0, 3), "0.00"),
        (precision(999.5, 3), "1.00e+3"),
        (precision(999.4, 3), "999"),
        (precision(0.000_001_25, 5), "0.0000012500"),
        (precision(1.5e-7, 2), "1.5e-7"),
        (precision(1e21, 22), "1000000000000000000000"),
        (precision(f64::NAN, 1), "NaN"),
    ] {
        assert_eq!(actual, expected);
    }
}

#[test]
fn other_radixes() {
    assert_eq!(radix(-255.5, 16), "-ff.8");
    assert_eq!(radix(-0.0, 2), "0");
    assert_eq!(radix(0.1, 2), "0.0001100110011001100110011001100110011001100110011001101");
    assert_eq!(radix(f64::MAX, 2), "1".repeat(53) + &"0".repeat(971));
    assert_eq!(radix(f64::INFINITY, 36), "Infinity");
}

#[test]
fn the_longest_results_fill_their_room() {
    assert_eq!(to_fixed(-9e20, u32::MAX, &mut []), FIXED_ROOM);
    assert_eq!(to_exponential(-1e-300, Some(u32::MAX), &mut []), EXPONENTIAL_ROOM);
    assert_eq!(to_precision(-2e-6, u32::MAX, &mut []), PRECISION_ROOM);
    assert_eq!(to_radix(-5e-324, 0, &mut []), RADIX_ROOM);
}

#[test]
fn a_widened_single_has_the_fewest_digits_that_give_it_again() {
    let powers_of_two = (1..255).map(|exponent| exponent << 23);
    for single in (1..0x7f80_0000).step_by(100_003).chain(powers_of_two).map(f32::from_bits) {
        let wide = mote_number::widen(single);
        let text = format!("{wide:e}");
        assert_eq!((text.parse(), text.len()), (Ok(single), format!("{single:e}").len()), "{text}");
    }
}
