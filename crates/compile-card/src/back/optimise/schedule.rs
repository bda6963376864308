//! Moves arithmetic to where it saves a copy or a jump.

use crate::back::ir::{Function, Instruction, Operation};
use crate::back::liveness::Liveness;

/// In `a[i++]`, changes `i` after the access, so that its old value needs no copy.
pub fn sink_updates(function: &mut Function) -> bool {
    let updated = |pair: &[Instruction]| {
        let is_arithmetic = matches!(pair[1].operation, Operation::Binary(_)) && pair[1].is_pure();
        pair[0].as_copy().filter(|&(_, variable)| is_arithmetic && pair[1].to == Some(variable))
    };
    if !function.blocks.iter().flat_map(|it| it.body().windows(2)).any(|it| updated(it).is_some()) {
        return false;
    }
    let (liveness, mut changed) = (Liveness::of(function), false);
    for block in &mut function.blocks {
        for place in (1..block.body().len()).rev() {
            let Some((old, variable)) = updated(&block.body()[place - 1..]) else { continue };
            let update = &block.instructions[place];
            let is_seen = block.handlers().any(|handler| liveness.is_live_at(handler, variable));
            let is_independent = |it: &&Instruction| {
                !(it.reads().chain(it.to).any(|register| register == variable)
                    || update.reads().any(|register| it.to == Some(register))
                    || is_seen && it.can_throw())
            };
            let passed = block.body()[place + 1..].iter().take_while(is_independent);
            let uses = passed.enumerate().filter(|(_, it)| it.reads().any(|it| it == old));
            if let Some((last, _)) = uses.last() {
                block.instructions[place..=place + 1 + last].rotate_left(1);
                changed = true;
            }
        }
    }
    changed
}

/// Turns `if (c) x = a; else x = b;` into `x = a; if (!c) x = b;`, which has one jump less.
pub fn hoist_from_arms(function: &mut Function) {
    let (liveness, entrances) = (Liveness::of(function), function.entrances());
    for id in function.block_ids() {
        let (Operation::Branch(_), &[yes, no]) =
            (&function[id].exit().operation, &function[id].successors[..])
        else {
            continue;
        };
        let is_diamond =
            [yes, no].iter().all(|&it| entrances[it.0] == 1 && function[it].successors.len() == 1)
                && function[yes].successors == function[no].successors;
        let can_hoist = |&(arm, other): &_| match function[arm].body() {
            [only @ Instruction { to: Some(to), .. }] => {
                only.is_pure()
                    && !liveness.is_live_at(other, *to)
                    && function[id].exit().reads().all(|it| it != *to)
            }
            _ => false,
        };
        if is_diamond && let Some((arm, _)) = [(yes, no), (no, yes)].into_iter().find(can_hoist) {
            let (hoisted, end) = (function[arm].instructions.remove(0), function[id].body().len());
            function[id].instructions.insert(end, hoisted);
        }
    }
}
