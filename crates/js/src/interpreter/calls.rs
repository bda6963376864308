//! Calls and `new`, in all their forms.

use mote_heap::Address;
use mote_isa::js::{Flags, Prologue, Types, frame};

use super::{Delivery, Link};
use crate::bindings::{Hook, Landmark};
use crate::cache::{Access, Question};
use crate::errors::STACK_OVERFLOW;
use crate::machine::{Cause, Machine, OrFault, Result, Stop};
use crate::natives;
use crate::object::{Class, Closure, Dense, Lookup, Object, Own, Shape};
use crate::pace::Pace;
use crate::program::CodeAddress;
use crate::strings::name;
use crate::value::{Value, constant};

/// Where a call's arguments are.
#[derive(Clone, Copy, Debug)]
pub enum Arguments<'a> {
    /// In the running frame.
    Registers(&'a [u8]),
    Values(&'a [Value]),
    Elements {
        first: Address,
        count: usize,
    },
}

impl Arguments<'_> {
    pub const NONE: Arguments<'static> = Arguments::Values(&[]);

    #[inline]
    pub fn of_array(dense: Dense) -> Self {
        Arguments::Elements { first: dense.element(0), count: dense.length }
    }

    #[inline]
    pub fn len(self) -> usize {
        match self {
            Arguments::Registers(registers) => registers.len(),
            Arguments::Values(values) => values.len(),
            Arguments::Elements { count, .. } => count,
        }
    }

    /// Undefined past the end.
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn get(self, machine: &Machine, index: usize) -> Result {
        match self {
            Arguments::Registers(registers) => {
                registers.get(index).map_or(Ok(Value::UNDEFINED), |&it| machine.register(it))
            }
            Arguments::Values(values) => Ok(values.get(index).copied().unwrap_or(Value::UNDEFINED)),
            Arguments::Elements { first, count } if index < count => {
                match machine.word_at(first + index)? {
                    constant::HOLE => Ok(Value::UNDEFINED),
                    word => machine.load(word),
                }
            }
            Arguments::Elements { .. } => Ok(Value::UNDEFINED),
        }
    }

    pub fn skip(self, skipped: usize) -> Self {
        match self {
            Arguments::Registers(registers) => {
                Arguments::Registers(registers.get(skipped..).unwrap_or_default())
            }
            Arguments::Values(values) => {
                Arguments::Values(values.get(skipped..).unwrap_or_default())
            }
            Arguments::Elements { first, count } => {
                Arguments::Elements { first: first + skipped, count: count.saturating_sub(skipped) }
            }
        }
    }
}

/// The most stack that a process may use, in registers, however large its quota.
const DEEPEST_STACK: usize = 1 << 18;

