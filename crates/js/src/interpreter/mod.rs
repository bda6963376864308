//! The interpreter, in two tiers.
//!
//! The [fast loop](fast) runs the common case of each common instruction. When it meets anything
//! else it returns, having changed nothing, and [one general step](general) runs that instruction.

mod arithmetic;
mod calls;
mod coroutines;
mod fast;
mod frames;
mod general;
mod naming;
mod operators;
mod properties;
mod scopes;

pub use calls::Arguments;
pub use coroutines::Resumption;
pub use frames::{Delivery, Link};
use mote_kernel::Status;
pub use operators::Operation;
pub use properties::cached_get;
pub use scopes::{as_scope, scope_slot};

use crate::bindings::Hook;
use crate::machine::{Machine, OrFault, Result, Root, Stop};
use crate::program::{CodeAddress, UnitId};
use crate::value::constant;

impl Machine<'_> {
    /// Runs until the slice ends, or an instruction needs more room.
    pub fn run(&mut self) -> Result<Status> {
        if self.frame == self.stack_base {
            self.attempt(Self::start)?;
        } else if self.has_journal() && self.fuel > 0 {
            self.attempt(Self::step)?;
        }
        loop {
            if let Some(status) = self.status.or((self.fuel <= 0).then_some(Status::Ready)) {
                return Ok(status);
            }
            // Where flash is scarce there is only the loop that checks every register.
            if cfg!(target_pointer_width = "64") && self.is_roomy() {
                self.run_fast::<true>();
            } else {
                self.run_fast::<false>();
            }
            if self.fuel > 0 {
                self.attempt(Self::step)?;
            }
        }
    }

    /// Goes on once there is the room that was asked for. The fast loop must not come first, as it
    /// may use some of that room and then give up.
    pub fn run_again(&mut self) -> Result<Status> {
        if self.frame < self.stack_base {
            self.attempt(Self::step)?;
        }
        self.run()
    }

    /// Runs something that may stop as an instruction does.
    #[inline(always)]
    pub fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let top = self.heap.top();
        (self.need, self.tasks) = Default::default();
        let outcome = work(self);
        if !matches!(outcome, Err(Stop::Full | Stop::Unfinished)) {
            self.set_root(Root::Journal, constant::HOLE)?;
        }
        match outcome {
            Ok(()) | Err(Stop::Entered | Stop::Unfinished) => Ok(()),
            Err(Stop::Throw) => self.unwind(),
            Err(Stop::Full) => {
                self.need.heap_words =
                    (self.heap.top().index() - top.index()) + self.heap.refused();
                Err(Stop::Full)
            }
            Err(fatal) => Err(fatal),
        }
    }

    fn start(&mut self) -> Result<()> {
        let last = self.program.unit(UnitId::PACKAGE).functions.len().checked_sub(1).or_fault()?;
        let entry = self.new_closure(CodeAddress::PACKAGE, last, constant::UNDEFINED)?;
        self.delegate(Hook::Main, &[entry.into()]).map(drop)
    }
}
