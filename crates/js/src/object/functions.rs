//! Closures and `arguments`, whose properties are worked out until a program changes them.

use core::hint::cold_path;

use mote_heap::{Address, Header, Heap, Word};
use mote_isa::js::{Flags, Function, FunctionKind, Prologue};

use super::{Attributes, Body, BuiltIn, Class, Dense, Object, Own};
use crate::bindings::{Hook, Landmark};
use crate::machine::{Machine, OrFault, Result};
use crate::program::CodeAddress;
use crate::strings::{PropertyKey, name};
use crate::value::{Value, constant};

#[derive(Clone, Copy, Debug)]
pub struct Closure {
    /// Of the function's prologue.
    pub code: CodeAddress,
    pub scope: Word,
}

impl Closure {
    const HEADER: Header = Class::FUNCTION.header(3);
    pub const SCOPE: usize = Object::FIRST_SLOT + 1;

    #[cfg_attr(all(target_os = "none", feature = "fast"), inline)]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn of(heap: &Heap, value: Value) -> Option<Closure> {
        let at = value.as_object()?.0;
        let record = heap.ram().get(at.index()..at.index() + 4).and_then(<[_]>::first_chunk);
        let (header, code, scope) = match record {
            Some(&[header, _, code, scope]) => (header, CodeAddress::from_word(code), scope),
            None => {
                cold_path();
                let &[header, _, _, scope] = heap.rom().get(at.rom_index()..)?.first_chunk()?;
                (header, BuiltIn::of(heap, at)?.code(), scope)
            }
        };
        (header == Self::HEADER.0).then_some(Closure { code, scope })
    }

    /// The same for the fast loop's straight line, which on a chip leaves out those in ROM.
    #[inline(always)]
    pub fn nearby(heap: &Heap, value: Value) -> Option<Closure> {
        if cfg!(not(target_os = "none")) {
            return Closure::of(heap, value);
        }
        let at = value.as_object()?.0.index();
        let &[header, _, code, scope] = heap.ram().get(at..at + 4)? else { return None };
        let is_closure = Header(header).class() == Class::FUNCTION.0;
        is_closure.then_some(Closure { code: CodeAddress::from_word(code), scope })
    }

    #[inline(always)]
    pub fn allocate(
        self,
        heap: &mut Heap,
        shape: Word,
    ) -> core::result::Result<Object, mote_heap::Stop> {
        heap.push([Self::HEADER.0, shape, self.code.to_word(), self.scope]).map(Object)
    }
}

impl Object {
    /// The slot of `arguments` that holds its callee, or the hole in strict code.
    pub const CALLEE: usize = 2;
}

