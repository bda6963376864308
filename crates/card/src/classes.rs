//! Questions about classes, each answered by climbing from one to its superclasses.
//!
//! A unit's class comes after its superclass or extends one of the library's, so every climb ends.

use mote_isa::card::{Class, ClassFlags, Element, Link, Name};

use crate::object::{ClassId, Header, UnitId};
use crate::stop::{OrFault, Step, Stop};
use crate::units::Units;

pub const OBJECT: Name = Name::of("java.lang.Object");
const SHAREABLE: Name = Name::of("javacard.framework.Shareable");

/// What a class has under a name.
#[derive(Clone, Copy, Debug, Default)]
pub struct Found {
    pub exists: bool,
    pub method: Option<(UnitId, usize)>,
    pub is_shared: bool,
}

/// Numbers of cells.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cells {
    pub references: u16,
    pub numbers: u16,
}

/// The type in a cast or a test: a class, or an array.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub element: Option<Element>,
    pub class: ClassId,
}

impl Units<'_> {
    pub fn class(&mut self, class: ClassId) -> Step<Class> {
        self.get(class.unit())?.classes.get(class.place()).copied().or_fault()
    }

    fn superclass(&mut self, class: ClassId) -> Step<Option<ClassId>> {
        match self.class(class)?.superclass {
            Link::NONE => Ok(None),
            link => self.link_class(class.unit(), link).map(Some),
        }
    }

    /// The class whose methods an object has.
    pub fn class_of(&self, header: Header) -> Step<ClassId> {
        if header.element.is_some() { self.library_class(OBJECT) } else { Ok(header.class) }
    }

    /// The fields of a class, with those that it inherits.
    pub fn cells(&mut self, class: ClassId) -> Step<Cells> {
        let (mut cells, mut next) = (Cells::default(), Some(class));
        while let Some(class) = next {
            let Class { references, numbers, .. } = self.class(class)?;
            cells.references += u16::from(references);
            cells.numbers += u16::from(numbers);
            next = self.superclass(class)?;
        }
        Ok(cells)
    }

    /// The fields that come before those which `declarer` gives to an instance of `class`.
    #[inline]
    pub fn cells_before(&mut self, class: ClassId, declarer: ClassId) -> Step<Cells> {
        let (pair, place) = (Some([class, declarer]), declarer.place() % self.climbs.len());
        if self.climbs[place].0 != pair {
            Stop::Fault.unless(self.extends(class, declarer)?)?;
            let cells =
                self.superclass(declarer)?.map_or(Ok(Cells::default()), |it| self.cells(it));
            self.climbs[place] = (pair, cells?);
        }
        Ok(self.climbs[place].1)
    }

    fn extends(&mut self, class: ClassId, ancestor: ClassId) -> Step<bool> {
        let mut next = Some(class);
        while let Some(class) = next.filter(|&it| it != ancestor) {
            next = self.superclass(class)?;
        }
        Ok(next.is_some())
    }

    /// It climbs past a method that it has found only to learn whether that is shared.
    pub fn find(&mut self, class: ClassId, name: Name, wants_shared: bool) -> Step<Found> {
        let (mut found, mut next) = (Found::default(), Some(class));
        while let Some(class) = next.filter(|_| wants_shared || found.method.is_none()) {
            if let Some(member) = self.get(class.unit())?.member(class.place(), name) {
                found.exists = true;
                found.is_shared |= member.is_shared();
                found.method = found.method.or(member.method().map(|it| (class.unit(), it)));
            }
            next = self.superclass(class)?;
        }
        Ok(found)
    }

    /// Interfaces are matched by name, since each package that uses one has its own copy.
    fn is_subtype(&mut self, class: ClassId, target: ClassId) -> Step<bool> {
        let Class { name, flags, .. } = self.class(target)?;
        if flags.contains(ClassFlags::INTERFACE) {
            Ok(self.class(class)?.name == name || self.find(class, name, false)?.exists)
        } else {
            Ok(name == OBJECT || self.extends(class, target)?)
        }
    }

    pub fn is_instance(&mut self, object: Header, target: Target) -> Step<bool> {
        match (object.element, target.element) {
            (_, None) => self.is_subtype(self.class_of(object)?, target.class),
            (Some(Element::Reference), Some(Element::Reference)) => {
                self.is_subtype(object.class, target.class)
            }
            (element, wanted) => Ok(element == wanted),
        }
    }

    /// Whether code on the other side of the firewall may ask if an object is of this type.
    pub fn may_ask(&mut self, object: Header, target: Target) -> Step<bool> {
        Ok(target.element.is_none()
            && self.class(target.class)?.flags.contains(ClassFlags::SHAREABLE)
            && self.find(self.class_of(object)?, SHAREABLE, false)?.exists)
    }
}
