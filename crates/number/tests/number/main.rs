//! Checks against the standard library, tables of edge cases, and Node.

mod arithmetic;
mod compact;
mod formatting;
mod integer;
mod natural;
mod node;
mod parsing;

use proptest::prelude::*;

fn cases() -> ProptestConfig {
    let default = ProptestConfig::default();
    ProptestConfig { cases: default.cases.max(5000), failure_persistence: None, ..default }
}

/// Any bits, everyday sizes, short decimals, short binary fractions (which make ties) and subnormals.
fn finite() -> impl Strategy<Value = f64> {
    let magnitude = prop_oneof![
        (0..f64::INFINITY.to_bits()).prop_map(f64::from_bits),
        (1.0..2.0, -12..70).prop_map(|(value, twos)| value * 2_f64.powi(twos)),
        (1.0..2.0, -4..4).prop_map(|(value, twos)| value * 2_f64.powi(twos)),
        (0..100_000, -30..30)
            .prop_map(|(digits, tens)| format!("{digits}e{tens}").parse().unwrap()),
        (0..4096, -30..30).prop_map(|(value, twos)| f64::from(value) * 2_f64.powi(twos)),
        (any::<u64>(), 12..64).prop_map(|(bits, shift)| f64::from_bits(bits >> shift)),
    ];
    (magnitude, any::<bool>()).prop_map(|(value, minus)| if minus { -value } else { value })
}

/// Every power of two with both its neighbours.
fn binade_edges() -> impl Iterator<Item = f64> {
    let powers = (0..52).map(|bit| 1_u64 << bit).chain((1..2047).map(|field| field << 52));
    powers.flat_map(|bits| [bits - 1, bits, bits + 1]).map(f64::from_bits).chain([f64::MAX])
}

/// Measures, allocates and writes, as the engine does.
fn written(room: usize, write: impl Fn(&mut [u8]) -> usize) -> String {
    let length = write(&mut []);
    assert!(length <= room);
    let (mut bytes, mut half) = (vec![0; length], vec![0; length / 2]);
    assert_eq!((write(&mut bytes), write(&mut half)), (length, length));
    assert!(bytes.starts_with(&half));
    String::from_utf8(bytes).unwrap()
}

/// How many doubles apart two results are. The zeros differ, and all NaNs are alike.
fn distance(left: f64, right: f64) -> u64 {
    if left.is_nan() && right.is_nan() { 0 } else { left.to_bits().abs_diff(right.to_bits()) }
}

#[track_caller]
fn assert_same(actual: f64, expected: f64, input: impl std::fmt::Debug) {
    assert!(distance(actual, expected) == 0, "{input:?} gave {actual:e}, not {expected:e}");
}
