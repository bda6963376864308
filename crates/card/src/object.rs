//! References, owners, and the header of an object in flash.

use bytemuck::{Pod, Zeroable};
use mote_isa::card::{Element, Entry};

/// Objects start at multiples of this many bytes, and a header takes as many.
pub const GRANULE: usize = 8;
/// The same for the elements of transient arrays.
pub const WORD: usize = 4;

/// The granule of an object's header, or one of the [system's](crate::system).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Reference(pub u16);

impl Reference {
    pub const NULL: Reference = Reference(0);

    pub fn place(self) -> Place {
        Place::flash(usize::from(self.0) * GRANULE)
    }
}

/// The package in one of the store's slots, or the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct UnitId(pub u8);

impl UnitId {
    pub const PACKAGES: usize = 16;
    pub const LIBRARY: UnitId = UnitId(Self::PACKAGES as u8);
}

/// `unit:5 place:11`
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct ClassId(u16);

impl ClassId {
    /// Of what has no class: an array of numbers, or a unit's statics.
    pub const NONE: ClassId = ClassId(u16::MAX);

    pub fn new(unit: UnitId, place: usize) -> ClassId {
        ClassId(u16::from(unit.0) << 11 | place as u16 & 0x7ff)
    }

    pub fn unit(self) -> UnitId {
        UnitId((self.0 >> 11) as u8)
    }

    pub fn place(self) -> usize {
        usize::from(self.0 & 0x7ff)
    }
}

/// Whose an object is, or who is running: `applet:5 unit:5 context:4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Owner(u16);

impl Owner {
    pub const RUNTIME: Owner = Owner::new(UnitId::LIBRARY, 0, 0);

    pub const fn new(unit: UnitId, context: u8, applet: u8) -> Owner {
        Owner((applet as u16 & 31) << 9 | (unit.0 as u16 & 31) << 4 | context as u16 & 15)
    }

    pub fn applet(self) -> u8 {
        (self.0 >> 9) as u8
    }

    pub fn unit(self) -> UnitId {
        UnitId((self.0 >> 4) as u8 & 31)
    }

    fn context(self) -> u8 {
        self.0 as u8 & 15
    }

    pub fn is_runtime(self) -> bool {
        self == Owner::RUNTIME
    }

    /// Whether no firewall lies between the two.
    #[inline]
    pub fn is_with(self, other: Owner) -> bool {
        let contexts = [self.context(), other.context()];
        self.unit() == other.unit()
            && (contexts[0] == contexts[1] || contexts.contains(&Entry::COMMON))
    }
}

/// Where bytes are: in the persistent memory, or in the card's RAM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place(u32);

impl Place {
    const RAM: u32 = 1 << 31;

    pub const fn flash(address: usize) -> Place {
        Place(address as u32)
    }

    pub const fn ram(offset: usize) -> Place {
        Place(offset as u32 | Self::RAM)
    }

    pub fn is_ram(self) -> bool {
        self.0 >= Self::RAM
    }

    pub fn offset(self) -> usize {
        (self.0 & !Self::RAM) as usize
    }
}

impl core::ops::Add<usize> for Place {
    type Output = Place;

    fn add(self, bytes: usize) -> Place {
        Place(self.0.wrapping_add(bytes as u32))
    }
}

/// The numbers are `JCSystem`'s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifetime {
    Persistent,
    UntilReset,
    UntilDeselect,
}

/// In flash it is `extra:14 length:15 class:16 owner:14 lifetime:2 element:3`, and then come the fields
/// or the elements, unless those are in RAM. It describes the object without the help of any package.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// An instance has none. Its cells are all its references, and then all its numbers, each
    /// starting with those of its remotest superclass.
    pub element: Option<Element>,
    pub lifetime: Lifetime,
    pub owner: Owner,
    /// Of an array, that of its elements.
    pub class: ClassId,
    /// In elements or cells.
    pub length: u16,
    /// How many of an instance's cells are references; or how many words the earlier transient arrays
    /// of the same lifetime take.
    pub extra: u16,
}

impl Header {
    pub const LONGEST: usize = (1 << 15) - 1;
    pub const MOST_EXTRA: usize = (1 << 14) - 1;
    const INSTANCE: u8 = 7;

    pub fn instance(owner: Owner, class: ClassId, references: u16, length: u16) -> Header {
        let lifetime = Lifetime::Persistent;
        Header { element: None, lifetime, owner, class, length, extra: references }
    }

    pub fn array(owner: Owner, element: Element, class: ClassId, length: u16) -> Header {
        Header { element: Some(element), ..Header::instance(owner, class, 0, length) }
    }

    #[inline]
    pub fn from_bytes(bytes: [u8; GRANULE]) -> Header {
        let bits = u64::from_le_bytes(bytes);
        Header {
            element: Element::from_byte(bits as u8 & 7),
            lifetime: match bits >> 3 & 3 {
                0 => Lifetime::Persistent,
                1 => Lifetime::UntilReset,
                _ => Lifetime::UntilDeselect,
            },
            owner: Owner((bits >> 5) as u16 & 0x3fff),
            class: ClassId((bits >> 19) as u16),
            length: (bits >> 35) as u16 & 0x7fff,
            extra: (bits >> 50) as u16,
        }
    }

    pub fn to_bytes(self) -> [u8; GRANULE] {
        let bits = u64::from(self.element.map_or(Self::INSTANCE, |it| it as u8))
            | (self.lifetime as u64) << 3
            | u64::from(self.owner.0) << 5
            | u64::from(self.class.0) << 19
            | u64::from(self.length) << 35
            | u64::from(self.extra) << 50;
        bits.to_le_bytes()
    }

    /// Of its fields or elements, in bytes.
    pub fn size(self) -> usize {
        usize::from(self.length) * self.element.map_or(size_of::<u16>(), Element::size)
    }

    /// What it takes of the persistent memory.
    pub fn granules(self) -> usize {
        1 + if self.lifetime == Lifetime::Persistent { self.size().div_ceil(GRANULE) } else { 0 }
    }

    /// What it takes of the transient memory.
    pub fn words(self) -> usize {
        if self.lifetime == Lifetime::Persistent { 0 } else { self.size().div_ceil(WORD) }
    }

    /// How many references its fields or elements start with.
    pub fn references(self) -> usize {
        usize::from(match self.element {
            None => self.extra.min(self.length),
            Some(Element::Reference) => self.length,
            Some(_) => 0,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Object {
    pub header: Header,
    /// Its first field or element.
    pub data: Place,
}
