//! What digests, MACs and block ciphers do besides giving the right bytes.

use super::remote::Call::*;
use super::remote::Thrown::*;
use super::remote::*;

const KEY: [u8; 16] = *b"sixteen byte key";
const VECTOR: [u8; 16] = [7; 16];

fn with_aes(cipher: &str) -> Remote {
    let mut remote = Remote::new();
    remote.build(PRIVATE, "TYPE_AES", 128);
    remote.set(PRIVATE, Part::Aes, &KEY).unwrap();
    remote.make(MakeCipher, &[cipher]);
    remote.init(PRIVATE, "MODE_ENCRYPT", &[]).unwrap();
    remote
}

/// With a cipher, a digest and an HMAC, all ready.
fn with_everything() -> Remote {
    let mut remote = with_aes("ALG_AES_CBC_PKCS5");
    remote.make(MakeDigest, &["ALG_SHA_256"]);
    remote.make(MakeSignature, &["ALG_HMAC_SHA1"]);
    remote.build(SPARE, "TYPE_HMAC", constant("LENGTH_HMAC_SHA_1_BLOCK_64"));
    remote.set(SPARE, Part::Hmac, &KEY).unwrap();
    remote.init(SPARE, "MODE_SIGN", &[]).unwrap();
    remote
}

const STREAMS: [[Call; 2]; 3] =
    [[UpdateDigest, FinishDigest], [UpdateSignature, Sign], [UpdateCipher, FinishCipher]];

#[test]
fn no_flash_is_written_between_inits_or_by_repeating_one() {
    let mut remote = with_everything();
    for (mac, slot) in [("ALG_HMAC_SHA_512", SPARE), ("ALG_AES_CMAC_128", PRIVATE)] {
        remote.make(MakeSignature, &[mac]);
        remote.init(slot, "MODE_SIGN", &[]).unwrap();
        let before = remote.bench.flash.operations;
        remote.init(slot, "MODE_SIGN", &[]).unwrap();
        remote.init(PRIVATE, "MODE_ENCRYPT", &VECTOR).unwrap();
        for call in STREAMS.into_iter().flatten() {
            remote.give(call, &[1; 333]).unwrap();
        }
        assert_eq!(remote.bench.flash.operations, before);
    }
}

#[test]
fn a_reset_or_an_ending_discards_the_message_and_the_vector_but_not_the_key() {
    let mut remote = with_everything();
    for [update, finish] in STREAMS {
        let fresh = remote.give(finish, b"message").unwrap();
        remote.init(PRIVATE, "MODE_ENCRYPT", &VECTOR).unwrap();
        assert_ne!(remote.give(finish, &[1; 150]).unwrap(), fresh);
        assert_eq!(remote.give(finish, b"message").unwrap(), fresh);
        remote.init(PRIVATE, "MODE_ENCRYPT", &VECTOR).unwrap();
        remote.give(update, &[1; 150]).unwrap();
        remote.power_cycle();
        assert_eq!(remote.give(finish, b"message").unwrap(), fresh);
    }
    let fresh = remote.give(FinishDigest, b"message");
    remote.give(UpdateDigest, &[1; 150]).unwrap();
    remote.give(ResetDigest, &[]).unwrap();
    assert_eq!(remote.give(FinishDigest, b"message"), fresh);
}

#[test]
fn output_may_go_to_flash() {
    let mut remote = with_everything();
    for [_, finish] in STREAMS {
        let [in_ram, in_flash] = [false, true].map(|to_flash| {
            remote.writes_to_flash = to_flash;
            remote.give(finish, &[3; 100]).unwrap()
        });
        assert_eq!(in_ram, in_flash);
    }
}

