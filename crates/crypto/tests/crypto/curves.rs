use hex_literal::hex;
use mote_crypto::Operation::{self, *};
use mote_crypto::{DONE, Error};
use num_bigint::BigUint;
use sha2::{Digest, Sha256, Sha384};

use crate::{finish, finish_with};

const INVALID: i16 = Error::Invalid as i16;
/// Each has its number and its size.
type Curve = (i16, usize);
const P_256: Curve = (0, 32);
const P_384: Curve = (2, 48);
const CURVES: [Curve; 3] = [P_256, (1, 32), P_384];

/// Runs an operation on numbers in the first places, and gives all six.
fn run((curve, size): Curve, operation: Operation, numbers: &[&[u8]]) -> Result<[Vec<u8>; 6], i16> {
    let mut work = numbers.concat();
    work.resize(6 * size, 0);
    match finish(operation, curve, &mut work, 7) {
        DONE => Ok(std::array::from_fn(|place| work[place * size..][..size].to_vec())),
        error => Err(error),
    }
}

fn assert_key_and_signature(curve: Curve, [secret, x, y, hash, r, s]: [&[u8]; 6]) {
    let [_, _, _, base_x, base_y, _] = run(curve, CurveParameters, &[]).unwrap();
    assert_eq!(run(curve, CurveMultiply, &[secret, &base_x, &base_y]).unwrap()[1..3], [x, y]);
    assert!(run(curve, CurveVerify, &[secret, x, y, hash, r, s]).is_ok());
    assert_eq!(run(curve, CurveVerify, &[secret, x, y, hash, s, r]), Err(INVALID));
}

#[test]
fn the_examples_of_rfc_6979() {
    let p_256 = [
        &hex!("c9afa9d845ba75166b5c215767b1d6934e50c3db36e89b127b8a622b120f6721")[..],
        &hex!("60fed4ba255a9d31c961eb74c6356d68c049b8923b61fa6ce669622e60f29fb6"),
        &hex!("7903fe1008b8bc99a41ae9e95628bc64f2f1b20c2d7e9f5177a3c294d4462299"),
        &Sha256::digest("sample"),
        &hex!("efd48b2aacb6a8fd1140dd9cd45e81d69d2c877b56aaf991c34d0ea84eaf3716"),
        &hex!("f7cb1c942d657c41d436c7a1b6e29f65f3e900dbb9aff4064dc4ab2f843acda8"),
    ];
    assert_key_and_signature(P_256, p_256);
    let p_384 = [
        &hex!(
            "6b9d3dad2e1b8c1c05b19875b6659f4de23c3b667bf297ba9aa47740787137d896d5724e4c70a825f872c9ea60d2edf5"
        )[..],
        &hex!(
            "ec3a4e415b4e19a4568618029f427fa5da9a8bc4ae92e02e06aae5286b300c64def8f0ea9055866064a254515480bc13"
        ),
        &hex!(
            "8015d9b72d7d57244ea8ef9ac0c621896708a59367f9dfb9f54ca84b3f1c9db1288b231c3ae0d4fe7344fd2533264720"
        ),
        &Sha384::digest("sample"),
        &hex!(
            "94edbb92a5ecb8aad4736e56c691916b3f88140666ce9fa73d64c4ea95ad133c81a648152e44acf96e36dd1e80fabe46"
        ),
        &hex!(
            "99ef4aeb15f178cea1fe40db2603138f130e740a19624526203b6351d0a3a94fa329c145786e679e7b82c71a38628ac8"
        ),
    ];
    assert_key_and_signature(P_384, p_384);
}

#[test]
fn the_example_of_rfc_5903() {
    let secret = hex!("c88f01f510d9ac3f70a292daa2316de544e9aab8afe84049c62a9c57862d1433");
    let x = hex!("d12dfb5289c8d4f81208b70270398c342296970a0bccb74c736fc7554494bf63");
    let y = hex!("56fbf3ca366cc23e8157854c13c58d6aac23f046ada30f8353e74f33039872ab");
    let shared = run(P_256, CurveMultiply, &[&secret, &x, &y]).unwrap();
    assert_eq!(shared[1], hex!("d6840f6b42f6edafd13116e0e12565202fef8e9ece7dce03812464d04b9442de"));
    assert_eq!(shared[2], hex!("522bde0af0d8585b8def9c183b5ae38f50235206a8674ecb5d98edb20eb153a2"));
}

#[test]
fn the_parameters_are_those_of_the_arithmetic() {
    for curve in CURVES {
        let [p, a, b, x, y, order] = run(curve, CurveParameters, &[]).unwrap();
        let number = |bytes: &[u8]| BigUint::from_bytes_be(bytes);
        assert_eq!(
            number(&y).pow(2) % number(&p),
            (number(&x).pow(3) + number(&a) * number(&x) + number(&b)) % number(&p)
        );
        let last = (number(&order) - 1_u8).to_bytes_be();
        let opposite = run(curve, CurveMultiply, &[&last, &x, &y]).unwrap();
        assert_eq!((&opposite[1], number(&opposite[2]) + number(&y)), (&x, number(&p)));
        assert_eq!(run(curve, CurveMultiply, &[&order, &x, &y]), Err(INVALID));
        assert_eq!(run(curve, CurveMultiply, &[&vec![0; curve.1], &x, &y]), Err(INVALID));
        assert_eq!(run(curve, CurveMultiply, &[&last, &y, &x]), Err(INVALID));
        assert_eq!(run(curve, CurveCheck, &[]), Err(INVALID));
    }
}

#[test]
fn a_new_key_signs_any_hash() {
    for curve in CURVES {
        let [secret, x, y, ..] = run(curve, CurveGenerate, &[]).unwrap();
        for hash in [vec![0; curve.1], vec![0xff; curve.1]] {
            let [.., r, s] = run(curve, CurveSign, &[&secret, &x, &y, &hash]).unwrap();
            assert_key_and_signature(curve, [&secret, &x, &y, &hash, &r, &s]);
        }
    }
}

#[test]
fn no_nonce_serves_two_hashes_whatever_the_board_gives() {
    for word in [None, Some(0), Some(u32::MAX)] {
        let r_for = |hash: u8| {
            let mut work = [[1; 32], [0; 32], [0; 32], [hash; 32], [0; 32], [0; 32]];
            assert_eq!(finish_with(CurveSign, 0, work.as_flattened_mut(), &mut || word), DONE);
            work[4]
        };
        assert_ne!(r_for(1), r_for(2));
        assert_eq!(
            finish_with(CurveGenerate, 0, &mut [0; 192], &mut || word),
            Error::NoEntropy as i16
        );
    }
}
