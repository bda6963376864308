//! The code that a slice may run: the library's, and that of the card's running apps.

use mote_isa::card::{Link, Name, Unit};
use mote_isa::verify::{Sealed, Verified};
use mote_package::Package;

use crate::classes::Cells;
use crate::heap::Bytes;
use crate::object::{ClassId, UnitId};
use crate::stop::{OrFault, Step, Stop};

/// `library/` of the compiler, compiled. A test keeps it current.
pub const LIBRARY: &[u8] = core::cfg_select! {
    feature = "crypto" => include_bytes!("library.bin"),
    _ => include_bytes!("library-plain.bin"),
};

/// The running apps' packages, by their slots in the store.
pub type Packages<'p> = [Option<Sealed<'p>>; UnitId::PACKAGES];

pub struct Units<'p> {
    packages: &'p Packages<'p>,
    pub library: Unit<'p>,
    /// The package that was last used.
    open: (UnitId, Unit<'p>),
    /// The latest answers of [`Self::cells_before`], which each use of a field asks for.
    pub climbs: [(Option<[ClassId; 2]>, Cells); 4],
}

impl<'p> Units<'p> {
    pub fn new(packages: &'p Packages<'p>) -> Self {
        let library = Package::parse(LIBRARY).and_then(|it| Unit::read(&it)).unwrap_or_default();
        Units {
            packages,
            library,
            open: (UnitId::LIBRARY, Unit::default()),
            climbs: Default::default(),
        }
    }

    /// An object may outlast its app's running, and is then out of every other's reach.
    #[inline]
    pub fn get(&mut self, unit: UnitId) -> Step<&Unit<'p>> {
        if unit == UnitId::LIBRARY {
            return Ok(&self.library);
        }
        if self.open.0 != unit {
            self.switch_to(unit)?;
        }
        Ok(&self.open.1)
    }

    #[inline(never)]
    fn switch_to(&mut self, unit: UnitId) -> Step {
        let package = self.package(unit).ok_or(Stop::SECURITY)?;
        self.open = (unit, *package.unit().card().or_fault()?);
        Ok(())
    }

    fn package(&self, unit: UnitId) -> Option<Verified<'p>> {
        self.packages.get(usize::from(unit.0)).copied()??.open()
    }

    pub fn is_running(&self, unit: UnitId) -> bool {
        matches!(self.packages.get(usize::from(unit.0)), Some(Some(_)))
    }

    /// What its manifest allows it.
    #[inline(never)]
    pub fn quota(&self, unit: UnitId) -> Bytes {
        let manifest = self.package(unit).map(|it| it.manifest());
        let [persistent, transient] = manifest
            .map_or([None; 2], |it| [it.storage, it.quota])
            .map(|it| it.map_or(usize::MAX, |bytes| bytes.get() as usize));
        Bytes { persistent, transient }
    }

    pub fn library_class(&self, name: Name) -> Step<ClassId> {
        let place = self.library.export(name).and_then(|it| it.class()).or_fault()?;
        Ok(ClassId::new(UnitId::LIBRARY, place))
    }

    pub fn link_class(&self, from: UnitId, link: Link) -> Step<ClassId> {
        link.place().map(|place| ClassId::new(from, place)).or_else(|it| self.library_class(it))
    }

    pub fn link_method(&self, from: UnitId, link: Link) -> Step<(UnitId, usize)> {
        link.place().map(|place| (from, place)).or_else(|name| {
            let place = self.library.export(name).and_then(|it| it.method()).or_fault()?;
            Ok((UnitId::LIBRARY, place))
        })
    }
}
