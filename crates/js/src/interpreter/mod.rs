//! The interpreter, in two tiers.
//!
//! The [general step](general) runs any instruction. With the feature `fast`, the [fast loop](fast)
//! comes first and runs the common case of each common instruction. When it meets anything else it
//! returns, having changed nothing, and one general step runs that instruction.

mod arguments;
mod arithmetic;
mod calls;
mod constructors;
mod conversions;
mod coroutines;
mod fast;
mod forms;
mod frames;
mod general;
mod integers;
mod naming;
mod operands;
mod operators;
mod properties;
mod scopes;

pub use arguments::Arguments;
pub use coroutines::Resumption;
pub use fast::{Cursor, FastLoop};
pub use frames::{Delivery, Link};
pub use operators::Operation;
pub use properties::{append, cached_get, cached_put};
pub use scopes::{as_scope, scope_slot};

use mote_isa::js::Unpacked;

use crate::bindings::{Hook, Landmark};
use crate::machine::{Cause, Machine, Pause, Result, Root, Stop};
use crate::object::Closure;
use crate::pace::Tasks;
use crate::value::{Value, constant};

impl Machine<'_> {
    /// Runs until the slice ends, or an instruction needs more room.
    pub fn run(&mut self) -> Result<Pause> {
        let is_unfinished = self.has_journal() && self.fuel > 0;
        self.run_from(is_unfinished)
    }

    /// Goes on once there is the room that was asked for, with the instruction that asked for it.
    pub fn run_again(&mut self) -> Result<Pause> {
        self.run_from(true)
    }

    fn run_from(&mut self, mut is_step_due: bool) -> Result<Pause> {
        let room = &mut Unpacked::default();
        let mut is_idle = self.frame == self.stack_base;
        loop {
            if is_step_due || is_idle {
                self.attempt(|machine| if is_idle { machine.start() } else { machine.step(room) })?;
                is_idle = false;
            }
            if self.is_slice_over() {
                return Ok(self.pause.unwrap_or(Pause::Preempted));
            }
            if let Some(fast_loop) = self.program.fast_loop_at(self.pc) {
                fast_loop.run(self)?;
            }
            is_step_due = !self.is_slice_over();
        }
    }

    #[inline(always)]
    fn is_slice_over(&self) -> bool {
        self.pause.is_some() || self.fuel <= 0
    }

    /// Runs something that may stop as an instruction does.
    #[inline(always)]
    pub fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let outcome = self.measure(Tasks::default(), work).map_err(|Stop| self.cause());
        if !matches!(outcome, Err(Cause::Full | Cause::Unfinished)) {
            self.restart_instruction()?;
        }
        match outcome {
            Ok(()) | Err(Cause::Entered | Cause::Unfinished) => Ok(()),
            Err(Cause::Throw) => self.unwind(),
            Err(_) => Err(Stop),
        }
    }

    /// If `work` finds no room, notes how much it would need to get past that point.
    #[inline(always)]
    pub fn measure<T>(
        &mut self,
        tasks: Tasks,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let top = self.heap.top();
        (self.need, self.tasks) = (Default::default(), tasks);
        self.forget_cause();
        let outcome = work(self);
        if outcome.is_err() && self.cause() == Cause::Full {
            self.need.heap_words = (self.heap.top().index() - top.index()) + self.heap.refused();
        }
        outcome
    }

    /// A process that is idle has no frames, so each waking starts the library's event loop afresh.
    #[inline(never)]
    fn start(&mut self) -> Result<()> {
        let mut entry = Value::UNDEFINED;
        if self.root(Root::State)? == constant::HOLE {
            let closure = Closure { code: self.pc, scope: constant::UNDEFINED };
            let shape = self.binding(Landmark::FunctionShape.binding())?;
            entry = closure.allocate(&mut self.heap, shape)?.into();
        }
        self.delegate(Hook::Main, &[entry]).map(drop)
    }
}
