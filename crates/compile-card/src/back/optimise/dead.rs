//! Takes out what computes a value that nothing reads.

use crate::back::ir::{Function, Instruction, Operation, Value};
use crate::back::liveness::Liveness;

pub fn remove(function: &mut Function) -> bool {
    let (liveness, this, mut changed) = (Liveness::of(function), function.this, false);
    for block in &mut function.blocks {
        let mut cursor = liveness.at_end(block);
        let mut rest = std::mem::take(&mut block.instructions);
        let count = rest.len();
        while let Some(mut instruction) = rest.pop() {
            let is_unread = instruction.to.is_some_and(|to| !cursor.is_live(to));
            let reads_own_field = matches!(instruction.operation, Operation::GetField(_))
                && this.is_some_and(|this| instruction.inputs == [this.into()]);
            if is_unread && (instruction.is_pure() || reads_own_field) || is_idle(&instruction) {
                continue;
            }
            if is_unread && matches!(instruction.operation, Operation::Call(..)) {
                instruction.to = None;
            }
            // A value that is made only to be copied is made in the right place.
            if let Some((to, from)) = instruction.as_copy()
                && !cursor.is_live(from)
                && let Some(before) = rest.last_mut().filter(|before| before.to == Some(from))
            {
                before.to = Some(to);
                continue;
            }
            cursor.step_over(&instruction);
            block.instructions.push(instruction);
        }
        block.instructions.reverse();
        changed |= block.instructions.len() < count;
    }
    changed
}

fn is_idle(instruction: &Instruction) -> bool {
    instruction.as_copy().is_some_and(|(to, from)| to == from)
        || matches!(instruction.operation, Operation::Cast(_))
            && instruction.inputs == [Value::Null]
}
