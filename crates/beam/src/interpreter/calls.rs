//! The calls and returns that the fast loop leaves.

use mote_heap::{Address, Word};
use mote_isa::beam::term::{NIL, class};
use mote_isa::beam::{Function, atom};

use super::Culprit;
use super::fast::enter_fun;
use super::general::Step;
use crate::machine::Machine;
use crate::stop::{BADARG, OrStop, Result, SYSTEM_LIMIT, Stop};
use crate::terms::{Terms, index};

impl Terms<'_> {
    /// How many arguments a fun takes.
    pub fn fun_arity(&self, fun: Word) -> Option<usize> {
        match self.record(fun)? {
            (class::FUN, [function, captured @ ..]) => {
                let function = self.unit.function(index(function.word())?)?;
                usize::from(function.arity).checked_sub(captured.len())
            }
            (class::EXPORT, [_, _, arity, _]) => index(arity.word()),
            _ => None,
        }
    }
}

impl Machine<'_> {
    /// A list of the first x registers.
    pub fn argument_list(&mut self, arity: u8) -> Result {
        self.terms.new_list(&self.registers.x[..arity.into()])
    }

    /// Gives the error for a call that could not be made.
    pub(super) fn refuse_call(&mut self, step: &mut Step, fun: Word, arity: u8) -> Result<()> {
        let arguments = self.argument_list(arity)?;
        Err(self.call_error(step, fun, arity.into(), arguments)?)
    }

    fn call_error(
        &mut self,
        step: &mut Step,
        fun: Word,
        arity: usize,
        arguments: Word,
    ) -> Result<Stop> {
        let Some(wanted) = self.terms.fun_arity(fun) else {
            return Ok(self.terms.tagged_error(atom::BADFUN, fun));
        };
        let call = self.terms.new_tuple(&[fun, arguments])?;
        if wanted != arity {
            return Ok(self.terms.tagged_error(atom::BADARITY, call));
        }
        step.culprit = Culprit::Call(call);
        Ok(Stop::Error(atom::UNDEF))
    }

    pub(super) fn apply(&mut self, step: &mut Step) -> Result<()> {
        let [fun, arguments] = *self.registers.x.first_chunk().or_fault()?;
        let (mut rest, mut arity) = (arguments, 0_u8);
        while rest != NIL {
            rest = self.terms.pair(rest).ok_or(BADARG)?[1];
            arity = arity.checked_add(1).ok_or(SYSTEM_LIMIT)?;
        }
        let entry = (arity <= Function::MOST_ARITY)
            .then(|| enter_fun(&mut self.registers, &self.terms, fun, arity));
        let Some(entry) = entry.flatten() else {
            return Err(self.call_error(step, fun, arity.into(), arguments)?);
        };
        rest = arguments;
        for x in &mut self.registers.x[..arity.into()] {
            [*x, rest] = self.terms.pair(rest).or_fault()?;
        }
        self.go_on(entry);
        self.fuel -= 1;
        Ok(())
    }

    /// Returns to an instruction that was diverted.
    pub(super) fn return_to_mark(&mut self, slots: u8, top: &mut Address) -> Result<()> {
        self.registers.top =
            self.registers.stack.len().min(self.registers.top + usize::from(slots));
        self.end_diversion(self.registers.x[0])?;
        self.take_signals(top)
    }
}
