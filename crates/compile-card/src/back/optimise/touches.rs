//! Takes out checks of a receiver that cannot fail.

use crate::back::ir::{Callee, Function, Instruction, Operation, Register};

/// An object needs no `Touch` if it is the method's own receiver, if the method made it, or if the
/// same check is the last or the next thing to happen.
pub fn remove(function: &mut Function) -> bool {
    let mut is_trusted = vec![true; function.registers.len()];
    for &parameter in &function.parameters {
        is_trusted[parameter.0] = Some(parameter) == function.this;
    }
    for instruction in function.instructions() {
        if let Some(to) = instruction.to {
            is_trusted[to.0] &= matches!(instruction.operation, Operation::New(_));
        }
    }
    let mut changed = false;
    for block in &mut function.blocks {
        let mut place = 0;
        while let Some(instruction) = block.instructions.get(place) {
            let touched =
                checked_by(instruction).filter(|_| instruction.operation == Operation::Touch);
            let is_needless = touched.is_some_and(|object| {
                // A handler could see what an instruction in between has written.
                let is_unseen = |it: &&Instruction| {
                    it.is_pure() && it.to != Some(object) && block.catches.is_empty()
                };
                let next = block.instructions[place + 1..].iter().find(|it| !is_unseen(it));
                let mut before = block.instructions[..place].iter().rev().take_while(|it| {
                    it.to != Some(object) && !matches!(it.operation, Operation::Call(..))
                });
                is_trusted[object.0]
                    || next.and_then(checked_by) == Some(object)
                    || before.any(|it| checked_by(it) == Some(object))
            });
            if is_needless {
                block.instructions.remove(place);
                changed = true;
            } else {
                place += 1;
            }
        }
    }
    changed
}

/// The object that an instruction starts by checking as `Touch` does.
fn checked_by(instruction: &Instruction) -> Option<Register> {
    use Operation::*;
    match instruction.operation {
        Touch | GetField(_) | PutField(_) | Call(Callee::Virtual { is_shared: false, .. }, _) => {
            instruction.inputs[0].register()
        }
        _ => None,
    }
}
