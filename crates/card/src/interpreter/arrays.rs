//! Making arrays, and reading and writing their elements.

use mote_isa::card::{Element, Type};

use crate::classes::Target;
use crate::machine::Machine;
use crate::object::{ClassId, Header, Object, Place, Reference};
use crate::stop::{OrFault, Step, Stop};
use crate::transfer::{Atomicity, Origin};

impl Machine<'_, '_> {
    pub fn array_header(&self, length: i32, element: Element, class: ClassId) -> Step<Header> {
        let length = u16::try_from(length).map_err(|_| Stop::NEGATIVE_SIZE)?;
        Ok(Header::array(self.state.frame.owner, element, class, length))
    }

    pub(super) fn new_array(
        &mut self,
        length: i32,
        element: Element,
        class: ClassId,
    ) -> Step<Reference> {
        self.allocate(self.array_header(length, element, class)?)
    }

    #[inline]
    pub(super) fn array(&self, reference: Reference) -> Step<(Object, Element)> {
        let array = self.reach(reference)?;
        Ok((array, array.header.element.or_fault()?))
    }

    /// Where so many elements lie, from `start` on.
    #[inline]
    fn elements(array: Object, element: Element, start: i32, count: i32) -> Step<Place> {
        let is_inside = start >= 0 && count >= 0 && start + count <= array.header.length.into();
        Stop::OUT_OF_BOUNDS.unless(is_inside).map(|()| array.data + start as usize * element.size())
    }

    pub fn byte_range(&self, array: Reference, start: i32, count: i32) -> Step<Place> {
        let (array, element) = self.array(array)?;
        Stop::Fault.unless(element == Element::Byte)?;
        Self::elements(array, element, start, count)
    }

    #[inline]
    fn element(&self, array: Reference, index: i32, kind: Type) -> Step<(Header, Place, usize)> {
        let (array, element) = self.array(array)?;
        let held = match element {
            Element::Int => Type::Int,
            Element::Reference => Type::Reference,
            _ => Type::Number,
        };
        Stop::Fault.unless(held == kind)?;
        Ok((array.header, Self::elements(array, element, index, 1)?, element.size()))
    }

    pub(super) fn get_element(&self, array: Reference, index: i32, kind: Type) -> Step<i32> {
        let (_, place, size) = self.element(array, index, kind)?;
        let view = self.heap.view();
        Ok(match size {
            1 => view.get::<i8>(place).into(),
            2 => view.get::<i16>(place).into(),
            _ => view.get(place),
        })
    }

    pub(super) fn put_element(
        &mut self,
        array: Reference,
        index: i32,
        kind: Type,
        value: i32,
    ) -> Step {
        let (array, place, size) = self.element(array, index, kind)?;
        if kind == Type::Reference && value != 0 {
            Self::require_storable(value.into())?;
            let target = Target { element: None, class: array.class };
            let stored = self.look_at(value.into())?.header;
            Stop::ARRAY_STORE.unless(self.units.is_instance(stored, target)?)?;
        }
        self.heap.write(place, value.to_le_bytes().get(..size).or_fault()?)
    }

    pub(super) fn fill(&mut self, array: Reference, start: i32, bytes: &[u8]) -> Step {
        let (array, element) = self.array(array)?;
        Stop::Fault.unless(element != Element::Reference)?;
        let count = bytes.len().div_ceil(element.size());
        let place = Self::elements(array, element, start, count as i32)?;
        self.transfer(Origin::Code(bytes), place, bytes.len(), Atomicity::Atomic)
    }
}
