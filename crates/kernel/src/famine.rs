//! Refuses an app the allocation that a test chooses. Only the feature `testing` has it.
//!
//! An allocation is a block's request for room, which under [stress](Policy::Stress) every object
//! makes, or the kernel's own for a chunk in one of the app's turns.

use mote_heap::{Error, Policy};

use crate::{App, Failure, Index, Kernel, Result};

#[derive(Clone, Copy, Debug, Default)]
pub struct Famine {
    pub app: Option<App>,
    /// How many allocations the app has asked for.
    pub allocations: u64,
    /// The one to refuse, counted from zero. Stress ends there.
    pub refused: Option<u64>,
    /// Whether all later ones are refused too.
    pub lasts: bool,
    /// Whether any process has ended in these ways.
    pub has_faulted: bool,
    pub has_run_out: bool,
    /// Whether the latest turn is the app's. A test clears it before it calls in.
    pub is_apps_turn: bool,
    /// A refusal that does not last holds until the turn ends, or the block next asks for room.
    is_holding: bool,
}

impl Famine {
    pub fn has_begun(&self) -> bool {
        self.refused.is_some_and(|refused| self.allocations > refused)
    }

    pub(crate) fn is_refusing(&self) -> bool {
        self.is_apps_turn && (self.is_holding || self.lasts && self.has_begun())
    }

    pub(crate) fn note_turn(&mut self, app: Option<App>) {
        (self.is_apps_turn, self.is_holding) = (app.is_some() && app == self.app, false);
    }

    pub(crate) fn note_ending(&mut self, failure: Option<Failure>) {
        self.has_faulted |= failure == Some(Failure::Fault);
        // An Erlang process that passes a quota of its own is killed.
        self.has_run_out |= failure == Some(Failure::OutOfMemory)
            || failure == Some(Failure::Killed) && self.is_refusing();
    }
}

impl Kernel<'_> {
    /// The same kernel in other memory, which must be as large.
    pub fn copy_to<'c>(&self, memory: &'c mut [u64]) -> Option<Kernel<'c>> {
        let Kernel { state, mut arena, .. } = Kernel::new(memory, self.policy, self.visitors)?;
        *state = *self.state;
        arena.copy_from(&self.arena)?;
        Some(Kernel { state, arena, ..*self })
    }

    pub(crate) fn count_allocation(&mut self) {
        let famine = &mut self.famine;
        if famine.is_apps_turn {
            if famine.refused == Some(famine.allocations) {
                (famine.is_holding, self.policy) = (true, Policy::Normal);
            }
            famine.allocations += 1;
        }
    }

    /// A block that is refused is left as it would be at its quota: collected, and with nothing to
    /// spare if the famine lasts.
    pub(crate) fn count_block_allocation(&mut self, process: Index) -> Result<()> {
        self.famine.is_holding = false;
        self.count_allocation();
        match (self.famine.is_refusing(), self.famine.lasts) {
            (false, _) => Ok(()),
            (true, false) => self.collect(process, Policy::Stress).and(Err(Error::Full)),
            (true, true) => self.trim(process).and(Err(Error::Full)),
        }
    }
}
