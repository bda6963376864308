//! Orders the code so that a jump forwards becomes a fall, which moves handlers and the like aside.

use crate::ir::{Action, Code, Instruction, Step};

/// A *run* is entered only by jumps, and ends with its first step that does not go on.
pub fn straighten(code: &mut Code) {
    let mut run_of = vec![None; code.labels];
    let mut runs = Vec::new();
    for run in code.steps.split_inclusive(|step| !step.continues()) {
        for step in run {
            let Action::Label(label) = step.action else { break };
            run_of[label] = Some(runs.len());
        }
        runs.push(run);
    }
    let successor = |index: usize| match *runs[index].last()?.instruction()? {
        Instruction::Jump { target } => run_of[target].filter(|&next| next > index),
        _ => None,
    };
    if (0..runs.len()).all(|index| successor(index).is_none()) {
        return;
    }

    let mut is_placed = vec![false; runs.len()];
    let mut steps: Vec<Step> = Vec::with_capacity(code.steps.len());
    for first in 0..runs.len() {
        let chain = std::iter::successors(Some(first), |&index| successor(index));
        for index in chain.take_while(|&index| !std::mem::replace(&mut is_placed[index], true)) {
            steps.extend_from_slice(runs[index]);
        }
    }
    code.steps = steps;
    super::jumps::tidy(code);
}
