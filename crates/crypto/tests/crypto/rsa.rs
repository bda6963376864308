//! `num-bigint` is the judge here. The card's tests have the published vectors, which need paddings.

use mote_crypto::Operation::{self, *};
use mote_crypto::{DONE, Error, MORE, run};
use num_bigint::BigUint;

use crate::{finish, finish_with};

#[derive(Clone)]
struct Work {
    bits: i16,
    bytes: Vec<u8>,
}

/// The first place and their count.
type Place = (usize, usize);
const MODULUS: Place = (0, 2);
const EXPONENT: Place = (2, 2);
const CRT_PARTS: [Place; 5] = [(0, 1), (1, 1), (2, 1), (3, 1), (4, 1)];
const NEW_EXPONENT: Place = (8, 2);
const VALUE: Place = (10, 2);

impl Work {
    fn new(bits: i16) -> Self {
        Self { bits, bytes: vec![0; 16 + 12 * (bits as usize).div_ceil(128) * 8] }
    }

    fn place(&mut self, (first, count): Place) -> &mut [u8] {
        let size = (self.bytes.len() - 16) / 12;
        &mut self.bytes[16 + first * size..][..count * size]
    }

    fn get(&mut self, place: Place) -> BigUint {
        BigUint::from_bytes_be(self.place(place))
    }

    fn with(mut self, place: Place, number: &BigUint) -> Self {
        self.place(place).fill(0);
        self.place(place)
            .iter_mut()
            .rev()
            .zip(number.to_bytes_le())
            .for_each(|(byte, digit)| *byte = digit);
        self
    }

    fn apply(self, operation: Operation, value: &BigUint) -> Result<BigUint, i16> {
        let mut work = self.with(VALUE, value);
        match finish(operation, work.bits, &mut work.bytes, 0) {
            DONE => Ok(work.get(VALUE)),
            error => Err(error),
        }
    }

    fn for_generation(bits: i16, exponent: u32) -> Self {
        let mut work = Self::new(bits);
        work.bytes[..4].copy_from_slice(&exponent.to_be_bytes());
        work
    }
}

struct Key {
    bits: i16,
    parts: [BigUint; 5],
    modulus: BigUint,
    private: BigUint,
}

impl Key {
    fn generate(bits: i16, exponent: u32) -> Self {
        let mut work = Work::for_generation(bits, exponent);
        assert_eq!(finish(RsaGenerate, bits, &mut work.bytes, exponent.into()), DONE);
        let parts = CRT_PARTS.map(|place| work.get(place));
        Self { bits, parts, modulus: work.get(VALUE), private: work.get(NEW_EXPONENT) }
    }

    fn crt(&self) -> Work {
        CRT_PARTS
            .iter()
            .zip(&self.parts)
            .fold(Work::new(self.bits), |work, (&place, part)| work.with(place, part))
    }

    fn plain(&self, exponent: &BigUint) -> Work {
        Work::new(self.bits).with(MODULUS, &self.modulus).with(EXPONENT, exponent)
    }
}

fn random(noise: &mut fastrand::Rng, bits: usize) -> BigUint {
    BigUint::from_bytes_be(&Vec::from_iter((0..bits.div_ceil(8)).map(|_| noise.u8(..))))
        >> (bits.wrapping_neg() % 8)
}

#[test]
fn new_keys_hold_together() {
    let one = BigUint::from(1_u8);
    for (bits, exponent) in [(512, 3), (544, 15), (736, 17), (1024, u32::MAX), (2048, 65537)] {
        let key = Key::generate(bits, exponent);
        let [p, q, dp, dq, inverse] = &key.parts;
        assert_eq!((key.modulus.bits(), &key.modulus), (bits as u64, &(p * q)));
        for (prime, private) in [(p, dp), (q, dq)] {
            assert_eq!(BigUint::from(101_u8).modpow(&(prime - 1_u8), prime), one);
            assert_eq!(private * exponent % (prime - 1_u8), one);
            assert_eq!(&key.private % (prime - 1_u8), *private);
        }
        assert_eq!(inverse * q % p, one);
        assert_eq!(key.crt().apply(RsaModulus, &one).as_ref(), Ok(&key.modulus));

        let message = random(&mut fastrand::Rng::with_seed(2), bits as usize - 1);
        let signature = key.crt().apply(RsaCrt, &message).unwrap();
        assert_eq!(key.plain(&key.private).apply(RsaPrivate, &message).as_ref(), Ok(&signature));
        assert_eq!(key.plain(&exponent.into()).apply(RsaPublic, &signature), Ok(message));
    }
}

