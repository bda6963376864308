//! Lets a process change the library's objects, which are in ROM.
//!
//! The first write copies the object into the block. Its identity stays the address in ROM, and the
//! overlay, a vector of such addresses each followed by its copy, says where its state now is.

use mote_heap::{Address, Header, Layout, Word};

use super::Object;
use crate::machine::{Machine, Result, Root};
use crate::value::{boxed, constant};

impl Machine<'_> {
    fn overlay(&self) -> Result<&[Word]> {
        match self.root(Root::Overlay)? {
            constant::HOLE => Ok(&[]),
            overlay => Ok(self.heap.contents(overlay.address())?),
        }
    }

    /// The record that holds the object's present state.
    pub fn home(&self, object: Object) -> Result<Address> {
        if object.0.in_rom() { self.home_of_built_in(object) } else { Ok(object.0) }
    }

    fn home_of_built_in(&self, object: Object) -> Result<Address> {
        let entry =
            self.overlay()?.as_chunks().0.iter().find(|[original, _]| *original == object.word());
        Ok(entry.map_or(object.0, |[_, copy]| copy.address()))
    }

    /// Whether the object is the library's, and as the library made it.
    pub fn is_pristine(&self, object: Object) -> Result<bool> {
        Ok(self.home(object)?.in_rom())
    }

    pub(super) fn copy_to_overlay(&mut self, object: Object) -> Result<()> {
        if !self.is_pristine(object)? {
            return Ok(());
        }
        let (body, length) = (self.body(object)?, self.overlay()?.len());
        let copy = Object(self.heap.duplicate(object.0)?);
        if body.at != body.home {
            let values = Object(self.heap.duplicate(body.at)?);
            self.set_word(copy.0 + Object::SHAPE, values.word())?;
        }
        if let Some(dense) = self.dense(&body)?.filter(|dense| dense.length > 0) {
            let elements = self.heap.duplicate(dense.vector)?;
            self.set_word(copy.0 + Object::FIRST_SLOT, boxed(elements))?;
        }
        let overlay = self.heap.allocate(Header::new(Layout::Vector, length + 2), copy.word())?;
        self.set_word(overlay + 1, object.word())?;
        if length > 0 {
            self.heap.copy(self.root(Root::Overlay)?.address() + 1, overlay + 3, length)?;
        }
        self.cache.clear();
        self.set_root(Root::Overlay, boxed(overlay))
    }
}
