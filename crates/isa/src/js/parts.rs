//! The optional parts of a runtime that a package's code can need.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    BigInt,
    /// The tables of case and of properties.
    Unicode,
}

impl Part {
    pub const ALL: [Part; 2] = [Part::BigInt, Part::Unicode];

    /// What a manifest calls it.
    pub const fn name(self) -> &'static str {
        match self {
            Part::BigInt => "bigint",
            Part::Unicode => "unicode",
        }
    }

    /// The first part that `manifest` names and that is not among `parts`.
    pub fn missing<'a>(manifest: &mote_package::Manifest<'a>, parts: &[Part]) -> Option<&'a str> {
        manifest.parts.iter().find(|&name| !parts.iter().any(|part| part.name() == name))
    }
}
