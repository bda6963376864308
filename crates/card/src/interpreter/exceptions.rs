//! Throwing, and finding the handler.

use mote_isa::card::Type;

use crate::classes::Target;
use crate::heap::Heap;
use crate::machine::Machine;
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

    /// The runtime catches everything, so only what is no exception gets past the last frame.
    pub(super) fn unwind(&mut self, exception: Reference) -> Step {
        let thrown = self.look_at(exception)?.header;
        while !self.state.frame.is_outermost() {
            let (at, handlers) = (self.state.frame.at, self.unit()?.handlers);
            self.fuel -= 1;
            self.charge(handlers.len());
            for handler in handlers.iter().filter(|it| (it.start..it.end).contains(&at)) {
                let class = self.pooled_class(handler.class.into())?;
                if self.units.is_instance(thrown, Target { element: None, class })? {
                    self.state.frame.at = handler.target;
                    return self.set(handler.register, Type::Reference, exception.into());
                }
            }
            self.pop_frame()?;
        }
        Err(Stop::Fault)
    }
}