impl Machine<'_> {
    /// Of a function in the same unit as the code at `beside`.
    pub fn new_closure(
        &mut self,
        beside: CodeAddress,
        index: usize,
        scope: Word,
    ) -> Result<Object> {
        let (unit, start) = self.program.owner(beside).or_fault()?;
        let function = unit.function(index).or_fault()?;
        let prototype = self.landmark(match function.kind {
            FunctionKind::Plain | FunctionKind::Entry => Landmark::FunctionPrototype,
            FunctionKind::Generator => Landmark::GeneratorFunctionPrototype,
            FunctionKind::Async => Landmark::AsyncFunctionPrototype,
            FunctionKind::AsyncGenerator => Landmark::AsyncGeneratorFunctionPrototype,
        })?;
        let shape = match function.kind {
            // The fast loop leaves the cache alone too.
            FunctionKind::Plain => self.landmark_shape(Landmark::FunctionShape)?,
            _ => self.first_shape(Class::FUNCTION, Some(prototype))?,
        };
        let code = start.plus(function.offset as i32);
        Closure { code, scope }.allocate(&mut self.heap, shape.word())
    }

    pub fn prologue(&self, code: CodeAddress) -> Result<Prologue> {
        self.program.prologue(code).or_fault()
    }

    /// The function that `code` is part of, and its name.
    pub fn function_at(&self, code: CodeAddress) -> Result<(Function, Value)> {
        let (unit, offset) = self.program.locate(code).or_fault()?;
        let function = unit.function_at(offset).or_fault()?;
        Ok((function, self.pooled(code, function.name)?))
    }

    /// What the table of its unit, or of the built-ins, says of a closure. And its name.
    fn declaration(&self, closure: Address) -> Result<(Function, Value)> {
        let code = Closure::of(&self.heap, Object(closure).into()).or_fault()?.code;
        if !closure.in_rom() {
            return self.function_at(code);
        }
        let built_in = BuiltIn::of(&self.heap, closure).or_fault()?;
        let (name, length, kind) = (built_in.name(), built_in.length(), FunctionKind::Plain);
        Ok((Function { offset: code.offset(), name, length, kind }, self.pooled(code, name)?))
    }

    /// The name that a function was declared with, or undefined.
    pub fn function_name(&self, function: Value) -> Result {
        let declaration = self.declaration(function.as_object().or_fault()?.0);
        Ok(declaration.map_or(Value::UNDEFINED, |it| it.1))
    }

    pub fn is_constructor(&self, value: Value) -> Result<bool> {
        match (Closure::of(&self.heap, value), value.as_object()) {
            (Some(closure), _) => {
                Ok(self.prologue(closure.code)?.flags.contains(Flags::CONSTRUCTOR))
            }
            (None, Some(object)) => Ok(matches!(
                self.class_of(object)?,
                Class::BOUND_CONSTRUCTOR | Class::EXOTIC_CONSTRUCTOR
            )),
            (None, None) => Ok(false),
        }
    }

    /// The closure and the `this` of a bound function that has no arguments bound.
    pub fn unbind(&self, callee: Value) -> Option<(Value, Value)> {
        let [header, _, target, this, arguments] = self.heap.array(callee.as_object()?.0).ok()?;
        let class = Class(Header(header).class());
        let is_simple = matches!(class, Class::BOUND_FUNCTION | Class::BOUND_CONSTRUCTOR)
            && arguments == constant::UNDEFINED;
        let target = Value::word(target);
        Closure::of(&self.heap, target).filter(|_| is_simple)?;
        Some((target, self.load(this).ok()?))
    }

    /// What a function's `prototype` inherits from, if it has one from the start.
    fn prototype_parent(&self, closure: Address) -> Result<Option<Landmark>> {
        let code = Closure::of(&self.heap, Object(closure).into()).or_fault()?.code;
        let flags = self.prologue(code)?.flags & (Flags::CONSTRUCTOR | Flags::CLASS);
        Ok(match self.declaration(closure)?.0.kind {
            FunctionKind::Generator => Some(Landmark::GeneratorPrototype),
            FunctionKind::AsyncGenerator => Some(Landmark::AsyncGeneratorPrototype),
            _ => (flags == Flags::CONSTRUCTOR).then_some(Landmark::ObjectPrototype),
        })
    }

    /// A lazy object's property, or `None` if the object must get real ones to answer.
    pub(super) fn lazy_property(&self, body: &Body, key: PropertyKey) -> Result<Option<Own>> {
        let computed = |value, attributes| Ok(Some(Own::Computed(value, attributes)));
        if body.class() == Class::ARGUMENTS {
            return match key {
                name::LENGTH => {
                    computed(self.value_at(body.home + Dense::LENGTH)?, Attributes::HIDDEN)
                }
                name::CALLEE | name::ITERATOR => Ok(None),
                _ => Ok(Some(Own::Absent)),
            };
        }
        let closure = body.object.0;
        match key {
            name::LENGTH => computed(
                Value::int(self.declaration(closure)?.0.length.into()),
                Attributes::CONFIGURABLE,
            ),
            name::NAME => computed(self.declaration(closure)?.1, Attributes::CONFIGURABLE),
            // Lazy functions share a shape, so in RAM even "absent" must not be said of one of them.
            name::PROTOTYPE if !body.home.in_rom() || self.prototype_parent(closure)?.is_some() => {
                Ok(None)
            }
            _ => Ok(Some(Own::Absent)),
        }
    }

    pub(super) fn lazy_keys(&self, body: &Body) -> Result<&'static [PropertyKey]> {
        Ok(if body.class() == Class::ARGUMENTS {
            &[name::LENGTH, name::CALLEE, name::ITERATOR]
        } else if self.prototype_parent(body.object.0)?.is_some() {
            &[name::LENGTH, name::NAME, name::PROTOTYPE]
        } else {
            &[name::LENGTH, name::NAME]
        })
    }

    pub(super) fn realize_function(&mut self, object: Object, mut body: Body) -> Result<()> {
        let (function, function_name) = self.declaration(object.0)?;
        let mut shape = self.extended(body.shape, name::LENGTH, Attributes::CONFIGURABLE)?;
        shape = self.extended(shape, name::NAME, Attributes::CONFIGURABLE)?;
        let mut values =
            [Word::count(function.length.into()), self.store(function_name)?, constant::UNDEFINED];
        if let Some(parent) = self.prototype_parent(object.0)? {
            shape = self.extended(shape, name::PROTOTYPE, Attributes::WRITABLE)?;
            values[2] = self.new_function_prototype(object, parent)?.word();
        }
        let realized = self.allocate_object(Class::BODY, shape, values.len())?;
        self.heap.write(realized.0 + Object::FIRST_SLOT, &values)?;
        self.adopt_body(&mut body, realized)
    }

    fn new_function_prototype(&mut self, function: Object, parent: Landmark) -> Result<Object> {
        let mut shape = self.first_shape(Class::OBJECT, Some(self.landmark(parent)?))?;
        if parent != Landmark::ObjectPrototype {
            return self.allocate_object(Class::OBJECT, shape, 0);
        }
        shape = self.extended(shape, name::CONSTRUCTOR, Attributes::HIDDEN)?;
        Ok(Object(self.heap.push([Class::OBJECT.header(2).0, shape.word(), function.word()])?))
    }

    /// An `arguments` of `count` holes.
    pub fn new_arguments(&mut self, count: usize, callee: Option<Object>) -> Result<Dense> {
        let shape = self.landmark_shape(Landmark::ArgumentsShape)?;
        let arguments = self.new_elements(Class::ARGUMENTS, shape, count)?;
        self.set_word(
            arguments.array + Object::FIRST_SLOT + Object::CALLEE,
            callee.map_or(constant::HOLE, Object::word),
        )?;
        Ok(arguments)
    }

    /// Its elements become ordinary properties too, which leaves it no dense ones.
    pub(super) fn realize_arguments(&mut self, mut body: Body) -> Result<()> {
        let (callee_attributes, callee) = match self.word_at(body.internal(Object::CALLEE))? {
            constant::HOLE => {
                let thrower = self.hook(Hook::ThrowTypeError)?;
                (Attributes::ACCESSOR, self.new_vector(&[thrower, thrower])?)
            }
            callee => (Attributes::HIDDEN, callee),
        };
        let properties = [
            (name::LENGTH, Attributes::HIDDEN, self.word_at(body.home + Dense::LENGTH)?),
            (name::CALLEE, callee_attributes, callee),
            (name::ITERATOR, Attributes::HIDDEN, self.hook(Hook::ArrayValues)?),
        ];
        let mut table = self.tabulate_elements(&mut body, properties.len())?;
        for (key, attributes, word) in properties {
            let position = self.add_to_table(&mut table, key, attributes)?;
            self.set_word(body.slot(position), word)?;
        }
        self.set_word(body.home + Dense::LENGTH, Word::ZERO)
    }
}
