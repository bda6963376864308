//! The entries of a card package's tables. Each is read in place, so none has padding or alignment.

use core::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};

use super::{Link, Name, Signature};

const _: () = assert!(cfg!(target_endian = "little"), "tables are read in place");

/// What the card must know of a package as a whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, packed)]
pub struct Header {
    /// The [version](super::LIBRARY_VERSION) of the library that it was compiled against.
    pub library: u16,
    /// A digest of all that gives meaning to its objects in flash: its classes in order, their
    /// superclasses, their fields' names and types, its final static arrays, and its contexts. An update must have the same.
    pub layout: [u8; 8],
    /// The cells of its static fields. The library's are in RAM, and are cleared by a reset.
    pub static_references: u16,
    pub static_numbers: u16,
}

/// A method that the card runs by itself: a static initialiser, or an applet's `install`.
/// The initialisers come first, in the order in which they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, packed)]
pub struct Entry {
    pub method: u16,
    /// The context that it runs in. Each Java package with an applet has one, counted from zero.
    pub context: u8,
    /// Of the parameters of `install`: the AID, no control information and the applet's own data, each
    /// after its length. It is zero for an initialiser.
    pub length: u8,
    /// Where they start in [`Unit::parameters`](super::Unit::parameters).
    pub start: u16,
}

impl Entry {
    /// The context of the initialisers in Java packages that have no applet. What they make is open to
    /// all the contexts of their unit.
    pub const COMMON: u8 = 15;
    pub const LONGEST_PARAMETERS: u8 = 127;
    /// In one unit.
    pub const MOST: usize = u8::MAX as usize;

    pub const fn is_initialiser(self) -> bool {
        self.length == 0
    }
}

/// What the parameters of an applet's `install` say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Applet<'a> {
    pub aid: &'a [u8],
    pub data: &'a [u8],
}

impl<'a> Applet<'a> {
    pub const AID_LENGTHS: RangeInclusive<usize> = 5..=16;

    pub fn parse(parameters: &'a [u8]) -> Option<Self> {
        let (&length, rest) = parameters.split_first()?;
        let (aid, [0, length, data @ ..]) = rest.split_at_checked(length.into())? else {
            return None;
        };
        let is_sound = Self::AID_LENGTHS.contains(&aid.len())
            && data.len() == usize::from(*length)
            && parameters.len() <= Entry::LONGEST_PARAMETERS.into();
        is_sound.then_some(Applet { aid, data })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, packed)]
pub struct Method {
    /// Where its code starts. It ends where the next method's starts.
    pub offset: u16,
    /// The registers of its frame, with its parameters.
    pub references: u8,
    pub numbers: u8,
    pub signature: Signature,
}

/// They are in the order of their methods, and within one an inner handler comes before an outer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, packed)]
pub struct Handler {
    /// It covers the instructions that start in `start..end`.
    pub start: u16,
    pub end: u16,
    pub target: u16,
    /// What it catches, as a place in the pool of classes.
    pub class: u8,
    /// The reference register that gets the exception.
    pub register: u8,
}

/// A class or an interface. Objects in flash hold its place in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, packed)]
pub struct Class {
    pub name: Name,
    /// One of the same unit comes earlier in the table.
    pub superclass: Link,
    pub flags: ClassFlags,
    /// The cells of the fields that it declares itself.
    pub references: u8,
    pub numbers: u8,
    /// Where its members end. They start where those of the class before it end.
    pub members_end: u16,
}

impl Class {
    /// In one unit.
    pub const MOST: usize = 1 << 11;
    /// The most superclasses that one has in its own unit.
    pub const DEEPEST: usize = 32;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct ClassFlags(u8);

bitflags::bitflags! {
    impl ClassFlags: u8 {
        const INTERFACE = 1;
        /// It is `Shareable`, or an interface that extends that.
        const SHAREABLE = 2;
    }
}

/// A virtual method that a class has, or an interface that it implements or extends, however
/// indirectly. What its superclass has may be left out. A class's are in order of their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, packed)]
pub struct Member {
    pub name: Name,
    /// `shared:1 method:15`
    target: u16,
}

impl Member {
    const SHARED: u16 = 1 << 15;
    /// In place of a method: it is an interface, or the method is that of a superclass.
    const NO_METHOD: u16 = !Self::SHARED;
    pub const MOST_METHODS: usize = Self::NO_METHOD as usize;

    pub const fn new(name: Name, method: Option<u16>, is_shared: bool) -> Member {
        let method = if let Some(method) = method { method } else { Self::NO_METHOD };
        Member { name, target: method | if is_shared { Self::SHARED } else { 0 } }
    }

    /// Its place in the table of methods. There is none for an interface, or for a method that the
    /// class inherits and lists only in order to share it.
    #[inline]
    pub fn method(self) -> Option<usize> {
        Some(self.target & !Self::SHARED).filter(|&it| it != Self::NO_METHOD).map(usize::from)
    }

    /// Whether it is an interface that extends `Shareable`, or a method of such an interface that the
    /// class implements. A member is shared if any superclass's of the same name is.
    #[inline]
    pub const fn is_shared(self) -> bool {
        self.target & Self::SHARED != 0
    }
}

/// A class, static method or constructor of the library that packages may name. They are in order of
/// their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, packed)]
pub struct Export {
    pub name: Name,
    /// `is_class:1 place:15`
    target: u16,
}

impl Export {
    const CLASS: u16 = 1 << 15;

    pub const fn of_class(name: Name, place: u16) -> Export {
        Export { name, target: place | Self::CLASS }
    }

    pub const fn of_method(name: Name, place: u16) -> Export {
        Export { name, target: place }
    }

    pub fn class(self) -> Option<usize> {
        self.target.checked_sub(Self::CLASS).map(usize::from)
    }

    pub fn method(self) -> Option<usize> {
        (self.target < Self::CLASS).then_some(self.target.into())
    }
}