#[test]
fn a_range_outside_its_array_is_refused_and_leaves_nothing_behind() {
    let mut remote = with_everything();
    for [update, finish] in STREAMS {
        let fresh = remote.give(finish, b"message");
        for input in [[-1, 1], [0, -1], [2390, 11], [2401, 0], [i16::MAX, i16::MAX]] {
            assert_eq!(remote.call(update, 0, &input, &[]), Err(OutOfBounds));
            assert_eq!(remote.call(finish, 0, &input, &[]), Err(OutOfBounds));
        }
        for output in [-1, 2390, i16::MAX] {
            assert_eq!(remote.call(finish, 0, &[0, 40, output], &[]), Err(OutOfBounds));
        }
        assert_eq!(remote.give(finish, b"message"), fresh);
    }
}

#[test]
fn output_may_overlap_input_at_any_distance() {
    let mut remote = with_aes("ALG_AES_CBC_ISO9797_M2");
    let plain = Vec::from_iter(0..70);
    let secret = remote.give(FinishCipher, &plain).unwrap();
    for (mode, input, output) in
        [("MODE_ENCRYPT", &plain, &secret), ("MODE_DECRYPT", &secret, &plain)]
    {
        remote.init(PRIVATE, mode, &[]).unwrap();
        for (held, at) in [0, 5, 16].into_iter().flat_map(|held| (0..130).map(move |at| (held, at)))
        {
            let (first, rest) = input.split_at(held);
            let mut answer = remote.give(UpdateCipher, first).unwrap();
            answer.extend(
                remote
                    .call(FinishCipher, 0, &[40, rest.len() as i16, at], &[&[0; 40], rest].concat())
                    .unwrap(),
            );
            assert_eq!(answer, *output, "{held} bytes held, output at {at}");
        }
    }
}

#[test]
fn misuse_has_the_standard_reasons() {
    let mut remote = with_aes("ALG_AES_BLOCK_128_CBC_NOPAD");
    for length in [0, 15, 17] {
        assert_eq!(remote.give(FinishCipher, &vec![0; length]), Err(IllegalUse));
    }
    assert_eq!(remote.init(PRIVATE, "MODE_ENCRYPT", &[0; 8]), Err(IllegalValue));
    assert_eq!(remote.call(InitCipher, PRIVATE, &[0, 0, 0, 3], &[]), Err(IllegalValue));
    remote.call(BuildStranger, SPARE, &[], &[]).unwrap();
    assert_eq!(remote.init(SPARE, "MODE_ENCRYPT", &[]), Err(IllegalValue));
    remote.build(SPARE, "TYPE_DES", 64);
    assert_eq!(remote.init(SPARE, "MODE_ENCRYPT", &[]), Err(IllegalValue));

    remote.make(MakeSignature, &["ALG_DES_MAC8_NOPAD"]);
    assert_eq!(remote.give(UpdateSignature, &[0; 8]), Err(InvalidInit));
    assert_eq!(remote.init(SPARE, "MODE_SIGN", &[]), Err(UninitializedKey));
    remote.set(SPARE, Part::Des, &KEY).unwrap();
    remote.init(SPARE, "MODE_SIGN", &[]).unwrap();
    assert_eq!(remote.give(Sign, &[]), Err(IllegalUse));
    assert_eq!(remote.give(Sign, &[0; 9]), Err(IllegalUse));
    assert_eq!(remote.give(SignHash, &[0; 8]), Err(IllegalUse));
    assert_eq!(remote.verify(Verify, &[0; 8], &[0; 8]), Err(InvalidInit));
    remote.make(MakeSignature, &["ALG_DES_MAC8_ISO9797_1_M2_ALG3"]);
    assert_eq!(remote.init(SPARE, "MODE_SIGN", &[]), Err(IllegalValue));

    remote.call(ClearKey, PRIVATE, &[], &[]).unwrap();
    assert_eq!(remote.give(FinishCipher, &[0; 16]), Err(UninitializedKey));
    remote.make(MakeCipher, &["ALG_DES_ECB_NOPAD"]);
    assert_eq!(remote.give(FinishCipher, &[0; 8]), Err(InvalidInit));
    assert_eq!(remote.init(SPARE, "MODE_ENCRYPT", &[0; 8]), Err(IllegalValue));
}

