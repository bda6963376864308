//! Orders the blocks so that more of them run into the next without a jump.
//!
//! The source's order is kept otherwise, since it keeps most jumps short.

use crate::back::ir::{Block, BlockId, Function, Operation};

impl Block {
    /// The successors that it could reach for nothing, by coming just before them.
    pub fn sequels(&self) -> &[BlockId] {
        match self.exit().operation {
            Operation::Switch(_) => &self.successors[self.successors.len() - 1..],
            _ => &self.successors,
        }
    }
}

pub fn arrange(function: &mut Function) {
    let runs_on = |id: BlockId| function[id].sequels().contains(&BlockId(id.0 + 1));
    let starts_run = |id: BlockId| id == Function::ENTRY || !runs_on(BlockId(id.0 - 1));
    let (mut order, mut is_placed) = (Vec::new(), vec![false; function.blocks.len()]);
    for first in function.block_ids() {
        let mut next = Some(first).filter(|it| !is_placed[it.0]);
        while let Some(id) = next {
            order.push(id);
            is_placed[id.0] = true;
            next = match runs_on(id) {
                true => Some(BlockId(id.0 + 1)),
                false => function[id]
                    .sequels()
                    .iter()
                    .copied()
                    .filter(|&it| starts_run(it) && !is_placed[it.0])
                    .min(),
            };
        }
    }
    function.reorder(&order);
}
