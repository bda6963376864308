use hex_literal::hex;
use mote_crypto::{DONE, Error, Operation};
use sha2::Digest;

use crate::finish;

/// Each has its number, and the sizes of its chaining value and its block.
type Sha = (i16, usize, usize);
const SHA_1: Sha = (1, 20, 64);
const SHA_224: Sha = (7, 32, 64);
const SHA_256: Sha = (4, 32, 64);
const SHA_384: Sha = (5, 64, 128);
const SHA_512: Sha = (6, 64, 128);

fn assert_hash((number, chain, block): Sha, message: &[u8], expected: &[u8]) {
    let mut state = vec![0; 9 + chain + block];
    for part in message.chunks(block) {
        state[9 + chain..][..part.len()].copy_from_slice(part);
        state[0] = part.len() as u8;
        if part.len() == block {
            assert_eq!(finish(Operation::DigestBlock, number, &mut state, 0), DONE);
        }
    }
    assert_eq!(finish(Operation::DigestFinish, number, &mut state, 0), DONE);
    assert_eq!(
        &state[9..][..expected.len()],
        expected,
        "algorithm {number}, {} bytes",
        message.len()
    );
}

#[test]
fn the_examples_of_fips_180() {
    assert_hash(SHA_1, b"abc", &hex!("a9993e364706816aba3e25717850c26c9cd0d89d"));
    assert_hash(SHA_224, b"abc", &hex!("23097d223405d8228642a477bda255b32aadbce4bda0b3f7e36c9da7"));
    assert_hash(
        SHA_256,
        b"abc",
        &hex!("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"),
    );
    let sha_384 = hex!(
        "cb00753f45a35e8bb5a03d699ac65007272c32ab0eded1631a8b605a43ff5bed8086072ba1e7cc2358baeca134c825a7"
    );
    assert_hash(SHA_384, b"abc", &sha_384);
    let sha_512 = hex!(
        "ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee64b55d39a"
        "2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f"
    );
    assert_hash(SHA_512, b"abc", &sha_512);
    assert_hash(SHA_1, &vec![b'a'; 1_000_000], &hex!("34aa973cd4c4daa4f61eeb2bdbad27316534016f"));
}

#[test]
fn messages_of_every_length_are_padded_as_the_hash_crates_do() {
    let bytes = Vec::from_iter((0..=255).chain(0..10));
    for message in (0..bytes.len()).map(|length| &bytes[..length]) {
        assert_hash(SHA_1, message, &sha1::Sha1::digest(message));
        assert_hash(SHA_224, message, &sha2::Sha224::digest(message));
        assert_hash(SHA_256, message, &sha2::Sha256::digest(message));
        assert_hash(SHA_384, message, &sha2::Sha384::digest(message));
        assert_hash(SHA_512, message, &sha2::Sha512::digest(message));
    }
}

fn assert_block([encrypt, decrypt]: [Operation; 2], key: &[u8], plain: &[u8], encrypted: &[u8]) {
    let mut work = [&[0; 16], key].concat();
    work[..plain.len()].copy_from_slice(plain);
    for (operation, expected) in [(encrypt, encrypted), (decrypt, plain)] {
        assert_eq!(finish(operation, key.len() as i16, &mut work, 0), DONE);
        assert_eq!(&work[..plain.len()], expected);
    }
}

#[test]
fn the_examples_of_fips_197() {
    let aes = [Operation::AesEncrypt, Operation::AesDecrypt];
    let (key, plain) = (Vec::from_iter(0..32), hex!("00112233445566778899aabbccddeeff"));
    assert_block(aes, &key[..16], &plain, &hex!("69c4e0d86a7b0430d8cdb78070b4c55a"));
    assert_block(aes, &key[..24], &plain, &hex!("dda97ca4864cdfe06eaf70a0ec0d7191"));
    assert_block(aes, &key, &plain, &hex!("8ea2b7ca516745bfeafc49904b496089"));
}

#[test]
fn the_examples_of_fips_81_and_sp_800_67() {
    let des = [Operation::DesEncrypt, Operation::DesDecrypt];
    let keys = hex!("0123456789abcdef 23456789abcdef01 456789abcdef0123");
    for count in 1..=3 {
        assert_block(des, &keys[..8].repeat(count), b"Now is t", &hex!("3fa40e8a984d4815"));
    }
    assert_block(des, &keys, b"The qufc", &hex!("a826fd8ce53b855f"));
}

#[test]
fn other_key_lengths_are_refused() {
    for operation in [Operation::AesEncrypt, Operation::DesDecrypt] {
        for length in [-16, 0, 7, 17, 40] {
            assert_eq!(finish(operation, length, &mut [0; 64], 0), Error::Unsupported as i16);
        }
    }
}
