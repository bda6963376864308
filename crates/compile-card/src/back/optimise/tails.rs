//! Keeps one copy of code that several blocks end with.
//!
//! Instructions that can throw are merged only if they come from the same line, so that an exception
//! is never said to come from a place that did not throw it.

use super::{JUMP, NEAR, SURELY_IN_REACH};
use crate::back::Map;
use crate::back::ir::{Block, BlockId, Function, Instruction, Operation};

pub fn merge(function: &mut Function) -> bool {
    let mut alike = Map::<_, Vec<_>>::default();
    for (id, block) in function.block_ids().zip(&function.blocks) {
        let exit = block.exit();
        alike.entry((&exit.operation, &exit.inputs, &block.successors)).or_default().push(id);
    }
    let groups: Vec<_> = alike.into_values().collect();
    let (offsets, mut tails) = (function.offsets(), vec![None; function.blocks.len()]);
    for mut group in groups {
        // A block that runs on into its successor would pay the most for a jump, so it keeps its tail.
        group.sort_by_key(|&id| (exit_size(function, id) == 0, id));
        while let Some(kept) = group.pop() {
            let saving = |id: BlockId| {
                let jump = match offsets[kept.0 + 1].abs_diff(offsets[id.0 + 1]) {
                    distance if distance <= NEAR => JUMP,
                    distance if distance <= SURELY_IN_REACH => JUMP + 1,
                    _ => return None,
                };
                let length = common_tail(&function[kept], &function[id]);
                let body = function[id].instructions.iter().rev().take(length).skip(1);
                let size = body.map(Instruction::size).sum::<usize>() + exit_size(function, id);
                (length > 0 && size > jump).then_some((length, id))
            };
            let matches: Vec<_> = group.iter().copied().filter_map(saving).collect();
            let Some(&(length, _)) = matches.iter().max() else { continue };
            let tail = function.split(kept, function[kept].instructions.len() - length);
            tails[kept.0] = Some(tail);
            for &(_, id) in matches.iter().filter(|it| it.0 == length) {
                let place = function[id].instructions.len() - length;
                function[id].end_at(place, Operation::Jump, &[tail]);
                group.retain(|&it| it != id);
            }
        }
    }
    let blocks = tails.iter().enumerate();
    let order: Vec<_> =
        blocks.flat_map(|(id, &tail)| [Some(BlockId(id)), tail]).flatten().collect();
    function.reorder(&order);
    order.len() > tails.len()
}

/// A block need not end as the next one does, if that does nothing else.
pub fn run_into_next(function: &mut Function) {
    for next in function.block_ids().skip(1) {
        let (id, is_last_step) = (BlockId(next.0 - 1), function[next].successors.is_empty());
        if is_last_step
            && function[next].body().is_empty()
            && common_tail(&function[id], &function[next]) > 0
        {
            let end = function[id].body().len();
            function[id].end_at(end, Operation::Jump, &[next]);
        }
    }
}

fn exit_size(function: &Function, id: BlockId) -> usize {
    if function[id].successors == [BlockId(id.0 + 1)] { 0 } else { function[id].exit().size() }
}

/// In instructions, with the exit.
fn common_tail(a: &Block, b: &Block) -> usize {
    let is_same = |(x, y): &(&Instruction, &Instruction)| {
        (x.to, &x.operation, &x.inputs) == (y.to, &y.operation, &y.inputs)
            && x.operation != Operation::Caught
            && (!x.can_throw() || x.line == y.line && a.catches == b.catches)
    };
    a.instructions.iter().rev().zip(b.instructions.iter().rev()).take_while(is_same).count()
}
