//! Takes out jumps and blocks that are not needed.

use crate::back::hierarchy::Hierarchy;
use crate::back::ir::{Block, BlockId, Catch, Function, Operation};

pub fn simplify(hierarchy: &Hierarchy<'_>, function: &mut Function) -> bool {
    let measure = |it: &Function| (it.blocks.len(), it.instructions().count());
    let before = measure(function);
    for block in function.block_ids() {
        thread(function, block);
        simplify_exit(&mut function[block]);
        prune_catches(hierarchy, &mut function[block]);
    }
    drop_unreachable(function);
    merge(function);
    drop_unreachable(function);
    measure(function) != before
}

/// Skips blocks that only jump, and returns in place of jumping to a return.
fn thread(function: &mut Function, block: BlockId) {
    let only_jumps = |it: &Block| it.body().is_empty() && it.exit().operation == Operation::Jump;
    for place in 0..function[block].successors.len() {
        let next = |&it: &BlockId| only_jumps(&function[it]).then(|| function[it].successors[0]);
        let path = std::iter::successors(Some(function[block].successors[place]), next);
        // An empty loop has no end.
        if let Some(last) = path.take(function.blocks.len()).last() {
            function[block].successors[place] = last;
        }
    }
    if function[block].exit().operation == Operation::Jump
        && let [exit] = &function[function[block].successors[0]].instructions[..]
        && exit.operation == Operation::Return
    {
        let (exit, block) = (exit.clone(), &mut function[block]);
        block.instructions.splice(block.body().len().., [exit]);
        block.successors.clear();
    }
}

fn simplify_exit(block: &mut Block) {
    let (Some(&last), end) = (block.successors.last(), block.body().len()) else { return };
    if block.successors.iter().all(|&it| it == last) {
        block.end_at(end, Operation::Jump, &[last]);
    } else if let Operation::Switch(values) = &mut block.instructions[end].operation {
        let cases = values.iter().copied().zip(block.successors.iter().copied());
        (*values, block.successors) = cases.filter(|&(_, target)| target != last).unzip();
        block.successors.push(last);
    }
}

fn prune_catches(hierarchy: &Hierarchy<'_>, block: &mut Block) {
    let mut kept: Vec<Catch> = Vec::new();
    if block.can_throw() {
        for &catch in &block.catches {
            if !kept.iter().any(|earlier| hierarchy.is_subtype(catch.class, earlier.class)) {
                kept.push(catch);
            }
        }
    }
    block.catches = kept;
}

fn drop_unreachable(function: &mut Function) {
    let (mut is_reached, mut pending) = (vec![false; function.blocks.len()], vec![Function::ENTRY]);
    while let Some(block) = pending.pop() {
        if !std::mem::replace(&mut is_reached[block.0], true) {
            pending.extend(function[block].targets());
        }
    }
    let order: Vec<_> = function.block_ids().filter(|block| is_reached[block.0]).collect();
    function.reorder(&order);
}

/// Joins a block to the only one that leads to it, and leaves it empty.
fn merge(function: &mut Function) {
    let entrances = function.entrances();
    for block in function.block_ids() {
        while let [next] = function[block].successors[..]
            && next != block
            && entrances[next.0] == 1
            && function[block].can_share_catches_with(&function[next])
        {
            let (next, block) = (std::mem::take(&mut function[next]), &mut function[block]);
            if next.can_throw() {
                block.catches = next.catches;
            }
            block.instructions.splice(block.body().len().., next.instructions);
            block.successors = next.successors;
        }
    }
}

impl Block {
    fn can_share_catches_with(&self, other: &Block) -> bool {
        self.catches == other.catches || !other.can_throw() || !self.can_throw()
    }
}
