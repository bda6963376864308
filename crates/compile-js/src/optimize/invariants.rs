//! Loads the constants of an inner loop once, before it starts.
//!
//! This runs first, while each backward jump is still a loop with one way in.

use std::ops::RangeInclusive;

use mote_isa::js::Instruction::*;

use crate::ir::{Action, Code, Register, Step};

/// Each takes a register for as long as the loop runs.
const MAX_HOISTED: usize = 6;
/// A longer loop is mostly branches that a given pass does not take.
const LONGEST_LOOP: usize = 400;

pub fn hoist_constants(code: &mut Code) {
    let places = code.label_places();
    let loops = inner_loops(code, &places);
    if loops.is_empty() {
        return;
    }
    // How often each register is written, or is read in a way that a hoisted constant does not help.
    let mut obstacles = vec![0; code.registers];
    for step in &code.steps {
        step.output().into_iter().for_each(|output| obstacles[output] += 1);
        step.as_move().into_iter().for_each(|(_, from)| obstacles[from] += 1);
    }
    let mut insertions = Vec::new();
    for steps in loops.into_iter().filter(|it| it.end() - it.start() <= LONGEST_LOOP) {
        let jumps_in = |&before: &usize| {
            code.steps[before].target().is_some_and(|it| steps.contains(&places[it]))
        };
        let entry = steps.start().checked_sub(1).filter(jumps_in).unwrap_or(*steps.start());
        let mut hoisted: Vec<Step> = Vec::new();
        for index in steps {
            let Some(to) = loaded_constant(&code.steps[index]) else { continue };
            if obstacles[to] > 1 || is_on_way_out(&code.steps[index..]) {
                continue;
            }
            let load_to = |register: Register| {
                let mut load =
                    Step { handler: code.steps[entry].handler, ..code.steps[index].clone() };
                load.map_output(|_| register);
                load
            };
            let is_same = |it: &&Step| {
                it.output().is_some_and(|to| load_to(to).instruction() == it.instruction())
            };
            let from = match hoisted.iter().find(is_same).and_then(Step::output) {
                Some(from) => from,
                None if hoisted.len() == MAX_HOISTED => continue,
                None => {
                    hoisted.push(load_to(Register(code.registers as u32)));
                    code.new_register()
                }
            };
            code.steps[index].action = Action::Run(Move { to, from });
        }
        insertions.extend(hoisted.into_iter().map(|load| (entry, load)));
    }
    let mut insertions = insertions.into_iter().peekable();
    for (index, step) in std::mem::take(&mut code.steps).into_iter().enumerate() {
        while let Some((_, load)) = insertions.next_if(|&(entry, _)| entry == index) {
            code.steps.push(load);
        }
        code.steps.push(step);
    }
}

/// The loops that have no other inside them, in order.
fn inner_loops(code: &Code, places: &[usize]) -> Vec<RangeInclusive<usize>> {
    let mut loops: Vec<RangeInclusive<usize>> = Vec::new();
    for (index, step) in code.steps.iter().enumerate() {
        let top = step.target().map(|label| places[label.0 as usize]);
        let Some(top) = top.filter(|&top| top < index) else { continue };
        match loops.last_mut() {
            Some(last) if *last.start() == top => *last = top..=index,
            Some(last) if *last.start() > top => {}
            _ => loops.push(top..=index),
        }
    }
    loops
}

fn loaded_constant(step: &Step) -> Option<Register> {
    match *step.instruction()? {
        LoadInt { to, .. }
        | LoadWideInt { to, .. }
        | LoadNumber { to, .. }
        | LoadKey { to, .. } => Some(to),
        LoadNull { to } | LoadUndefined { to } | LoadTrue { to } | LoadFalse { to } => Some(to),
        _ => None,
    }
}

/// Whether these steps lead straight to a return or a throw.
fn is_on_way_out(steps: &[Step]) -> bool {
    steps
        .iter()
        .find(|step| step.target().is_some() || !step.continues())
        .is_some_and(|step| step.target().is_none())
}
