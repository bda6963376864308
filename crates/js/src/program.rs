//! The read-only side of a process: its package, and the library in ROM.

use mote_heap::Word;
use mote_isa::js::{Unit, Verified};
use mote_kernel::Failure;
use mote_package::Package;

use crate::Profile;

/// Which body of code an offset belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitId {
    Package,
    Library,
}

/// A place in code. It names no flash address, so a package may move while it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodeAddress(pub u32);

impl CodeAddress {
    const UNIT_SHIFT: u32 = Unit::MAX_CODE.ilog2();

    #[inline(always)]
    pub const fn new(unit: UnitId, offset: usize) -> Self {
        CodeAddress((unit as u32) << Self::UNIT_SHIFT | offset as u32)
    }

    #[inline(always)]
    pub const fn unit(self) -> UnitId {
        if self.0 >> Self::UNIT_SHIFT & 1 == 0 { UnitId::Package } else { UnitId::Library }
    }

    #[inline(always)]
    pub const fn offset(self) -> u32 {
        self.0 & (Unit::MAX_CODE as u32 - 1)
    }

    #[inline(always)]
    pub const fn plus(self, bytes: i32) -> Self {
        CodeAddress(self.0.wrapping_add_signed(bytes))
    }

    #[inline(always)]
    pub const fn to_word(self) -> Word {
        Word::int(self.0 as i32)
    }

    #[inline(always)]
    pub const fn from_word(word: Word) -> Self {
        CodeAddress(word.to_count() as u32)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Program<'a> {
    pub(crate) units: [Unit<'a>; 2],
    /// The library's objects: the image of a block in which its top-level code has run.
    pub(crate) rom: &'a [Word],
    /// Whether some of the package's strings have become well known since it was built.
    pub(crate) has_aliases: bool,
    pub(crate) profile: Profile,
}

impl<'a> Program<'a> {
    pub fn new(package: &Verified<'a>, profile: Profile) -> Result<Self, Failure> {
        profile.admit(package).map_err(|_| Failure::MissingPart)?;
        let (code, objects) = profile.image();
        let library = Package::parse(code).and_then(|library| Unit::read(&library));
        Ok(Program {
            units: [*package.unit(), library.map_err(|_| Failure::Fault)?],
            rom: bytemuck::try_cast_slice(objects).map_err(|_| Failure::Fault)?,
            has_aliases: package.has_aliases(),
            profile,
        })
    }

    #[inline(always)]
    pub(crate) fn unit(&self, id: UnitId) -> &Unit<'a> {
        &self.units[id as usize]
    }

    /// The code from `address` to the end of its unit.
    pub(crate) fn code_at(&self, address: CodeAddress) -> Option<&'a [u8]> {
        self.unit(address.unit()).code.get(address.offset() as usize..)
    }
}