impl Machine<'_> {
    pub fn call(&mut self, callee: Value, this: Value, arguments: Arguments) -> Result {
        let prologue = Closure::of(&self.heap, callee).map(|closure| self.prologue(closure.code));
        let shortcut = prologue.transpose()?.map_or(0, |prologue| prologue.shortcut);
        self.call_by_shortcut(shortcut, callee, this, arguments)
    }

    /// `shortcut` is what the callee's prologue has.
    #[inline(always)]
    pub(super) fn call_by_shortcut(
        &mut self,
        shortcut: u8,
        callee: Value,
        this: Value,
        arguments: Arguments,
    ) -> Result {
        if let Some(shortcut) = natives::shortcut(shortcut) {
            self.fuel -= 1;
            if let Some(result) = shortcut(self, this, arguments)? {
                return Ok(result);
            }
        }
        self.call_in_frame(callee, this, arguments)
    }

    /// Calls without trying a shortcut, and so is safe for a shortcut to use.
    pub fn call_in_frame(&mut self, callee: Value, this: Value, arguments: Arguments) -> Result {
        let (callee, this) = self.unbind(callee).unwrap_or((callee, this));
        match Closure::of(&self.heap, callee) {
            Some(closure) if self.prologue(closure.code)?.flags.contains(Flags::CLASS) => {
                Err(self
                    .type_error("Class constructor % cannot be invoked without 'new'", &[callee]))
            }
            Some(closure) => {
                self.enter(callee, closure.code, this, arguments, Value::UNDEFINED, self.link)
            }
            None if self.type_of(callee)? == Types::FUNCTION => {
                let array = self.array_of(arguments)?;
                self.delegate(Hook::CallObject, &[callee, this, array])
            }
            None => Err(self.not_callable(callee, "% is not a function")),
        }
    }

    pub(super) fn call_method(
        &mut self,
        receiver: Value,
        key: Value,
        arguments: Arguments,
    ) -> Result {
        match self.get_directly(receiver, key)? {
            Ok(method) if self.type_of(method)? == Types::FUNCTION => {
                self.call(method, receiver, arguments)
            }
            Ok(_) => Err(self.type_error("% is not a function", &[key])),
            Err(_) => {
                let array = self.array_of(arguments)?;
                self.delegate(Hook::Invoke, &[receiver, key, array])
            }
        }
    }

    /// Has one of the library's hooks finish the running instruction.
    pub fn delegate(&mut self, hook: Hook, arguments: &[Value]) -> Result {
        let callee = Value::word(self.binding(hook.binding())?);
        let closure = Closure::of(&self.heap, callee).or_fault()?;
        self.enter(
            callee,
            closure.code,
            Value::UNDEFINED,
            Arguments::Values(arguments),
            Value::UNDEFINED,
            self.link,
        )
    }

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

    /// Pushes a frame, and always stops.
    pub fn enter(
        &mut self,
        callee: Value,
        code: CodeAddress,
        mut this: Value,
        arguments: Arguments,
        new_target: Value,
        link: Link,
    ) -> Result {
        let Prologue { frame_size, parameters, flags, .. } = self.prologue(code)?;
        let (start, parameters) = (self.reserve_frame(frame_size)?, usize::from(parameters));
        if flags.contains(Flags::SLOPPY_THIS) && !this.is_object() {
            this = self.sloppy_this(this)?.into();
        }
        let rest = if flags.contains(Flags::REST) {
            Some(self.array_of(arguments.skip(parameters))?)
        } else {
            None
        };
        let all = if flags.contains(Flags::ARGUMENTS) {
            let all = self.new_arguments(
                arguments.len(),
                callee.as_object().filter(|_| !flags.contains(Flags::STRICT)),
            )?;
            Some(self.fill_elements(all, arguments)?)
        } else {
            None
        };

        let mut next = start;
        let mut push = |machine: &mut Self, bits: u64| {
            next += 1;
            machine.stack.get_mut(next - 1).map(|register| *register = bits).or_fault()
        };
        push(self, link.of_frame(frame_size).0)?;
        push(self, callee.bits())?;
        push(self, this.bits())?;
        for index in 0..parameters {
            push(self, arguments.get(self, index)?.bits())?;
        }
        if let Some(rest) = rest {
            push(self, rest.bits())?;
        }
        if let Some(all) = all {
            push(self, all.bits())?;
        }
        if flags.contains(Flags::NEW_TARGET) {
            push(self, new_target.bits())?;
        }
        (self.frame, self.pc) = (start, self.program.first_instruction(code));
        self.fuel -= 1;
        Err(self.stop(Cause::Entered))
    }

    /// Where a frame would start.
    pub(super) fn reserve_frame(&mut self, size: u8) -> Result<usize> {
        self.need.stack_slots = size.into();
        match self.frame.checked_sub(size.into()) {
            Some(start) => Ok(start),
            None if self.stack_base > DEEPEST_STACK => Err(self.range_error(STACK_OVERFLOW)),
            None => Err(self.stop(Cause::Full)),
        }
    }

    fn sloppy_this(&mut self, this: Value) -> Result<Object> {
        let class = match self.type_of(this)? {
            Types::STRING => Class::STRING,
            Types::NUMBER => Class::NUMBER,
            Types::BOOLEAN => Class::BOOLEAN,
            Types::SYMBOL => Class::SYMBOL,
            Types::BIGINT => Class::BIGINT,
            _ => return self.landmark(Landmark::GlobalObject),
        };
        let primitive = self.store(this)?;
        self.new_object(class, self.first_holder(this)?, &[primitive])
    }

    pub fn array_of(&mut self, arguments: Arguments) -> Result {
        let array = self.new_dense(arguments.len())?;
        self.fill_elements(array, arguments)
    }

    fn fill_elements(&mut self, dense: Dense, arguments: Arguments) -> Result {
        self.paced(Pace::SCAN, dense.length, &mut |machine, mut indices| {
            indices.try_for_each(|index| {
                machine.assign_at(dense.element(index), arguments.get(machine, index)?).map(drop)
            })
        })?;
        Ok(Object(dense.array).into())
    }

    /// Whether the running function is strict.
    pub(super) fn is_strict(&self) -> Result<bool> {
        let closure = Closure::of(&self.heap, self.register(frame::CALLEE)?).or_fault()?;
        Ok(self.prologue(closure.code)?.flags.contains(Flags::STRICT))
    }

    /// Names what was called, if the code says where it came from.
    #[cold]
    fn not_callable(&mut self, callee: Value, message: &str) -> Stop {
        let subject = self.callee_name().unwrap_or(callee);
        self.type_error(message, &[subject])
    }
}
