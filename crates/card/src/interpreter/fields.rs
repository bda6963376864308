//! Instance fields and static fields.

use mote_isa::card::Type;

use super::Next;
use crate::classes::Cells;
use crate::heap::{LIBRARY_STATIC_CELLS, LIBRARY_STATICS};
use crate::machine::Machine;
use crate::object::{ClassId, Header, Object, Owner, Place, Reference, UnitId};
use crate::stop::{OrFault, Step, Stop};

#[derive(Clone, Copy)]
pub struct Field {
    place: Place,
    kind: Type,
}

impl Field {
    /// The object's own header says which cells are references, so no package can misread one.
    fn of(object: Object, before: Cells, cell: u16, kind: u8) -> Step<Field> {
        let (kind, references) = (Type::from_bits(kind), object.header.references());
        let (first, end) = match kind {
            Type::Reference => (before.references.into(), references),
            _ => (references + usize::from(before.numbers), object.header.length.into()),
        };
        let cell = first + usize::from(cell);
        Stop::Fault.unless(object.header.element.is_none() && cell + kind.cells() <= end)?;
        Ok(Field { place: object.data + 2 * cell, kind })
    }
}

impl Machine<'_, '_> {
    pub(super) fn instance_field(&mut self, object: Reference, place: i32) -> Step<Field> {
        let object = self.reach(object)?;
        let field = *self.unit()?.pools.instance_fields.get(place as usize).or_fault()?;
        let declarer = ClassId::new(self.state.frame.unit, field.class.into());
        let before = self.units.cells_before(self.units.class_of(object.header)?, declarer)?;
        Field::of(object, before, field.cell.into(), field.kind)
    }

    pub(super) fn own_field(&mut self, place: i32) -> Step<Field> {
        let this = self.value(0, Type::Reference)?;
        self.instance_field(this.into(), place)
    }

    pub(super) fn static_field(&mut self, place: i32) -> Step<Field> {
        let field = *self.unit()?.pools.static_fields.get(place as usize).or_fault()?;
        let statics = match self.state.frame.unit {
            UnitId::LIBRARY => {
                let references = self.units.library.header.static_references;
                let length = LIBRARY_STATIC_CELLS as u16;
                let header = Header::instance(Owner::RUNTIME, ClassId::NONE, references, length);
                Object { header, data: LIBRARY_STATICS }
            }
            unit => self.look_at(self.heap.view().account(unit).statics)?,
        };
        Field::of(statics, Cells::default(), field.cell, field.kind)
    }

    pub(super) fn get(&self, Field { place, kind }: Field) -> Next {
        let view = self.heap.view();
        let value = if kind == Type::Int { view.get(place) } else { view.get::<u16>(place).into() };
        Next::GiveAs(kind, value)
    }

    pub(super) fn put(&mut self, Field { place, kind }: Field, operand: i32) -> Step<Next> {
        let value = self.value(operand as u8, kind)?;
        if kind == Type::Reference {
            Self::require_storable(value.into())?;
        }
        self.heap.write(place, value.to_le_bytes().get(..2 * kind.cells()).or_fault()?)?;
        Ok(Next::Continue)
    }
}
