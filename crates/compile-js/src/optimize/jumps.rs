//! Shortens chains of jumps, and removes the code that none of them reaches.

use crate::ir::{Action, Code, Instruction, Label, Step, opposite};

/// A longer chain is a loop of jumps, or is finished by the next round.
const MAX_HOPS: usize = 16;

pub fn simplify(code: &mut Code) {
    if code.labels == 0 {
        let end = code.steps.iter().position(|step| !step.continues());
        return code.steps.truncate(end.map_or(usize::MAX, |end| end + 1));
    }
    thread(code);
    tidy(code);
}

pub fn tidy(code: &mut Code) {
    remove_unreachable(code);
    let length = code.steps.len();
    remove_short_jumps(code);
    if code.steps.len() < length {
        remove_unreachable(code);
    }
}

fn as_jump(step: &Step) -> Option<Label> {
    match step.action {
        Action::Run(Instruction::Jump { target }) => Some(target),
        _ => None,
    }
}

/// For each step, the index of the first instruction at or after it.
fn next_instructions(code: &Code) -> Vec<usize> {
    let mut next = vec![code.steps.len(); code.steps.len() + 1];
    for (index, step) in code.steps.iter().enumerate().rev() {
        next[index] = if matches!(step.action, Action::Label(_)) { next[index + 1] } else { index };
    }
    next
}

/// Sends a jump to a jump straight on, and replaces a jump to a return with the return.
fn thread(code: &mut Code) {
    let (places, next) = (code.label_places(), next_instructions(code));
    for index in (0..code.steps.len()).rev() {
        let Some(mut target) = code.steps[index].target() else { continue };
        let landing = |label| code.steps.get(next[places[label]]);
        for _ in 0..MAX_HOPS {
            let Some(further) = landing(target).and_then(as_jump) else { break };
            target = further;
        }
        if as_jump(&code.steps[index]).is_some() {
            let test = landing(target).and_then(Step::instruction);
            target = test.and_then(|it| sure_target(it, &code.steps[..index])).unwrap_or(target);
        }
        match landing(target).and_then(Step::instruction) {
            Some(exit @ (Instruction::Return { .. } | Instruction::ReturnUndefined {}))
                if as_jump(&code.steps[index]).is_some() =>
            {
                code.steps[index].action = Action::Run(exit.clone());
            }
            _ => code.steps[index].set_target(target),
        }
    }
}

/// Where a counted loop's test is sure to go, if it is reached straight after the steps `before`.
fn sure_target(test: &Instruction, before: &[Step]) -> Option<Label> {
    const REACH: usize = 8;
    let (counter, passing, target) = match *test {
        Instruction::JumpIfLessInt { left, right, target } => (left, i32::MIN..=right - 1, target),
        Instruction::JumpIfLessOrEqualInt { left, right, target } => {
            (left, i32::MIN..=right, target)
        }
        Instruction::JumpIfGreaterInt { left, right, target } => {
            (left, right + 1..=i32::MAX, target)
        }
        Instruction::JumpIfGreaterOrEqualInt { left, right, target } => {
            (left, right..=i32::MAX, target)
        }
        _ => return None,
    };
    let mut straight = before.iter().rev().take(REACH).take_while(|step| step.label().is_none());
    match straight.find(|step| step.output() == Some(counter))?.instruction()? {
        Instruction::LoadInt { value, .. } => passing.contains(value).then_some(target),
        _ => None,
    }
}

/// Removes a jump to the next instruction, and turns round a branch over a jump.
fn remove_short_jumps(code: &mut Code) {
    let (places, next) = (code.label_places(), next_instructions(code));
    let mut keep = vec![true; code.steps.len()];
    for index in 0..code.steps.len() {
        let step = &code.steps[index];
        let Some(landing) = step.target().map(|target| next[places[target]]) else { continue };
        if as_jump(step).is_some() {
            keep[index] &= landing != next[index + 1];
        } else if let Some(far) = code.steps.get(index + 1).and_then(as_jump)
            && landing == next[index + 2]
            && let Some(turned) = step.instruction().and_then(opposite)
        {
            code.steps[index].action = Action::Run(turned);
            code.steps[index].set_target(far);
            keep[index + 1] = false;
        }
    }
    code.retain(|index| keep[index]);
}

/// Also removes the labels that nothing jumps to.
fn remove_unreachable(code: &mut Code) {
    let places = code.label_places();
    let (mut is_reached, mut is_target) = (vec![false; code.steps.len()], vec![false; code.labels]);
    let mut pending = vec![0];
    while let Some(start) = pending.pop() {
        for (index, step) in code.steps.iter().enumerate().skip(start) {
            if std::mem::replace(&mut is_reached[index], true) {
                break;
            }
            for label in step.target().into_iter().chain(step.handler) {
                if !std::mem::replace(&mut is_target[label], true) {
                    pending.push(places[label]);
                }
            }
            if !step.continues() {
                break;
            }
        }
    }
    let mut is_reached = is_reached.into_iter();
    code.steps.retain(|step| {
        is_reached.next() == Some(true) && step.label().is_none_or(|label| is_target[label])
    });
}
