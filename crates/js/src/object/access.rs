//! Getting, setting, defining and deleting properties, along the prototype chain.
//!
//! A key here is any primitive. What is found is offered to the lookup cache, so that the fast loop
//! finds it next time.

use core::ops::ControlFlow::{Break, Continue};
use core::ops::Range;

use mote_heap::{Address, Word};
use mote_isa::js::{Opcode, Types};

use super::{Attributes, Class, Object, Own};
use crate::bindings::{Hook, Landmark};
use crate::cache::{ACCESSOR, Access};
use crate::interpreter::{Arguments, Operation};
use crate::machine::{Machine, OrFault, Result, Root};
use crate::strings::{PropertyKey, name};
use crate::value::Value;

/// Where a search along a prototype chain ended.
#[derive(Clone, Copy, Debug)]
pub enum Lookup {
    /// At this holder, or with [`Own::Absent`] at the end of the chain.
    Ended(Object, Own),
    /// At an object that the library must be asked about.
    Exotic(Object),
}

impl Machine<'_> {
    pub fn lookup(&mut self, object: Object, key: PropertyKey) -> Result<Lookup> {
        let holder = self.climb(object, key.0, &mut |machine, object| {
            Ok(!matches!(machine.own(object, key)?, Own::Absent))
        })?;
        if self.class_of(holder)?.is_exotic() {
            return Ok(Lookup::Exotic(holder));
        }
        Ok(Lookup::Ended(holder, self.own(holder, key)?))
    }

    /// The first object in a prototype chain that is exotic, is the last, or passes a test for what is `sought`.
    pub fn climb(
        &mut self,
        first: Object,
        sought: Word,
        test: &mut dyn FnMut(&mut Machine, Object) -> Result<bool>,
    ) -> Result<Object> {
        const USUAL_DEPTH: usize = 32;
        let mut climb = |machine: &mut Machine, from: Word, steps: Range<usize>| {
            let mut object = Object(from.address());
            for _ in steps {
                match machine.prototype_of(object)? {
                    Some(prototype) if !test(machine, object)? => object = prototype,
                    _ => return Ok(Break(object.word())),
                }
            }
            Ok(Continue(object.word()))
        };
        let found = match climb(self, first.word(), 0..USUAL_DEPTH)? {
            Break(found) => found,
            Continue(next) => self.search_paced(sought, next, &mut climb)?,
        };
        Ok(Object(found.address()))
    }

    /// Where a value's properties are looked for: in itself, or in the prototype for its type.
    pub fn first_holder(&self, value: Value) -> Result<Option<Object>> {
        let prototype = match self.type_of(value)? {
            Types::STRING => Landmark::StringPrototype,
            Types::NUMBER => Landmark::NumberPrototype,
            Types::BOOLEAN => Landmark::BooleanPrototype,
            Types::SYMBOL => Landmark::SymbolPrototype,
            Types::BIGINT => Landmark::BigIntPrototype,
            _ => return Ok(value.as_object()),
        };
        self.landmark(prototype).map(Some)
    }

    pub fn get(&mut self, receiver: Value, key: Value) -> Result {
        if let Some(name) = self.as_private_name(key) {
            return self.get_private(receiver, name, key);
        }
        match self.get_directly(receiver, key)? {
            Ok(value) => Ok(value),
            Err((Lookup::Exotic(object), key)) => {
                self.delegate(Hook::ExoticGet, &[object.into(), key.into(), receiver])
            }
            Err((Lookup::Ended(_, own), _)) => {
                self.call(self.own_value(own)?, receiver, Arguments::NONE)
            }
        }
    }

    /// The property's value, or else the getter or the exotic object that must run for it.
    pub fn get_directly(
        &mut self,
        receiver: Value,
        key: Value,
    ) -> Result<core::result::Result<Value, (Lookup, PropertyKey)>> {
        let Some(first) = self.first_holder(receiver)? else {
            return Err(
                self.type_error("Cannot read properties of % (reading '%')", &[receiver, key])
            );
        };
        let key = self.property_key(key)?;
        if let Some(string) = self.as_string(receiver)
            && let Own::Computed(value, _) = self.own_of_string(string, key)?
        {
            return Ok(Ok(value));
        }
        if let Some(value) = crate::interpreter::cached_get(&self.heap, &self.cache, first, key.0) {
            return Ok(Ok(value));
        }
        let found = self.lookup(first, key)?;
        let Lookup::Ended(holder, own) = found else { return Ok(Err((found, key))) };
        let value = self.own_value(own)?;
        match own {
            Own::Stored(at, attributes) if attributes.contains(Attributes::ACCESSOR) => {
                self.remember_place(first, key, at + ACCESSOR, holder == first)?;
                return Ok(if value == Value::UNDEFINED { Ok(value) } else { Err((found, key)) });
            }
            Own::Stored(at, _) => self.remember_place(first, key, at, holder == first)?,
            Own::Absent => self.remember_place(first, key, Root::Undefined.address(), false)?,
            _ => {}
        }
        Ok(Ok(value))
    }

    pub(super) fn remember_place(
        &mut self,
        object: Object,
        key: PropertyKey,
        at: Address,
        is_own: bool,
    ) -> Result<()> {
        if key.0.is_int() {
            return Ok(());
        }
        let (subject, base, mask) = match object.body_in_ram(&self.heap) {
            Some((body, shape)) if is_own => (shape, body.0, u32::MAX),
            Some((_, shape)) => (shape, 0, 0),
            None => (object.cache_subject(), 0, 0),
        };
        self.cache.remember(Access::Get, subject, key.0, at.0 - base, mask);
        Ok(())
    }

    pub fn set(&mut self, receiver: Value, key: Value, value: Value, strict: bool) -> Result {
        if let Some(name) = self.as_private_name(key) {
            return self.set_private(receiver, name, value);
        }
        let Some(first) = self.first_holder(receiver)? else {
            return Err(
                self.type_error("Cannot set properties of % (setting '%')", &[receiver, key])
            );
        };
        let key = self.property_key(key)?;
        let own_of_string =
            self.as_string(receiver).map(|string| self.own_of_string(string, key)).transpose()?;
        let found = match own_of_string {
            Some(own @ Own::Computed(..)) => Lookup::Ended(first, own),
            _ => self.lookup(first, key)?,
        };
        let (holder, own) = match found {
            Lookup::Ended(holder, own) => (holder, own),
            Lookup::Exotic(object) => {
                let arguments = [object.into(), key.into(), value, receiver, Value::bool(strict)];
                return self.delegate(Hook::ExoticSet, &arguments);
            }
        };

        let attributes = own.attributes().unwrap_or(Attributes::PLAIN);
        if let Own::Stored(at, _) = own
            && attributes.contains(Attributes::ACCESSOR)
        {
            self.remember_place(first, key, at + ACCESSOR, holder == first)?;
            return match self.own_setter(own)? {
                Value::UNDEFINED => {
                    self.refuse(strict, "Cannot set property '%', which has only a getter", key)
                }
                setter => self.call(setter, receiver, Arguments::Values(&[value])),
            };
        } else if !attributes.contains(Attributes::WRITABLE) {
            return self.refuse(strict, "Cannot assign to read only property '%'", key);
        }
        let Some(object) = receiver.as_object() else {
            return self.refuse(strict, "Cannot create property '%' on a primitive", key);
        };
        match own {
            Own::Never if holder != object => Ok(Value::UNDEFINED),
            Own::Absent => self.add(Access::Set, object, key, value, strict),
            _ if holder != object => self.add(Access::Set, object, key, value, strict),
            _ => self.assign(Access::Set, object, key, own, value, strict),
        }
    }

    /// CreateDataPropertyOrThrow.
    pub fn define(&mut self, object: Value, key: Value, value: Value) -> Result {
        let (object, key) = (object.as_object().or_fault()?, self.property_key(key)?);
        if self.is_private(key) {
            return self.define_private(object, key, value);
        } else if self.class_of(object)?.is_exotic() {
            return self.delegate(Hook::ExoticCreate, &[object.into(), key.into(), value]);
        }
        let own = self.own(object, key)?;
        match own.attributes() {
            Some(Attributes::PLAIN) => self.assign(Access::Define, object, key, own, value, true),
            Some(attributes) if attributes.contains(Attributes::CONFIGURABLE) => {
                self.put_own(object, key, own, Attributes::PLAIN, value).map(|()| Value::UNDEFINED)
            }
            None if matches!(own, Own::Absent) => {
                self.add(Access::Define, object, key, value, true)
            }
            _ => self.refuse(true, "Cannot redefine property: %", key),
        }
    }

    /// Writes a property that the object has, and that is writable.
    pub(super) fn assign(
        &mut self,
        access: Access,
        object: Object,
        key: PropertyKey,
        own: Own,
        mut value: Value,
        strict: bool,
    ) -> Result {
        let class = self.class_of(object)?;
        if let Own::Computed(..) | Own::Never = own {
            let is_simple_length =
                class == Class::ARRAY && value.as_exact_int().is_some_and(|length| length >= 0);
            if class.is_array() && !is_simple_length {
                return self
                    .delegate(Hook::SetArrayLength, &[object.into(), value, Value::bool(strict)]);
            } else if class.is_typed_array() && value.is_object()
                || class.holds_bigints() && self.as_bigint(value).is_none()
            {
                let operation = Operation {
                    opcode: Opcode::SetKeyed,
                    strict,
                    operands: [object.into(), key.into(), value],
                };
                return self.convert_operand(&operation, 2);
            } else if class.is_typed_array() && !class.holds_bigints() {
                value = Value::double(self.primitive_to_number(value)?);
            }
        }
        self.put_own(object, key, own, own.attributes().unwrap_or(Attributes::PLAIN), value)?;
        // Writes to `prototype` must be seen, since `new` and `instanceof` remember it.
        if let (Own::Stored(at, _), Some((body, shape))) = (own, object.body_in_ram(&self.heap))
            && key != name::PROTOTYPE
            && !key.0.is_int()
        {
            self.cache.remember(access, shape, key.0, at.0 - body.0, 0);
        }
        Ok(Value::UNDEFINED)
    }

    /// Adds a plain property that the object lacks, if the object allows it.
    fn add(
        &mut self,
        access: Access,
        object: Object,
        key: PropertyKey,
        value: Value,
        strict: bool,
    ) -> Result {
        let before = self.body(object)?;
        let past_fixed_length = before.class() == Class::SPARSE_ARRAY && {
            let (length, writable) = self.array_length(&before)?;
            !writable && self.key_as_index(key)?.is_some_and(|index| index >= length)
        };
        if past_fixed_length || self.summary(before.shape)?.sealed {
            return self.refuse(strict, "Cannot add property %, object is not extensible", key);
        }
        self.add_plain(access, object, key, value)
    }

    pub(super) fn add_plain(
        &mut self,
        access: Access,
        object: Object,
        key: PropertyKey,
        value: Value,
    ) -> Result {
        let before = self.body(object)?;
        self.put_own(object, key, Own::Absent, Attributes::PLAIN, value)?;

        let after = self.body(object)?;
        // The fast loop repeats the step only where there is room, which a class's own slots are not.
        let has_slots = before.at != before.home || before.class() == Class::OBJECT;
        if has_slots && !key.0.is_int() && !self.is_table(after.shape) && key != name::HAS_INSTANCE
        {
            let offset = Object::FIRST_SLOT + self.positions(before.shape)?;
            self.cache.remember(
                access,
                before.shape.word(),
                key.0,
                offset as u32,
                after.shape.word().0,
            );
        }
        Ok(Value::UNDEFINED)
    }

    pub fn delete(&mut self, target: Value, key: Value, strict: bool) -> Result {
        if target.is_nullish() {
            return Err(
                self.type_error("Cannot delete properties of % (deleting '%')", &[target, key])
            );
        }
        let key = self.property_key(key)?;
        let (own, is_element) = match (target.as_object(), self.as_string(target)) {
            (Some(object), _) if self.class_of(object)?.is_exotic() => {
                return self
                    .delegate(Hook::ExoticDelete, &[target, key.into(), Value::bool(strict)]);
            }
            (Some(object), _) => {
                (self.own(object, key)?, self.class_of(object)?.is_typed_array() && key.0.is_int())
            }
            (None, Some(string)) => (self.own_of_string(string, key)?, false),
            (None, None) => (Own::Absent, false),
        };
        match (own.attributes(), target.as_object()) {
            (None, _) => {}
            (Some(attributes), Some(object))
                if attributes.contains(Attributes::CONFIGURABLE) && !is_element =>
            {
                self.remove_own(object, key)?;
            }
            _ => return self.refuse(strict, "Cannot delete property '%'", key),
        }
        Ok(Value::TRUE)
    }

    pub fn has(&mut self, object: Object, key: Value) -> Result {
        let key = self.property_key(key)?;
        if self.is_private(key) {
            return Ok(Value::bool(self.own(object, key)?.attributes().is_some()));
        }
        match self.lookup(object, key)? {
            Lookup::Ended(_, own) => Ok(Value::bool(own.attributes().is_some())),
            Lookup::Exotic(object) => self.delegate(Hook::ExoticHas, &[object.into(), key.into()]),
        }
    }

    /// Strict code gets an error, and other code gets false.
    fn refuse(&mut self, strict: bool, message: &str, key: PropertyKey) -> Result {
        if strict { Err(self.type_error(message, &[key.into()])) } else { Ok(Value::FALSE) }
    }
}
