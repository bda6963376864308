use mote_number::natural;
use proptest::prelude::*;

fn limbs(value: u128) -> [u32; 4] {
    [0, 32, 64, 96].map(|shift| (value >> shift) as u32)
}

fn wide() -> impl Strategy<Value = u128> {
    (any::<u128>(), 0..128).prop_map(|(bits, shift)| bits >> shift)
}

proptest! {
    #![proptest_config(crate::cases())]

    #[test]
    fn limbs_agree_with_wide_integers(left in wide(), right in wide(), small in 1_u32..) {
        prop_assert_eq!(natural::compare(&limbs(left), &limbs(right)), left.cmp(&right));
        prop_assert_eq!(natural::to_f64(&limbs(left), 0), left as f64);

        let mut number = limbs(left);
        let remainder = natural::divide(&mut number, small);
        prop_assert_eq!(number, limbs(left / u128::from(small)));
        prop_assert_eq!(natural::multiply_add(&mut number, small, remainder), 0);
        prop_assert_eq!(natural::subtract(&mut number, &limbs(right)), left < right);
        prop_assert_eq!(number, limbs(left.wrapping_sub(right)));
    }
}
