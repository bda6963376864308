use mote_number::integer;
use mote_number::long::{self, Operation};
use proptest::prelude::*;

fn limbs(value: i128) -> Vec<u32> {
    integer::trimmed(&[0, 32, 64, 96].map(|shift| (value >> shift) as u32)).to_vec()
}

fn written(length: usize, write: impl FnOnce(&mut [u32])) -> Vec<u32> {
    let mut out = vec![0; length];
    write(&mut out);
    integer::trimmed(&out).to_vec()
}

/// With one row to each call.
fn worked(operation: Operation, left: &[u32], right: &[u32]) -> Option<Vec<u32>> {
    let mut work = vec![0; long::room(left, right)];
    long::start(&mut work, operation, left, right)?;
    (0..=left.len()).find_map(|_| long::advance(&mut work, &mut 1)).expect("it finishes");
    let again = long::advance(&mut work, &mut 0)?;
    Some(integer::trimmed(&work[again]).to_vec())
}

fn wide() -> impl Strategy<Value = i128> {
    (any::<i128>(), 1..128).prop_map(|(bits, shift)| bits >> shift)
}

/// Limbs at the edges are the ones that make an estimated quotient wrong.
fn long_integer() -> impl Strategy<Value = Vec<u32>> {
    let edges = prop::sample::select(vec![0, 1, u32::MAX, u32::MAX - 1, 1 << 31, u32::MAX >> 1]);
    prop::collection::vec(prop_oneof![3 => edges, 1 => any::<u32>()], 0..9)
}

proptest! {
    #![proptest_config(crate::cases())]

    #[test]
    fn limbs_agree_with_wide_integers(left in wide(), right in wide(), bits in 0..127_usize) {
        let (first, second) = (&limbs(left), &limbs(right));
        prop_assert_eq!(integer::compare(first, second), left.cmp(&right));
        prop_assert_eq!(written(5, |out| integer::add(out, first, second, false)), limbs(left + right));
        prop_assert_eq!(written(5, |out| integer::add(out, first, second, true)), limbs(left - right));
        prop_assert_eq!(written(5, |out| integer::shift(out, first, -(bits as i32))), limbs(left >> bits));
        let wrapped = |is_signed| written(bits / 32 + 1, |out| integer::wrap(out, first, bits, is_signed));
        prop_assert_eq!(wrapped(false), limbs(left & ((1 << bits) - 1)));
        prop_assert_eq!(wrapped(true), limbs(if bits == 0 { 0 } else { left << (128 - bits) >> (128 - bits) }));
        prop_assert_eq!(integer::to_f64(first), left as f64);
        prop_assert_eq!(integer::compare_f64(first, left as f64), Some(left.cmp(&(left as f64 as i128))));
        prop_assert_eq!(worked(Operation::Divide, first, second), left.checked_div(right).map(limbs));
        prop_assert_eq!(worked(Operation::Remainder, first, second), left.checked_rem(right).map(limbs));
        let (left, right) = (left >> 64, right >> 64);
        prop_assert_eq!(worked(Operation::Multiply, &limbs(left), &limbs(right)), Some(limbs(left * right)));
    }

    #[test]
    fn division_undoes_multiplication(left in long_integer(), right in long_integer()) {
        prop_assume!(!integer::trimmed(&right).is_empty());
        let quotient = worked(Operation::Divide, &left, &right).unwrap();
        let remainder = worked(Operation::Remainder, &left, &right).unwrap();
        let product = worked(Operation::Multiply, &quotient, &right).unwrap();
        prop_assert_eq!(written(20, |out| integer::add(out, &product, &remainder, false)), integer::trimmed(&left));
        let size = |number| written(20, |out| integer::magnitude(out, number));
        prop_assert!(integer::compare(&size(&remainder), &size(&right)).is_lt());
    }
}
