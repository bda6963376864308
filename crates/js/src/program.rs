//! The read-only side of a process: its package, the library in ROM, and any guests.

use mote_heap::Word;
use mote_isa::js::{Handler, Packed, Prologue, Unit, Unpacked};
use mote_isa::verify::Verified;
use mote_package::instruction_set::Window;
use mote_package::{Names, Package};

use crate::Profile;
use crate::guests::Guests;
use crate::interpreter::FastLoop;
use crate::loans::Lender;

/// Which body of code an offset belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnitId(u32);

impl UnitId {
    pub const PACKAGE: UnitId = UnitId(0);
    pub const LIBRARY: UnitId = UnitId(1);
    /// All the guests share one range of offsets.
    pub const GUESTS: UnitId = UnitId(2);
}

/// A place in code. It names no flash address, so a package may move while it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodeAddress(pub u32);

impl CodeAddress {
    const UNIT_SHIFT: u32 = 29;
    /// How many offsets a unit has.
    pub const REACH: usize = 1 << Self::UNIT_SHIFT;

    /// The start of the package's code.
    pub const PACKAGE: CodeAddress = CodeAddress::new(UnitId::PACKAGE, 0);

    #[inline(always)]
    pub const fn new(unit: UnitId, offset: usize) -> Self {
        CodeAddress(unit.0 << Self::UNIT_SHIFT | offset as u32)
    }

    #[inline(always)]
    pub const fn unit(self) -> UnitId {
        UnitId(self.0 >> Self::UNIT_SHIFT)
    }

    #[inline(always)]
    pub const fn offset(self) -> u32 {
        self.0 & (Self::REACH as u32 - 1)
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

/// An instruction in its ordinary encoding, whichever it is stored in.
#[derive(Clone, Copy, Debug)]
pub struct Fetched<'c> {
    /// They may go on past its end.
    pub bytes: &'c [u8],
    /// Where it ends if it is packed, and else where it starts.
    mark: CodeAddress,
    is_packed: bool,
}

impl<'c> Fetched<'c> {
    #[inline(always)]
    pub fn window(&self) -> Option<&'c Window> {
        self.bytes.first_chunk()
    }

    /// The address of the next instruction, if this one has `size` bytes.
    #[inline(always)]
    pub fn end(&self, size: usize) -> CodeAddress {
        if self.is_packed { self.mark } else { self.mark.plus(size as i32) }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Program<'a> {
    /// The guests' is nothing but code, so whatever needs their pools leaves the fast loop.
    pub(crate) units: [Unit<'a>; 3],
    /// The rest of the library's code. Its offsets are past the unit's own, so the fast loop stays out.
    pub(crate) packed: Packed<'a>,
    /// The running process's, if it has any.
    pub(crate) guests: Option<Guests<'a>>,
    /// The library's objects: the image of a block in which its top-level code has run.
    pub(crate) rom: &'a [Word],
    /// Whether some of the package's strings have become well known since it was built.
    pub(crate) has_aliases: bool,
    pub(crate) profile: Profile,
    pub(crate) capabilities: Names<'a>,
    pub lender: Option<&'a dyn Lender>,
    /// Whether a name that is no global may be one of the firmware's natives.
    pub has_native_globals: bool,
    pub fast_loop: Option<FastLoop>,
}

impl<'a> Program<'a> {
    /// The profile must have [admitted](Profile::admit) the package.
    pub fn new(package: &Verified<'a>, profile: Profile) -> Option<Self> {
        let [code, packed, objects] = profile.image();
        let library = Package::parse(code).and_then(|library| Unit::read(&library)).ok()?;
        Some(Program {
            units: [*package.unit().js()?, library, Unit::default()],
            packed: Packed(packed),
            guests: None,
            rom: bytemuck::try_cast_slice(objects).ok()?,
            has_aliases: package.has_aliases(),
            profile,
            capabilities: package.manifest().capabilities,
            lender: None,
            has_native_globals: false,
            fast_loop: None,
        })
    }

    #[inline(always)]
    pub(crate) fn unit(&self, id: UnitId) -> &Unit<'a> {
        &self.units[id.0.min(UnitId::GUESTS.0) as usize]
    }

    /// The unit with the pools and tables for `address`, and where its code section starts.
    pub(crate) fn owner(&self, address: CodeAddress) -> Option<(Unit<'a>, CodeAddress)> {
        match address.unit() {
            UnitId::GUESTS => self.guests?.owner(address),
            unit => Some((*self.unit(unit), CodeAddress::new(unit, 0))),
        }
    }

    /// The same unit, and the offset of `address` in its code section.
    pub(crate) fn locate(&self, address: CodeAddress) -> Option<(Unit<'a>, u32)> {
        self.owner(address).map(|(unit, start)| (unit, address.0 - start.0))
    }

    /// Where control goes if the code at `address` throws, and the register for what was thrown.
    pub(crate) fn handler_at(&self, address: CodeAddress) -> Option<(CodeAddress, u8)> {
        let (unit, start) = self.owner(address)?;
        let Handler { target, register, .. } = unit.handler_at(address.0 - start.0)?;
        Some((start.plus(target as i32), register))
    }

    /// The address of a place in the packed code. Lean has no other.
    #[inline(always)]
    fn packed_address(&self, at: u32) -> CodeAddress {
        let unpacked =
            if cfg!(feature = "full") { self.unit(UnitId::LIBRARY).code.len() } else { 0 };
        CodeAddress::new(UnitId::LIBRARY, unpacked).plus(at as i32)
    }

    /// Its place in the packed code, if it is there.
    #[inline(always)]
    fn packed_at(&self, address: CodeAddress) -> Option<u32> {
        address
            .0
            .checked_sub(self.packed_address(0).0)
            .filter(|_| address.unit() == UnitId::LIBRARY)
    }

    /// The loop, if there is one and it can run the code at `address`.
    #[inline(always)]
    pub(crate) fn fast_loop_at(&self, address: CodeAddress) -> Option<FastLoop> {
        self.fast_loop.filter(|_| cfg!(feature = "fast") && self.packed_at(address).is_none())
    }

    /// The instruction at `address`, which is expanded into `room` if it is packed.
    #[inline(always)]
    pub(crate) fn fetch<'c>(
        &self,
        address: CodeAddress,
        room: &'c mut Unpacked,
    ) -> Option<Fetched<'c>>
    where
        'a: 'c,
    {
        let Some(at) = self.packed_at(address) else {
            return Some(Fetched {
                bytes: self.code_at(address)?,
                mark: address,
                is_packed: false,
            });
        };
        let end = self.packed.instruction(at, room)?;
        Some(Fetched { bytes: &room.0, mark: self.packed_address(end), is_packed: true })
    }

    /// The code from `address` to the end of its unit, unless that is packed.
    #[inline(always)]
    pub(crate) fn code_at(&self, address: CodeAddress) -> Option<&'a [u8]> {
        self.unit(address.unit()).code.get(address.offset() as usize..)
    }

    #[inline(always)]
    pub(crate) fn prologue(&self, function: CodeAddress) -> Option<Prologue> {
        match self.packed_at(function) {
            Some(at) => self.packed.prologue(at),
            None => self.unit(function.unit()).prologue(function.offset()),
        }
    }

    #[inline(always)]
    pub(crate) fn first_instruction(&self, function: CodeAddress) -> CodeAddress {
        match self.packed_at(function) {
            Some(at) => self.packed_address(Packed::first_instruction(at)),
            None => function.plus(Prologue::SIZE as i32),
        }
    }
}
