//! A *guest* is a package that joins a running one, its host, as the code of an `eval` does.
//!
//! It uses its host's global slots. The lookup cache takes any key for the host's, so the
//! instructions that go through the cache may name only well-known strings.

use mote_package::Key;

use super::{Check, Stage};
use crate::js::{Opcode, Unit};
use crate::verify::{self, EngineCheck, Place, Rule, Verified, Verifier, VerifyError};

/// Verifies a guest without pausing. [`Verifier::new`] explains `scratch`. What it gives has the
/// host's globals.
pub fn verify_guest<'a>(
    bytes: &'a [u8],
    host: &Unit<'a>,
    scratch: &mut [u64],
) -> Result<Verified<'a>, VerifyError<'a>> {
    let mut verifier = Verifier::new(bytes, scratch);
    match verifier.reach_engine() {
        Some((verify::Unit::JavaScript(unit), EngineCheck::JavaScript(check))) => {
            let has_none = core::mem::replace(&mut unit.globals, host.globals).is_empty();
            Rule::GuestGlobal.require(has_none).map_err(|rule| rule.at(Place::Package))?;
            *check = Check { stage: Stage::Functions(0), is_guest: true };
        }
        #[allow(unreachable_patterns, reason = "there may be no other engine")]
        Some((other, _)) => return Err(VerifyError::MissingEngine(other.engine())),
        None => {}
    }
    verifier.finish()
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
