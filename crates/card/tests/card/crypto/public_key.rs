//! Signatures that differ each time, and the limits of RSA and the curves.

use super::remote::Call::*;
use super::remote::Thrown::*;
use super::remote::*;

const DIGESTS: [&str; 5] = ["ALG_SHA", "ALG_SHA_224", "ALG_SHA_256", "ALG_SHA_384", "ALG_SHA_512"];

/// A message's signature is also its hash's, and the other way round.
fn assert_signs(remote: &mut Remote, parts: [&str; 3]) {
    remote.make(MakeDigest, &parts[..1]);
    let hash = remote.give(FinishDigest, b"message").unwrap();
    remote.make(MakeSignatureOfParts, &parts);
    remote.init(PRIVATE, "MODE_SIGN", &[]).unwrap();
    let before = remote.bench.flash.operations;
    remote.give(UpdateSignature, b"discarded").unwrap();
    let of_hash = remote.give(SignHash, &hash).unwrap();
    let of_message = remote.give(Sign, b"message").unwrap();
    assert_eq!(remote.give(SignHash, &hash[1..]), Err(IllegalUse));
    assert_eq!(remote.bench.flash.operations, before);
    assert_eq!(of_hash == of_message, parts[2] == "PAD_PKCS1");

    remote.init(PUBLIC, "MODE_VERIFY", &[]).unwrap();
    assert_eq!(remote.verify(Verify, b"message", &of_hash), Ok(true), "{parts:?}");
    assert_eq!(remote.verify(VerifyHash, &hash, &of_message), Ok(true));
    assert_eq!(remote.verify(Verify, b"massage", &of_message), Ok(false));
    assert_eq!(remote.init(PUBLIC, "MODE_SIGN", &[]), Err(IllegalValue));
    assert_eq!(remote.init(PRIVATE, "MODE_VERIFY", &[]), Err(IllegalValue));
}

#[test]
fn rsa_signs_with_each_digest_and_padding() {
    let mut remote = Remote::new();
    remote.generate("ALG_RSA_CRT", 1056);
    for digest in DIGESTS {
        assert_signs(&mut remote, [digest, "SIG_CIPHER_RSA", "PAD_PKCS1"]);
        assert_signs(&mut remote, [digest, "SIG_CIPHER_RSA", "PAD_PKCS1_PSS"]);
    }
}

#[test]
fn ecdsa_signs_with_each_digest_and_curve() {
    let mut remote = Remote::new();
    for (name, size) in [("secp256r1", 256), ("secp256k1", 256), ("secp384r1", 384)] {
        remote.generate("ALG_EC_FP", size);
        remote.set_curve(PRIVATE, name);
        remote.set_curve(PUBLIC, name);
        remote.give(GeneratePair, &[]).unwrap();
        for digest in DIGESTS {
            assert_signs(&mut remote, [digest, "SIG_CIPHER_ECDSA", "PAD_NULL"]);
        }
        assert_signs(&mut remote, ["ALG_SHA_256", "SIG_CIPHER_ECDSA_PLAIN", "PAD_NULL"]);
    }
}

#[test]
fn ecdsa_writes_short_numbers_in_their_shortest_form() {
    let mut remote = Remote::new();
    remote.generate("ALG_EC_FP", 256);
    remote.make(MakeSignatureOfParts, &["ALG_NULL", "SIG_CIPHER_ECDSA", "PAD_NULL"]);
    remote.init(PRIVATE, "MODE_SIGN", &[]).unwrap();
    assert_eq!(remote.give(UpdateSignature, b"hash"), Err(IllegalUse));
    let mut signatures = (0..2000).map(|_| remote.give(Sign, b"hash").unwrap());
    let short = signatures.find(|signature| signature.len() < 70).unwrap();
    remote.init(PUBLIC, "MODE_VERIFY", &[]).unwrap();
    assert_eq!(remote.verify(VerifyHash, b"hash", &short), Ok(true));
}

#[test]
fn a_secret_out_of_range_is_never_used() {
    let mut remote = Remote::new();
    let [.., base, order] = curve("secp256r1");
    remote.build(PRIVATE, "TYPE_EC_FP_PRIVATE", 256);
    remote.make(MakeSignature, &["ALG_ECDSA_SHA_256"]);
    remote.make(MakeAgreement, &["ALG_EC_SVDP_DH_PLAIN"]);
    assert_eq!(remote.give(Agree, &base), Err(InvalidInit));
    for secret in [&[0][..], &order] {
        remote.set(PRIVATE, Part::Secret, secret).unwrap();
        remote.init(PRIVATE, "MODE_SIGN", &[]).unwrap();
        remote.give(InitAgreement, &[]).unwrap();
        assert_eq!(remote.give(Sign, b"message"), Err(IllegalUse));
        assert_eq!(remote.give(Agree, &base), Err(IllegalValue));
    }
}

#[test]
fn a_key_too_short_for_its_padding_is_refused() {
    let mut remote = Remote::new();
    remote.generate("ALG_RSA_CRT", 512);
    for name in ["ALG_RSA_SHA_384_PKCS1", "ALG_RSA_SHA_256_PKCS1_PSS"] {
        remote.make(MakeSignature, &[name]);
        remote.init(PRIVATE, "MODE_SIGN", &[]).unwrap();
        assert_eq!(remote.give(Sign, b"message"), Err(IllegalUse));
        remote.init(PUBLIC, "MODE_VERIFY", &[]).unwrap();
        assert_eq!(remote.verify(Verify, b"message", &[1; 64]), Ok(false));
    }
    for (padding, longest) in
        [("PAD_PKCS1", 53), ("PAD_PKCS1_OAEP", 22), ("PAD_PKCS1_OAEP_SHA224", 6)]
    {
        remote.make(MakeCipherOfParts, &["CIPHER_RSA", padding]);
        remote.init(PUBLIC, "MODE_ENCRYPT", &[]).unwrap();
        assert!(remote.give(FinishCipher, &vec![1; longest]).is_ok());
        assert_eq!(remote.give(FinishCipher, &vec![1; longest + 1]), Err(IllegalUse));
    }
    remote.make(MakeCipherOfParts, &["CIPHER_RSA", "PAD_PKCS1_OAEP_SHA512"]);
    remote.init(PRIVATE, "MODE_DECRYPT", &[]).unwrap();
    assert_eq!(remote.give(FinishCipher, &[1; 64]), Err(IllegalUse));
}

#[test]
fn rsa_borrows_ram_only_while_it_runs() {
    let (applet, rsa_1024) = (2400, 784);
    let mut remote = Remote::with_transient(applet + rsa_1024);
    remote.generate("ALG_RSA_CRT", 1024);
    remote.make(MakeCipher, &["ALG_RSA_NOPAD"]);
    remote.init(PRIVATE, "MODE_ENCRYPT", &[]).unwrap();
    assert!(remote.give(FinishCipher, &[1; 128]).is_ok());
    remote.make(MakeDigest, &["ALG_SHA"]);
    assert_eq!(remote.give(FinishCipher, &[1; 128]), Err(NoTransientSpace));
}
