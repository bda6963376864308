//! What the verifier gives for a package that has passed.

use mote_package::{Envelope, Manifest, Package};

use super::{Unit, VerifyError};

/// A package that keeps every [rule](super::Rule). Only the verifier makes one.
#[derive(Clone, Copy, Debug)]
pub struct Verified<'a> {
    pub(super) package: Package<'a>,
    pub(super) unit: Unit<'a>,
    pub(super) manifest: Manifest<'a>,
    pub(super) has_aliases: bool,
}

impl<'a> Verified<'a> {
    pub fn package(&self) -> Package<'a> {
        self.package
    }

    pub fn unit(&self) -> &Unit<'a> {
        &self.unit
    }

    pub fn manifest(&self) -> Manifest<'a> {
        self.manifest
    }

    /// Whether some pooled string is spelt like one that became well known after the package was
    /// built. The engine must then give the two one identity.
    pub fn has_aliases(&self) -> bool {
        self.has_aliases
    }
}

/// A [`Verified`] in a few bytes, for keeping many.
#[derive(Clone, Copy, Debug)]
pub struct Sealed<'a> {
    body: &'a [u8],
    checksum: u32,
    has_aliases: bool,
}

impl<'a> Sealed<'a> {
    pub fn new(package: &Verified<'a>) -> Self {
        let Verified { package, has_aliases, .. } = *package;
        Sealed { body: package.body(), checksum: package.checksum(), has_aliases }
    }

    /// The same, without the bytes, for keeping while the flash is written. It does not open.
    pub fn detached(self) -> Sealed<'static> {
        Sealed { body: &[], checksum: self.checksum, has_aliases: self.has_aliases }
    }

    /// The same package where it lies now. The checksum guards against a slip, not against a forger.
    pub fn at(self, bytes: &[u8]) -> Option<Sealed<'_>> {
        let Envelope { checksum, body } = Envelope::parse(bytes).ok()?;
        (checksum == self.checksum).then_some(Sealed { body, ..self.detached() })
    }

    /// It takes constant time, and checks nothing again that could fail.
    pub fn open(self) -> Option<Verified<'a>> {
        let Sealed { body, checksum, has_aliases } = self;
        open(Envelope { checksum, body }).ok().map(|package| Verified { has_aliases, ..package })
    }
}

/// Makes the checks whose cost does not grow with the package.
pub(super) fn open(envelope: Envelope<'_>) -> Result<Verified<'_>, VerifyError<'_>> {
    let package = envelope.open()?;
    let manifest = package.manifest()?;
    let unit = Unit::open(&package, &manifest)?;
    Ok(Verified { package, unit, manifest, has_aliases: false })
}
