//! Objects.
//!
//! An object is a record: a header with its [`Class`], a [`Shape`], and then slots. A plain object
//! keeps its properties' values in those slots; other classes keep their internal state there. When
//! the values do not fit, they move to a *body* that is laid out like a plain object, and the
//! object's shape field points to that instead. The pointer's tag tells which it is.

mod access;
mod arrays;
mod built_ins;
mod class;
mod functions;
mod globals;
mod overlay;
mod own;
mod private;
mod shape;
mod storage;
mod table;
pub mod typed;

pub use access::Lookup;
pub use arrays::Dense;
pub use built_ins::{BuiltIn, rom_binding};
pub use class::Class;
pub use functions::Closure;
use mote_heap::{Address, Header, Heap, Word};
pub use own::{Accessor, Own};
pub use shape::Shape;

use crate::machine::{Machine, OrFault, Result};
use crate::value::{OBJECT, Value, constant};

/// An object's identity. For one in ROM, its present state may be in the overlay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Object(pub Address);

impl Object {
    pub const SHAPE: usize = 1;
    pub const FIRST_SLOT: usize = 2;

    #[inline(always)]
    pub const fn word(self) -> Word {
        Word::pointer(OBJECT, self.0)
    }

    #[inline(always)]
    pub fn of(word: Word) -> Option<Object> {
        word.has_tag(OBJECT).then(|| Object(word.address()))
    }

    /// The body and the shape of an object in RAM.
    #[inline(always)]
    pub fn body_in_ram(self, heap: &Heap) -> Option<(Address, Word)> {
        let shape = *heap.ram().get(self.0.index() + Self::SHAPE)?;
        match Object::of(shape) {
            None => Some((self.0, shape)),
            Some(Object(body)) => {
                core::hint::cold_path();
                Some((body, *heap.ram().get(body.index() + Self::SHAPE)?))
            }
        }
    }
}

impl From<Object> for Value {
    #[inline(always)]
    fn from(object: Object) -> Value {
        Value::word(object.word())
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Attributes: u8 {
        const WRITABLE = 1;
        const ENUMERABLE = 2;
        const CONFIGURABLE = 4;
        /// The slot holds a vector of the getter and the setter.
        const ACCESSOR = 8;

        /// What an assignment gives.
        const PLAIN = 1 | 2 | 4;
        const HIDDEN = 1 | 4;
    }
}

/// Where an object's state is.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub object: Object,
    /// The record: the object itself, or its copy in the overlay.
    pub home: Address,
    pub header: Header,
    /// Where the shape and the values are: `home`, until they outgrow it.
    pub at: Address,
    pub shape: Shape,
}

impl Body {
    pub fn class(&self) -> Class {
        Class(self.header.class())
    }

    pub fn slot(&self, position: usize) -> Address {
        self.at + Object::FIRST_SLOT + position
    }

    pub fn internal(&self, index: usize) -> Address {
        self.home + Object::FIRST_SLOT + index
    }

    /// Functions and `arguments` work their properties out until they have a body to keep them in.
    pub fn is_lazy(&self) -> bool {
        self.at == self.home && matches!(self.class(), Class::FUNCTION | Class::ARGUMENTS)
    }
}

impl Machine<'_> {
    pub fn body(&self, object: Object) -> Result<Body> {
        let home = self.home(object)?;
        let [header, shape] = self.heap.array(home)?;
        let (at, shape) = match Object::of(shape) {
            None => (home, shape),
            Some(Object(body)) => (body, self.word_at(body + Object::SHAPE)?),
        };
        Ok(Body { object, home, header: Header(header), at, shape: Shape(shape.address()) })
    }

    pub fn class_of(&self, object: Object) -> Result<Class> {
        Ok(Class(self.heap.header(self.home(object)?)?.class()))
    }

    /// An object with these internal slots.
    pub fn new_object(
        &mut self,
        class: Class,
        prototype: Option<Object>,
        slots: &[Word],
    ) -> Result<Object> {
        let shape = self.first_shape(class, prototype)?;
        let object = self.allocate_object(class, shape, slots.len())?;
        self.heap.write(object.0 + Object::FIRST_SLOT, slots)?;
        Ok(object)
    }

    /// An object whose slots are all undefined.
    pub fn allocate_object(&mut self, class: Class, shape: Shape, slots: usize) -> Result<Object> {
        let header = class.header(u8::try_from(slots + 1).ok().or_fault()?);
        let object = self.heap.allocate(header, constant::UNDEFINED)?;
        self.set_word(object + Object::SHAPE, shape.word())?;
        Ok(Object(object))
    }

    /// Where an internal slot is.
    pub fn internal(&self, object: Object, index: usize) -> Result<Address> {
        let home = self.home(object)?;
        let slots = self.heap.header(home)?.fields().saturating_sub(1);
        (index < slots).then(|| home + Object::FIRST_SLOT + index).or_fault()
    }
}
