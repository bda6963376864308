//! SHA-1 and SHA-2. The argument is the algorithm's number in `MessageDigest`.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 1 | how much of the block is filled |
//! | 8 | how many bytes came before the block |
//! | 20, 32 or 64 | the chaining value, unless none did |
//! | 64 or 128 | the block |
//!
//! So zeros are the state of an empty message.

use hex_literal::hex;

use crate::{Call, DONE, Error, Result, places};

const SHA_512: i16 = 6;

struct Algorithm {
    /// The first chaining value, from FIPS 180-4, 5.3.
    initial: &'static [u8],
    block_size: usize,
    compress: fn(chain: &mut [u8], block: &[u8]),
    /// From RFC 8017, 9.2.
    info: &'static [u8],
}

impl Algorithm {
    fn numbered(number: i16) -> Result<&'static Self> {
        Ok(match number {
            1 => &Self {
                initial: &hex!("67452301 efcdab89 98badcfe 10325476 c3d2e1f0"),
                block_size: 64,
                compress: compress_sha1,
                info: &hex!("3021 3009 06052b0e03021a 0500 0414"),
            },
            7 => &Self {
                initial: &hex!(
                    "c1059ed8 367cd507 3070dd17 f70e5939 ffc00b31 68581511 64f98fa7 befa4fa4"
                ),
                block_size: 64,
                compress: compress_sha256,
                info: &hex!("302d 300d 0609608648016503040204 0500 041c"),
            },
            4 => &Self {
                initial: &hex!(
                    "6a09e667 bb67ae85 3c6ef372 a54ff53a 510e527f 9b05688c 1f83d9ab 5be0cd19"
                ),
                block_size: 64,
                compress: compress_sha256,
                info: &hex!("3031 300d 0609608648016503040201 0500 0420"),
            },
            5 => &Self {
                initial: &hex!(
                    "cbbb9d5dc1059ed8 629a292a367cd507 9159015a3070dd17 152fecd8f70e5939"
                    "67332667ffc00b31 8eb44a8768581511 db0c2e0d64f98fa7 47b5481dbefa4fa4"
                ),
                block_size: 128,
                compress: compress_sha512,
                info: &hex!("3041 300d 0609608648016503040202 0500 0430"),
            },
            SHA_512 => &Self {
                initial: &hex!(
                    "6a09e667f3bcc908 bb67ae8584caa73b 3c6ef372fe94f82b a54ff53a5f1d36f1"
                    "510e527fade682d1 9b05688c2b3e6c1f 1f83d9abfb41bd6b 5be0cd19137e2179"
                ),
                block_size: 128,
                compress: compress_sha512,
                info: &hex!("3051 300d 0609608648016503040203 0500 0440"),
            },
            _ => return Err(Error::Unsupported),
        })
    }
}

macro_rules! compressions {
    ($($name:ident: [$word:ty; $count:literal] by $compress:path;)+) => {$(
        fn $name(chain: &mut [u8], block: &[u8]) {
            let chain = chain.as_chunks_mut().0;
            let mut words = [0; $count];
            words.iter_mut().zip(&*chain).for_each(|(word, bytes)| *word = <$word>::from_be_bytes(*bytes));
            $compress(&mut words, block.as_chunks().0);
            chain.iter_mut().zip(words).for_each(|(bytes, word)| *bytes = word.to_be_bytes());
        }
    )+};
}

compressions! {
    compress_sha1: [u32; 5] by sha1::block_api::compress;
    compress_sha256: [u32; 8] by sha2::block_api::compress256;
    compress_sha512: [u64; 8] by sha2::block_api::compress512;
}

struct State<'a> {
    algorithm: &'static Algorithm,
    filled: &'a mut u8,
    before: &'a mut [u8; 8],
    chain: &'a mut [u8],
    block: &'a mut [u8],
}

impl<'a> State<'a> {
    fn new(number: i16, work: &'a mut [u8]) -> Result<Self> {
        let algorithm = Algorithm::numbered(number)?;
        let (filled, work) = work.split_first_mut().ok_or(Error::Unsupported)?;
        let (before, work) = work.split_first_chunk_mut().ok_or(Error::Unsupported)?;
        let [chain, block] = places(work, [algorithm.initial.len(), algorithm.block_size])?;
        Ok(Self { algorithm, filled, before, chain, block })
    }

    fn compress(&mut self, call: &mut Call) {
        let before = u64::from_be_bytes(*self.before);
        if before == 0 {
            self.chain.copy_from_slice(self.algorithm.initial);
        }
        (self.algorithm.compress)(self.chain, self.block);
        *self.before = before.saturating_add(self.block.len() as u64).to_be_bytes();
        *self.filled = 0;
        call.steps += 16 * self.block.len() as u32;
    }

    fn finish(&mut self, call: &mut Call) -> Result {
        let bits = u64::from_be_bytes(*self.before).wrapping_add((*self.filled).into()) << 3;
        let room_for_length = self.block.len() / 8;
        let Some([marker, zeros @ ..]) = self.block.get_mut(usize::from(*self.filled)..) else {
            return Err(Error::Invalid);
        };
        *marker = 0x80;
        zeros.fill(0);
        if zeros.len() < room_for_length {
            self.compress(call);
            self.block.fill(0);
        }
        *self.block.last_chunk_mut().ok_or(Error::Unsupported)? = bits.to_be_bytes();
        self.compress(call);
        Ok(DONE)
    }
}

pub fn block(call: &mut Call, work: &mut [u8]) -> Result {
    State::new(call.argument, work)?.compress(call);
    Ok(DONE)
}

pub fn finish(call: &mut Call, work: &mut [u8]) -> Result {
    State::new(call.argument, work)?.finish(call)
}

pub fn info(call: &mut Call, work: &mut [u8]) -> Result {
    let info = Algorithm::numbered(call.argument)?.info;
    let [place] = places(work, [info.len()])?;
    place.copy_from_slice(info);
    Ok(info.len() as i16)
}

/// Fills `hash` with the start of the SHA-512 of these parts.
#[inline(never)]
pub fn sha512(call: &mut Call, parts: &[&[u8]], hash: &mut [u8]) -> Result {
    let mut work = [0; 1 + 8 + 64 + 128];
    let mut state = State::new(SHA_512, &mut work)?;
    for &byte in parts.iter().copied().flatten() {
        *state.block.get_mut(usize::from(*state.filled)).ok_or(Error::Invalid)? = byte;
        *state.filled += 1;
        if usize::from(*state.filled) == state.block.len() {
            state.compress(call);
        }
    }
    state.finish(call)?;
    hash.copy_from_slice(state.chain.get(..hash.len()).ok_or(Error::Unsupported)?);
    Ok(DONE)
}
