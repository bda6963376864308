//! Labels, frames, exceptions and messages.

use mote_isa::beam::{Instruction as I, Native, Register};

use super::{Lowerer, NATIVE_RECORD, Result, X0, X1};
use crate::ir::{self, Item};
use crate::read::Operand::{Constant, Label, Unsigned};
use crate::read::{Code, Op, Operand};
use crate::term::{Mfa, Term};

/// The largest frame that `erlc` makes.
const MOST_SLOTS: usize = 1024;

impl<'a> Lowerer<'a> {
    pub(super) fn lower_control(&mut self, op: &'a Op) -> Result<bool> {
        use Code::*;
        match (op.code, &op.operands[..]) {
            (Code::Label, [Unsigned(number)]) => {
                let label = self.label(*number);
                self.place(label);
            }
            (Jump, [Operand::Label(number)]) => {
                let to = self.label(*number);
                self.emit(I::Jump { to });
            }
            (Line | ExecutableLine | DebugLine | TestHeap | NifStart | OnLoad, _) => {}

            (Allocate | AllocateHeap | AllocateZero | AllocateHeapZero, [Unsigned(slots), ..]) => {
                let mut left = self.slots(*slots)?;
                self.body.slots = self.body.slots.max(left);
                while left > 0 {
                    let slots = left.try_into().unwrap_or(u8::MAX);
                    self.emit(I::Allocate { slots });
                    left -= u16::from(slots);
                }
            }
            (Deallocate | Trim, [Unsigned(slots), ..]) => self.free(*slots)?,
            (Return, []) => self.emit(I::Return { slots: 0 }),

            (FuncInfo, _) => self.emit(I::Refuse { reason: "function_clause".into() }),
            (Badmatch, [value]) => self.fail("badmatch", value)?,
            (Badrecord, [value]) => self.fail("badrecord", value)?,
            (CaseEnd, [value]) => self.fail("case_clause", value)?,
            (TryCaseEnd, [value]) => self.fail("try_clause", value)?,
            (IfEnd, []) => {
                let reason = self.input(&Constant(Term::atom("if_clause")))?;
                self.emit(I::Error { reason });
            }
            (GetRecordElements | PutRecord | IsRecordAccessible | GetRecordField, _) => {
                self.emit(I::Refuse { reason: NATIVE_RECORD.into() });
            }
            _ => return Ok(self.lower_exception(op)? || self.lower_message(op)?),
        }
        Ok(true)
    }

    fn lower_exception(&mut self, op: &'a Op) -> Result<bool> {
        let library = |name, arity| Mfa::new("mote_errors", name, arity);
        match (op.code, &op.operands[..]) {
            (Code::Try, [slot @ Operand::Y(_), Label(handler)]) => {
                let handler = self.label(*handler);
                self.set_handler(self.register(slot)?, handler)?;
            }
            (Code::Catch, [slot @ Operand::Y(_), Label(end)]) => {
                let (handler, to) = (self.body.new_label(), self.label(*end));
                let function = self.names.external(&library("caught", 3))?;
                self.stubs.push(Item::Label(handler));
                self.stubs.extend([I::Call { function }, I::Jump { to }].map(Item::from));
                self.set_handler(self.register(slot)?, handler)?;
            }
            (Code::TryEnd | Code::TryCase | Code::CatchEnd, [slot]) => {
                self.assign(self.register(slot)?, &Term::Nil.into())?;
            }
            (Code::BuildStacktrace, []) => self.call_external(&library("trace", 1), None)?,
            (Code::RawRaise, []) => self.call_external(&library("reraise", 3), None)?,
            (Code::Raise, [trace, reason]) => {
                let saved = self.scratch()?;
                self.assign(saved, &self.value(reason)?)?;
                self.assign(X0, &self.value(trace)?)?;
                self.assign(X1, &saved.into())?;
                self.call_external(&library("reraise", 2), None)?;
                self.end();
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn set_handler(&mut self, slot: Register, handler: ir::Label) -> Result {
        if super::is_near(slot) {
            self.emit(I::Try { slot, handler });
            return Ok(());
        }
        // It is made in a slot that the instruction can name, and moved from there.
        let (borrowed, saved) = (Register::Y(0), self.scratch()?);
        self.assign(saved, &borrowed.into())?;
        self.emit(I::Try { slot: borrowed, handler });
        self.assign(slot, &borrowed.into())?;
        self.assign(borrowed, &saved.into())
    }

    fn lower_message(&mut self, op: &'a Op) -> Result<bool> {
        match (op.code, &op.operands[..]) {
            (Code::Send, []) => self.emit(I::Send {}),
            (Code::LoopRec, [Label(empty), to]) => {
                let (or, to) = (self.label(*empty), self.output(to)?);
                self.emit(I::Peek { to, or });
            }
            (Code::LoopRecEnd, [Label(again)]) => {
                let again = self.label(*again);
                self.emit(I::Pass { again });
            }
            (Code::RemoveMessage, []) => self.emit(I::Accept {}),
            (Code::Wait, [Label(again)]) => {
                let again = self.label(*again);
                self.emit(I::Wait { again });
            }
            (Code::WaitTimeout, [Label(again), timeout]) => {
                let (again, timeout) = (self.label(*again), self.input(timeout)?);
                self.emit(I::WaitFor { timeout, again });
                while self.take_next(Code::Line).is_some() {}
                self.take_next(Code::Timeout);
            }
            // Alone, it is `after 0`.
            (Code::Timeout, []) => {
                let again = self.body.new_label();
                self.place(again);
                let timeout = self.near(&Term::Small(0).into())?;
                self.emit(I::WaitFor { timeout, again });
            }
            (Code::RecvMarkerReserve, [to]) => {
                self.native(self.register(to)?, Native::NewMark, &[], None)?;
            }
            (Code::RecvMarkerBind, both) => self.mark(Native::BindMark, both)?,
            (Code::RecvMarkerUse, reference) => self.mark(Native::UseMark, reference)?,
            (Code::RecvMarkerClear, _) => self.mark(Native::ClearMark, &[])?,
            (Code::RecvMark | Code::RecvSet, _) => {}
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn mark(&mut self, native: Native, arguments: &[Operand]) -> Result {
        let unused = self.scratch()?;
        self.native(unused, native, &self.values(arguments)?, None)
    }

    fn fail(&mut self, tag: &str, value: &Operand) -> Result {
        let value = self.input(value)?;
        self.emit(I::Fail { tag: tag.into(), value });
        Ok(())
    }

    fn slots(&self, slots: usize) -> Result<u16> {
        match slots {
            ..=MOST_SLOTS => Ok(slots as u16),
            _ => Err(self.error("a frame has at most 1,024 slots")),
        }
    }

    pub(super) fn free(&mut self, slots: usize) -> Result {
        let mut left = self.slots(slots)?;
        while left > 0 {
            let slots = left.try_into().unwrap_or(u8::MAX);
            self.emit(I::Free { slots });
            left -= u16::from(slots);
        }
        Ok(())
    }
}
