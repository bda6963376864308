use mote_number::{math, power, remainder, to_int32};
use proptest::prelude::*;

use crate::{assert_same, binade_edges, cases, distance, finite};

const SPECIAL: [f64; 9] =
    [0.0, -0.0, 0.5, -0.5, 1.0, -1.0, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];

fn check(value: f64) {
    let floor = value.floor();
    let round = if value - floor >= 0.5 { floor + 1.0 } else { floor };
    assert_same(math::round(value), round.copysign(value), value);
    assert_same(math::floor(value), floor, value);
    assert_same(math::ceil(value), value.ceil(), value);
    assert_same(math::trunc(value), value.trunc(), value);
    assert_eq!(to_int32(value), (value % 2_f64.powi(32)) as i64 as i32, "{value:e}");
    for (name, actual, expected) in [
        ("sin", math::sin(value), libm::sin(value)),
        ("cos", math::cos(value), libm::cos(value)),
        ("tan", math::tan(value), libm::tan(value)),
        ("cbrt", math::cbrt(value), libm::cbrt(value)),
    ] {
        let allowed = u64::from(expected.is_normal());
        assert!(distance(actual, expected) <= allowed, "{name}({value:e}) gave {actual:e}");
    }
}

proptest! {
    #![proptest_config(cases())]

    #[test]
    fn functions_agree_with_std_and_libm(value in finite()) {
        check(value);
    }

    #[test]
    fn remainder_agrees_with_std(dividend in finite(), divisor in finite()) {
        assert_same(remainder(dividend, divisor), dividend % divisor, (dividend, divisor));
    }

    #[test]
    fn cubes_have_exact_roots(root in -200_000..200_000) {
        prop_assert_eq!(math::cbrt(f64::from(root).powi(3)), f64::from(root));
    }
}

#[test]
fn edges_and_special_values() {
    binade_edges().flat_map(|value| [value, -value]).chain(SPECIAL).for_each(check);
    for dividend in SPECIAL {
        for divisor in SPECIAL {
            assert_same(remainder(dividend, divisor), dividend % divisor, (dividend, divisor));
        }
    }
}

#[test]
fn angles_close_to_an_axis_keep_their_precision() {
    // No double is closer to a multiple of π/2 than this one.
    check(6_381_956_970_095_103.0 * 2_f64.powi(797));
    (1..2000).for_each(|quarters| check(f64::from(quarters) * std::f64::consts::FRAC_PI_2));
    assert_eq!(math::sin(std::f64::consts::PI), 1.2246467991473532e-16);
}

#[test]
fn cases_that_ecmascript_spells_out() {
    assert!(power(1.0, f64::NAN).is_nan() && power(-1.0, f64::INFINITY).is_nan());
    assert_eq!((power(f64::NAN, 0.0), power(-2.0, 3.0), power(2.0, -1074.0)), (1.0, -8.0, 5e-324));
    assert_eq!(math::hypot(f64::NAN, f64::NEG_INFINITY), f64::INFINITY);
    assert!(math::hypot(f64::NAN, 0.0).is_nan() && math::hypot(0.0, f64::NAN).is_nan());
    assert_same(math::hypot(-0.0, -0.0), 0.0, "zeros");
    assert_eq!(math::hypot(-3.0, 4.0), 5.0);
    assert!(math::acosh(-43_958.913_531_201_45).is_nan());
    for tens in 0..=22 {
        assert_eq!(math::log10(10_f64.powi(tens)), f64::from(tens));
    }
}
