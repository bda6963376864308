//! Puts small constants in place of the registers that they were loaded into, as only lean's library may.

use mote_isa::js::Instruction::*;
use mote_isa::js::frame::{CONSTANT_ZERO, FIRST_CONSTANT};

use crate::ir::{Action, Code, Register, Step};

/// The input that stands for what the step loads.
fn operand_for(step: &Step) -> Option<u8> {
    match *step.instruction()? {
        LoadUndefined { .. } => Some(FIRST_CONSTANT),
        LoadNull { .. } => Some(FIRST_CONSTANT + 1),
        LoadFalse { .. } => Some(FIRST_CONSTANT + 2),
        LoadTrue { .. } => Some(FIRST_CONSTANT + 3),
        LoadHole { .. } => Some(FIRST_CONSTANT + 4),
        // The numbers above a frame's reach are the allocator's own.
        LoadInt { value: value @ -1..=120, .. } => Some((i32::from(CONSTANT_ZERO) + value) as u8),
        _ => None,
    }
}

/// The loads that this leaves unread are for another pass to remove.
pub fn use_constants(code: &mut Code) {
    let mut writes = vec![0; code.registers];
    code.steps.iter().filter_map(Step::output).for_each(|output| writes[output] += 1);
    // Each register's load, if it has no other value or has just been given one.
    let mut loads: Vec<Option<Step>> = vec![None; code.registers];
    let mut passing: Vec<Register> = Vec::new();
    let mut steps = std::mem::take(&mut code.steps);
    for step in &mut steps {
        if step.label().is_some() {
            passing.drain(..).for_each(|register| loads[register] = None);
        }
        if let Some((to, from)) = step.as_move()
            && let Some(mut load) = loads[from].clone()
        {
            load.map_output(|_| to);
            step.action = load.action;
        }
        step.map_inputs(|input| {
            let Some(operand) = loads[input].as_ref().and_then(operand_for) else { return input };
            let register = code.new_register();
            code.constants.push((register, operand));
            register
        });
        if let Some(output) = step.output() {
            let is_load = matches!(step.action, Action::Run(_)) && operand_for(step).is_some();
            loads[output] = is_load.then(|| step.clone());
            passing.extend((writes[output] > 1 || code.is_incoming(output)).then_some(output));
        }
    }
    code.steps = steps;
}
