//! The less usual calls that the fast loop still makes itself: into another unit, through `call` and
//! `apply`, and of functions that want more than their parameters.

use mote_heap::{Heap, Word};
use mote_isa::js::{Flags, Prologue, frame};

use super::calls::{Call, Next};
use super::handover::Handover;
use super::literals::short_array;
use crate::bindings::Landmark;
use crate::interpreter::properties::new_instance;
use crate::interpreter::{Arguments, Delivery, Link};
use crate::machine::Machine;
use crate::natives::quick;
use crate::object::{Class, Closure, Object, rom_binding};
use crate::program::CodeAddress;
use crate::value::{Value, constant};

/// Makes the call, or else hands it over if it is of a closure. The loop spends its reduction.
#[inline(never)]
pub fn enter<'a, const ROOMY: bool>(
    machine: &mut Machine<'a>,
    stack: &mut [u64],
    call: Call<'a>,
) -> Next<'a> {
    let address = Closure::of(&machine.heap, call.callee)?.code;
    let (top, shortcut) = (machine.heap.top(), machine.program.prologue(address)?.shortcut);
    let Call { callee, this, arguments, link } = call;
    let mut entry =
        Entry { address, callee, this, arguments: Arguments::Registers(arguments), link };
    let next = 'entered: {
        if shortcut != 0 {
            let caller = stack.get_mut(machine.frame..)?;
            if link.delivery() != Delivery::Store {
                break 'entered None;
            } else if let Some(result) = quick::shortcut(
                &mut machine.heap,
                machine.program,
                caller,
                shortcut,
                this,
                arguments,
            ) {
                *caller.get_mut(usize::from(link.to()))? = result.bits();
                return machine.cursor.find(link.resume_at());
            } else if entry.pass_on(&machine.heap, caller, shortcut).is_none() {
                break 'entered None;
            }
        }
        entry.push::<ROOMY>(machine, stack)
    };
    match next {
        Some(_) => machine.fuel -= i32::from(shortcut != 0),
        None => {
            machine.heap.take_back(top);
            machine.cursor.handover = Some(Handover::Call(call, shortcut));
        }
    }
    next
}

/// A function that is about to get a frame.
struct Entry<'a> {
    address: CodeAddress,
    callee: Value,
    this: Value,
    arguments: Arguments<'a>,
    link: Link,
}

/// Undefined past the end.
#[inline(always)]
fn argument(heap: &Heap, caller: &[u64], arguments: Arguments, index: usize) -> Option<Value> {
    match arguments {
        Arguments::Registers(registers) if let Some(&register) = registers.get(index) => {
            Some(Value::from_bits(*caller.get(usize::from(register))?))
        }
        Arguments::Elements { first, count } if index < count => {
            match *heap.ram().get(first.index() + index)? {
                constant::HOLE => Some(Value::UNDEFINED),
                word => Value::load_from_ram(heap, word),
            }
        }
        _ => Some(Value::UNDEFINED),
    }
}

impl Entry<'_> {
    /// Turns a call of `call` or `apply` into the one that it would make.
    #[inline(always)]
    fn pass_on(&mut self, heap: &Heap, caller: &[u64], shortcut: u8) -> Option<()> {
        let Arguments::Registers(registers) = self.arguments else { return None };
        let arguments = match shortcut {
            quick::CALL => Arguments::Registers(registers.get(1..)?),
            quick::APPLY => Arguments::of_array(quick::spreadable(
                heap,
                argument(heap, caller, self.arguments, 1)?,
            )?),
            _ => return None,
        };
        (self.callee, self.this) = (self.this, argument(heap, caller, self.arguments, 0)?);
        (self.address, self.arguments) = (Closure::of(heap, self.callee)?.code, arguments);
        Some(())
    }

    /// Does as `Machine::enter`. If it fails, what it has allocated must be taken back.
    #[inline(always)]
    fn push<'a, const ROOMY: bool>(
        mut self,
        machine: &mut Machine<'a>,
        stack: &mut [u64],
    ) -> Next<'a> {
        let (&prologue, first) = machine.program.code_at(self.address)?.split_first_chunk()?;
        let Prologue { frame_size, parameters, flags, .. } = Prologue::from_bytes(prologue);
        let new_target = self.settle_this(machine, flags)?;

        let (heap, parameters) = (&mut machine.heap, usize::from(parameters));
        let start = machine.frame.checked_sub(frame_size.into())?;
        let (frame, caller) = stack.get_mut(start..)?.split_at_mut_checked(frame_size.into())?;
        *frame.first_chunk_mut()? =
            [self.link.of_frame(frame_size).0, self.callee.bits(), self.this.bits()];
        let mut registers = frame.get_mut(frame::FIRST_PARAMETER.into()..)?.iter_mut();
        for index in 0..parameters {
            *registers.next()? = argument(heap, caller, self.arguments, index)?.bits();
        }
        for (flag, class, skipped) in
            [(Flags::REST, Class::ARRAY, parameters), (Flags::ARGUMENTS, Class::ARGUMENTS, 0)]
        {
            if flags.contains(flag) {
                let list = self.list::<ROOMY>(heap, caller, class, skipped, flags)?;
                *registers.next()? = Value::from(list).bits();
            }
        }
        if flags.contains(Flags::NEW_TARGET) {
            *registers.next()? = new_target.bits();
        }
        machine.frame = start;
        machine.cursor.switch_to(machine.program, self.address.unit());
        Some(first)
    }

    /// Gives `new.target`.
    #[inline(always)]
    fn settle_this(&mut self, machine: &mut Machine, flags: Flags) -> Option<Value> {
        if self.link.delivery() != Delivery::Construct {
            if flags.contains(Flags::SLOPPY_THIS) && !self.this.is_object() {
                let global = rom_binding(&machine.heap, Landmark::GlobalObject.binding());
                self.this = Value::word(global.filter(|_| self.this.is_nullish())?);
            }
            return (!flags.contains(Flags::CLASS)).then_some(Value::UNDEFINED);
        }
        let new_target = self.this.as_object().filter(|_| flags.contains(Flags::CONSTRUCTOR))?;
        if flags.contains(Flags::DERIVED) {
            (self.this, self.link) = (Value::HOLE, self.link.delivering(Delivery::Store));
        } else {
            self.this = new_instance(&mut machine.heap, &machine.cache, new_target)?;
        }
        Some(new_target.into())
    }

    /// The rest parameter, or `arguments`.
    #[inline(never)]
    fn list<const ROOMY: bool>(
        &self,
        heap: &mut Heap,
        caller: &[u64],
        class: Class,
        skipped: usize,
        flags: Flags,
    ) -> Option<Object> {
        let length = self.arguments.len().saturating_sub(skipped);
        let list = short_array(heap, class, length, |heap, index| {
            argument(heap, caller, self.arguments, skipped + index)
        })?;
        if class == Class::ARGUMENTS && !flags.contains(Flags::STRICT) {
            heap.set(list.0 + Object::FIRST_SLOT + Object::CALLEE, Word(self.callee.low())).ok()?;
        }
        Some(list)
    }
}
