//! Ed25519 signatures, of packages and of the link's commands.

pub use ed25519_compact::sha512::Hash;
use ed25519_compact::{KeyPair, Seed};

/// A package's signature is of these bytes and then the SHA-512 of its sections, so that a chip can
/// pause between pieces of the hashing. They keep it from serving as a signature of anything else.
pub const CONTEXT: &[u8] = b"mote package 1";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct PublicKey(pub [u8; 32]);

/// It names its signer, so a device that trusts several keys tries only one.
#[derive(Clone, Copy, Debug)]
pub struct Signature {
    pub signer: PublicKey,
    bytes: [u8; 64],
}

impl Signature {
    pub const SIZE: usize = 96;

    pub fn from_bytes(all: &[u8; Self::SIZE]) -> Self {
        let mut signature = Signature { signer: PublicKey([0; 32]), bytes: [0; 64] };
        signature.signer.0.copy_from_slice(&all[..32]);
        signature.bytes.copy_from_slice(&all[32..]);
        signature
    }

    pub fn to_bytes(self) -> [u8; Self::SIZE] {
        let mut all = [0; Self::SIZE];
        all[..32].copy_from_slice(&self.signer.0);
        all[32..].copy_from_slice(&self.bytes);
        all
    }

    /// Whether its signer made it for the message that has these parts. This cannot pause.
    #[inline(never)]
    pub fn is_of(&self, message: &[&[u8]]) -> bool {
        let (key, signature) = (self.signer.0, ed25519_compact::Signature::new(self.bytes));
        let check = &mut ed25519_compact::PublicKey::new(key).verify_incremental(&signature);
        let Ok(check) = check else { return false };
        message.iter().for_each(|part| check.absorb(part));
        check.verify().is_ok()
    }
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

    pub fn sign(&self, message: &[u8]) -> Signature {
        Signature { signer: self.public(), bytes: *self.0.sk.sign(message, None) }
    }
}
