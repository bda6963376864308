//! Removes what is computed and never used.

use crate::ir::Code;

pub fn remove_unread(code: &mut Code) {
    let mut reads = code.read_counts();
    let mut keep = vec![true; code.steps.len()];
    for (index, step) in code.steps.iter().enumerate().rev() {
        if step.is_pure() && step.output().is_some_and(|output| reads[output] == 0) {
            keep[index] = false;
            step.for_each_input(|input| reads[input] -= 1);
        }
    }
    code.retain(|index| keep[index]);
}
