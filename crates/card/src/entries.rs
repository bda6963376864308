//! The natives by which `mote.Installer` gives a package its statics, and calls its initialisers and `install`.

use mote_isa::card::{Entry, Signature, Type};

use crate::heap::{BUFFER, BUFFER_SIZE};
use crate::machine::Machine;
use crate::object::{ClassId, Header, Owner, UnitId};
use crate::stop::{OrFault, Step, Stop};
use crate::system::System;

impl Machine<'_, '_> {
    fn entry(&mut self, unit: UnitId, place: i32) -> Step<Entry> {
        self.units.get(unit)?.entries.get(place as usize).copied().or_fault()
    }

    pub fn load_parameters(&mut self, unit: UnitId, entry: i32) -> Step<u8> {
        let entry = self.entry(unit, entry)?;
        let parameters = self.units.get(unit)?.parameters_of(entry).or_fault()?;
        self.heap.ram_at(BUFFER, BUFFER_SIZE)?.fill(0);
        self.heap.write(BUFFER, parameters).map(|()| entry.length)
    }

    pub fn make_statics(&mut self, unit: UnitId) -> Step {
        let package = self.units.get(unit)?.header;
        let references = package.static_references;
        let length = references.saturating_add(package.static_numbers);
        let fits = usize::from(references) <= Header::MOST_EXTRA;
        Stop::NO_RESOURCE.unless(fits && usize::from(length) <= Header::LONGEST)?;
        let owner = Owner::new(unit, Entry::COMMON, 0);
        let header = Header::instance(owner, ClassId::NONE, references, length);
        self.heap.allocate(header, self.units.quota(unit), true).map(drop)
    }

    /// The entry takes the place of the native's own frame.
    pub fn enter(&mut self, [unit, entry, applet]: [i32; 3]) -> Step {
        let (unit, applet) = (UnitId(unit as u8), applet as u8);
        let Entry { method, context, length, .. } = self.entry(unit, entry)?;
        let signature = match length {
            0 => Signature::new(0, 0, Type::Void),
            _ => Signature::new(1, 2, Type::Void),
        };
        let arguments = [System::Buffer.reference().into(), 0, length.into()];
        self.state.selected = Owner::new(unit, context, applet);
        self.pop_frame()?;
        self.push_frame((unit, method.into()), signature, self.state.selected, &|_, place| {
            arguments.get(place).copied().or_fault()
        })
    }
}