#[test]
fn each_algorithm_is_refused_or_is_the_same_by_its_parts() {
    let mut remote = Remote::new();
    for (make, of_parts, describe, skipped, expected) in [
        (MakeCipher, MakeCipherOfParts, DescribeCipher, 2, 19),
        (MakeSignature, MakeSignatureOfParts, DescribeSignature, 1, 33),
    ] {
        let mut count = 0;
        for algorithm in -4..128 {
            if let Err(thrown) = remote.call(make, 0, &[algorithm], &[]) {
                assert_eq!(thrown, NoSuchAlgorithm);
                continue;
            }
            let described = remote.describe(describe, 0);
            remote.call(of_parts, 0, &described[skipped..], &[]).unwrap();
            assert_eq!((described[0], remote.describe(describe, 0)), (algorithm, described));
            count += 1;
        }
        assert_eq!(count, expected);
    }
    for (make, name) in
        [(MakeDigest, "ALG_MD5"), (MakeAgreement, "ALG_EC_PACE_GM"), (MakeRandom, "ALG_NULL")]
    {
        assert_eq!(remote.call(make, 0, &[constant(name)], &[]), Err(NoSuchAlgorithm));
    }
}

#[test]
fn a_digest_goes_on_from_a_given_state() {
    let mut remote = Remote::new();
    remote.make(MakeDigest, &["ALG_SHA_256"]);
    // The hash of a message is the state after it and its padding.
    let state = remote.give(FinishDigest, b"abc").unwrap();
    let whole = remote.give(FinishDigest, &[&b"abc\x80"[..], &[0; 59], &[24], b"more"].concat());
    let mut resume = |state: &[u8], count: &[u8]| {
        let (length, size) = (state.len() as i16, count.len() as i16);
        remote.call(ResumeDigest, 0, &[0, length, length, size], &[state, count].concat())
    };
    for (state, count) in
        [(&state[..], &[0][..]), (&state, &[63]), (&state, &[0x40; 8]), (&state[1..], &[64])]
    {
        assert_eq!(resume(state, count), Err(IllegalValue));
    }
    resume(&state, &[0, 64]).unwrap();
    assert_eq!(remote.give(FinishDigest, b"more"), whole);
}

/// The values are the catalogue's for CRC-16/GENIBUS, CRC-16/GSM and CRC-32/ISO-HDLC.
#[test]
fn checksums() {
    let mut remote = Remote::new();
    remote.make(MakeChecksum, &["ALG_ISO3309_CRC16"]);
    remote.give(InitChecksum, &[0xff; 2]).unwrap();
    assert_eq!(remote.give(FinishChecksum, b"123456789"), Ok(hex("d64e")));
    assert_eq!(remote.give(FinishChecksum, b"123456789"), Ok(hex("ce3c")));
    remote.make(MakeChecksum, &["ALG_ISO3309_CRC32"]);
    assert_eq!(remote.give(InitChecksum, &[0xff; 2]), Err(IllegalValue));
    remote.give(InitChecksum, &[0xff; 4]).unwrap();
    remote.give(UpdateChecksum, b"1234").unwrap();
    assert_eq!(remote.give(FinishChecksum, b"56789"), Ok(hex("cbf43926")));
}

#[test]
fn random_data_fills_just_its_range() {
    let mut remote = Remote::new();
    for algorithm in constant("ALG_PSEUDO_RANDOM")..=constant("ALG_KEYGENERATION") {
        remote.call(MakeRandom, 0, &[algorithm], &[]).unwrap();
        remote.writes_to_flash = algorithm % 2 == 0;
        let [first, second] =
            [(); 2].map(|()| remote.call(NextBytes, 0, &[0, 0, 2249, 151], &[]).unwrap());
        assert_eq!(first.len(), 151);
        assert!(first.iter().zip(&second).filter(|(a, b)| a == b).count() < 6);
        assert_eq!(remote.call(NextBytes, 0, &[0, 0, 2250, 151], &[]), Err(OutOfBounds));
        assert_eq!(remote.call(NextBytes, 0, &[], &[]), Err(IllegalValue));
    }
}
