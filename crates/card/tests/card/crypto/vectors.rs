//! Runs the files in `vectors/`, which name their sources. A line is a verb and its arguments, where bytes are in
//! hexadecimal and a dash is none. Each message is given whole, and again in random pieces with its output on top.

use super::remote::Call::{self, *};
use super::remote::*;

struct Script {
    remote: Remote,
    noise: fastrand::Rng,
    /// The type and size of the key in each place, which is used again where it fits.
    built: [(&'static str, i16); 2],
    /// The place of the key that encrypts and verifies.
    public: u8,
    curve: &'static str,
    vector: Vec<u8>,
}

fn run(script: &'static str) {
    let (remote, noise) = (Remote::new(), fastrand::Rng::with_seed(1));
    let mut state =
        Script { remote, noise, built: [("", 0); 2], public: PRIVATE, curve: "", vector: vec![] };
    for (number, line) in
        (1..).zip(script.lines()).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
    {
        let step = std::panic::AssertUnwindSafe(|| state.step(&Vec::from_iter(line.split(' '))));
        assert!(std::panic::catch_unwind(step).is_ok(), "at line {number}");
    }
}

fn expected(word: &str, refusal: Thrown) -> Answer {
    if word == "refused" { Err(refusal) } else { Ok(hex(word)) }
}

impl Script {
    fn step(&mut self, words: &[&'static str]) {
        match *words {
            ["digest", name] => self.make(MakeDigest, &[name]),
            ["cipher", name] => self.make(MakeCipher, &[name]),
            ["cipher", ref names @ ..] => self.make(MakeCipherOfParts, names),
            ["signature", name] => self.make(MakeSignature, &[name]),
            ["signature", ref names @ ..] => self.make(MakeSignatureOfParts, names),
            ["agreement", name] => self.make(MakeAgreement, &[name]),
            ["curve", name] => self.curve = name,
            ["vector", vector] => self.vector = hex(vector),
            ["key", kind, ref values @ ..] => self.key(kind, values),
            ["hash", message, hash] => {
                self.check(None, [UpdateDigest, FinishDigest], message, hash)
            }
            ["encrypt", plain, secret] => self.cipher(self.public, "MODE_ENCRYPT", plain, secret),
            ["decrypt", secret, plain] => self.cipher(PRIVATE, "MODE_DECRYPT", secret, plain),
            ["both", plain, secret] => {
                self.step(&["encrypt", plain, secret]);
                self.step(&["decrypt", secret, plain]);
            }
            ["private-encrypt", plain, secret] => {
                self.cipher(PRIVATE, "MODE_ENCRYPT", plain, secret);
                self.cipher(PUBLIC, "MODE_DECRYPT", secret, plain);
            }
            ["round-trip", plain] => {
                self.remote.init(PUBLIC, "MODE_ENCRYPT", &[]).unwrap();
                let [secret, other] =
                    [(); 2].map(|()| self.remote.give(FinishCipher, &hex(plain)).unwrap());
                assert_ne!(secret, other);
                self.remote.init(PRIVATE, "MODE_DECRYPT", &[]).unwrap();
                assert_eq!(self.remote.give(FinishCipher, &secret), Ok(hex(plain)));
            }
            ["sign", message, signature] => {
                self.check(
                    Some((PRIVATE, "MODE_SIGN")),
                    [UpdateSignature, Sign],
                    message,
                    signature,
                );
                let mut signature = hex(signature);
                assert!(self.verifies(message, &signature));
                assert!(!self.verifies(message, &signature[..signature.len() - 1]));
                *self.noise.choice(&mut signature).unwrap() ^= 1 << self.noise.u8(..8);
                assert!(!self.verifies(message, &signature));
            }
            ["valid", message, signature] => assert!(self.verifies(message, &hex(signature))),
            ["invalid", message, signature] => assert!(!self.verifies(message, &hex(signature))),
            ["agree", point, secret] => {
                self.remote.call(InitAgreement, PRIVATE, &[], &[]).unwrap();
                assert_eq!(
                    self.remote.give(Agree, &hex(point)),
                    expected(secret, Thrown::IllegalValue)
                );
            }
            _ => panic!("there is no such line"),
        }
    }

    fn make(&mut self, call: Call, names: &[&str]) {
        self.remote.make(call, names);
        self.vector.clear();
    }

    fn key(&mut self, kind: &str, mut values: &[&str]) {
        let bits = 4 * values[0].len() as i16;
        let mut stated = || values.split_off_first().unwrap().parse().unwrap();
        let curve_size = if self.curve == "secp384r1" { 384 } else { 256 };
        let (slot, name, size, parts): (_, _, _, &[Part]) = match kind {
            "aes" => (PRIVATE, "TYPE_AES", bits, &[Part::Aes]),
            "des" => (PRIVATE, "TYPE_DES", bits, &[Part::Des]),
            "hmac" => (PRIVATE, "TYPE_HMAC", 2040, &[Part::Hmac]),
            "rsa-crt" => (PRIVATE, "TYPE_RSA_CRT_PRIVATE", stated(), &CRT_PARTS),
            "rsa-private" => (
                PRIVATE,
                "TYPE_RSA_PRIVATE",
                stated(),
                &[Part::PrivateModulus, Part::PrivateExponent],
            ),
            "rsa-public" => (PUBLIC, "TYPE_RSA_PUBLIC", stated(), &[Part::Modulus, Part::Exponent]),
            "ec-private" => (PRIVATE, "TYPE_EC_FP_PRIVATE", curve_size, &[Part::Secret]),
            "ec-public" => (PUBLIC, "TYPE_EC_FP_PUBLIC", curve_size, &[Part::Point]),
            _ => panic!("there is no such key"),
        };
        if std::mem::replace(&mut self.built[usize::from(slot)], (name, size)) != (name, size) {
            self.remote.build(slot, name, size);
        }
        self.public = slot;
        if kind.starts_with("ec-") {
            self.remote.set_curve(slot, self.curve);
        }
        for (&part, value) in parts.iter().zip(values) {
            self.remote.set(slot, part, &hex(value)).unwrap();
        }
    }

    fn cipher(&mut self, slot: u8, mode: &str, input: &str, output: &str) {
        self.check(Some((slot, mode)), [UpdateCipher, FinishCipher], input, output);
    }

    fn check(
        &mut self,
        init: Option<(u8, &str)>,
        [update, finish]: [Call; 2],
        input: &str,
        output: &str,
    ) {
        let (input, output) = (hex(input), expected(output, Thrown::IllegalUse));
        for in_pieces in [false, true] {
            if let Some((slot, mode)) = init {
                self.remote.init(slot, mode, &self.vector).unwrap();
            }
            let answer = if in_pieces {
                self.in_pieces(update, finish, &input)
            } else {
                self.remote.give(finish, &input)
            };
            assert_eq!(answer, output, "in pieces: {in_pieces}");
        }
    }

    fn in_pieces(&mut self, update: Call, finish: Call, mut input: &[u8]) -> Answer {
        const MARGIN: usize = 20;
        let mut output = vec![];
        for call in [update, update, update, finish] {
            let length = if call as u8 == finish as u8 {
                input.len()
            } else {
                self.noise.usize(..=input.len())
            };
            let bytes = [&[0; MARGIN], input.split_off(..length).unwrap()].concat();
            let numbers =
                [MARGIN, length, self.noise.usize(..=2 * MARGIN)].map(|number| number as i16);
            output.extend(self.remote.call(call, 0, &numbers, &bytes)?);
        }
        Ok(output)
    }

    fn verifies(&mut self, message: &str, signature: &[u8]) -> bool {
        let message = hex(message);
        let (first, last) = message.split_at(self.noise.usize(..=message.len()));
        self.remote.init(self.public, "MODE_VERIFY", &self.vector).unwrap();
        self.remote.give(UpdateSignature, first).unwrap();
        self.remote.verify(Verify, last, signature).unwrap()
    }
}

#[test]
fn digests() {
    run(include_str!("vectors/digests.txt"));
}

#[test]
fn macs() {
    run(include_str!("vectors/macs.txt"));
}

#[test]
fn block_ciphers() {
    run(include_str!("vectors/block-ciphers.txt"));
}

#[test]
fn rsa_ciphers() {
    run(include_str!("vectors/rsa-ciphers.txt"));
}

#[test]
fn rsa_signatures() {
    run(include_str!("vectors/rsa-signatures.txt"));
}

#[test]
fn curves() {
    run(include_str!("vectors/curves.txt"));
}
