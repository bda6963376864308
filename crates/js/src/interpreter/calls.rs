//! Calls in all their forms, and the frames that they push.

use mote_isa::js::{Flags, Prologue, Types, frame};

use super::{Arguments, Link};
use crate::bindings::{Hook, Landmark};
use crate::errors::STACK_OVERFLOW;
use crate::machine::{Cause, Machine, OrFault, Result, Stop};
use crate::natives;
use crate::object::{Class, Closure, Dense, Object};
use crate::pace::Pace;
use crate::program::CodeAddress;
use crate::value::Value;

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
        let callee = Value::word(self.hook(hook)?);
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
    pub(super) fn not_callable(&mut self, callee: Value, message: &str) -> Stop {
        let subject = self.callee_name().unwrap_or(callee);
        self.type_error(message, &[subject])
    }
}
