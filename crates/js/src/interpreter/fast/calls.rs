//! The calls that the fast loop makes itself.

use core::hint::cold_path;

use mote_isa::js::{Flags, Prologue, frame, op};
use mote_package::instruction_set::Window;

use super::dispatch::Arm;
use super::entering::enter;
use super::handover::Handover;
use super::registers::{Registers, window};
use crate::interpreter::{Delivery, Link};
use crate::machine::Machine;
use crate::natives::quick;
use crate::object::Closure;
use crate::value::Value;

/// A call whose operands have been read.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub callee: Value,
    /// For `new`, until the object is made, this is `new.target`.
    pub this: Value,
    pub arguments: &'a [u8],
    pub link: Link,
}

/// What a call gives the loop: the code to go on with.
pub type Next<'a> = Option<&'a [u8]>;

/// What a call's arm gives: the callee, `this`, and what is to become of the result.
pub type Target = (Value, Value, Delivery);

/// The operands that every call has.
#[derive(Clone, Copy)]
pub struct Site {
    /// Of the instruction, without its list.
    pub size: usize,
    pub to: u8,
    pub arguments: u8,
}

impl Site {
    /// The arguments, and the link to what follows them.
    #[inline(always)]
    fn list<'a>(
        self,
        machine: &Machine,
        rest: &'a [u8],
        delivery: Delivery,
    ) -> Option<(&'a [u8], Link)> {
        let (arguments, after) = rest.get(self.size..)?.split_at_checked(self.arguments.into())?;
        Some((arguments, Link::new(machine.cursor.address(after), self.to.into(), delivery)))
    }

    #[inline(always)]
    fn call<'a>(
        self,
        machine: &Machine,
        rest: &'a [u8],
        (callee, this, delivery): Target,
    ) -> Option<Call<'a>> {
        let (arguments, link) = self.list(machine, rest, delivery)?;
        Some(Call { callee, this, arguments, link })
    }
}

/// Calls an ordinary function, or else takes back what `new` has made.
#[inline(always)]
pub fn make_quickly<'a, const ROOMY: bool>(
    rest: &'a [u8],
    machine: &mut Machine<'a>,
    stack: &mut [u64],
    site: Site,
    target: Target,
) -> Next<'a> {
    let first = push_frame::<ROOMY>(machine, stack, site.call(machine, rest, target)?);
    if let (None, (_, made, Delivery::Construct)) = (first, target) {
        machine.heap.take_back(made.as_object()?.0);
    }
    first
}

/// Calls whatever the `arm` gives.
#[inline(never)]
pub fn make<'a, const ROOMY: bool>(
    rest: &'a [u8],
    machine: &mut Machine<'a>,
    stack: &mut [u64],
    site: impl Fn(&Window) -> Site,
    arm: impl Arm<Target>,
) -> Next<'a> {
    let bytes = rest.first_chunk()?;
    let target = arm(bytes, Registers::at::<ROOMY>(stack, machine.frame)?, machine)?;
    enter::<ROOMY>(machine, stack, site(bytes).call(machine, rest, target)?)
}

/// Unless the function is unusual.
#[inline(always)]
pub fn push_frame<'a, const ROOMY: bool>(
    machine: &mut Machine<'a>,
    stack: &mut [u64],
    call: Call<'a>,
) -> Next<'a> {
    let address = Closure::nearby(&machine.heap, call.callee)?.code;
    let nearby = machine.cursor.find(address);
    // A chip leaves the other units to `enter`, to spare its registers.
    let code = if cfg!(target_os = "none") {
        nearby
    } else {
        nearby.or_else(|| machine.program.code_at(address))
    }?;
    let (&prologue, first) = code.split_first_chunk()?;
    let mut flags = Flags::REST | Flags::ARGUMENTS | Flags::NEW_TARGET;
    flags |=
        if call.link.delivery() == Delivery::Construct { Flags::DERIVED } else { Flags::CLASS };
    if !call.this.is_object() {
        flags |= Flags::SLOPPY_THIS;
    }
    let unusual = Prologue { frame_size: 0, parameters: 0, flags, shortcut: u8::MAX };
    if u32::from_le_bytes(prologue) & u32::from_le_bytes(unusual.to_bytes()) != 0 {
        return None;
    }

    let Prologue { frame_size, parameters, .. } = Prologue::from_bytes(prologue);
    let start = machine.frame.wrapping_sub(frame_size.into());
    let frames = window::<ROOMY>(stack, start, Machine::REGISTER_REACH)?;
    *frames.first_chunk_mut()? =
        [call.link.of_frame(frame_size).0, call.callee.bits(), call.this.bits()];
    for index in 0..usize::from(parameters) {
        *frames.get_mut(usize::from(frame::FIRST_PARAMETER) + index)? =
            match call.arguments.get(index) {
                Some(&register) => *frames.get(usize::from(frame_size) + usize::from(register))?,
                None => Value::UNDEFINED.bits(),
            };
    }
    machine.frame = start;
    if cfg!(not(target_os = "none")) && nearby.is_none() {
        machine.cursor.switch_to(machine.program, address.unit());
    }
    Some(first)
}

/// What the running frame gives its caller.
pub struct Returned {
    result: Value,
    /// Where that goes, counted from the running frame.
    to: usize,
    link: Link,
}

impl Returned {
    /// Unless the caller is to jump on it.
    #[inline(always)]
    pub fn from(registers: Registers, mut result: Value) -> Option<Returned> {
        let link = Link(*registers.0.get(usize::from(frame::LINK))?);
        let mut to = link.frame_size() + usize::from(link.to());
        if link.delivery() != Delivery::Store {
            cold_path();
            match link.delivery() {
                Delivery::Construct if result.is_object() => {}
                Delivery::Construct => result = registers.get(frame::THIS)?,
                Delivery::Discard => to = frame::THIS.into(),
                _ => return None,
            }
        }
        Some(Returned { result, to, link })
    }

    #[inline(always)]
    pub fn deliver<'a>(self, machine: &mut Machine<'a>, stack: &mut [u64]) -> Next<'a> {
        let frame = machine.frame;
        *stack.get_mut(frame + self.to)? = self.result.bits();
        let rest = machine.cursor.go_to(machine.program, self.link.resume_at())?;
        machine.frame = frame + self.link.frame_size();
        Some(rest)
    }
}

/// Answers the commonest natives, and hands the others over.
#[inline(always)]
pub fn native<'a>(machine: &mut Machine<'a>, mut registers: Registers, rest: &'a [u8]) -> Next<'a> {
    let op::CallNative { to, native, arguments } = op::CallNative::read(rest.first_chunk()?);
    let site = Site { size: op::CallNative::SIZE, to, arguments };
    let (arguments, link) = site.list(machine, rest, Delivery::Store)?;
    let Some(result) =
        quick::call(&mut machine.heap, machine.program, registers.0, native, arguments)
    else {
        machine.cursor.handover = Some(Handover::Native { native, arguments, link });
        return None;
    };
    registers.set(to, result)?;
    rest.get(site.size + arguments.len()..)
}
