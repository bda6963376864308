//! The firmware's functions and objects, as a program sees them.

use mote_heap::{Header, Layout, Word};
use mote_isa::js::frame;
use mote_kernel::Foreign;

use super::handles::Drawer;
use super::{Attempt, Error, Result, Scope, Value, Visit};
use crate::bindings::{Hook, Landmark};
use crate::machine::{Cause, OrFault};
use crate::natives::FIND_NATIVE;
use crate::object::{Class, Closure, Object};
use crate::value::{self, boxed, constant};

/// The names in the firmware's tables. Each module is a list of functions. The one whose name is
/// empty holds globals, and any may be the class of foreign objects, with its functions as methods.
pub trait NativeNames {
    fn module_name(&self, module: u16) -> Option<&str>;

    fn function_name(&self, module: u16, function: u16) -> Option<&str>;

    fn find_module(&self, name: &str) -> Option<u16> {
        find(name, &|module| self.module_name(module))
    }
}

/// So that a module's number and a function's fit in one word.
const NAME_BITS: u32 = 15;
const MOST_NAMES: u16 = 1 << NAME_BITS;

fn find<'n>(name: &str, names: &dyn Fn(u16) -> Option<&'n str>) -> Option<u16> {
    (0..MOST_NAMES).map_while(names).position(|it| it == name).map(|found| found as u16)
}

/// The arguments of the natives `findNative` and `callNative`.
const MODULE_OR_THIS: usize = 0;
const NAME_OR_VALUES: usize = 1;

impl Visit<'_, '_> {
    /// Every native is a closure of this one function, with its numbers in place of a scope.
    fn model_native(&self) -> Attempt<Closure> {
        let model = value::Value::word(self.machine.hook(Hook::NativeFunction)?);
        Ok(Closure::of(&self.machine.heap, model).or_fault()?)
    }

    pub(super) fn is_native(&self, closure: Closure) -> Attempt<bool> {
        Ok(closure.code == self.model_native()?.code)
    }

    fn weak_vector(&self) -> Attempt<&[Word]> {
        match self.get(Drawer::Foreign)?.as_boxed() {
            Some(vector) => Ok(self.machine.heap.contents(vector)?),
            None => Ok(&[]),
        }
    }

    fn set_weak(&mut self, position: usize, word: Word) -> Attempt<()> {
        let vector = self.get(Drawer::Foreign)?.as_boxed().or_fault()?;
        *self.machine.heap.contents_mut(vector)?.get_mut(position).or_fault()? = word;
        Ok(())
    }
}

