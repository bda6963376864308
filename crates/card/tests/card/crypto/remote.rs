//! Drives `Remote.java`.

use std::sync::LazyLock;

use mote_card::Sizes;
use mote_card::testing::Bench;
use mote_compile_card::{File, Instance, Options, compile};
use mote_package::{Engine, Manifest};

/// In the order of the applet's cases.
#[derive(Clone, Copy, Debug)]
pub enum Call {
    BuildKey,
    BuildKeyInMemory,
    BuildKeyOnDomain,
    BuildStranger,
    BuildPair,
    JoinPair,
    GeneratePair,
    SetPart,
    GetPart,
    ClearKey,
    DescribeKey,
    MakeDigest,
    ResumeDigest,
    UpdateDigest,
    FinishDigest,
    ResetDigest,
    MakeCipher,
    MakeCipherOfParts,
    DescribeCipher,
    InitCipher,
    InitCipherWith,
    UpdateCipher,
    FinishCipher,
    MakeSignature,
    MakeSignatureOfParts,
    DescribeSignature,
    InitSignature,
    InitSignatureWith,
    UpdateSignature,
    Sign,
    SignHash,
    Verify,
    VerifyHash,
    MakeAgreement,
    InitAgreement,
    Agree,
    MakeRandom,
    NextBytes,
    MakeChecksum,
    InitChecksum,
    UpdateChecksum,
    FinishChecksum,
}

/// The same for the parts of keys.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    Aes,
    Des,
    Hmac,
    Modulus,
    Exponent,
    PrivateModulus,
    PrivateExponent,
    P,
    Q,
    Dp,
    Dq,
    Inverse,
    Field,
    A,
    B,
    Base,
    Order,
    Point,
    Secret,
}

pub const CRT_PARTS: [Part; 5] = [Part::P, Part::Q, Part::Dp, Part::Dq, Part::Inverse];
pub const CURVE_PARTS: [Part; 5] = [Part::Field, Part::A, Part::B, Part::Base, Part::Order];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thrown {
    IllegalValue,
    UninitializedKey,
    NoSuchAlgorithm,
    InvalidInit,
    IllegalUse,
    OutOfBounds,
    NoTransientSpace,
    PowerCut,
}

pub type Answer = Result<Vec<u8>, Thrown>;

/// The applet's places for keys. The first is for a secret key too.
pub const PRIVATE: u8 = 0;
pub const PUBLIC: u8 = 1;
pub const SPARE: u8 = 2;

/// An offset for output that is clear of any input.
pub const APART: i16 = 1200;

const AID: &[u8] = b"remote";

static PACKAGE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let source = File { name: "Remote.java".into(), text: include_str!("Remote.java").into() };
    let instances = vec![Instance { aid: AID.into(), ..Instance::default() }];
    let options = Options {
        manifest: Manifest::new("remote", Engine::Card),
        instances,
        short_arithmetic: false,
    };
    compile(vec![source], &options).unwrap().package
});

pub struct Remote {
    pub bench: Bench,
    pub writes_to_flash: bool,
}

impl Remote {
    pub fn new() -> Self {
        Self::with_transient(32 << 10)
    }

    pub fn with_transient(bytes: u32) -> Self {
        let mut sizes = Sizes::new(64 << 10, bytes);
        sizes.exchange = 2600;
        let mut remote = Self { bench: Bench::new(sizes), writes_to_flash: false };
        remote.bench.install(&PACKAGE).unwrap();
        remote.select();
        remote
    }

    pub fn select(&mut self) {
        assert_eq!(self.bench.select(AID), 0x9000);
    }

    pub fn power_cycle(&mut self) {
        self.bench.power_cycle();
        self.select();
    }

    pub fn call(&mut self, call: Call, slot: u8, numbers: &[i16], bytes: &[u8]) -> Answer {
        let mut command = vec![0x80, call as u8, slot, self.writes_to_flash.into(), 0];
        command.extend((8 + bytes.len() as u16).to_be_bytes());
        command.extend((0..4).flat_map(|index| numbers.get(index).unwrap_or(&0).to_be_bytes()));
        command.extend([bytes, &[0, 0]].concat());
        let response = self.bench.send(&command);
        Err(match &response[..] {
            _ if self.bench.flash.has_lost_power() => Thrown::PowerCut,
            [data @ .., 0x90, 0] => return Ok(data.into()),
            [0x91, 1] => Thrown::IllegalValue,
            [0x91, 2] => Thrown::UninitializedKey,
            [0x91, 3] => Thrown::NoSuchAlgorithm,
            [0x91, 4] => Thrown::InvalidInit,
            [0x91, 5] => Thrown::IllegalUse,
            [0x92, 0] => Thrown::OutOfBounds,
            [0x93, 2] => Thrown::NoTransientSpace,
            _ => panic!("{call:?} gave {response:02x?}: {:?}", self.bench.thrown()),
        })
    }

