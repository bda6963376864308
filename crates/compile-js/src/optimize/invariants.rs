//! Loads a constant, or a binding that has settled, once: before an inner loop, or for uses that are close.
//!
//! This runs first, while each backward jump is still a loop with one way in.

use std::ops::RangeInclusive;

use mote_isa::js::Instruction::*;

use crate::ir::{Action, Code, Instruction, Register, Step};

/// Each takes a register for as long as the loop runs.
const MAX_HOISTED: usize = 6;
/// A longer loop is mostly branches that a given pass does not take.
const LONGEST_LOOP: usize = 400;
/// A value stays in its register for this many steps, in case it is loaded again.
const LONGEST_WAIT: usize = 6;

pub fn load_once(code: &mut Code) {
    hoist(code);
    reuse(code);
}

/// How often each register is written, or is read in a way that an earlier load does not help.
fn obstacles(code: &Code) -> Vec<u32> {
    let mut obstacles = vec![0; code.registers];
    for step in &code.steps {
        step.output().into_iter().for_each(|output| obstacles[output] += 1);
        step.as_move().into_iter().for_each(|(_, from)| obstacles[from] += 1);
    }
    obstacles
}

fn loads_the_same(one: &Step, other: &Step) -> bool {
    let opcode = |step: &Step| step.instruction().map(Instruction::opcode);
    if opcode(one) != opcode(other) {
        return false;
    }
    let mut other = other.clone();
    other.map_output(|output| one.output().unwrap_or(output));
    one.instruction() == other.instruction()
}

fn reuse(code: &mut Code) {
    let obstacles = obstacles(code);
    // The loads since the last label, each with the index of the step that last wanted it.
    let mut recent: Vec<(Step, usize)> = Vec::new();
    for index in 0..code.steps.len() {
        let step = &code.steps[index];
        recent.retain(|&(_, wanted)| step.label().is_none() && index - wanted <= LONGEST_WAIT);
        let is_plain = |&to: &Register| obstacles[to] == 1 && !code.is_incoming(to);
        let Some(to) = code.invariant(step).filter(is_plain) else { continue };
        match recent.iter_mut().find(|(load, _)| loads_the_same(load, step)) {
            Some((load, wanted)) => {
                let from = load.output().expect("a load has an output");
                (code.steps[index].action, *wanted) = (Action::Run(Move { to, from }), index);
            }
            None => recent.push((step.clone(), index)),
        }
    }
}

fn hoist(code: &mut Code) {
    let places = code.label_places();
    let loops = inner_loops(code, &places);
    if loops.is_empty() {
        return;
    }
    let (obstacles, mut insertions) = (obstacles(code), Vec::new());
    for steps in loops.into_iter().filter(|it| it.end() - it.start() <= LONGEST_LOOP) {
        let jumps_in = |&before: &usize| {
            code.steps[before].target().is_some_and(|it| steps.contains(&places[it]))
        };
        let entry = steps.start().checked_sub(1).filter(jumps_in).unwrap_or(*steps.start());
        let mut hoisted: Vec<Step> = Vec::new();
        for index in steps {
            let Some(to) = code.invariant(&code.steps[index]) else { continue };
            if obstacles[to] > 1 || is_on_way_out(&code.steps[index..]) {
                continue;
            }
            let is_same = |it: &&Step| loads_the_same(it, &code.steps[index]);
            let from = match hoisted.iter().find(is_same).and_then(Step::output) {
                Some(from) => from,
                None if hoisted.len() == MAX_HOISTED => continue,
                None => {
                    let (from, handler) = (code.new_register(), code.steps[entry].handler);
                    let mut load = Step { handler, ..code.steps[index].clone() };
                    load.map_output(|_| from);
                    hoisted.push(load);
                    from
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

/// Whether these steps lead straight to a return or a throw.
fn is_on_way_out(steps: &[Step]) -> bool {
    steps
        .iter()
        .find(|step| step.target().is_some() || !step.continues())
        .is_some_and(|step| step.target().is_none())
}
