//! How a request shows that it comes from a key's holder, though the device holds no secret.
//!
//! A *signature* covers the request and the last greeting's challenge, which is then spent. That takes
//! a small chip seconds to check, so it also carries the end of a hash chain. Each later request that
//! changes nothing may show the next earlier link, a *ticket*, which only the signer can know.

use mote_package::signature::{self, Hash, PublicKey, Signature};

use crate::Command;

pub const CONTEXT: &[u8] = b"mote link 1";

/// The kinds of proof. Each follows the request's data.
#[cfg(feature = "client")]
pub const NO_PROOF: u8 = 0;
pub const TICKET: u8 = 1;
/// The end of a new chain, and then the signature.
pub const SIGNATURE: u8 = 2;

pub type Ticket = [u8; 16];
pub const SIGNED_SIZE: usize = size_of::<Ticket>() + signature::SIZE;

#[inline(never)] // Its hash would be on the stack under the check of a signature.
pub fn next_in_chain(ticket: &Ticket) -> Ticket {
    let mut hash = Hash::new();
    hash.update(ticket.as_slice());
    hash.finalize().first_chunk().copied().unwrap_or_default()
}

pub fn size(kind: u8) -> usize {
    match kind {
        TICKET => size_of::<Ticket>(),
        SIGNATURE => SIGNED_SIZE,
        _ => 0,
    }
}

/// What a device remembers of one computer.
#[derive(Clone, Copy, Debug)]
pub struct Guard {
    pub challenge: Option<[u32; 5]>,
    last_ticket: Option<Ticket>,
}

impl Guard {
    pub const NEW: Guard = Guard { challenge: None, last_ticket: None };

    /// `message` is the whole request, with its proof.
    pub fn admits(
        &mut self,
        keys: &[PublicKey],
        command: Command,
        kind: u8,
        message: &[u8],
    ) -> bool {
        let ticket = match kind {
            TICKET if !command.needs_signature() => {
                message.last_chunk().filter(|it| Some(next_in_chain(it)) == self.last_ticket)
            }
            SIGNATURE => message.split_last_chunk().and_then(|(signed, signature)| {
                let (signature, challenge) = (Signature(signature), self.challenge.take()?);
                let parts = [CONTEXT, bytemuck::bytes_of(&challenge), signed];
                signed
                    .last_chunk()
                    .filter(|_| signature.is_by_one_of(keys) && signature.is_of(&parts))
            }),
            _ => None,
        };
        self.last_ticket = ticket.copied().or(self.last_ticket);
        ticket.is_some()
    }
}
