//! The six sub-pools, through which code names classes, methods and fields.

use bytemuck::{Pod, Zeroable};
use mote_package::CHECKSUM;

use super::Type;
use super::unit::take_table;

/// How packages and the library name each other's parts: 31 bits of the CRC-32 of a text.
///
/// | Of | The text |
/// |---|---|
/// | A class or an interface | `javacard.framework.APDU` |
/// | A static method or a constructor | `javacard.framework.OwnerPIN.<init>(byte,byte)` |
/// | A virtual method | `process(javacard.framework.APDU)` |
/// | One that only its own Java package can override | `com.example:check(byte[],short)` |
///
/// A name grants nothing, so one that is forged gains nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C, packed)]
pub struct Name(pub u32);

impl Name {
    pub const fn of(text: &str) -> Name {
        Name(CHECKSUM.checksum(text.as_bytes()) & !Link::OWN)
    }
}

/// A class or a method: a place in this unit's own table, or the name of one of the library's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C, packed)]
pub struct Link(u32);

impl Link {
    const OWN: u32 = 1 << 31;
    /// The superclass of `Object` and of an interface.
    pub const NONE: Link = Link(u32::MAX);

    pub const fn own(place: u16) -> Link {
        Link(Self::OWN | place as u32)
    }

    pub const fn library(name: Name) -> Link {
        Link(name.0 & !Self::OWN)
    }

    /// Its place in this unit's table, or else its name in the library.
    #[inline]
    pub const fn place(self) -> Result<usize, Name> {
        if self.0 & Self::OWN == 0 { Err(Name(self.0)) } else { Ok((self.0 ^ Self::OWN) as usize) }
    }
}

/// The registers that a method's parameters take, its receiver included, and what it gives.
/// It is `result:2 numbers:7 references:7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C, packed)]
pub struct Signature(u16);

impl Signature {
    /// Of references, and again of numbers.
    pub const MOST: u8 = 127;

    pub const fn new(references: u8, numbers: u8, result: Type) -> Signature {
        let (references, numbers) = (references & Self::MOST, numbers & Self::MOST);
        Signature(references as u16 | (numbers as u16) << 7 | (result as u16) << 14)
    }

    #[inline]
    pub const fn references(self) -> u8 {
        self.0 as u8 & Self::MOST
    }

    #[inline]
    pub const fn numbers(self) -> u8 {
        (self.0 >> 7) as u8 & Self::MOST
    }

    #[inline]
    pub const fn result(self) -> Type {
        Type::from_bits((self.0 >> 14) as u8)
    }
}

/// A method whose code is known without its receiver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C, packed)]
pub struct StaticMethod {
    pub method: Link,
    pub signature: Signature,
}

/// A method of a class or of an interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C, packed)]
pub struct VirtualMethod {
    pub name: Name,
    pub signature: Signature,
    /// 1 if it is called through an interface that extends `Shareable`.
    pub is_shared: u8,
}

/// A virtual method as one class has it, by its own code or by inheritance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C, packed)]
pub struct SuperMethod {
    pub name: Name,
    pub signature: Signature,
    /// A place in the pool of classes.
    pub class: u8,
}

/// One of this unit's static fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C, packed)]
pub struct StaticField {
    /// Its first cell among the unit's references, or among its numbers.
    pub cell: u16,
    /// A [`Type`].
    pub kind: u8,
}

/// A field of one of this unit's classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C, packed)]
pub struct InstanceField {
    /// The class that declares it, as a place in the table of classes.
    pub class: u16,
    /// Its first cell among the references that this class declares, or among its numbers.
    pub cell: u8,
    /// A [`Type`].
    pub kind: u8,
}

/// The section is these tables in order, each after a 16-bit count.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pools<'a> {
    pub classes: &'a [Link],
    pub static_methods: &'a [StaticMethod],
    pub virtual_methods: &'a [VirtualMethod],
    pub super_methods: &'a [SuperMethod],
    pub static_fields: &'a [StaticField],
    pub instance_fields: &'a [InstanceField],
}

impl<'a> Pools<'a> {
    pub(super) fn parse(mut bytes: &'a [u8]) -> Option<Self> {
        let bytes = &mut bytes;
        let pools = Pools {
            classes: take_table(bytes)?,
            static_methods: take_table(bytes)?,
            virtual_methods: take_table(bytes)?,
            super_methods: take_table(bytes)?,
            static_fields: take_table(bytes)?,
            instance_fields: take_table(bytes)?,
        };
        bytes.is_empty().then_some(pools)
    }
}
