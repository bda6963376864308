//! A *guest* is a package that joins a running one, its host, as the code of an `eval` does.
//!
//! It uses its host's global slots. The lookup cache takes any key for the host's, so the
//! instructions that go through the cache may name only well-known strings.

use mote_package::Key;

use super::{Verified, Verifier, VerifyError};
use crate::js::{Opcode, Unit};

/// Verifies a guest without pausing. [`Verifier::new`] explains `scratch`. What it gives has the
/// host's globals.
pub fn verify_guest<'a>(
    bytes: &'a [u8],
    host: &Unit<'a>,
    scratch: &mut [u64],
) -> Result<Verified<'a>, VerifyError<'a>> {
    Verifier { host_globals: Some(host.globals), ..Verifier::new(bytes, scratch) }.finish()
}

pub(super) fn may_name(opcode: Opcode, key: Key) -> bool {
    use Opcode::*;
    let skips_the_cache = matches!(
        opcode,
        LoadKey
            | LoadBigInt
            | CheckInitialized
            | CheckBrand
            | GetByGuestName
            | TryGetByName
            | SetByName
    );
    skips_the_cache || key.is_well_known()
}
