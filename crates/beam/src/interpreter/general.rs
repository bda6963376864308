//! The general step: any instruction that the fast loop has left, with all that it may come to.

use core::cmp::Ordering;

use mote_heap::{Address, Word};
use mote_isa::beam::term::{self, NIL};
use mote_isa::beam::{Constant, Native, Opcode, Register, atom, op};
use mote_package::Key;
use mote_package::instruction_set::Window;

use super::{Culprit, Pause};
use crate::machine::Machine;
use crate::marks::UNWINDING;
use crate::natives::Arguments;
use crate::stop::{OrStop, Result, Stop};
use crate::terms::{Comparison, Terms};

/// The running instruction.
pub(super) struct Step<'a> {
    window: &'a Window,
    /// Where it ends, once its arm has said.
    pub end: usize,
    /// What the trace is to blame if it fails.
    pub culprit: Culprit,
}

impl<'a> Machine<'a> {
    fn begin_step(&self) -> Result<Step<'a>> {
        let window = self.program.unit.code.get(self.pc..).and_then(<[u8]>::first_chunk);
        Ok(Step { window: window.or_fault()?, end: self.pc, culprit: Culprit::Code })
    }

    /// Takes so many bytes of a list, which follow the instruction's fixed operands.
    fn list(&self, step: &mut Step, length: u8) -> Result<&'a [u8]> {
        let start = step.end;
        step.end += usize::from(length);
        self.program.unit.code.get(start..step.end).or_fault()
    }

    /// `top` is where the heap goes back to if the step has to be made again.
    pub(super) fn step(&mut self, top: &mut Address) -> Result<Option<Pause>> {
        if self.task.is_some_and(|task| task.progress == UNWINDING) {
            return self.unwind().map(|()| None);
        }
        let step = &mut self.begin_step()?;
        match self.execute(step, top) {
            Err(Stop::Error(reason)) => self.fail(step, reason).map(|()| None),
            outcome => outcome,
        }
    }

    /// The running native's, as they are now.
    pub fn native_arguments(&self) -> Result<Arguments> {
        let step = &mut self.begin_step()?;
        step.end += op::CallNative::SIZE;
        self.arguments(self.list(step, op::CallNative::read(step.window).arguments)?)
    }

    #[inline]
    fn arguments(&self, mut sources: &[u8]) -> Result<Arguments> {
        let mut arguments = [NIL; _];
        for argument in &mut arguments {
            if !sources.is_empty() {
                *argument = self.source(&mut sources)?;
            }
        }
        Ok(arguments)
    }

    /// Ends an instruction that has made a request of the kernel.
    pub fn take_answer(&mut self, answer: Result) -> Result<()> {
        let step = &mut self.begin_step()?;
        if step.window[0] == op::Send::FIRST_BYTE {
            self.drop_packet();
            let message = self.registers.x[1];
            return self.give(0, message, self.pc + op::Send::SIZE);
        }
        let op::CallNative { to, native, arguments } = op::CallNative::read(step.window);
        step.end += op::CallNative::SIZE + usize::from(arguments);
        match answer {
            Err(Stop::Error(reason)) => {
                let native = *Native::ALL.get(usize::from(native)).or_fault()?;
                step.culprit = Culprit::Native(native, self.native_arguments()?);
                self.fail(step, reason)
            }
            _ => self.give(to, answer?, step.end),
        }
    }

    /// Ends an instruction.
    #[inline(always)]
    pub(super) fn go_on(&mut self, pc: usize) {
        (self.pc, self.task) = (pc, None);
    }

    #[inline(always)]
    fn give(&mut self, to: u8, result: Word, end: usize) -> Result<()> {
        self.set(to, result).map(|()| self.go_on(end))
    }

    /// Ends a test, whose register gets what it `found`.
    fn give_or(&mut self, to: u8, found: Option<Word>, end: usize, or: u16) -> Result<()> {
        self.go_on(end + found.map_or(or.into(), |_| 0));
        found.map_or(Ok(()), |word| self.set(to, word))
    }

    #[inline(always)]
    #[rustfmt::skip]
    fn execute(&mut self, step: &mut Step<'a>, top: &mut Address) -> Result<Option<Pause>> {
        use Comparison::{Arithmetic, Identity};

        macro_rules! get { ($register:expr) => { self.get($register)? } }
        macro_rules! list { ($length:expr) => { self.list(step, $length)? } }
        macro_rules! back { ($distance:expr) => { step.end.wrapping_add_signed($distance.into()) } }
        macro_rules! give { ($to:expr, $result:expr) => {{ let result = $result?; self.give($to, result, step.end)? }} }
        macro_rules! give_or { ($to:expr, $found:expr, $or:expr) => {{ let found = $found?; self.give_or($to, found, step.end, $or)? }} }
        macro_rules! test { ($holds:expr, $or:expr) => {{ let holds = $holds; self.go_on(step.end + if holds { 0 } else { usize::from($or) }) }} }
        macro_rules! dispatch {
            ($( $($name:ident)|+ { $($field:ident),* } => $action:expr, )+ _ => $otherwise:expr,) => {
                match step.window[0] {
                    $( $(op::$name::FIRST_BYTE)|+ => {
                        dispatch!(@read $($name)+ { $($field),* });
                        $action;
                    } )+
                    _ => $otherwise,
                }
            };
            // Instructions that share an arm have the same operands.
            (@read $name:ident $($others:ident)* { $($field:ident),* }) => {
                let op::$name { $($field,)* .. } = op::$name::read(step.window);
                step.end += op::$name::SIZE;
            };
        }

        macro_rules! opcode { () => { Opcode::read(step.window).or_fault()? } }

        dispatch! {
            Allocate | AllocateMove { slots } => return self.ensure_stack(slots.into()).and(Err(Stop::Fault)),
            Call | MoveCall {} => return self.ensure_stack(1).and(Err(Stop::Fault)),
            CallFun { fun, arity } => { self.ensure_stack(1)?; self.refuse_call(step, get!(fun), arity)? },
            TailCallFun { fun, arity } => self.refuse_call(step, get!(fun), arity)?,
            Apply {} => self.apply(step)?,
            CallKeeping { to, function, arguments } => {
                let entry = self.program.unit.entry(function.into()).or_fault()?;
                let arguments = self.arguments(list!(arguments))?;
                give!(to, self.ask_function(entry, &arguments))
            },
            CallNative { to, native, arguments } => {
                let native = *Native::ALL.get(usize::from(native)).or_fault()?;
                let arguments = self.arguments(list!(arguments))?;
                step.culprit = Culprit::Native(native, arguments);
                let result = self.call_native(native, arguments, top);
                if result == Err(Stop::Request) && !native.keeps_x_registers() {
                    // Its result must be kept if the process is put down again before the next instruction.
                    self.live = Some(if to < Register::FIRST_Y { to + 1 } else { 0 });
                }
                give!(to, result);
                if native == Native::HoldSignals { self.take_signals(top)? }
            },
            // The fast loop has put the result in x0.
            Return { slots } => self.return_to_mark(slots, top)?,
            ReturnValue { slots } => self.return_to_mark(slots, top)?,

            IsSame | IsNotSame | IsEqual | IsNotEqual | IsLess | IsAtLeast { left, right, or } => {
                let (comparison, holds): (_, fn(Ordering) -> bool) = match opcode!() {
                    Opcode::IsSame => (Identity, Ordering::is_eq),
                    Opcode::IsNotSame => (Identity, Ordering::is_ne),
                    Opcode::IsEqual => (Arithmetic, Ordering::is_eq),
                    Opcode::IsNotEqual => (Arithmetic, Ordering::is_ne),
                    Opcode::IsLess => (Arithmetic, Ordering::is_lt),
                    _ => (Arithmetic, Ordering::is_ge),
                };
                test!(holds(self.compare(get!(left), get!(right), comparison)?), or)
            },
            IsLessInt | IsAtMostInt | IsGreaterInt | IsAtLeastInt { left, right, or } => {
                let order = self.compare(get!(left), Word::int(right), Arithmetic)?;
                test!(match opcode!() {
                    Opcode::IsLessInt => order.is_lt(),
                    Opcode::IsAtMostInt => order.is_le(),
                    Opcode::IsGreaterInt => order.is_gt(),
                    _ => order.is_ge(),
                }, or)
            },

            Add | Subtract | Multiply | Divide | Remainder | And | Or | Xor | ShiftLeft | ShiftRight { to, left, right } => {
                give!(to, self.operate(step, opcode!(), get!(left), get!(right)))
            },
            AddInt | MultiplyInt | AndInt { to, left, right } => give!(to, self.operate(step, opcode!(), get!(left), Word::int(right))),

            MapGet { to, map, key, or } => give_or!(to, self.map_get(get!(map), get!(key)), or),
            MapGetAtom { to, map, key, or } => give_or!(to, self.map_get(get!(map), term::atom(Key(key))), or),
            MapPut | MapUpdate { to, map, pairs } => {
                let pairs = list!(pairs);
                give!(to, self.map_put(get!(map), pairs, step.window[0] == op::MapPut::FIRST_BYTE))
            },

            Build | Append { to, segments } => {
                let segments = list!(segments);
                give!(to, self.build(segments, step.window[0] == op::Append::FIRST_BYTE))
            },
            Take { to, cursor, or, segment } => {
                let segment = list!(segment);
                give_or!(to, self.take(get!(cursor), segment), or)
            },
            TakeLiteral { cursor, bits, or } => {
                let literal = Terms::constant(self.terms.unit, Constant::from_operand(bits)).or_fault()?;
                test!(self.take_literal(get!(cursor), literal)?, or)
            },

            Error { reason } => self.raise(atom::ERROR, get!(reason), atom::UNDEFINED)?,
            Fail { tag, value } => {
                let reason = self.terms.new_tuple(&[term::atom(Key(tag)), get!(value)])?;
                self.raise(atom::ERROR, reason, atom::UNDEFINED)?
            },
            Refuse { reason } => self.refuse(term::atom(Key(reason)))?,

            Send {} => self.send_message(step.end)?,
            Peek { to, or } => give_or!(to, self.peek(top), or),
            Pass { again } => { self.terms.pass_message()?; self.go_on(back!(again)); self.fuel -= 1 },
            Wait { again } => return Ok(Some(self.wait(back!(again), None))),
            WaitFor { timeout, again } => match self.deadline(get!(timeout))? {
                Some(due) => return Ok(Some(self.wait(back!(again), due))),
                None => self.go_on(step.end),
            },
            // It found no room on the heap, which the heap has noted, or else its operands were wrong.
            _ => return Err(Stop::Fault),
        }
        Ok(None)
    }
}
