//! Follows constants through registers, for lowering and for the linker's guesses.

use mote_isa::beam::Register;

use crate::Map;
use crate::ir::{Instruction, Item, Value};
use crate::term::Term;

/// The constants that registers are known to hold, in a straight run of code.
#[derive(Debug, Default)]
pub struct Known(Map<Register, Term>);

impl Known {
    pub fn get(&self, register: Register) -> Option<&Term> {
        self.0.get(&register)
    }

    pub fn value<'a>(&'a self, value: &'a Value) -> Option<&'a Term> {
        match value {
            Value::Register(register) => self.get(*register),
            Value::Constant(term) => Some(term),
        }
    }

    /// Moves past an item.
    pub fn step(&mut self, item: &Item) {
        let Item::Op(op) = item else { return self.0.clear() };
        let learnt = match &op.instruction {
            Instruction::Load { to, value } => Some((*to, value.clone())),
            Instruction::Move { to, from } => self.get(*from).map(|term| (*to, term.clone())),
            _ => None,
        };
        op.for_each_output(|register| drop(self.0.remove(&register)));
        if !op.keeps_x_registers() {
            self.0.retain(|register, _| matches!(register, Register::Y(_)));
        } else if op.moves_frame() {
            self.0.retain(|register, _| matches!(register, Register::X(_)));
        }
        self.0.extend(learnt);
        if let Instruction::Allocate { slots } = op.instruction {
            self.0.extend((0..slots).map(|y| (Register::Y(y.into()), Term::Nil)));
        }
    }
}
