use mote_store::testing::Tear;

use super::remote::Call::*;
use super::remote::Thrown::*;
use super::remote::*;

#[test]
fn only_the_types_and_sizes_that_exist_are_built() {
    let mut remote = Remote::new();
    let mut count = 0;
    for (kind, size) in
        (-1..40).flat_map(|kind| [0, 192, 256, 521, 1024, 4128].map(|size| (kind, size)))
    {
        match remote.call(BuildKey, PRIVATE, &[kind, size], &[]) {
            Ok(_) => {
                assert_eq!(remote.describe(DescribeKey, PRIVATE), [0, kind, size, 0]);
                count += 1;
            }
            Err(thrown) => assert_eq!(thrown, NoSuchAlgorithm),
        }
    }
    let (des, aes, hmac, rsa, curves) = (3, 3 * 2, 3 * 5, 7, 4);
    assert_eq!(count, des + aes + hmac + rsa + curves);
    assert_eq!(
        remote.call(BuildKey, PRIVATE, &[constant("TYPE_AES"), 128, 1], &[]),
        Err(NoSuchAlgorithm)
    );
    assert_eq!(remote.call(BuildPair, 0, &[constant("ALG_DSA"), 1024], &[]), Err(NoSuchAlgorithm));
}

#[test]
fn a_key_lasts_as_long_as_its_memory() {
    let mut remote = Remote::new();
    for memory in 0..3 {
        remote
            .call(BuildKeyInMemory, memory, &[constant("ALG_TYPE_AES"), 128, memory.into()], &[])
            .unwrap();
        assert_eq!(remote.get(memory, Part::Aes), Err(UninitializedKey));
        let before = remote.bench.flash.operations;
        remote.set(memory, Part::Aes, &[9; 16]).unwrap();
        assert_eq!(remote.bench.flash.operations > before, memory == 0);
    }
    let left =
        |remote: &mut Remote| [0, 1, 2].map(|slot| remote.get(slot, Part::Aes) == Ok(vec![9; 16]));
    assert_eq!(left(&mut remote), [true; 3]);
    remote.select();
    assert_eq!(left(&mut remote), [true, true, false]);
    remote.power_cycle();
    assert_eq!(left(&mut remote), [true, false, false]);
    remote.call(ClearKey, 0, &[], &[]).unwrap();
    assert_eq!([0, 1, 2].map(|slot| remote.is_initialised(slot)), [false; 3]);
}

#[test]
fn an_hmac_key_has_room_whether_its_size_was_in_bits_or_bytes() {
    let mut remote = Remote::new();
    for (size, room) in [(64, 64), (128, 128), (256, 64), (1024, 128), (4096, 255)] {
        remote.build(PRIVATE, "TYPE_HMAC", size);
        assert_eq!(remote.set(PRIVATE, Part::Hmac, &vec![1; room + 1]), Err(IllegalValue));
        remote.set(PRIVATE, Part::Hmac, &vec![1; room]).unwrap();
        remote.set(PRIVATE, Part::Hmac, &[2; 3]).unwrap();
        assert_eq!(remote.get(PRIVATE, Part::Hmac), Ok(vec![2; 3]));
    }
}

#[test]
fn an_rsa_key_takes_its_parts_in_any_order_with_any_zeros_in_front() {
    let mut remote = Remote::new();
    remote.generate("ALG_RSA_CRT", 736);
    let parts = CRT_PARTS.map(|part| remote.get(PRIVATE, part).unwrap());
    remote.make(MakeCipher, &["ALG_RSA_PKCS1"]);
    remote.init(PRIVATE, "MODE_ENCRYPT", &[]).unwrap();
    let signature = remote.give(FinishCipher, b"message").unwrap();

    remote.build(SPARE, "TYPE_RSA_CRT_PRIVATE_TRANSIENT_RESET", 736);
    for index in [4, 1, 3, 0, 2] {
        assert_eq!(remote.init(SPARE, "MODE_ENCRYPT", &[]), Err(UninitializedKey));
        assert_eq!(remote.set(SPARE, CRT_PARTS[index], &[1; 47]), Err(IllegalValue));
        remote
            .set(SPARE, CRT_PARTS[index], &[vec![0; index], parts[index].clone()].concat())
            .unwrap();
    }
    remote.init(SPARE, "MODE_ENCRYPT", &[]).unwrap();
    assert_eq!(remote.give(FinishCipher, b"message"), Ok(signature));

    remote.set(SPARE, Part::Dq, &[5]).unwrap();
    assert_eq!(remote.get(SPARE, Part::Dq), Ok([&[0; 45][..], &[5]].concat()));
    assert_eq!(remote.give(FinishCipher, b"message"), Err(IllegalUse));
}

#[test]
fn a_new_rsa_pair_keeps_the_exponent_that_was_set() {
    let mut remote = Remote::new();
    remote.generate("ALG_RSA", 512);
    assert_eq!(remote.get(PUBLIC, Part::Exponent), Ok(vec![1, 0, 1]));
    let first = remote.get(PUBLIC, Part::Modulus);
    assert_eq!(remote.get(PRIVATE, Part::PrivateModulus), first);
    for refused in [&[4][..], &[1], &[1; 5]] {
        remote.set(PUBLIC, Part::Exponent, refused).unwrap();
        assert_eq!(remote.give(GeneratePair, &[]), Err(IllegalValue));
    }
    remote.set(PUBLIC, Part::Exponent, &[0, 17]).unwrap();
    remote.give(GeneratePair, &[]).unwrap();
    assert_eq!(remote.get(PUBLIC, Part::Exponent), Ok(vec![17]));
    assert_ne!(remote.get(PUBLIC, Part::Modulus), first);
    remote.make(MakeCipher, &["ALG_RSA_PKCS1"]);
    remote.init(PUBLIC, "MODE_ENCRYPT", &[]).unwrap();
    let secret = remote.give(FinishCipher, b"message").unwrap();
    remote.init(PRIVATE, "MODE_DECRYPT", &[]).unwrap();
    assert_eq!(remote.give(FinishCipher, &secret).unwrap(), b"message");

    for (kind, size) in [("TYPE_RSA_PUBLIC", 1024), ("TYPE_EC_FP_PUBLIC", 256)] {
        remote.build(PUBLIC, kind, size);
        assert_eq!(remote.give(JoinPair, &[]), Err(IllegalValue));
    }
}

