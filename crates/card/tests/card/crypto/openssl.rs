//! OpenSSL judges the keys that the card makes, and what it does with them.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use super::remote::Call::*;
use super::remote::*;

struct Openssl(PathBuf);

impl Openssl {
    fn new(name: &str) -> Self {
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(&folder).unwrap();
        Self(folder)
    }

    fn run(&self, arguments: &str, files: &[(&str, &[u8])]) -> Vec<u8> {
        files.iter().for_each(|(name, bytes)| fs::write(self.0.join(name), bytes).unwrap());
        let output = Command::new("openssl")
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        output.stdout
    }

    /// Writes `key` as a sequence of fields in OpenSSL's notation, and has it checked.
    fn import(&self, fields: &[String]) {
        let lines = String::from_iter(
            fields.iter().enumerate().map(|(index, field)| format!("f{index}={field}\n")),
        );
        let description = format!("asn1=SEQUENCE:key\n[key]\n{lines}");
        self.run(
            "asn1parse -genconf fields -noout -out der",
            &[("fields", description.as_bytes())],
        );
        self.run("pkey -inform DER -in der -out key", &[]);
        assert_eq!(self.run("pkey -in key -check -noout", &[]), b"Key is valid\n");
    }

    /// Each verifies what the other signs.
    fn exchange_signatures(&self, remote: &mut Remote, algorithm: &str, options: &str) {
        remote.make(MakeSignature, &[algorithm]);
        remote.init(PRIVATE, "MODE_SIGN", &[]).unwrap();
        let ours = remote.give(Sign, b"message").unwrap();
        self.run(
            &format!("dgst {options} -prverify key -signature ours in"),
            &[("ours", &ours), ("in", b"message")],
        );
        let theirs = self.run(&format!("dgst {options} -sign key in"), &[]);
        remote.init(PUBLIC, "MODE_VERIFY", &[]).unwrap();
        assert_eq!(remote.verify(Verify, b"message", &theirs), Ok(true), "{algorithm}");
    }
}

const DIGESTS: [(&str, &str); 5] = [
    ("SHA", "sha1"),
    ("SHA_224", "sha224"),
    ("SHA_256", "sha256"),
    ("SHA_384", "sha384"),
    ("SHA_512", "sha512"),
];

fn digits(remote: &mut Remote, slot: u8, part: Part) -> String {
    remote.get(slot, part).unwrap().iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
#[ignore = "needs openssl"]
fn rsa() {
    let openssl = Openssl::new("openssl-rsa");
    for size in [1984, 2048, 4096] {
        // Two cards with the same random numbers make one key in both forms.
        let [mut plain, mut remote] = [Remote::new(), Remote::new()];
        plain.generate("ALG_RSA", size);
        remote.generate("ALG_RSA_CRT", size);
        let mut numbers = vec!["0".into()];
        numbers
            .extend([Part::Modulus, Part::Exponent].map(|part| digits(&mut remote, PUBLIC, part)));
        numbers.push(digits(&mut plain, PRIVATE, Part::PrivateExponent));
        numbers.extend(CRT_PARTS.map(|part| digits(&mut remote, PRIVATE, part)));
        openssl.import(&Vec::from_iter(numbers.iter().map(|number| format!("INTEGER:0x{number}"))));

        for (ours, theirs) in DIGESTS {
            openssl.exchange_signatures(
                &mut plain,
                &format!("ALG_RSA_{ours}_PKCS1"),
                &format!("-{theirs}"),
            );
            let pss =
                format!("-{theirs} -sigopt rsa_padding_mode:pss -sigopt rsa_pss_saltlen:digest");
            openssl.exchange_signatures(&mut remote, &format!("ALG_RSA_{ours}_PKCS1_PSS"), &pss);
        }
        for (ours, theirs) in [("ALG_RSA_PKCS1", "pkcs1"), ("ALG_RSA_PKCS1_OAEP", "oaep")] {
            remote.make(MakeCipher, &[ours]);
            remote.init(PUBLIC, "MODE_ENCRYPT", &[]).unwrap();
            let secret = remote.give(FinishCipher, b"message").unwrap();
            let command =
                format!("pkeyutl -decrypt -inkey key -pkeyopt rsa_padding_mode:{theirs} -in in");
            assert_eq!(openssl.run(&command, &[("in", &secret)]), b"message");
        }
    }
}

#[test]
#[ignore = "needs openssl"]
fn ecdsa() {
    let openssl = Openssl::new("openssl-ecdsa");
    let mut remote = Remote::new();
    for (name, known_as, size) in [
        ("secp256r1", "prime256v1", 256),
        ("secp256k1", "secp256k1", 256),
        ("secp384r1", "secp384r1", 384),
    ] {
        remote.generate("ALG_EC_FP", size);
        remote.set_curve(PUBLIC, name);
        remote.give(GeneratePair, &[]).unwrap();
        openssl.import(&[
            "INTEGER:1".into(),
            format!("FORMAT:HEX,OCTETSTRING:{}", digits(&mut remote, PRIVATE, Part::Secret)),
            format!("EXPLICIT:0,OID:{known_as}"),
            format!("EXPLICIT:1,FORMAT:HEX,BITSTRING:{}", digits(&mut remote, PUBLIC, Part::Point)),
        ]);
        for (ours, theirs) in DIGESTS {
            openssl.exchange_signatures(
                &mut remote,
                &format!("ALG_ECDSA_{ours}"),
                &format!("-{theirs}"),
            );
        }
    }
}
