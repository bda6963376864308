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

/// No string takes fewer, so a guest's place gives it numbers for its strings that no other has.
const BYTES_PER_STRING: u32 = 4;

/// Where one guest is, in bytes from the start of the area.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    pub start: u32,
    pub code: u32,
    pub end: u32,
    /// The guests' strings are numbered in one series, so that a word can name any of them.
    first_string: u32,
}

impl Entry {
    pub const SLOTS: usize = size_of::<Entry>() / 8;

    pub fn new(start: usize, code: usize, end: usize) -> Self {
        let [start, code, end] = [start as u32, code as u32, end as u32];
        Entry { start, code, end, first_string: Guests::FIRST_STRING + start / BYTES_PER_STRING }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Guests<'a> {
    pub bytes: &'a [u8],
    /// The highest first.
    pub index: &'a [Entry],
}

impl<'a> Guests<'a> {
    /// The numbers below are the library's keys.
    const FIRST_STRING: u32 = 1 << 16;

    /// As far as the numbers that a word has room for reach.
    pub const MOST_BYTES: usize = (((1 << 24) - Self::FIRST_STRING) * BYTES_PER_STRING) as usize;

    /// A place within the guest that has this string, if the number is a guest's.
    pub fn place_of_string(number: u32) -> Option<u32> {
        number.checked_sub(Self::FIRST_STRING).map(|it| it * BYTES_PER_STRING)
    }

    /// Where a guest would start that took this position in the index.
    pub fn start_at(&self, position: usize) -> usize {
        self.index.get(position).map_or(1, |below| below.end as usize).next_multiple_of(8)
    }

    /// The position of the lowest gap that holds so many bytes.
    pub fn gap_for(&self, length: usize) -> usize {
        let mut above = self.index.iter().enumerate().rev();
        let gap = above.find(|(at, above)| self.start_at(at + 1) + length <= above.start as usize);
        gap.map_or(0, |(at, _)| at + 1)
    }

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
