//! One object's own properties, whether it stores them or has them by its class.

use mote_heap::{Address, Word};
use mote_package::Text;

use super::typed::Typed;
use super::{Attributes, Body, Class, Object};
use crate::machine::{Machine, OrFault, Result};
use crate::strings::{PropertyKey, Str, name};
use crate::value::{Value, constant};

#[derive(Clone, Copy, Debug)]
pub enum Own {
    Absent,
    /// Absent, and not to be inherited or added: a number that is not an index of a typed array.
    Never,
    /// In a slot of the object's body.
    Stored(Address, Attributes),
    /// In a dense array's vector, or in the slot of a script's global.
    Elsewhere(Address, Attributes),
    Computed(Value, Attributes),
}

impl Own {
    pub fn attributes(self) -> Option<Attributes> {
        match self {
            Own::Absent | Own::Never => None,
            Own::Stored(_, attributes)
            | Own::Elsewhere(_, attributes)
            | Own::Computed(_, attributes) => Some(attributes),
        }
    }
}

/// Where each half of an accessor is in its vector.
#[derive(Clone, Copy, Debug)]
pub enum Accessor {
    Getter = 1,
    Setter = 2,
}

impl Machine<'_> {
    pub fn own(&mut self, object: Object, key: PropertyKey) -> Result<Own> {
        let mut body = self.body(object)?;
        if body.class() != Class::OBJECT {
            match self.own_by_class(&body, key)? {
                Some(Own::Absent) => {}
                Some(own) => return Ok(own),
                None => body = self.changeable(object)?,
            }
        }
        let property = self.find_property(body.shape, key)?;
        Ok(property.map_or(Own::Absent, |it| Own::Stored(body.slot(it.position), it.attributes)))
    }

    /// `None` asks for the object's lazy properties to be made real first.
    fn own_by_class(&mut self, body: &Body, key: PropertyKey) -> Result<Option<Own>> {
        let class = body.class();
        let own = if let (Some(index), Some(dense)) = (key.as_element(), self.dense(body)?) {
            let present =
                index < dense.length && self.word_at(dense.element(index))? != constant::HOLE;
            if present {
                Own::Elsewhere(dense.element(index), Attributes::PLAIN)
            } else {
                Own::Absent
            }
        } else if body.is_lazy() {
            return self.lazy_property(body, key);
        } else if class.is_array() && key == name::LENGTH {
            let (length, writable) = self.array_length(body)?;
            Own::Computed(
                Value::unsigned(length),
                if writable { Attributes::WRITABLE } else { Attributes::empty() },
            )
        } else if class == Class::STRING {
            self.own_of_string(Str(self.word_at(body.internal(0))?), key)?
        } else if class == Class::GLOBAL {
            self.script_variable(key)?
        } else if let Some(typed) = Typed::of(&self.heap, body.home) {
            match key.as_element().and_then(|index| typed.locate(index, class)) {
                Some(at) => Own::Computed(self.read_element(at, class, true)?, Attributes::PLAIN),
                None if self.is_numeric(key)? => Own::Never,
                None => Own::Absent,
            }
        } else {
            Own::Absent
        };
        Ok(Some(own))
    }

    pub(super) fn own_of_string(&mut self, string: Str, key: PropertyKey) -> Result<Own> {
        let text = self.text(string)?;
        Ok(match key.as_element().and_then(|index| text.get(index)) {
            Some(unit) => Own::Computed(self.character(unit)?.into(), Attributes::ENUMERABLE),
            None if key == name::LENGTH => {
                Own::Computed(Value::int(text.len() as i32), Attributes::empty())
            }
            None => Own::Absent,
        })
    }

    /// Whether a key is the way that some number is written.
    fn is_numeric(&self, key: PropertyKey) -> Result<bool> {
        let Some(string) = self.as_string(key.into()) else { return Ok(key.0.is_int()) };
        let text = self.text(string)?;
        let could_be = text.len() <= mote_number::TEXT_ROOM
            && text
                .get(0)
                .is_some_and(|first| matches!(first as u8, b'0'..=b'9' | b'-' | b'I' | b'N'));
        let is_canonical =
            || text == Text::Narrow(mote_number::to_text(mote_number::from_text(text)).as_bytes());
        Ok(could_be && (text == Text::Narrow(b"-0") || is_canonical()))
    }

    /// A property's value or its getter.
    pub fn own_value(&self, own: Own) -> Result {
        match own {
            Own::Stored(at, attributes) if attributes.contains(Attributes::ACCESSOR) => {
                self.value_at(self.word_at(at)?.address() + Accessor::Getter as usize)
            }
            Own::Stored(at, _) | Own::Elsewhere(at, _) => self.value_at(at),
            Own::Computed(value, _) => Ok(value),
            Own::Absent | Own::Never => Ok(Value::UNDEFINED),
        }
    }

    pub fn own_setter(&self, own: Own) -> Result {
        match own {
            Own::Stored(at, attributes) if attributes.contains(Attributes::ACCESSOR) => {
                self.value_at(self.word_at(at)?.address() + Accessor::Setter as usize)
            }
            _ => Ok(Value::UNDEFINED),
        }
    }

    /// Adds or replaces a property, whatever its attributes were. `own` is what the object has now.
    /// An accessor's value is a vector of its getter and setter.
    pub fn put_own(
        &mut self,
        object: Object,
        key: PropertyKey,
        own: Own,
        attributes: Attributes,
        value: Value,
    ) -> Result<()> {
        let class = self.class_of(object)?;
        match own {
            Own::Never => return Ok(()),
            Own::Computed(..) if class == Class::STRING => return Ok(()),
            Own::Computed(..) if class.is_array() => {
                let length = value.as_length().or_fault()?;
                return self.put_length(object, length, attributes.contains(Attributes::WRITABLE));
            }
            Own::Computed(..) if class.is_typed_array() => {
                let typed = Typed::of(&self.heap, object.0).or_fault()?;
                let at =
                    key.as_element().and_then(|index| typed.locate(index, class)).or_fault()?;
                return self.write_element(at, class, true, value)?.then_some(()).or_fault();
            }
            Own::Elsewhere(at, old) if old == attributes && !at.in_rom() => {
                return self.set_value(at, value);
            }
            _ => {}
        }

        let word = self.store(value)?;
        if let Own::Stored(..) = own {
            return self.replace_stored(object, key, attributes, word);
        }
        let mut body = self.changeable(object)?;
        let index = if class.is_array() { self.key_as_index(key)? } else { None };
        if let Some(index) = index {
            self.try_make_dense(&mut body)?;
            if attributes == Attributes::PLAIN && self.put_dense(&body, index as usize, word)? {
                return Ok(());
            }
            self.make_sparse(&mut body)?;
        }
        let longer = match index {
            Some(index) if index >= self.array_length(&body)?.0 => {
                Some(self.store(Value::unsigned(index + 1))?)
            }
            _ => None,
        };
        // Making the object sparse, or its lazy properties real, may have stored this very one.
        if self.find_property(body.shape, key)?.is_some() {
            return self.replace_stored(object, key, attributes, word);
        }
        self.add_stored(object, key, attributes, word)?;
        match (longer, own) {
            (Some(length), _) => self.set_word(body.home + super::Dense::LENGTH, length),
            // A script's variable whose attributes change leaves its slot, and is found by name.
            (None, Own::Elsewhere(slot, _)) if class == Class::GLOBAL => self.vacate_global(slot),
            _ => Ok(()),
        }
    }

    pub fn remove_own(&mut self, object: Object, key: PropertyKey) -> Result<()> {
        let (own, class) = (self.own(object, key)?, self.class_of(object)?);
        match own {
            Own::Absent | Own::Never => Ok(()),
            Own::Elsewhere(at, _) if class == Class::ARRAY && !at.in_rom() => {
                self.set_word(at, constant::HOLE)
            }
            Own::Elsewhere(slot, _) if class == Class::GLOBAL => self.vacate_global(slot),
            Own::Elsewhere(..) => {
                let mut body = self.changeable(object)?;
                self.make_sparse(&mut body)?;
                self.remove_stored(object, key)
            }
            _ => self.remove_stored(object, key),
        }
    }

    /// How many indices, from zero, the object has by its class.
    pub(super) fn element_count(&self, body: &Body) -> Result<usize> {
        if body.class() == Class::STRING {
            return Ok(self.text(Str(self.word_at(body.internal(0))?))?.len());
        }
        let typed = || Typed::of(&self.heap, body.home).map_or(0, |typed| typed.length);
        Ok(self.dense(body)?.map_or_else(typed, |dense| dense.length))
    }

    fn keys_by_class(&self, body: &Body) -> Result<&'static [PropertyKey]> {
        match body.class() {
            _ if body.is_lazy() => self.lazy_keys(body),
            Class::ARRAY | Class::SPARSE_ARRAY | Class::STRING => Ok(&[name::LENGTH]),
            _ => Ok(&[]),
        }
    }

    /// Keys are numbered through the elements, the names that come with the class, the stored
    /// properties, and for the global object the package's globals.
    pub fn key_limit(&self, object: Object) -> Result<usize> {
        let body = self.body(object)?;
        let globals = if body.class() == Class::GLOBAL { self.global_count() } else { 0 };
        Ok(self.element_count(&body)?
            + self.keys_by_class(&body)?.len()
            + self.positions(body.shape)?
            + globals)
    }

    pub fn key_at(&self, object: Object, position: usize) -> Result<Option<PropertyKey>> {
        let body = self.body(object)?;
        let Some(position) = position.checked_sub(self.element_count(&body)?) else {
            let element = self
                .dense(&body)?
                .map_or(Ok(Word::ZERO), |dense| self.word_at(dense.element(position)))?;
            return Ok((element != constant::HOLE).then_some(PropertyKey::element(position)));
        };
        let by_class = self.keys_by_class(&body)?;
        let Some(position) = position.checked_sub(by_class.len()) else {
            return Ok(by_class.get(position).copied());
        };
        match position.checked_sub(self.positions(body.shape)?) {
            None => {
                let key = self.property_at(body.shape, position)?.map(|property| property.key);
                Ok(key.filter(|&key| !self.is_private(key)))
            }
            Some(global) if body.class() == Class::GLOBAL => self.script_variable_name(global),
            Some(_) => Ok(None),
        }
    }
}