    /// Calls a `getInstance` with constants of these names.
    pub fn make(&mut self, call: Call, names: &[&str]) {
        let numbers = Vec::from_iter(names.iter().map(|name| constant(name)));
        self.call(call, 0, &numbers, &[]).unwrap();
    }

    pub fn build(&mut self, slot: u8, kind: &str, size: i16) {
        self.call(Call::BuildKey, slot, &[constant(kind), size], &[]).unwrap();
    }

    pub fn generate(&mut self, algorithm: &str, size: i16) {
        self.call(Call::BuildPair, 0, &[constant(algorithm), size], &[]).unwrap();
        self.call(Call::GeneratePair, 0, &[], &[]).unwrap();
    }

    pub fn set(&mut self, slot: u8, part: Part, bytes: &[u8]) -> Answer {
        self.call(Call::SetPart, slot, &[0, bytes.len() as i16, 0, part as i16], bytes)
    }

    pub fn get(&mut self, slot: u8, part: Part) -> Answer {
        self.call(Call::GetPart, slot, &[0, 0, 0, part as i16], &[])
    }

    pub fn set_curve(&mut self, slot: u8, name: &str) {
        for (part, value) in CURVE_PARTS.into_iter().zip(curve(name)) {
            self.set(slot, part, &value).unwrap();
        }
    }

    pub fn describe(&mut self, call: Call, slot: u8) -> [i16; 4] {
        let bytes = self.call(call, slot, &[], &[]).unwrap();
        std::array::from_fn(|index| i16::from_be_bytes(bytes.as_chunks().0[index]))
    }

    pub fn is_initialised(&mut self, slot: u8) -> bool {
        self.describe(Call::DescribeKey, slot)[0] == 1
    }

    /// The mode is one of Cipher's or Signature's, and the parameter may be empty.
    pub fn init(&mut self, slot: u8, mode: &str, parameter: &[u8]) -> Answer {
        let call = match (matches!(mode, "MODE_SIGN" | "MODE_VERIFY"), parameter) {
            (true, []) => Call::InitSignature,
            (true, _) => Call::InitSignatureWith,
            (false, []) => Call::InitCipher,
            (false, _) => Call::InitCipherWith,
        };
        self.call(call, slot, &[0, parameter.len() as i16, 0, constant(mode)], parameter)
    }

    /// A call that takes an input, and may write an output.
    pub fn give(&mut self, call: Call, input: &[u8]) -> Answer {
        self.call(call, 0, &[0, input.len() as i16, APART], input)
    }

    pub fn verify(&mut self, call: Call, message: &[u8], signature: &[u8]) -> Result<bool, Thrown> {
        let (length, size) = (message.len() as i16, signature.len() as i16);
        self.call(call, 0, &[0, length, length, size], &[message, signature].concat())
            .map(|it| it == [1])
    }
}

/// The value that the library declares for a name.
pub fn constant(name: &str) -> i16 {
    macro_rules! sources {
        ($($class:literal)+) => { [$(include_str!(concat!("../../../../compile-card/library/", $class, ".java"))),+] };
    }
    let sources = sources!(
        "javacardx/crypto/Cipher" "javacard/security/Signature" "javacard/security/MessageDigest"
        "javacard/security/KeyBuilder" "javacard/security/KeyPair" "javacard/security/KeyAgreement"
        "javacard/security/RandomData" "javacard/security/Checksum"
    );
    let declaration = format!(" {name} = ");
    let value =
        sources.iter().find_map(|source| source.split_once(&declaration)?.1.split_once(';'));
    value.unwrap_or_else(|| panic!("{name} is not declared")).0.parse().unwrap()
}

pub fn hex(digits: &str) -> Vec<u8> {
    let pairs = digits.as_bytes().chunks_exact(2);
    pairs.map(|pair| u8::from_str_radix(str::from_utf8(pair).unwrap(), 16).unwrap()).collect()
}

/// The parameters from SEC 2, in the order of [`CURVE_PARTS`].
pub fn curve(name: &str) -> [Vec<u8>; 5] {
    let mut lines =
        include_str!("vectors/domains.txt").lines().skip_while(|line| *line != name).skip(1);
    std::array::from_fn(|_| hex(lines.next().unwrap()))
}
