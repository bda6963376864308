//! The lean profile's `Math` against libm's, and its arithmetic against the computer's own.

use std::f64::consts::{E, FRAC_PI_2, FRAC_PI_4, LN_2, LN_10, PI, SQRT_2};

use mote_number::compact::{self, ieee};
use mote_number::{math, power};
use proptest::prelude::*;

use crate::{assert_same, binade_edges, cases, distance, finite};

const MAGNITUDES: [f64; 12] = [
    0.0,
    5e-324,
    0.5,
    1.0,
    1.5,
    2.0,
    3.0,
    1075.0,
    4_294_967_297.0,
    f64::MAX,
    f64::INFINITY,
    f64::NAN,
];

fn special() -> impl Iterator<Item = f64> {
    MAGNITUDES.into_iter().flat_map(|value| [value, -value])
}

type Function = fn(f64) -> f64;

/// With how far apart the two may be. Where that is more than one, the error is mostly libm's.
const FUNCTIONS: [(&str, Function, Function, u64); 20] = [
    ("acos", compact::acos, libm::acos, 1),
    ("acosh", compact::acosh, math::acosh, 2),
    ("asin", compact::asin, libm::asin, 1),
    ("asinh", compact::asinh, libm::asinh, 2),
    ("atan", compact::atan, libm::atan, 1),
    ("atanh", compact::atanh, libm::atanh, 2),
    ("cbrt", compact::cbrt, libm::cbrt, 1),
    ("cos", compact::cos, libm::cos, 1),
    ("cosh", compact::cosh, libm::cosh, 2),
    ("exp", compact::exp, libm::exp, 1),
    ("expm1", compact::expm1, libm::expm1, 1),
    ("log", compact::log, libm::log, 1),
    ("log10", compact::log10, libm::log10, 1),
    ("log1p", compact::log1p, libm::log1p, 1),
    ("log2", compact::log2, libm::log2, 1),
    ("sin", compact::sin, libm::sin, 1),
    ("sinh", compact::sinh, libm::sinh, 2),
    ("sqrt", compact::sqrt, libm::sqrt, 0),
    ("tan", compact::tan, libm::tan, 1),
    ("tanh", compact::tanh, libm::tanh, 2),
];

#[track_caller]
fn assert_near(actual: f64, expected: f64, allowed: u64, input: impl std::fmt::Debug) {
    let allowed = if expected.is_finite() && expected != 0.0 { allowed } else { 0 };
    assert!(distance(actual, expected) <= allowed, "{input:?} gave {actual:e}, not {expected:e}");
}

fn check(x: f64) {
    for (name, compact, reference, allowed) in FUNCTIONS {
        assert_near(compact(x), reference(x), allowed, (name, x));
    }
}

fn check_pair(x: f64, y: f64) {
    assert_near(compact::atan2(x, y), libm::atan2(x, y), 1, ("atan2", x, y));
    assert_near(compact::hypot(x, y), libm::hypot(x, y), 1, ("hypot", x, y));
    // With a vast exponent and a base near one, libm's is hundreds of places out.
    let expected = if power(x, y).is_nan() { f64::NAN } else { x.powf(y) };
    assert_near(compact::power(x, y), expected, 4, ("power", x, y));
    assert_same(ieee::add(x, y), x + y, (x, '+', y));
    assert_same(ieee::multiply(x, y), x * y, (x, '*', y));
    assert_same(ieee::divide(x, y), x / y, (x, '/', y));
    assert_eq!(ieee::compare(x, y), x.partial_cmp(&y), "{x:e} and {y:e}");
}

proptest! {
    #![proptest_config(cases())]

    #[test]
    fn functions_agree(x in finite(), y in finite()) {
        check(x);
        check_pair(x, y);
    }

    #[test]
    fn functions_agree_near_one(x in -1.0..1.0, twos in 0..53, y in finite()) {
        let near = 1.0 + x / 2_f64.powi(twos);
        check(near);
        check_pair(near, y);
        check_pair(y, -y * near);
    }

    #[test]
    fn powers_agree_up_to_overflow(base in finite(), result in finite()) {
        let exponent = result.abs().ln() / base.abs().ln();
        check_pair(base.abs(), exponent);
        check_pair(base, exponent.round());
    }

    #[test]
    fn roots_of_whole_powers_are_exact(root in -200_000..200_000) {
        let root = f64::from(root);
        prop_assert_eq!(compact::cbrt(root.powi(3)), root);
        prop_assert_eq!(compact::power(root * root, 0.5), root.abs());
        prop_assert_eq!(compact::hypot(3.0 * root, 4.0 * root), 5.0 * root.abs());
    }

    #[test]
    fn integers_become_the_nearest_doubles(bits: u64, shift in 0..64) {
        prop_assert_eq!(ieee::from_unsigned(bits >> shift), (bits >> shift) as f64);
        prop_assert_eq!(ieee::from_signed(bits as i64 >> shift), (bits as i64 >> shift) as f64);
    }
}

#[test]
fn edges_and_special_values() {
    binade_edges().flat_map(|value| [value, -value]).chain(special()).for_each(check);
    for x in special().chain(binade_edges()) {
        special().for_each(|y| check_pair(x, y));
    }
    check(6_381_956_970_095_103.0 * 2_f64.powi(797));
    (1..2000).for_each(|quarters| check(f64::from(quarters) * FRAC_PI_2));
}

#[test]
fn what_programs_expect_to_be_exact_is() {
    for twos in -1074..1024 {
        let exact = libm::scalbn(1.0, twos);
        assert_eq!((compact::power(2.0, twos.into()), compact::log2(exact)), (exact, twos.into()));
    }
    for tens in -307_i32..=308 {
        let exact: f64 = format!("1e{tens}").parse().unwrap();
        assert_eq!(compact::log10(exact), f64::from(tens));
        assert_near(compact::power(10.0, tens.into()), exact, u64::from(tens.abs() > 50), tens);
    }
    assert_eq!([compact::exp(1.0), compact::exp(0.0), compact::cos(PI)], [E, 1.0, -1.0]);
    assert_eq!([E, 2.0, 10.0].map(compact::log), [1.0, LN_2, LN_10]);
    assert_eq!([compact::acos(-1.0), compact::asin(1.0)], [PI, FRAC_PI_2]);
    assert_eq!([compact::atan(1.0), compact::power(2.0, 0.5)], [FRAC_PI_4, SQRT_2]);
    assert_eq!(compact::sin(PI), 1.2246467991473532e-16);
}
