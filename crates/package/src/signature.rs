//! Ed25519 signatures, of packages and of the link's commands.

pub use ed25519_compact::sha512::Hash;
use ed25519_compact::{Error, KeyPair, Seed, VerifyingState};

/// A package's signature is of these bytes and then the SHA-512 of its sections, so that a chip can
/// pause between pieces of the hashing. They keep it from serving as a signature of anything else.
pub const CONTEXT: &[u8] = b"mote package 1";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct PublicKey(pub [u8; 32]);

/// The signer's public key, so that a device which trusts several tries only one, and then RFC 8032's 64 bytes.
#[derive(Clone, Copy, Debug)]
pub struct Signature<'a>(pub &'a [u8; SIZE]);

pub const SIZE: usize = 96;

impl Signature<'_> {
    pub fn is_by_one_of(self, keys: &[PublicKey]) -> bool {
        keys.iter().any(|key| self.0.starts_with(&key.0))
    }

    /// Whether its signer made it for the message that has these parts. This cannot pause.
    ///
    /// Its halves are kept apart so that they use the same stack in turn.
    #[inline(never)]
    pub fn is_of(self, message: &[&[u8]]) -> bool {
        let Ok(check) = &mut self.begin() else { return false };
        message.iter().for_each(|part| check.absorb(part));
        conclude(check)
    }

    #[inline(never)]
    fn begin(self) -> Result<VerifyingState, Error> {
        let (key, signature) = self.0.split_at(size_of::<PublicKey>());
        let signature = ed25519_compact::Signature::from_slice(signature)?;
        ed25519_compact::PublicKey::from_slice(key)?.verify_incremental(&signature)
    }
}

#[inline(never)]
fn conclude(check: &VerifyingState) -> bool {
    check.verify().is_ok()
}

/// A secret, which stays on the computer. A device holds only public keys.
#[derive(Clone)]
pub struct SigningKey(KeyPair);

impl SigningKey {
    /// The seed is RFC 8032's private key: 32 random bytes. All zeros are refused.
    pub fn from_seed(seed: [u8; 32]) -> Option<Self> {
        KeyPair::try_from_seed(Seed::new(seed)).ok().map(SigningKey)
    }

    pub fn public(&self) -> PublicKey {
        PublicKey(*self.0.pk)
    }

    /// Gives the bytes of a [`Signature`].
    pub fn sign(&self, message: &[u8]) -> [u8; SIZE] {
        let mut bytes = [0; SIZE];
        let (key, signature) = bytes.split_at_mut(size_of::<PublicKey>());
        key.copy_from_slice(&*self.0.pk);
        signature.copy_from_slice(&*self.0.sk.sign(message, None));
        bytes
    }
}