#[test]
fn curves_are_recognised_from_their_parameters() {
    let mut remote = Remote::new();
    let parameters =
        |remote: &mut Remote, slot| CURVE_PARTS.map(|part| remote.get(slot, part).unwrap());
    for (size, name) in [(384, "secp384r1"), (256, "secp256r1")] {
        remote.generate("ALG_EC_FP", size);
        assert_eq!(parameters(&mut remote, PUBLIC), curve(name));
    }
    for (part, mut value) in CURVE_PARTS.into_iter().zip(curve("secp256r1")) {
        value[20] ^= 1;
        assert_eq!(remote.set(PUBLIC, part, &value), Err(IllegalValue));
    }
    remote.set(PUBLIC, Part::B, &[7]).unwrap();
    assert!(!remote.is_initialised(PUBLIC));
    assert_eq!(remote.give(GeneratePair, &[]), Err(IllegalValue));

    remote.set_curve(PUBLIC, "secp256k1");
    remote.make(MakeSignature, &["ALG_ECDSA_SHA_256"]);
    assert_eq!(
        remote.init(PUBLIC, "MODE_VERIFY", &[]),
        Err(IllegalValue),
        "its point is on the old curve"
    );
    remote.give(GeneratePair, &[]).unwrap();
    remote.init(PUBLIC, "MODE_VERIFY", &[]).unwrap();
    assert_eq!(parameters(&mut remote, PRIVATE), curve("secp256k1"));

    remote
        .call(BuildKeyInMemory, SPARE, &[constant("ALG_TYPE_EC_FP_PARAMETERS"), 256], &[])
        .unwrap();
    remote
        .call(
            BuildKeyOnDomain,
            PRIVATE,
            &[constant("ALG_TYPE_EC_FP_PRIVATE"), SPARE.into(), 1],
            &[],
        )
        .unwrap();
    remote.set_curve(SPARE, "secp256k1");
    assert_eq!(parameters(&mut remote, PRIVATE), curve("secp256k1"));
}

#[test]
fn a_public_point_must_be_on_a_curve_but_may_come_before_it() {
    let mut remote = Remote::new();
    let [.., point, _] = curve("secp256k1");
    remote.build(PUBLIC, "TYPE_EC_FP_PUBLIC", 256);
    let [off, compressed] = [[&point[..64], &[0]].concat(), [&[2], &point[1..33]].concat()];
    for refused in [&off[..], &compressed, &point[1..], &[0], &[]] {
        assert_eq!(remote.set(PUBLIC, Part::Point, refused), Err(IllegalValue));
    }
    remote.set(PUBLIC, Part::Point, &point).unwrap();
    remote.set_curve(PUBLIC, "secp256k1");
    remote.make(MakeSignature, &["ALG_ECDSA_SHA"]);
    remote.init(PUBLIC, "MODE_VERIFY", &[]).unwrap();
    assert_eq!(remote.get(PUBLIC, Part::Point), Ok(point));
}

/// Cuts the power at each write of a change, which must leave all that is read as it was or as it becomes.
fn assert_atomic(remote: &Remote, change: fn(&mut Remote) -> Answer, parts: &[(u8, Part)]) {
    let read = |remote: &mut Remote| {
        Vec::from_iter(parts.iter().map(|&(slot, part)| remote.get(slot, part)))
    };
    let copy = |flash| {
        let mut copy = Remote { bench: remote.bench.with_flash(flash), writes_to_flash: false };
        copy.select();
        copy
    };
    let mut uncut = copy(remote.bench.flash.restored());
    let old = read(&mut uncut);
    change(&mut uncut).unwrap();
    let new = read(&mut uncut);
    assert_ne!(old, new);
    for writes in 0.. {
        let mut cut = copy(remote.bench.flash.cut_after(writes, Tear::Nothing));
        if change(&mut cut).is_ok() {
            return assert!(writes > 1);
        }
        cut.power_cycle();
        let found = read(&mut cut);
        assert!(found == old || found == new, "after {writes} writes");
    }
}

#[test]
fn a_power_cut_leaves_keys_old_or_new() {
    let mut remote = Remote::new();
    remote.build(SPARE, "TYPE_AES", 256);
    assert_atomic(&remote, |it| it.set(SPARE, Part::Aes, &[1; 32]), &[(SPARE, Part::Aes)]);
    remote.generate("ALG_EC_FP", 256);
    assert_atomic(
        &remote,
        |it| it.give(GeneratePair, &[]),
        &[(PUBLIC, Part::Point), (PRIVATE, Part::Secret)],
    );
    remote.generate("ALG_RSA_CRT", 512);
    let parts = [(PUBLIC, Part::Modulus), (PRIVATE, Part::P), (PRIVATE, Part::Inverse)];
    assert_atomic(&remote, |it| it.give(GeneratePair, &[]), &parts);
    assert_atomic(&remote, |it| it.set(PUBLIC, Part::Modulus, &[1; 50]), &parts);
    assert_atomic(&remote, |it| it.call(ClearKey, PRIVATE, &[], &[]), &parts);
}
