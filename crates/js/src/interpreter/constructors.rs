//! `new` and `instanceof`, which both remember a constructor's `prototype`.

use mote_isa::js::{Flags, Prologue};

use super::{Arguments, Delivery};
use crate::bindings::{Hook, Landmark};
use crate::cache::{Access, Question};
use crate::machine::{Machine, OrFault, Result};
use crate::natives;
use crate::object::{Class, Closure, Lookup, Object, Own, Shape};
use crate::strings::name;
use crate::value::Value;

impl Machine<'_> {
    pub fn construct(&mut self, callee: Value, new_target: Value, arguments: Arguments) -> Result {
        if !self.is_constructor(callee)? {
            return Err(self.not_callable(callee, "% is not a constructor"));
        }
        let Some(closure) = Closure::of(&self.heap, callee) else {
            let array = self.array_of(arguments)?;
            return self.delegate(Hook::ConstructObject, &[callee, new_target, array]);
        };
        let Prologue { flags, shortcut, .. } = self.prologue(closure.code)?;
        if flags.contains(Flags::DERIVED) {
            if let Some(shortcut) = natives::shortcut(shortcut).filter(|_| callee == new_target)
                && let Some(object) = shortcut(self, Value::HOLE, arguments)?
            {
                return Ok(object);
            }
            return self.enter(callee, closure.code, Value::HOLE, arguments, new_target, self.link);
        }
        let Some(shape) = self.shape_of_instances(new_target.as_object().or_fault()?)? else {
            let array = self.array_of(arguments)?;
            return self.delegate(Hook::ConstructIndirectly, &[callee, new_target, array]);
        };
        let this = self.allocate_object(Class::OBJECT, shape, self.expected_properties(shape))?;
        self.construct_with(callee, new_target, this, arguments)
    }

    pub fn construct_with(
        &mut self,
        callee: Value,
        new_target: Value,
        this: Object,
        arguments: Arguments,
    ) -> Result {
        let link = self.link.delivering(Delivery::Construct);
        self.enter(
            callee,
            Closure::of(&self.heap, callee).or_fault()?.code,
            this.into(),
            arguments,
            new_target,
            link,
        )
    }

    /// The shape that a constructor's objects start with, if no code must run to find it.
    fn shape_of_instances(&mut self, constructor: Object) -> Result<Option<Shape>> {
        if let Some(entry) =
            self.cache.find(Access::Ask, constructor.word(), Question::Construct.key())
        {
            return Ok(Some(Shape(mote_heap::Word(entry.place).address())));
        }
        let Some(prototype) = self.own_prototype_property(constructor)? else { return Ok(None) };
        let prototype =
            prototype.as_object().map_or_else(|| self.landmark(Landmark::ObjectPrototype), Ok)?;
        let shape = self.first_shape(Class::OBJECT, Some(prototype))?;
        let slots = self.expected_properties(shape) as u32;
        self.cache.remember(
            Access::Ask,
            constructor.word(),
            Question::Construct.key(),
            shape.word().0,
            slots,
        );
        Ok(Some(shape))
    }

    /// A closure's `prototype`, if it is its own and no accessor.
    fn own_prototype_property(&mut self, constructor: Object) -> Result<Option<Value>> {
        if self.class_of(constructor)? != Class::FUNCTION {
            return Ok(None);
        }
        match self.own(constructor, name::PROTOTYPE)? {
            Own::Stored(at, attributes)
                if !attributes.contains(crate::object::Attributes::ACCESSOR) =>
            {
                self.value_at(at).map(Some)
            }
            _ => Ok(None),
        }
    }

    pub(super) fn instance_of(&mut self, value: Value, class: Value) -> Result {
        let indirectly = |machine: &mut Self| machine.delegate(Hook::InstanceOf, &[value, class]);
        let Some(prototype) =
            class.as_object().map(|class| self.sought_prototype(class)).transpose()?.flatten()
        else {
            return indirectly(self);
        };
        let Some(object) = value.as_object() else { return Ok(Value::FALSE) };
        let last = self.climb(object, prototype.word(), &mut |machine, object| {
            Ok(machine.prototype_of(object)? == Some(prototype))
        })?;
        if self.class_of(last)?.is_exotic() {
            return indirectly(self);
        }
        Ok(Value::bool(self.prototype_of(last)? == Some(prototype)))
    }

    /// What `instanceof class` looks for, if it goes the ordinary way.
    fn sought_prototype(&mut self, class: Object) -> Result<Option<Object>> {
        if let Some(entry) = self.cache.find(Access::Ask, class.word(), Question::Instance.key()) {
            return Ok(Object::of(mote_heap::Word(entry.place)));
        }
        let ordinary = self.landmark(Landmark::FunctionPrototype)?;
        if !matches!(self.lookup(class, name::HAS_INSTANCE)?, Lookup::Ended(holder, _) if holder == ordinary)
        {
            return Ok(None);
        }
        let prototype = self.own_prototype_property(class)?.and_then(Value::as_object);
        if let Some(prototype) = prototype {
            self.cache.remember(
                Access::Ask,
                class.word(),
                Question::Instance.key(),
                prototype.word().0,
                0,
            );
        }
        Ok(prototype)
    }
}
