//! The arithmetic behind applets' cryptography. Modes, paddings and encodings are in the card's Java library.
//!
//! Each [`Operation`] does a bounded piece of work on bytes that the caller owns, and keeps nothing. Its module
//! says how those bytes are laid out. Numbers are big-endian, with zeros in front to fill their places.

#![no_std]
#![forbid(unsafe_code)]

mod block;
mod curve;
mod digest;
mod rsa;

/// The result of an operation that has finished and has nothing else to say.
pub const DONE: i16 = 0;
/// The operation is to be repeated, with the same argument and the bytes as it left them.
pub const MORE: i16 = 1;

/// The results that are negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i16)]
pub enum Error {
    /// There is no such operation or argument, or the bytes are too few for it.
    Unsupported = -1,
    /// A number is out of range, a point is off its curve, or a signature is false.
    Invalid = -2,
    /// The board has no random numbers, or they repeat.
    NoEntropy = -3,
    /// A result failed its check, so a key's parts do not belong together or the chip miscounted.
    Fault = -4,
}

type Result<T = i16> = core::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub result: i16,
    /// About how many simple steps it took. Sixteen make one reduction.
    pub steps: u32,
}

macro_rules! operations {
    ($($(#[$doc:meta])* $name:ident = $code:literal => $function:path,)+) => {
        /// `mote.crypto.Native` has the same numbers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u8)]
        pub enum Operation {
            $($(#[$doc])* $name = $code,)+
        }

        fn dispatch(operation: u8, call: &mut Call, work: &mut [u8]) -> Result {
            match operation {
                $($code => $function(call, work),)+
                _ => Err(Error::Unsupported),
            }
        }
    };
}

operations! {
    /// Takes in a full block.
    DigestBlock = 1 => digest::block,
    /// Pads the message, and leaves its hash at the start of the chaining value.
    DigestFinish = 2 => digest::finish,
    /// Writes what PKCS #1 puts before a hash, and gives its length.
    DigestInfo = 3 => digest::info,
    AesEncrypt = 4 => block::aes_encrypt,
    AesDecrypt = 5 => block::aes_decrypt,
    DesEncrypt = 6 => block::des_encrypt,
    DesDecrypt = 7 => block::des_decrypt,
    /// Writes the field's prime, both coefficients, the base point and its order.
    CurveParameters = 8 => curve::parameters,
    /// Checks that the point is on the curve.
    CurveCheck = 9 => curve::check,
    /// Makes a secret and its point.
    CurveGenerate = 10 => curve::generate,
    /// Multiplies the point by the secret.
    CurveMultiply = 11 => curve::multiply,
    CurveSign = 12 => curve::sign,
    CurveVerify = 13 => curve::verify,
    /// Raises the value to a public exponent.
    RsaPublic = 14 => rsa::plain::public,
    /// Raises the value to a private exponent.
    RsaPrivate = 15 => rsa::plain::private,
    /// The same, by the Chinese remainder theorem.
    RsaCrt = 16 => rsa::crt::private,
    /// Writes the product of the primes as the value.
    RsaModulus = 17 => rsa::crt::modulus,
    RsaGenerate = 18 => rsa::generate::generate,
}

/// What an operation has besides its bytes.
struct Call<'a> {
    argument: i16,
    random: &'a mut dyn FnMut() -> Option<u32>,
    steps: u32,
}

impl Call<'_> {
    fn fill_random(&mut self, bytes: &mut [u8]) -> Result<()> {
        for chunk in bytes.chunks_mut(4) {
            let word = (self.random)().ok_or(Error::NoEntropy)?;
            chunk.iter_mut().zip(word.to_be_bytes()).for_each(|(byte, random)| *byte = random);
        }
        Ok(())
    }
}

/// Does one [`Operation`]. `random` gives bits that are fit for keys, if the board has them.
pub fn run(
    operation: u8,
    argument: i16,
    work: &mut [u8],
    random: &mut dyn FnMut() -> Option<u32>,
) -> Outcome {
    let mut call = Call { argument, random, steps: 16 };
    let result = dispatch(operation, &mut call, work).unwrap_or_else(|error| error as i16);
    Outcome { result, steps: call.steps }
}

/// Cuts places of these sizes from the start of `work`.
fn places<const N: usize>(mut work: &mut [u8], sizes: [usize; N]) -> Result<[&mut [u8]; N]> {
    if work.len() < sizes.iter().sum() {
        return Err(Error::Unsupported);
    }
    Ok(sizes.map(|size| work.split_off_mut(..size).unwrap_or_default()))
}
