//! What an app is called, and what it asks of a device.

use core::fmt;
use core::num::NonZeroU32;

use crate::take;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    JavaScript,
    Erlang,
    Card,
}

impl Engine {
    const ALL: [Engine; 3] = [Engine::JavaScript, Engine::Erlang, Engine::Card];

    pub const fn name(self) -> &'static str {
        match self {
            Engine::JavaScript => "js",
            Engine::Erlang => "erlang",
            Engine::Card => "card",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    pub major: u16,
    pub minor: u16,
    pub patch: u16,
}

impl From<Version> for [u16; 3] {
    fn from(Version { major, minor, patch }: Version) -> Self {
        [major, minor, patch]
    }
}

impl From<[u16; 3]> for Version {
    fn from([major, minor, patch]: [u16; 3]) -> Self {
        Version { major, minor, patch }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}.{}.{}", self.major, self.minor, self.patch)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Manifest<'a> {
    pub name: &'a str,
    pub version: Version,
    pub engine: Engine,
    /// The most RAM that the app may use, in bytes. Without one, the device decides.
    pub quota: Option<NonZeroU32>,
    /// The most flash that its keys and values may take, in bytes. Without one, the device decides.
    pub storage: Option<NonZeroU32>,
    pub capabilities: Names<'a>,
    /// The optional parts of the runtime that the code needs.
    pub parts: Names<'a>,
    /// The firmware's native modules that the code needs.
    pub natives: Names<'a>,
}

impl<'a> Manifest<'a> {
    /// The longest name, or list of names, in bytes.
    pub const MAX_TEXT: usize = 1024;

    /// A manifest that asks for nothing.
    pub fn new(name: &'a str, engine: Engine) -> Self {
        let (version, none) = (Version::default(), Names(""));
        let (capabilities, parts, natives) = (none, none, none);
        Self { name, version, engine, quota: None, storage: None, capabilities, parts, natives }
    }

    pub(crate) fn parse(mut bytes: &'a [u8]) -> Option<Self> {
        let bytes = &mut bytes;
        let [engine] = take(bytes)?;
        let mut number = || take(bytes).map(u16::from_le_bytes);
        let manifest = Manifest {
            engine: *Engine::ALL.get(usize::from(engine))?,
            version: Version { major: number()?, minor: number()?, patch: number()? },
            quota: NonZeroU32::new(u32::from_le_bytes(take(bytes)?)),
            storage: NonZeroU32::new(u32::from_le_bytes(take(bytes)?)),
            name: take_text(bytes)?,
            capabilities: Names(take_text(bytes)?),
            parts: Names(take_text(bytes)?),
            natives: Names(take_text(bytes)?),
        };
        bytes.is_empty().then_some(manifest)
    }
}

fn take_text<'a>(bytes: &mut &'a [u8]) -> Option<&'a str> {
    let length = usize::from(u16::from_le_bytes(take(bytes)?));
    (length <= Manifest::MAX_TEXT).then(|| str::from_utf8(bytes.split_off(..length)?).ok())?
}

/// Names, separated by spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Names<'a>(pub &'a str);

impl<'a> Names<'a> {
    pub fn iter(self) -> impl Iterator<Item = &'a str> {
        self.0.split_ascii_whitespace()
    }
}
