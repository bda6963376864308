//! Values that the firmware makes.

use mote_heap::{Header, Layout, Word};

use super::{Attempt, Error, Result, Scope, Value, Visit};
use crate::bindings::{Hook, Landmark};
use crate::loans::{self, Loan};
use crate::object::{Attributes, Class, Object, Own};
use crate::strings::PropertyKey;
use crate::value::{self, boxed, immediate};

impl Visit<'_, '_> {
    pub(super) fn object(&self, value: Value) -> Attempt<Object> {
        Ok(self.import(value)?.as_object().ok_or(Error::Expected("an object"))?)
    }

    pub(super) fn key(&mut self, name: &str) -> Attempt<PropertyKey> {
        self.machine.restart_instruction()?;
        let name = self.machine.new_utf8(name)?;
        Ok(self.machine.property_key(name.into())?)
    }

    pub(super) fn plain_object(&mut self) -> Attempt<Object> {
        let prototype = self.machine.landmark(Landmark::ObjectPrototype)?;
        Ok(self.machine.new_object(Class::OBJECT, Some(prototype), &[])?)
    }

    /// As an assignment would, where that needs no code.
    pub(super) fn assign(
        &mut self,
        object: Object,
        name: &str,
        value: value::Value,
    ) -> Attempt<()> {
        let (key, machine) = (self.key(name)?, &mut *self.machine);
        let (own, body) = (machine.own(object, key)?, machine.body(object)?);
        let attributes = match own {
            _ if ![Class::OBJECT, Class::GLOBAL, Class::FOREIGN].contains(&body.class()) => {
                return Err(Error::Expected("a plain object").into());
            }
            Own::Absent if machine.is_extensible(object)? => Some(Attributes::PLAIN),
            own => own.attributes().filter(|it| it.contains(Attributes::WRITABLE)),
        };
        Ok(machine.put_own(object, key, own, attributes.ok_or(Error::NeedsCode)?, value)?)
    }

    /// A `Uint8Array` over a new buffer of these bytes.
    fn view(&mut self, bytes: Word, length: usize) -> Attempt<value::Value> {
        let (machine, length) = (&mut *self.machine, Word::count(length));
        machine.restart_instruction()?;
        let prototype = Object::of(machine.hook(Hook::ArrayBufferPrototype)?);
        let buffer = machine.new_object(Class::ARRAY_BUFFER, prototype, &[bytes, length])?;
        let prototype = Object::of(machine.hook(Hook::BytesPrototype)?);
        let slots = [buffer.word(), Word::ZERO, length];
        Ok(machine.new_object(Class::UINT8_ARRAY, prototype, &slots)?.into())
    }
}

impl Scope<'_, '_, '_> {
    /// A copy of the text.
    pub fn string(&mut self, text: &str) -> Result<Value> {
        self.work(&mut |visit| Ok(visit.machine.new_utf8(text)?.into()))
    }

    /// A `Uint8Array` of so many zeros, to fill through [`Self::bytes_mut`].
    pub fn buffer(&mut self, length: usize) -> Result<Value> {
        self.work(&mut |visit| {
            let header = Header::new(Layout::Limbs, length.div_ceil(4));
            let bytes = visit.machine.allocate_paced(header, Word(0), false)?;
            visit.view(boxed(bytes), length)
        })
    }

    /// The string or the `Uint8Array` for one of the firmware's loans.
    pub fn lent(&mut self, key: u16) -> Result<Value> {
        let loan = self.process.program.lender.and_then(|lender| lender.loan(key));
        match loan.ok_or(Error::Expected("the key of a loan"))? {
            // The shortest strings have one form only.
            Loan::Text(text) if text.len() < 2 || !text.is_ascii() || key >= Loan::TEXT_KEYS => {
                self.string(text)
            }
            Loan::Text(_) => self.work(&mut |_| {
                Ok(value::Value::word(Word::immediate(immediate::FOREIGN_STRING, key.into())))
            }),
            loan if key >= Loan::BYTES_KEYS || loan.byte_length() > Loan::MOST_BYTES => {
                Err(Error::Expected("lent bytes of under 2 MiB, with a key under 256"))
            }
            loan => {
                self.work(&mut |visit| visit.view(boxed(loans::address(key)), loan.byte_length()))
            }
        }
    }

    /// An array.
    pub fn list(&mut self, items: &[Value]) -> Result<Value> {
        self.work(&mut |visit| {
            let list = visit.machine.new_dense(items.len())?;
            for (index, &item) in items.iter().enumerate() {
                visit.machine.set_value(list.element(index), visit.import(item)?)?;
            }
            Ok(Object(list.array).into())
        })
    }

    pub fn object(&mut self, properties: &[(&str, Value)]) -> Result<Value> {
        let object = self.work(&mut |visit| visit.plain_object().map(Into::into))?;
        properties.iter().try_for_each(|&(name, value)| self.assign(object, name, value))?;
        Ok(object)
    }

    /// An `Error` with this message.
    pub fn error(&mut self, message: &str) -> Result<Value> {
        self.work(&mut |Visit { machine, .. }| {
            machine.restart_instruction()?;
            let message = machine.new_utf8(message)?;
            Ok(machine.new_error_with(Landmark::ErrorPrototype, message)?.into())
        })
    }

    /// The global object.
    pub fn globals(&mut self) -> Result<Value> {
        self.work(&mut |visit| Ok(visit.machine.landmark(Landmark::GlobalObject)?.into()))
    }

    /// Sets a property. A program must not see one change while its code runs, so this is for a native,
    /// or for a process that is idle or has yet to start.
    pub fn set(&mut self, object: Value, name: &str, value: Value) -> Result<()> {
        let is_called = self.is_called;
        self.look(&mut |Visit { machine, .. }| {
            Ok((is_called || machine.frame == machine.stack_base)
                .then_some(())
                .ok_or(Error::Busy)?)
        })?;
        self.assign(object, name, value)
    }

    pub(super) fn assign(&mut self, object: Value, name: &str, value: Value) -> Result<()> {
        self.look(&mut |visit| visit.assign(visit.object(object)?, name, visit.import(value)?))
    }
}
