//! One instruction, in any case at all.
//!
//! Firmware may leave the fast loop out. So that a program needs the same memory either way, a case
//! that the loop has is done here with the same helpers, or at least with the same allocations,
//! reductions and changes to the cache.

use mote_heap::Address;
use mote_isa::js::{Helper, Opcode, Types, Unpacked, frame};

use super::forms::Form;
use super::properties::{append, cached_get, get_length, next_element};
use super::scopes::{as_scope, copy_scope, new_scope, outer_slot, scope_slot};
use super::{Arguments, Operation};
use crate::bindings::Landmark;
use crate::machine::{Machine, OrFault, Result, global_address};
use crate::natives;
use crate::object::{Class, Closure, Shape};
use crate::program::Fetched;
use crate::strings::name;
use crate::value::{Value, constant};

const NONE: Value = Value::UNDEFINED;

impl Machine<'_> {
    /// `room` is for the instruction if it is packed, and is the caller's so that it is cleared only once.
    #[inline(never)]
    pub(super) fn step(&mut self, room: &mut Unpacked) -> Result<()> {
        let code = &self.program.fetch(self.pc, room).or_fault()?;
        let window = code.window().or_fault()?;

        /// Where flash is no object, the instructions that most often leave the fast loop get copies
        /// of `evaluate` that the compiler has cut down to their own case.
        macro_rules! specialising {
            ($($name:ident)+) => {
                match window[0] {
                    $(
                        #[cfg(not(any(target_os = "none", debug_assertions)))]
                        mote_isa::js::op::$name::FIRST_BYTE => {
                            self.evaluate(code, (&const { Form::of(Opcode::$name) }, 1))
                        }
                    )+
                    _ => self.evaluate(code, Form::read(window).or_fault()?),
                }
            };
        }
        let result = specialising! {
            CallNative Call CallWith CallMethod CallLibrary New Return NewArray Add GetKeyed SetKeyed
            GetNamed GetOfThis GetLength ToString LoadKey JumpIfStrictEqual JumpUnlessStrictEqual
        }?;
        self.deliver(self.link, result)
    }

    /// Sets [`Machine::link`], and gives what is to be delivered there.
    #[inline(always)]
    #[rustfmt::skip]
    fn evaluate(&mut self, code: &Fetched, form: (&Form, usize)) -> Result {
        let opcode = form.0.operator;
        let mut operation = Operation { opcode, strict: false, operands: [NONE, NONE, NONE] };
        let list = Arguments::Registers(self.read_operands(code, form, &mut operation.operands)?);
        let [first, second, third] = &operation.operands;
        // An operand that is a count or an index has been read as an integer.
        let number = |operand: &Value| operand.low() as u16;
        let index = |operand: &Value| usize::from(number(operand));

        use Opcode::*;
        match opcode {
            Move => Ok(*first),
            LoadUndefined => Ok(Value::UNDEFINED),
            LoadNull => Ok(Value::NULL),
            LoadTrue => Ok(Value::TRUE),
            LoadFalse => Ok(Value::FALSE),
            LoadHole => Ok(Value::HOLE),
            LoadBigInt if self.program.profile.is_full() => self.load_bigint(*first),

            GetGlobal => self.get_global(index(first)),
            SetGlobal => self.set_global(index(first), *second),
            InitGlobal => self.set_value(global_address(index(first)), *second).map(|()| NONE),
            DeclareGlobals => self.declare_globals(index(first), index(second)),
            GetByName => self.get_by_cached_name(*first),
            TryGetByName => self.get_by_name(*first, false),
            SetByName => self.set_by_name(*first, *second, self.is_strict()?),

            NewScope => new_scope(&mut self.heap, *first, number(second), number(third)),
            CopyScope => copy_scope(&mut self.heap, *first),
            LoadOuterScope => Ok(Value::word(Closure::of(&self.heap, self.register(frame::CALLEE)?).or_fault()?.scope)),
            GetScoped | SetScoped | GetOuter | SetOuter => {
                let slot = match opcode {
                    GetScoped | SetScoped => scope_slot(&self.heap, *first, number(second)),
                    _ => outer_slot(&self.heap, self.register(frame::CALLEE)?, number(first) as u8, number(second)),
                };
                match opcode {
                    GetScoped | GetOuter => self.value_at(slot.or_fault()?),
                    _ => self.assign_at(slot.or_fault()?, *third),
                }
            }
            CheckInitialized if *first == Value::HOLE => Err(self.uninitialized(*second)),
            CheckInitialized => Ok(NONE),
            NewClosure => self.new_closure(self.pc, index(first), as_scope(*second)).map(Value::from),

            NewObject => self.new_literal(index(first)),
            NewArray => self.array_of(list),
            Append => self.append(*first, *second),
            GetLength => self.get_length(*first),
            GetKeyed | SetKeyed | DefineKeyed | Delete => self.access(&mut operation),
            SuperOf => Ok(self.prototype_of(first.as_object().or_fault()?)?.map_or(Value::NULL, Value::from)),
            GetSuper => self.get_super(&operation.operands),
            CheckBrand => self.check_cached_brand(*first, *second, *third),
            InstanceOf => self.instance_of(*first, *second),
            Next => self.next(first),

            Not => Ok(Value::bool(!first.is_truthy())),
            TypeOf => self.type_name(*first).map(Value::from),
            IsType => Ok(Value::bool(self.type_of(*first)?.intersects(Types::from_bits_retain(number(second))))),

            Jump => Ok(Value::TRUE),
            JumpFar => Ok(self.jump_far(first.low() as i32)),
            JumpIf => Ok(Value::bool(first.is_truthy())),
            JumpIfNullish => Ok(Value::bool(first.is_nullish())),
            JumpIfNull => Ok(Value::bool(*first == Value::NULL)),
            JumpIfUndefined => Ok(Value::bool(*first == Value::UNDEFINED)),
            JumpIfFalse => Ok(Value::bool(*first == Value::FALSE)),
            JumpIfHole => Ok(Value::bool(*first == Value::HOLE)),

            CallWith => self.call(*first, *second, list),
            CallMethod => self.call_method(*first, *second, list),
            CallNative => natives::call(self, number(first) as u8, list),
            New => self.construct(*first, *first, list),
            NewWith => self.construct(*first, *second, list),
            Apply => self.call(*first, *second, self.spread(*third)?),
            Construct => self.construct(*first, *second, self.spread(*third)?),
            Return => self.pop_frame(*first),
            Throw => Err(self.throw(*first)),
            NewCoroutine => self.new_coroutine(),
            Suspend | Yield => self.suspend(*first, *second),

            _ => self.operate(&operation),
        }
    }

    fn jump_far(&mut self, distance: i32) -> Value {
        self.link = self.link.resuming_at(self.link.resume_at().plus(distance));
        self.fuel -= 1;
        NONE
    }

    fn get_length(&mut self, value: Value) -> Result {
        if let Some(length) = get_length(&self.heap, &self.cache, value) {
            return Ok(length);
        }
        match self.as_string(value) {
            Some(string) => Ok(Value::int(self.text(string)?.len() as i32)),
            None => {
                self.typed_length(value)?.map_or_else(|| self.get(value, name::LENGTH.into()), Ok)
            }
        }
    }

    fn get_super(&mut self, operands @ &[base, key, _]: &[Value; 3]) -> Result {
        self.get_directly(base, key)?.or_else(|_| self.call_helper(Helper::GetSuper, operands))
    }

    fn call_helper(&mut self, helper: Helper, arguments: &[Value]) -> Result {
        self.call(self.library(helper as usize)?, NONE, Arguments::Values(arguments))
    }

    fn check_cached_brand(&mut self, receiver: Value, brand: Value, method: Value) -> Result {
        let cached = receiver.as_object().zip(brand.as_word());
        match cached.and_then(|(object, key)| cached_get(&self.heap, &self.cache, object, key)) {
            Some(_) => Ok(NONE),
            None => self.check_brand(receiver, brand, method),
        }
    }

    fn next(&mut self, iteration: &Value) -> Result {
        match iteration.as_object().and_then(|cursor| next_element(&mut self.heap, cursor)) {
            Some(element) => Ok(element),
            None => self.call_helper(Helper::StepIteration, core::slice::from_ref(iteration)),
        }
    }

    fn spread(&self, array: Value) -> Result<Arguments<'static>> {
        self.elements_of(array).map(Arguments::of_array)
    }

    /// Keeps a number in the form that it has, as the fast loop does.
    pub(super) fn assign_at(&mut self, at: Address, value: Value) -> Result {
        let word = value.store(&mut self.heap)?;
        self.set_word(at, word).map(|()| NONE)
    }

    /// It may run again from the start, since declaring a global twice changes nothing.
    fn declare_globals(&mut self, first: usize, count: usize) -> Result {
        self.charge(count * Self::STEPS_PER_REDUCTION);
        (first..first + count).try_fold(NONE, |_, index| self.declare_global(index))
    }

    /// The name to go by, if the global's slot holds no value.
    fn name_if_vacant(&mut self, global: usize) -> Result<Option<Value>> {
        match self.word_at(global_address(global))? {
            constant::HOLE | constant::UNINITIALIZED => self.vacant_global_name(global).map(Some),
            _ => Ok(None),
        }
    }

    fn get_global(&mut self, global: usize) -> Result {
        match self.name_if_vacant(global)? {
            Some(name) => self.get_by_name(name, true),
            None => self.value_at(global_address(global)),
        }
    }

    fn set_global(&mut self, global: usize, value: Value) -> Result {
        match self.name_if_vacant(global)? {
            Some(name) => self.set_by_name(name, value, self.is_strict()?),
            None => self.assign_at(global_address(global), value),
        }
    }

    fn new_literal(&mut self, capacity: usize) -> Result {
        let shape = self.landmark_shape(Landmark::ObjectShape)?;
        self.allocate_object(Class::OBJECT, shape, capacity.min(Shape::LONGEST_CHAIN))
            .map(Value::from)
    }

    fn append(&mut self, array: Value, value: Value) -> Result {
        if append(&mut self.heap, array, value).is_none() {
            let mut dense = self.elements_of(array)?;
            self.push_element(&mut dense, value)?;
        }
        Ok(NONE)
    }
}
