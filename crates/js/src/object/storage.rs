//! Changes what properties an object stores, and keeps the lookup cache true as it does.

use mote_heap::{Header, Layout, Word};

use super::shape::Property;
use super::table::{Summary, Table};
use super::{Attributes, Body, Class, Dense, Object, Shape};
use crate::cache::{Access, Question};
use crate::machine::{Machine, OrFault, Result, Root};
use crate::pace::Pace;
use crate::strings::{PropertyKey, name};
use crate::value::constant;

/// Names made at run time suggest a dictionary, whose shapes would never be shared.
const LONGEST_COMPUTED_CHAIN: usize = 8;

impl Machine<'_> {
    /// The body, ready to be changed: out of ROM, and with no lazy properties.
    pub(super) fn changeable(&mut self, object: Object) -> Result<Body> {
        self.copy_to_overlay(object)?;
        let body = self.body(object)?;
        if !body.is_lazy() {
            return Ok(body);
        }
        match body.class() {
            Class::FUNCTION => self.realize_function(object, body)?,
            _ => self.realize_arguments(body)?,
        }
        self.body(object)
    }

    /// Adds a property that the object does not have.
    pub fn add_stored(
        &mut self,
        object: Object,
        key: PropertyKey,
        attributes: Attributes,
        word: Word,
    ) -> Result<()> {
        let mut body = self.changeable(object)?;
        let count = self.positions(body.shape)?;
        let is_computed = key.0.is_pointer() && !self.is_private(key);
        let longest = if is_computed { LONGEST_COMPUTED_CHAIN } else { Shape::LONGEST_CHAIN };
        if self.is_table(body.shape) || count >= longest || key.0.is_int() {
            let mut table = self.own_table(&mut body, 1)?;
            let position = self.add_to_table(&mut table, key, attributes)?;
            self.set_word(body.slot(position), word)?;
        } else {
            let shape = self.extended(body.shape, key, attributes)?;
            let is_plain = body.class() == Class::OBJECT;
            let has_slots = body.at != body.home || is_plain;
            if !has_slots || self.heap.header(body.at)?.fields() <= count + 1 {
                let roomier = self.allocate_object(Class::BODY, shape, count + 2 + count / 2)?;
                self.heap.copy(body.slot(0), roomier.0 + Object::FIRST_SLOT, count)?;
                self.adopt_body(&mut body, roomier)?;
            }
            if is_plain && body.at != body.home {
                self.learn_size(shape)?;
            }
            self.set_word(body.at + Object::SHAPE, shape.word())?;
            self.set_word(body.slot(count), word)?;
        }
        if key.0.is_int() && self.is_watched(object, body.shape)? {
            self.set_root(Root::IndexedPrototypes, constant::TRUE)?;
        }
        self.properties_changed(object, body.shape, key)
    }

    /// Gives a plain object that has no properties room for `count`, and for a few more.
    pub fn reserve_properties(&mut self, object: Object, count: usize) -> Result<()> {
        let mut body = self.body(object)?;
        let room = self.heap.header(body.at)?.fields().saturating_sub(1);
        if count > room && !body.at.in_rom() && !self.is_table(body.shape) {
            let roomier = self.allocate_object(Class::BODY, body.shape, count + room.min(4))?;
            self.adopt_body(&mut body, roomier)?;
        }
        Ok(())
    }

    /// Gives a property that the object stores a new value and new attributes.
    pub(super) fn replace_stored(
        &mut self,
        object: Object,
        key: PropertyKey,
        attributes: Attributes,
        word: Word,
    ) -> Result<()> {
        let mut body = self.changeable(object)?;
        let mut property = self.stored(&body, key)?;
        if property.attributes != attributes {
            let table = self.own_table(&mut body, 0)?;
            property = self.stored(&body, key)?;
            self.set_attributes(table, property.position, attributes)?;
            self.properties_changed(object, body.shape, key)?;
        } else if key == name::PROTOTYPE {
            self.forget_constructor(object);
        }
        self.set_word(body.slot(property.position), word)
    }

    pub(super) fn remove_stored(&mut self, object: Object, key: PropertyKey) -> Result<()> {
        let mut body = self.changeable(object)?;
        let table = self.own_table(&mut body, 0)?;
        let position = self.stored(&body, key)?.position;
        self.remove_from_table(table, position)?;
        self.set_word(body.slot(position), constant::UNDEFINED)?;
        self.properties_changed(object, body.shape, key)
    }

    fn stored(&self, body: &Body, key: PropertyKey) -> Result<Property> {
        self.find_property(body.shape, key)?.or_fault()
    }

    pub fn is_extensible(&self, object: Object) -> Result<bool> {
        Ok(!self.summary(self.body(object)?.shape)?.sealed)
    }

    pub fn prevent_extensions(&mut self, object: Object) -> Result<()> {
        let mut body = self.changeable(object)?;
        self.make_sparse(&mut body)?;
        let table = self.own_table(&mut body, 0)?;
        self.set_summary(table.shape, Summary { sealed: true, ..table.summary })
    }

    pub fn prototype_of(&self, object: Object) -> Result<Option<Object>> {
        self.shape_prototype(self.body(object)?.shape)
    }

    pub fn set_prototype(&mut self, object: Object, prototype: Option<Object>) -> Result<()> {
        self.copy_to_overlay(object)?;
        let body = self.body(object)?;
        if !self.is_table(body.shape) && self.positions(body.shape)? == 0 {
            let shape = self.first_shape(body.class(), prototype)?;
            self.set_word(body.at + Object::SHAPE, shape.word())?;
        } else {
            prototype.map(|prototype| self.make_prototype(prototype)).transpose()?;
            let table = self.own_table(&mut self.body(object)?, 0)?;
            self.set_word(
                table.shape.0 + Shape::PROTOTYPE,
                prototype.map_or(constant::NULL, Object::word),
            )?;
        }
        self.cache.clear();
        Ok(())
    }

    /// Readies an object to be inherited from, and gives a number to hash it by.
    pub(super) fn make_prototype(&mut self, object: Object) -> Result<u32> {
        let body = self.body(object)?;
        let known = self.summary(body.shape)?.prototype_id;
        if known == 0 && self.may_have_elements(&body)? {
            self.set_root(Root::IndexedPrototypes, constant::TRUE)?;
        }
        if object.0.in_rom() {
            return Ok(object.0.0);
        } else if known != 0 {
            return Ok(known);
        }
        let mut body = self.changeable(object)?;
        self.make_sparse(&mut body)?;
        let table = self.own_table(&mut body, 0)?;
        let prototype_id = self.next_id()? & 0x0fff_ffff | 0x1000_0000;
        self.set_summary(table.shape, Summary { prototype_id, ..table.summary })?;
        Ok(prototype_id)
    }

    fn may_have_elements(&mut self, body: &Body) -> Result<bool> {
        // A large object is taken to, which only costs arrays some speed.
        const MOST_EXAMINED: usize = 512;
        let positions = self.positions(body.shape)?;
        let is_element = |machine: &Machine, position| {
            Ok(machine.property_at(body.shape, position)?.is_some_and(|it| it.key.0.is_int()))
        };
        Ok(positions > MOST_EXAMINED
            || self.count_paced(positions, &is_element)? > 0
            || body.class().is_exotic()
            || self.element_count(body)? > 0)
    }

    /// Whether other objects' entries in the cache may depend on this one.
    fn is_watched(&self, object: Object, shape: Shape) -> Result<bool> {
        Ok(object.0.in_rom() || self.summary(shape)?.prototype_id != 0)
    }

    fn properties_changed(&mut self, object: Object, shape: Shape, key: PropertyKey) -> Result<()> {
        if self.is_watched(object, shape)? {
            self.cache.clear();
        } else if self.is_table(shape) {
            for access in [Access::Get, Access::Set, Access::Define] {
                self.cache.forget(access, shape.word(), key.0);
            }
        }
        if key == name::PROTOTYPE || key == name::HAS_INSTANCE {
            self.forget_constructor(object);
        }
        Ok(())
    }

    fn forget_constructor(&mut self, object: Object) {
        for question in [Question::Construct, Question::Instance] {
            self.cache.forget(Access::Ask, object.word(), question.key());
        }
    }

    /// Gives the object a table of its own in RAM, with room for `extra` more properties.
    pub(super) fn own_table(&mut self, body: &mut Body, extra: usize) -> Result<Table> {
        if self.is_table(body.shape) && !body.shape.0.in_rom() {
            let table = self.table(body.shape)?;
            if table.used + extra <= table.capacity {
                return Ok(table);
            }
        }
        self.rebuild_table(body, extra, None)
    }

    /// Gives an object a table without gaps or spare room, which is the smallest shape in ROM.
    #[cfg(feature = "bootstrap")]
    pub fn trim_table(&mut self, object: Object) -> Result<()> {
        self.rebuild_table(&mut self.body(object)?, 0, None).map(drop)
    }

    /// Moves the properties, and then any `elements`, to a new table without gaps.
    pub(super) fn rebuild_table(
        &mut self,
        body: &mut Body,
        extra: usize,
        elements: Option<Dense>,
    ) -> Result<Table> {
        let (tasks, old, stored) = (self.tasks, *body, self.positions(body.shape)?);
        let positions = stored + elements.map_or(0, |dense| dense.length);
        let entry = |machine: &Machine, position: usize| {
            let (key, attributes, at) = match (elements, position.checked_sub(stored)) {
                (Some(dense), Some(index)) => {
                    (PropertyKey::element(index), Attributes::PLAIN, dense.element(index))
                }
                _ => match machine.property_at(old.shape, position)? {
                    Some(Property { key, attributes, .. }) => (key, attributes, old.slot(position)),
                    None => return Ok(None),
                },
            };
            Ok(Some((key, attributes, machine.word_at(at)?))
                .filter(|entry| position < stored || entry.2 != constant::HOLE))
        };

        let live = self.count_paced(positions, &|machine, position| {
            entry(machine, position).map(|it| it.is_some())
        })?;
        let growing = extra == 1 && !old.shape.0.in_rom();
        let capacity = live + extra + if growing { live / 2 + 1 } else { 0 };
        let (prototype, summary) =
            (self.word_at(old.shape.0 + Shape::PROTOTYPE)?, self.summary(old.shape)?);
        let is_long = Pace::SEARCH.is_long(positions);
        let mut table = self.new_table(prototype, summary, capacity, is_long)?;
        let values = self.allocate_paced(
            Header::new(Layout::Vector, 1 + capacity),
            constant::UNDEFINED,
            is_long,
        )?;
        self.set_word(values + Object::SHAPE, table.shape.word())?;
        self.paced(Pace::SEARCH, positions, &mut |machine, positions| {
            for position in positions {
                if let Some((key, attributes, word)) = entry(machine, position)? {
                    let position = machine.add_to_table(&mut table, key, attributes)?;
                    machine.set_word(values + Object::FIRST_SLOT + position, word)?;
                }
            }
            Ok(())
        })?;

        self.adopt_body(body, Object(values))?;
        self.forget_tasks(tasks)?;
        if summary.prototype_id != 0 || old.shape.0.in_rom() {
            self.cache.clear();
        }
        Ok(table)
    }

    pub(super) fn adopt_body(&mut self, body: &mut Body, new: Object) -> Result<()> {
        if body.class() == Class::OBJECT {
            // Its own slots are of no more use.
            self.set_word(body.home, Class::OBJECT.header(1).0)?;
        }
        (body.at, body.shape) = (new.0, Shape(self.word_at(new.0 + Object::SHAPE)?.address()));
        self.set_word(body.home + Object::SHAPE, new.word())
    }
}
