//! The guests: packages that were compiled while the process ran. They lie in its code area.
//!
//! ```text
//! | count | packages →   free   ← index |
//! ```
//!
//! A guest stays where it was put, so its place in this area is its code address.

use bytemuck::{Pod, Zeroable};
use mote_isa::js::Unit;
use mote_package::{Key, Package, Text};

use crate::program::{CodeAddress, UnitId};

/// Where one guest is, in bytes from the start of the area.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    pub start: u32,
    pub code: u32,
    pub end: u32,
    /// The guests' strings are numbered in one series, so that a word can name any of them.
    pub first_string: u32,
}

impl Entry {
    pub const SLOTS: usize = size_of::<Entry>() / 8;
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Guests<'a> {
    pub bytes: &'a [u8],
    /// The newest first.
    pub index: &'a [Entry],
}

impl<'a> Guests<'a> {
    /// The numbers that a word has room for, less the library's keys.
    pub const STRING_NUMBERS: core::ops::Range<u32> = 1 << 16..1 << 24;

    pub const FIRST_BYTE: usize = size_of::<u64>();

    #[inline]
    pub fn of(area: &'a [u64]) -> Option<Self> {
        let start = area.len().checked_sub(*area.first()? as usize * Entry::SLOTS)?;
        let index = bytemuck::try_cast_slice(area.get(start..)?).ok()?;
        Some(Guests { bytes: bytemuck::must_cast_slice(area), index })
    }

    pub fn package(&self, entry: &Entry) -> Option<&'a [u8]> {
        self.bytes.get(entry.start as usize..entry.end as usize)
    }

    pub fn unit(&self, entry: &Entry) -> Option<Unit<'a>> {
        Unit::read(&Package::parse(self.package(entry)?).ok()?).ok()
    }

    fn entry_at(&self, address: CodeAddress) -> Option<&'a Entry> {
        self.index.get(self.index.partition_point(|entry| entry.code > address.offset()))
    }

    #[cold]
    #[inline(never)]
    pub fn owner(&self, address: CodeAddress) -> Option<(Unit<'a>, CodeAddress)> {
        let entry = self.entry_at(address)?;
        Some((self.unit(entry)?, CodeAddress::new(UnitId::GUESTS, entry.code as usize)))
    }

    #[cold]
    #[inline(never)]
    pub fn string_number(&self, address: CodeAddress, key: Key) -> Option<u32> {
        let position = key.0.checked_sub(Key::FIRST_POOLED.0)?;
        Some(self.entry_at(address)?.first_string + u32::from(position))
    }

    #[cold]
    #[inline(never)]
    pub fn string(&self, number: u32) -> Option<Text<'a>> {
        let entry = self.index.get(self.index.partition_point(|it| it.first_string > number))?;
        self.unit(entry)?.strings.table.get((number - entry.first_string) as usize)
    }
}
