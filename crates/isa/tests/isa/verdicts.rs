//! What the verifier says of a package.

use mote_isa::verify::{Place, Rule, VerifyError, verify};

/// The verdict, which must not depend on the scratch.
#[track_caller]
pub fn refusal(bytes: &[u8]) -> Option<VerifyError<'_>> {
    let verdict = verify(bytes, &mut [0; 64]).err();
    assert_eq!(verify(bytes, &mut [u64::MAX]).err(), verdict);
    verdict
}

#[track_caller]
pub fn bytes_break(bytes: Vec<u8>, rule: Rule, place: Place) {
    assert_eq!(refusal(&bytes), Some(VerifyError::Broken(rule, place)));
}
