//! What the verifier says of a package, or of any engine's draft of one.

use mote_isa::verify::{Place, Rule, VerifyError, verify};
use mote_package::write::PackageWriter;
use mote_package::{Package, Section};

/// A package in parts, for a test to change before it is put together.
pub trait Assemble: Sized {
    fn writer(&self) -> PackageWriter;

    fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    fn bytes(&self) -> Vec<u8> {
        self.writer().finish()
    }

    /// The package, with a change to the bytes of one section.
    fn patched(&self, section: Section, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
        let mut bytes = Package::parse(&self.bytes()).unwrap().section(section).to_vec();
        change(&mut bytes);
        self.writer().set(section, bytes).finish()
    }

    #[track_caller]
    fn passes(&self) {
        assert_eq!(refusal(&self.bytes()), None);
    }

    #[track_caller]
    fn breaks(&self, rule: Rule, place: Place) {
        bytes_break(self.bytes(), rule, place);
    }
}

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