#[test]
fn powers_are_right_for_any_odd_modulus() {
    let mut noise = fastrand::Rng::with_seed(3);
    let ones = |bits: usize| (BigUint::from(1_u8) << bits) - 1_u8;
    for bits in [512, 544, 1984, 4096] {
        let mut moduli = vec![ones(bits), ones(bits - 1) + 2_u8, 3_u8.into()];
        moduli.extend(
            [bits, bits - 1, bits - 64, 70].map(|length| random(&mut noise, length) | ones(1)),
        );
        for modulus in moduli {
            for value in [BigUint::ZERO, &modulus - 1_u8, random(&mut noise, bits) % &modulus] {
                let length = noise.usize(..40);
                let exponent = random(&mut noise, length);
                let work = Work::new(bits as i16).with(MODULUS, &modulus).with(EXPONENT, &exponent);
                assert_eq!(work.apply(RsaPublic, &value), Ok(value.modpow(&exponent, &modulus)));
            }
        }
    }
}

#[test]
fn either_prime_may_be_the_larger_and_any_value_below_their_product_will_do() {
    let mut key = Key::generate(512, 65537);
    for _ in 0..2 {
        let [p, q, dp, dq, _] = key.parts.clone();
        for value in [BigUint::ZERO, 1_u8.into(), p.clone(), &q + 1_u8, &key.modulus - 1_u8] {
            assert_eq!(
                key.crt().apply(RsaCrt, &value),
                Ok(value.modpow(&key.private, &key.modulus))
            );
        }
        key.parts = [q.clone(), p.clone(), dq, dp, p.modinv(&q).unwrap()];
    }
}

#[test]
fn numbers_out_of_range_are_refused() {
    let key = Key::generate(512, 65537);
    let invalid = Err(Error::Invalid as i16);
    assert_eq!(key.crt().apply(RsaCrt, &key.modulus), invalid);
    assert_eq!(key.plain(&key.private).apply(RsaPrivate, &key.modulus), invalid);
    for modulus in [0_u8, 1, 10] {
        assert_eq!(
            Work::new(512).with(MODULUS, &modulus.into()).apply(RsaPublic, &BigUint::ZERO),
            invalid
        );
    }
    for exponent in [0, 1, 65536] {
        assert_eq!(Work::for_generation(512, exponent).apply(RsaGenerate, &BigUint::ZERO), invalid);
    }
    for bits in [480, 520, 4128] {
        assert_eq!(
            Work::new(bits).apply(RsaPublic, &BigUint::ZERO),
            Err(Error::Unsupported as i16)
        );
    }
}

#[test]
fn a_result_that_would_give_a_prime_away_is_withheld() {
    for exponent in [3, 17, 65537] {
        let key = Key::generate(512, exponent);
        // Damage to q spoils the result modulo both primes, which gives nothing away.
        for (place, part) in [0, 2, 3, 4].map(|index| (CRT_PARTS[index], &key.parts[index])) {
            let damaged = key.crt().with(place, &(part ^ BigUint::from(16_u8)));
            assert_eq!(damaged.apply(RsaCrt, &(&key.modulus / 3_u8)), Err(Error::Fault as i16));
        }
    }
}

#[test]
fn a_board_whose_numbers_repeat_makes_no_key() {
    for word in [None, Some(0), Some(0x1234_5678), Some(u32::MAX)] {
        let mut work = Work::for_generation(512, 65537);
        assert_eq!(
            finish_with(RsaGenerate, 512, &mut work.bytes, &mut || word),
            Error::NoEntropy as i16
        );
    }
}

#[test]
fn each_call_is_short_and_the_same_for_any_private_exponent() {
    let modulus = (BigUint::from(1_u8) << 1024) - 105_u8;
    let steps_for = |exponent: &BigUint| {
        let mut work = Work::new(1024)
            .with(MODULUS, &modulus)
            .with(EXPONENT, exponent)
            .with(VALUE, &7_u8.into());
        let outcomes =
            std::iter::repeat_with(|| run(RsaPrivate as u8, 1024, &mut work.bytes, &mut || None));
        Vec::from_iter(
            outcomes.take_while(|outcome| outcome.result == MORE).map(|outcome| outcome.steps),
        )
    };
    let steps = steps_for(&1_u8.into());
    assert_eq!(steps, steps_for(&(&modulus - 2_u8)));
    let multiplication = 32 * 32;
    assert!(steps.len() > 500 && steps.iter().all(|&call| call < 12 * multiplication));
}