impl Scope<'_, '_, '_> {
    /// Answers a process that [needs natives](crate::Turn::NeedsNatives). `call` gets the numbers of a
    /// module and of a function in it.
    pub fn serve(mut self, call: &mut dyn FnMut(&mut Scope, u16, u16) -> Result<Value>) {
        self.is_called = true;
        let mut callee = None;
        let seen = self.look(&mut |Visit { machine, .. }| {
            if machine.waiting_call().or_fault()?.native != FIND_NATIVE {
                let closure = Closure::of(&machine.heap, machine.register(frame::CALLEE)?);
                callee = Some(closure.or_fault()?.scope.to_count());
            }
            Ok(())
        });
        let result = seen.and_then(|()| match callee {
            Some(numbers) => {
                call(&mut self, (numbers >> NAME_BITS) as u16, numbers as u16 % MOST_NAMES)
            }
            None => self.find_native(),
        });
        self.finish(result);
    }

    /// A native's `this`.
    pub fn this(&mut self) -> Result<Value> {
        self.require_call()?;
        self.work(&mut |visit| Ok(visit.machine.waiting_argument(MODULE_OR_THIS)?))
    }

    pub fn argument_count(&mut self) -> Result<usize> {
        self.require_call()?;
        let count = self.work(&mut |Visit { machine, .. }| {
            let values = machine.elements_of(machine.waiting_argument(NAME_OR_VALUES)?)?;
            Ok(value::Value::int(values.length as i32))
        })?;
        Ok(count.as_integer().unwrap_or(0) as usize)
    }

    /// Undefined past the last.
    pub fn argument(&mut self, index: usize) -> Result<Value> {
        self.require_call()?;
        self.work(&mut |Visit { machine, .. }| {
            let values = machine.elements_of(machine.waiting_argument(NAME_OR_VALUES)?)?;
            Ok(crate::interpreter::Arguments::of_array(values).get(machine, index)?)
        })
    }

    /// One of the firmware's functions, as a value.
    pub fn native(&mut self, module: &str, name: &str) -> Result<Value> {
        let natives = self.natives;
        let module =
            natives.find_module(module).ok_or(Error::Expected("a native module's name"))?;
        let function = find(name, &|function| natives.function_name(module, function));
        self.function(module, function.ok_or(Error::Expected("a native function's name"))?)
    }

    /// Wraps one of the firmware's objects. Once no process can reach it, the class's finaliser gets
    /// the token. If this fails, it does not.
    pub fn foreign(&mut self, class: &str, token: u64) -> Result<Value> {
        let class = self.natives.find_module(class).ok_or(Error::Expected("a class's name"))?;
        let (prototype, index) = (self.prototype(class)?, self.process.index);
        let count = self.process.kernel.foreign_count(index).map_err(|_| Error::Ended)?;
        let object = self.work(&mut |visit| {
            if visit.weak_vector()?.len() <= count {
                let header = Header::new(Layout::Weak, count + count / 2 + 1);
                let vector = visit.machine.heap.allocate(header, constant::UNDEFINED)?;
                if let Some(old) = visit.get(Drawer::Foreign)?.as_boxed() {
                    visit.machine.heap.copy(old + 1, vector + 1, count)?;
                }
                visit.put(Drawer::Foreign, value::Value::word(boxed(vector)))?;
            }
            let [low, high] = bytemuck::must_cast(token);
            let token = visit.machine.heap.push([Header::new(Layout::Limbs, 2).0, low, high])?;
            let (slots, prototype) =
                ([Word::count(class.into()), boxed(token)], visit.object(prototype)?);
            visit.machine.restart_instruction()?;
            let object = visit.machine.new_object(Class::FOREIGN, Some(prototype), &slots)?;
            visit.set_weak(count, object.word()).map(|()| object.into())
        })?;
        let added = self.process.kernel.add_foreign(index, Foreign { token, class: class.into() });
        added.map(|()| object).map_err(|_| Error::OutOfMemory)
    }

    /// What a foreign object of this class wraps.
    pub fn token(&mut self, object: Value, class: &str) -> Result<u64> {
        let (class, mut token) = (self.natives.find_module(class), None);
        self.look(&mut |visit| {
            let (object, heap) = (visit.object(object)?, &visit.machine.heap);
            if visit.machine.class_of(object)? == Class::FOREIGN {
                let [actual, words] = heap.array(object.0 + Object::FIRST_SLOT)?;
                let bits = bytemuck::must_cast(heap.array::<2>(words.address() + 1)?);
                token = (class == Some(actual.to_count() as u16)).then_some(bits);
            }
            Ok(())
        })?;
        token.ok_or(Error::Expected("a foreign object of the right class"))
    }

    /// Finalises the foreign objects that have been collected.
    pub fn sweep(&mut self, finalize: &mut dyn FnMut(Foreign)) -> Result<()> {
        let index = self.process.index;
        let mut count = self.process.kernel.foreign_count(index).map_err(|_| Error::Ended)?;
        let mut unseen = count;
        loop {
            let mut dead = None;
            self.look(&mut |visit| {
                let objects = visit.weak_vector()?.get(..count).or_fault()?;
                dead = objects.iter().take(unseen).rposition(|&object| object == Word::CLEARED);
                let last = objects.last().copied();
                dead.zip(last).map_or(Ok(()), |(dead, last)| visit.set_weak(dead, last))
            })?;
            let Some(dead) = dead else { return Ok(()) };
            (count, unseen) = (count - 1, dead);
            finalize(self.process.kernel.remove_foreign(index, dead).map_err(|_| Error::Ended)?);
            self.charge(1);
        }
    }

    fn require_call(&self) -> Result<()> {
        self.is_called.then_some(()).ok_or(Error::Expected("to be in a native"))
    }

    fn function(&mut self, module: u16, function: u16) -> Result<Value> {
        self.work(&mut |visit| {
            let scope = Word::count(usize::from(module) << NAME_BITS | usize::from(function));
            let closure = Closure { scope, ..visit.model_native()? };
            let shape = visit.machine.binding(Landmark::FunctionShape.binding())?;
            Ok(closure.allocate(&mut visit.machine.heap, shape)?.into())
        })
    }

    /// An object of all a module's functions.
    fn module(&mut self, module: u16) -> Result<Value> {
        let (object, natives) = (self.object(&[])?, self.natives);
        for (function, name) in
            (0..).zip((0..MOST_NAMES).map_while(|it| natives.function_name(module, it)))
        {
            let function = self.function(module, function)?;
            self.assign(object, name, function)?;
        }
        Ok(object)
    }

    fn prototype(&mut self, class: u16) -> Result<Value> {
        let place = usize::from(class);
        let known = self.work(&mut |visit| {
            let known = visit.array(Drawer::Prototypes)?;
            Ok(crate::interpreter::Arguments::of_array(known).get(visit.machine, place)?)
        })?;
        if known != Value::UNDEFINED {
            return Ok(known);
        }
        let prototype = self.module(class)?;
        self.look(&mut |visit| {
            let mut known = visit.array(Drawer::Prototypes)?;
            let length = known.length.max(place + 1);
            visit.machine.grow_elements(&mut known, length)?;
            visit.machine.set_dense_length(&mut known, length)?;
            Ok(visit.machine.set_value(known.element(place), visit.import(prototype)?)?)
        })?;
        Ok(prototype)
    }

    /// One function, or without a name an object of them all. Undefined if there is none.
    fn find_native(&mut self) -> Result<Value> {
        let natives = self.natives;
        let mut argument =
            |index| self.work(&mut |visit| Ok(visit.machine.waiting_argument(index)?));
        let (module, name) = (argument(MODULE_OR_THIS)?, argument(NAME_OR_VALUES)?);
        let Some(module) = natives.find_module(self.text(module)?) else {
            return Ok(Value::UNDEFINED);
        };
        if name == Value::UNDEFINED {
            return self.module(module);
        }
        let function = find(self.text(name)?, &|function| natives.function_name(module, function));
        function.map_or(Ok(Value::UNDEFINED), |function| self.function(module, function))
    }

    fn finish(&mut self, result: Result<Value>) {
        let serial = self.serial;
        self.process.answer(&mut |machine| {
            let visit = Visit { desk: super::Desk::of(machine)?, machine, serial };
            let import = |value| visit.import(value).map_err(|_| Error::Stale);
            let (prototype, pieces) = match result.and_then(import) {
                Ok(value) => return Ok(value),
                Err(Error::Throw(value)) if let Ok(value) = import(value) => {
                    return Err(machine.throw(value));
                }
                Err(Error::OutOfMemory) => return Err(machine.stop(Cause::TooLarge)),
                Err(Error::Expected(what)) => (Landmark::TypeErrorPrototype, ["Expected ", what]),
                Err(Error::Throw(_)) => (Landmark::ErrorPrototype, [Error::Stale.reason(), ""]),
                Err(error) => (Landmark::ErrorPrototype, [error.reason(), ""]),
            };
            let (start, end) = (machine.new_utf8(pieces[0])?, machine.new_utf8(pieces[1])?);
            let message = machine.concatenate(start, end)?;
            let error = machine.new_error_with(prototype, message)?;
            Err(machine.throw(error.into()))
        });
    }
}
