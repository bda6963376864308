//! What is known of each variable at one point in the code.

/// A variable: the locals come first, and then the blank final fields.
#[derive(Clone, Copy)]
pub struct Slot(pub usize);

/// For each variable, what the paths to here may have done. Where no path leads, neither holds.
#[derive(Clone)]
pub struct State(Vec<Paths>);

#[derive(Clone, Copy, Default)]
struct Paths {
    unassigned: bool,
    assigned: bool,
}

impl State {
    pub fn unassigned(slots: usize) -> Self {
        State(vec![Paths { unassigned: true, assigned: false }; slots])
    }

    pub fn unreachable(&self) -> Self {
        State(vec![Paths::default(); self.0.len()])
    }

    /// Control goes elsewhere, with the state that this returns.
    pub fn leave(&mut self) -> Self {
        std::mem::replace(self, self.unreachable())
    }

    pub fn may_be_unassigned(&self, slot: Slot) -> bool {
        self.0[slot.0].unassigned
    }

    pub fn may_be_assigned(&self, slot: Slot) -> bool {
        self.0[slot.0].assigned
    }

    pub fn declare(&mut self, slot: Slot) {
        self.0[slot.0] = Paths { unassigned: true, assigned: false };
    }

    pub fn assign(&mut self, slot: Slot) {
        self.0[slot.0] = Paths { unassigned: false, assigned: true };
    }

    pub fn perhaps_assign(&mut self, slot: Slot) {
        self.0[slot.0].assigned = true;
    }

    /// After an error, so that the next read does not repeat it.
    pub fn excuse(&mut self, slot: Slot) {
        self.0[slot.0].unassigned = false;
    }

    pub fn join(&mut self, other: &State) {
        for (paths, other) in self.0.iter_mut().zip(&other.0) {
            paths.unassigned |= other.unassigned;
            paths.assigned |= other.assigned;
        }
    }

    /// Goes on through a `finally` block, which ends in the other state. That one already allows for
    /// every assignment in the rest of the statement.
    pub fn pass_through(&mut self, finally: &State) {
        for (paths, finally) in self.0.iter_mut().zip(&finally.0) {
            paths.unassigned &= finally.unassigned;
            paths.assigned = finally.assigned;
        }
    }
}
