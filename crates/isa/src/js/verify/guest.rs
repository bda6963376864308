//! A *guest* is a package that joins a running one, its host, as the code of an `eval` does.
//!
//! It uses its host's global slots. The lookup cache takes any key for the host's, so the
//! instructions that go through the cache may name only well-known strings.

use mote_package::Key;

use super::{Place, Rule, Stage, State, Verified, Verifier, VerifyError};
use crate::js::{Decoded, Kind, Opcode, Unit};

/// Verifies a guest without pausing. [`Verifier::new`] explains `scratch`.
pub fn verify_guest<'a>(
    bytes: &'a [u8],
    host: &Unit<'a>,
    scratch: &mut [u64],
) -> Result<Verified<'a>, VerifyError<'a>> {
    let mut verifier = Verifier::new(bytes, scratch);
    let mut verified = loop {
        if let State::Checking { candidate, stage: stage @ Stage::Globals(_) } = &mut verifier.state
        {
            let has_none = candidate.unit.globals.is_empty();
            Rule::GuestGlobal.require(has_none).map_err(|rule| rule.at(Place::Package))?;
            (candidate.unit.globals, *stage) = (host.globals, Stage::Functions(0));
        }
        if let Some(guest) = verifier.step(1)? {
            break guest;
        }
    };
    let guest = verified.unit;
    for function in 0..guest.functions.len() {
        let mut rest = guest.body(function).unwrap_or_default();
        while let Some(instruction) = guest
            .code
            .get(rest.start as usize..)
            .filter(|_| !rest.is_empty())
            .and_then(Decoded::read)
        {
            let place = Place::Instruction { function, offset: rest.start };
            Rule::GuestKey.require(suits_the_cache(instruction)).map_err(|rule| rule.at(place))?;
            rest.start += instruction.size as u32;
        }
    }
    verified.unit.globals = &[];
    Ok(verified)
}

fn suits_the_cache(instruction: Decoded<'_>) -> bool {
    use Opcode::*;
    let is_pooled = |(kind, key)| kind == Kind::Key && !Key(key as u16).is_well_known();
    matches!(
        instruction.opcode,
        LoadKey
            | LoadBigInt
            | CheckInitialized
            | CheckBrand
            | GetByGuestName
            | TryGetByName
            | SetByName
    ) || !instruction.operands().any(is_pooled)
}
