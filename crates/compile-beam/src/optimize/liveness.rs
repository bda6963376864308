//! Which x registers hold something that may yet be read.

use mote_isa::beam::{Instruction as I, Register};

use crate::ir::{Body, Item, Op};

/// A set of x registers. Every y register counts as in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Live([u128; 2]);

impl Live {
    pub fn contains(self, register: Register) -> bool {
        let Register::X(x) = register else { return true };
        self.0[usize::from(x / 128)] & 1 << (x % 128) != 0
    }

    pub fn set(&mut self, register: Register, is_live: bool) {
        if let Register::X(x) = register {
            let half = &mut self.0[usize::from(x / 128)];
            *half = *half & !(1 << (x % 128)) | u128::from(is_live) << (x % 128);
        }
    }

    fn union(self, other: Live) -> Live {
        Live([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

pub struct Liveness {
    /// Before each item, and after the last.
    pub before: Vec<Live>,
    places: Vec<usize>,
}

impl Liveness {
    pub fn of(body: &Body) -> Liveness {
        let before = vec![Live::default(); body.items.len() + 1];
        let (mut liveness, mut has_changed) = (Liveness { before, places: body.places() }, true);
        while std::mem::take(&mut has_changed) {
            for (place, item) in body.items.iter().enumerate().rev() {
                let after = liveness.before[place + 1];
                let live = match item {
                    Item::Label(_) => after,
                    Item::Op(op) => liveness.before_op(op, after, body.arity),
                };
                has_changed |= std::mem::replace(&mut liveness.before[place], live) != live;
            }
        }
        liveness
    }

    /// At the labels that an instruction may go to.
    pub fn on_branches(&self, op: &Op) -> Live {
        let mut live = Live::default();
        // A handler is given its own registers.
        if !matches!(op.instruction, I::Try { .. }) {
            op.for_each_label(|label| live = live.union(self.before[self.places[label.0]]));
        }
        live
    }

    fn before_op(&self, op: &Op, after: Live, arity: u8) -> Live {
        let mut live = Live::default();
        if op.keeps_x_registers() {
            if !op.ends() {
                live = after;
                op.for_each_output(|register| live.set(register, false));
            }
            live = live.union(self.on_branches(op));
        }
        op.for_each_input(|register| live.set(register, true));
        (0..op.arguments(arity)).for_each(|x| live.set(Register::X(x), true));
        live
    }
}
