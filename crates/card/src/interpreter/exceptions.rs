//! Throwing, and finding the handler.

use mote_isa::card::Type;

use crate::classes::Target;
use crate::heap::Heap;
use crate::machine::{Machine, Search};
use crate::object::Reference;
use crate::stop::{Step, Stop};
use crate::system::System;
use crate::thrown::Trace;

impl Machine<'_, '_> {
    /// Throws one of the system's exceptions.
    pub(super) fn raise(&mut self, exception: System, reason: u16) -> Step {
        self.state.progress = None;
        if core::mem::take(&mut self.state.is_implicit) {
            self.heap.persistent.abort();
        }
        self.heap.put(Heap::reason_of(exception), reason)?;
        self.throw(exception.reference())
    }

    pub(super) fn throw(&mut self, exception: Reference) -> Step {
        self.reach(exception)?;
        self.state.trace = Trace::of(self.state.frame, self.stack);
        self.unwind(exception)
    }

    /// Has the loop look for a handler before it runs another instruction.
    pub(super) fn unwind(&mut self, exception: Reference) -> Step {
        self.look_at(exception)?;
        self.state.search = Some(Search { exception, next: 0 });
        Ok(())
    }

    /// Tries a few handlers, since a package may have any number of them.
    pub(super) fn seek_handler(&mut self, Search { exception, next }: Search) -> Step {
        const PIECE: usize = Machine::STEPS_PER_REDUCTION;
        self.fuel -= 1;
        let (at, thrown) = (self.state.frame.at, self.look_at(exception)?.header);
        let untried = self.unit()?.handlers.get(next as usize..).unwrap_or_default();
        for handler in untried.iter().take(PIECE).filter(|it| (it.start..it.end).contains(&at)) {
            let class = self.pooled_class(handler.class.into())?;
            if self.units.is_instance(thrown, Target { element: None, class })? {
                self.state.frame.at = handler.target;
                return self.set(handler.register, Type::Reference, exception.into());
            }
        }
        let next = if untried.len() > PIECE {
            next + PIECE as u32
        } else {
            self.pop_frame()?;
            0
        };
        self.state.search = Some(Search { exception, next });
        // The runtime catches everything, so only what is no exception gets past the last frame.
        Stop::Fault.unless(!self.state.frame.is_outermost())
    }
}
