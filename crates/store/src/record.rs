//! One record of the journal: a header, a key and a value.

use bytemuck::{Pod, Zeroable};
use mote_package::CHECKSUM;

use crate::Slot;
use crate::flash::{Flash, padded};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Kind(u8);

#[allow(non_upper_case_globals, reason = "it is an enum that any byte of flash may hold")]
impl Kind {
    /// The key is the app's name, and the value is its [`Entry`](crate::Entry).
    pub const Entry: Kind = Kind(1);
    /// One of the app's own keys. An empty value removes it.
    pub const Data: Kind = Kind(2);
    pub const Crash: Kind = Kind(3);
    /// It cancels all the slot's earlier records.
    pub const Removal: Kind = Kind(4);
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    /// Of all that follows it in the record.
    pub checksum: u32,
    value_length: u16,
    key_length: u8,
    kind: Kind,
    /// `usage:24 slot:8`
    usage_and_slot: u32,
}

impl Header {
    pub const SIZE: usize = size_of::<Header>();
}

#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    pub kind: Kind,
    pub slot: Slot,
    /// What the app's data came to once this was written, so that only its newest record need be read.
    pub usage: u32,
    pub key: &'a [u8],
    pub value: &'a [u8],
    /// The one that it has in flash.
    pub checksum: u32,
}

impl<'a> Record<'a> {
    pub const MOST_USAGE: u32 = (1 << 24) - 1;

    pub fn new(kind: Kind, slot: Slot, key: &'a [u8], value: &'a [u8]) -> Self {
        Record { kind, slot, usage: 0, key, value, checksum: 0 }
    }

    /// The record that `bytes` start with.
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let (header, mut rest) = bytes.split_first_chunk::<{ Header::SIZE }>()?;
        let header: Header = bytemuck::must_cast(*header);
        Some(Record {
            kind: header.kind,
            slot: Slot(header.usage_and_slot as u8),
            usage: header.usage_and_slot >> 8,
            key: rest.split_off(..header.key_length.into())?,
            value: rest.get(..header.value_length.into())?,
            checksum: header.checksum,
        })
    }

    /// Whether one that was read is as it was written.
    pub fn is_sound(&self) -> bool {
        self.header().checksum == self.checksum
    }

    pub fn header(&self) -> Header {
        let mut header = Header {
            checksum: 0,
            value_length: self.value.len() as u16,
            key_length: self.key.len() as u8,
            kind: self.kind,
            usage_and_slot: self.usage << 8 | u32::from(self.slot.0),
        };
        let mut digest = CHECKSUM.digest();
        for part in [&bytemuck::bytes_of(&header)[size_of::<u32>()..], self.key, self.value] {
            digest.update(part);
        }
        header.checksum = digest.finalize();
        header
    }

    pub fn length(&self) -> usize {
        Header::SIZE + self.key.len() + self.value.len()
    }

    pub fn size<F: Flash>(&self, flash: &F) -> usize {
        padded(flash, self.length())
    }

    /// Whether an `earlier` record no longer counts, now that there is this one.
    pub fn cancels(&self, earlier: &Record) -> bool {
        let replaces =
            self.kind == earlier.kind && (self.kind != Kind::Data || self.key == earlier.key);
        self.slot == earlier.slot && (self.kind == Kind::Removal || replaces)
    }

    /// Whether it has nothing to say once the earlier records are gone.
    pub fn only_cancels(&self) -> bool {
        self.value.is_empty() || self.kind == Kind::Removal
    }
}
