//! One block of AES or DES, in place. The argument is the key's length in bytes.
//!
//! The block is at the start, and the key 16 bytes in.

use aes::cipher::{Block, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
use aes::{Aes128, Aes192, Aes256};
use des::Des;

use crate::{Call, DONE, Error, Result, places};

#[derive(Clone, Copy)]
enum Direction {
    Encrypt,
    Decrypt,
}

impl Direction {
    fn reversed(self) -> Self {
        match self {
            Self::Encrypt => Self::Decrypt,
            Self::Decrypt => Self::Encrypt,
        }
    }
}

pub fn aes_encrypt(call: &mut Call, work: &mut [u8]) -> Result {
    aes(call, work, Direction::Encrypt)
}

pub fn aes_decrypt(call: &mut Call, work: &mut [u8]) -> Result {
    aes(call, work, Direction::Decrypt)
}

pub fn des_encrypt(call: &mut Call, work: &mut [u8]) -> Result {
    des(call, work, Direction::Encrypt)
}

pub fn des_decrypt(call: &mut Call, work: &mut [u8]) -> Result {
    des(call, work, Direction::Decrypt)
}

fn block_and_key<'a>(call: &mut Call, work: &'a mut [u8]) -> Result<[&'a mut [u8]; 2]> {
    let key_length = u8::try_from(call.argument).map_err(|_| Error::Unsupported)?;
    call.steps += 128 * u32::from(key_length);
    places(work, [16, key_length.into()])
}

fn aes(call: &mut Call, work: &mut [u8], direction: Direction) -> Result {
    let [block, key] = block_and_key(call, work)?;
    match key.len() {
        16 => apply::<Aes128>(key, block, direction),
        24 => apply::<Aes192>(key, block, direction),
        _ => apply::<Aes256>(key, block, direction),
    }
}

fn des(call: &mut Call, work: &mut [u8], direction: Direction) -> Result {
    let [block, key] = block_and_key(call, work)?;
    let mut keys = match key.as_chunks::<8>() {
        ([only], []) => return apply::<Des>(only, block, direction),
        ([outer, inner], []) => [outer, inner, outer],
        ([first, second, third], []) => [first, second, third],
        _ => return Err(Error::Unsupported),
    };
    if let Direction::Decrypt = direction {
        keys.reverse();
    }
    apply::<Des>(keys[0], block, direction)?;
    apply::<Des>(keys[1], block, direction.reversed())?;
    apply::<Des>(keys[2], block, direction)
}

/// Only one cipher's round keys are on the stack at a time.
#[inline(never)]
fn apply<C>(key: &[u8], block: &mut [u8], direction: Direction) -> Result
where
    C: KeyInit + BlockCipherEncrypt + BlockCipherDecrypt,
{
    let cipher = C::new(key.try_into().map_err(|_| Error::Unsupported)?);
    let block = Block::<C>::slice_as_chunks_mut(block).0.first_mut().ok_or(Error::Unsupported)?;
    match direction {
        Direction::Encrypt => cipher.encrypt_block(block),
        Direction::Decrypt => cipher.decrypt_block(block),
    }
    Ok(DONE)
}
