//! The header, and the sections that follow it.

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

use crate::signature::Signature;
use crate::{LineTable, Manifest, NumberPool, StringPool, take};

pub(crate) const MAGIC: [u8; 4] = *b"MOTE";
pub const FORMAT_VERSION: u16 = 1;
/// The magic, the format version, the length of the sections, and their checksum.
pub(crate) const HEADER_SIZE: usize = 14;
const SECTION_HEADER_SIZE: usize = 5;
/// The CRC of zip and Ethernet. It runs once per install, so it does without a table.
pub const CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

/// Sections appear in this order, each as its number, a 32-bit length and its bytes.
/// An empty one is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Manifest,
    Strings,
    Numbers,
    Globals,
    Functions,
    Code,
    Handlers,
    Lines,
    Literals,
    Exports,
    Classes,
    Pools,
    Signature,
}

impl Section {
    pub const ALL: [Section; 13] = {
        use Section::*;
        [
            Manifest, Strings, Numbers, Globals, Functions, Code, Handlers, Lines, Literals,
            Exports, Classes, Pools, Signature,
        ]
    };

    pub const fn name(self) -> &'static str {
        match self {
            Section::Manifest => "manifest",
            Section::Strings => "strings",
            Section::Numbers => "numbers",
            Section::Globals => "globals",
            Section::Functions => "functions",
            Section::Code => "code",
            Section::Handlers => "handlers",
            Section::Lines => "lines",
            Section::Literals => "literals",
            Section::Exports => "exports",
            Section::Classes => "classes",
            Section::Pools => "pools",
            Section::Signature => "signature",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    #[error("it is not a Mote package")]
    NotAPackage,
    #[error("it has format version {0}, and this runtime reads version {FORMAT_VERSION}")]
    UnknownVersion(u16),
    #[error("it is truncated: {missing} bytes are missing")]
    Truncated { missing: usize },
    #[error("it has {extra} stray bytes after its end")]
    TrailingBytes { extra: usize },
    #[error("its checksum does not match, so it was altered or damaged")]
    Checksum,
    #[error("its sections are unknown, out of order, or overrun the file")]
    Sections,
    #[error("its {} section is malformed", .0.name())]
    Malformed(Section),
}

/// What the header vouches for. It can be checked for damage before anything in it is read.
#[derive(Clone, Copy, Debug)]
pub struct Envelope<'a> {
    /// What the header says that [`CHECKSUM`] gives for the body.
    pub checksum: u32,
    /// Everything after the header.
    pub body: &'a [u8],
}

impl<'a> Envelope<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, FormatError> {
        if !bytes.iter().zip(MAGIC).all(|(&byte, expected)| byte == expected) {
            return Err(FormatError::NotAPackage);
        }
        let Some((header, body)) = bytes.split_first_chunk::<HEADER_SIZE>() else {
            return Err(FormatError::Truncated { missing: HEADER_SIZE - bytes.len() });
        };
        let [_, _, _, _, v0, v1, l0, l1, l2, l3, checksum @ ..] = *header;
        let version = u16::from_le_bytes([v0, v1]);
        let length = u32::from_le_bytes([l0, l1, l2, l3]) as usize;
        if version != FORMAT_VERSION {
            Err(FormatError::UnknownVersion(version))
        } else if body.len() < length {
            Err(FormatError::Truncated { missing: length - body.len() })
        } else if body.len() > length {
            Err(FormatError::TrailingBytes { extra: body.len() - length })
        } else {
            Ok(Envelope { checksum: u32::from_le_bytes(checksum), body })
        }
    }

    pub fn open(self) -> Result<Package<'a>, FormatError> {
        let sections = split_sections(self.body).ok_or(FormatError::Sections)?;
        Ok(Package { envelope: self, sections })
    }
}

/// A package split into its sections, in constant time. Nothing in it is trusted yet, the checksum
/// included: reading it cannot panic, and that is all.
#[derive(Clone, Copy, Debug)]
pub struct Package<'a> {
    envelope: Envelope<'a>,
    sections: [&'a [u8]; Section::ALL.len()],
}

impl<'a> Package<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, FormatError> {
        Envelope::parse(bytes)?.open()
    }

    /// What the header says that [`CHECKSUM`] gives for [`Package::body`].
    pub fn checksum(&self) -> u32 {
        self.envelope.checksum
    }

    /// Everything after the header.
    pub fn body(&self) -> &'a [u8] {
        self.envelope.body
    }

    pub fn section(&self, section: Section) -> &'a [u8] {
        self.sections[section as usize]
    }

    /// A section that holds nothing but entries of `N` bytes.
    pub fn table<const N: usize>(&self, section: Section) -> Result<&'a [[u8; N]], FormatError> {
        match self.section(section).as_chunks() {
            (entries, []) => Ok(entries),
            _ => Err(FormatError::Malformed(section)),
        }
    }

    pub fn manifest(&self) -> Result<Manifest<'a>, FormatError> {
        self.read(Section::Manifest, Manifest::parse)
    }

    pub fn strings(&self) -> Result<StringPool<'a>, FormatError> {
        self.read(Section::Strings, StringPool::parse)
    }

    pub fn numbers(&self) -> Result<NumberPool<'a>, FormatError> {
        self.table(Section::Numbers).map(NumberPool)
    }

    pub fn lines(&self) -> Result<LineTable<'a>, FormatError> {
        self.read(Section::Lines, LineTable::parse)
    }

    /// The signature, and the sections before it, which it covers.
    pub fn signature(&self) -> Option<(Signature<'a>, &'a [u8])> {
        let section = self.section(Section::Signature);
        let covered = self.body().len().checked_sub(SECTION_HEADER_SIZE + section.len())?;
        Some((Signature(section.try_into().ok()?), self.body().get(..covered)?))
    }

    fn read<T>(&self, at: Section, parse: fn(&'a [u8]) -> Option<T>) -> Result<T, FormatError> {
        parse(self.section(at)).ok_or(FormatError::Malformed(at))
    }
}

fn split_sections(mut body: &[u8]) -> Option<[&[u8]; Section::ALL.len()]> {
    let mut sections = [&[][..]; Section::ALL.len()];
    let mut earliest = 0;
    while !body.is_empty() {
        let [number, length @ ..] = take::<SECTION_HEADER_SIZE>(&mut body)?;
        let number = usize::from(number);
        if number < earliest {
            return None;
        }
        *sections.get_mut(number)? = body.split_off(..u32::from_le_bytes(length) as usize)?;
        earliest = number + 1;
    }
    Some(sections)
}
