//! What the firmware is told of an exception that an applet did not catch.

use mote_isa::card::Unit;
use mote_package::Package;
use mote_store::Slot;

use crate::object::{ClassId, UnitId};
use crate::units::LIBRARY;

/// An instruction of an app.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    /// The app's slot in the store.
    pub slot: u8,
    pub offset: u16,
}

/// Where an exception was thrown, and then the calls that led there, without the library's.
#[derive(Clone, Copy, Debug)]
pub struct Trace {
    sites: [Site; 5],
    length: u8,
}

impl Trace {
    pub const NONE: Trace = Trace { sites: [Site { slot: 0, offset: 0 }; _], length: 0 };

    /// It gives nothing once it is full.
    pub fn push(&mut self, site: Site) -> Option<()> {
        *self.sites.get_mut(usize::from(self.length))? = site;
        self.length += 1;
        Some(())
    }

    fn sites(&self) -> &[Site] {
        self.sites.get(..self.length.into()).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Thrown {
    /// A fault has none.
    pub(crate) class: Option<ClassId>,
    /// That of a `CardRuntimeException`.
    pub(crate) reason: Option<u16>,
    pub(crate) is_status: bool,
    pub(crate) trace: Trace,
}

impl Thrown {
    /// Whether it was an applet's way to give a status word.
    pub fn is_status(&self) -> bool {
        self.is_status
    }

    /// The app that threw it, or that called the part of the library which did.
    pub fn slot(&self) -> Option<Slot> {
        self.trace.sites().first().map(|site| Slot(site.slot))
    }

    /// Writes its class and reason, and then a line for each place. `package` gives the one in a slot.
    pub fn describe<'p>(
        &self,
        package: &dyn Fn(Slot) -> Option<&'p [u8]>,
        write: &mut dyn FnMut(&str),
    ) {
        let open = |unit: UnitId| {
            let bytes = if unit == UnitId::LIBRARY { LIBRARY } else { package(Slot(unit.0))? };
            Package::parse(bytes).ok()
        };
        write(self.class.map_or("a fault of the code or of the flash", |class| {
            let name = open(class.unit()).and_then(|it| Unit::exception_name(&it, class.place()));
            name.unwrap_or("Throwable")
        }));
        if let Some(reason) = self.reason {
            write(", reason ");
            write_number(reason.into(), 16, 4, write);
        }
        for &Site { slot, offset } in self.trace.sites() {
            let lines = open(UnitId(slot)).and_then(|it| it.lines().ok());
            // The same form as the other engines', which `mote logs` looks up for a stripped package.
            let (file, line) = match lines.and_then(|it| it.locate(offset.into())) {
                Some(place) => (str::from_utf8(place.file).unwrap_or_default(), place.line),
                None => ("<code>", offset.into()),
            };
            ["\n    at ", file, ":"].into_iter().for_each(&mut *write);
            write_number(line, 10, 1, write);
        }
    }
}

/// Core's formatting would take 3 KB of a secure chip's flash.
fn write_number(number: u32, base: u32, least_digits: u32, write: &mut dyn FnMut(&str)) {
    let (mut digits, mut count, mut rest) = ([0; 10], 0, number);
    for digit in digits.iter_mut().rev() {
        *digit = b"0123456789ABCDEF"[(rest % base) as usize % 16];
        (rest, count) = (rest / base, count + 1);
        if rest == 0 && count >= least_digits {
            break;
        }
    }
    let digits = digits.get(digits.len() - count as usize..).unwrap_or_default();
    write(str::from_utf8(digits).unwrap_or_default());
}
