//! Removes moves.
//!
//! Lowering copies a variable whenever it reads one that might change, and computes into a fresh
//! register before it assigns. That is always right, and these passes keep only the copies that matter.

use crate::ir::{Code, Instruction, Register};
use crate::liveness::Liveness;

/// Turns `t = a + b; x = t` into `x = a + b`, and `x = a; return x` into `return a`.
pub fn write_directly(code: &mut Code) {
    let reads = code.read_counts();
    code.steps.dedup_by(|step, previous| {
        if let Some((to, from)) = step.as_move()
            && previous.output() == Some(from)
            && previous.instruction().is_some()
            && previous.target().is_none()
            && reads[from] == 1
        {
            previous.map_output(|_| to);
            return true;
        }
        if let Some(&Instruction::Return { value }) = step.instruction()
            && let Some((to, from)) = previous.as_move()
            && to == value
        {
            *previous = step.with(Instruction::Return { value: from });
            return true;
        }
        false
    });
}

/// Reads the original in place of a copy, if it stays the same for as long as the copy is needed.
/// Also drops the writes that nothing can read. Gives the liveness as it was before.
pub fn propagate(code: &mut Code) -> Liveness {
    let liveness = Liveness::of(code);
    let mut originals: Vec<_> = (0..code.registers as u32).map(Register).collect();
    // A register that stands in for another now lives longer than `liveness` says.
    let mut stands_in = vec![false; code.registers];
    let mut keep = vec![true; code.steps.len()];
    for (index, step) in code.steps.iter().enumerate() {
        let Some((to, from)) = step.as_move() else { continue };
        let from = originals[from];
        if liveness.writes[to].len() == 1
            && !stands_in[to]
            && !liveness.is_live_on_entry(to)
            && !liveness.lifetimes[to].contains_any(&liveness.writes[from])
        {
            (originals[to], stands_in[from], keep[index]) = (from, true, false);
        }
    }
    for (index, step) in code.steps.iter_mut().enumerate() {
        step.map_inputs(|input| originals[input]);
        let next_moment = 2 * index as u32 + 2;
        let is_dead = |output: Register| {
            !stands_in[output] && !liveness.lifetimes[output].contains(next_moment)
        };
        keep[index] &= !(step.is_pure() && step.output().is_some_and(is_dead));
    }
    code.retain(|index| keep[index]);
    liveness
}
