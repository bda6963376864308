//! Which registers may yet be read.

use fixedbitset::FixedBitSet;

use super::cells::Cells;
use super::ir::{Block, BlockId, Function, Instruction, Register};

pub struct Liveness {
    at_start: Vec<FixedBitSet>,
}

/// Goes backwards through a block.
pub struct Cursor {
    live: FixedBitSet,
    in_handlers: FixedBitSet,
}

impl Liveness {
    pub fn of(function: &Function) -> Liveness {
        let none = FixedBitSet::with_capacity(function.registers.len());
        let mut liveness = Liveness { at_start: vec![none; function.blocks.len()] };
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            for (place, block) in function.blocks.iter().enumerate().rev() {
                let mut cursor = liveness.at_end(block);
                block.instructions.iter().rev().for_each(|it| cursor.step_over(it));
                is_settled &= cursor.live == liveness.at_start[place];
                liveness.at_start[place] = cursor.live;
            }
        }
        liveness
    }

    pub fn is_live_at(&self, block: BlockId, register: Register) -> bool {
        self.at_start[block.0].contains(register.0)
    }

    pub fn at_end(&self, block: &Block) -> Cursor {
        let union = |blocks: &mut dyn Iterator<Item = BlockId>| {
            let mut live = FixedBitSet::with_capacity(self.at_start[0].len());
            blocks.for_each(|block| live.union_with(&self.at_start[block.0]));
            live
        };
        Cursor {
            live: union(&mut block.successors.iter().copied()),
            in_handlers: union(&mut block.handlers()),
        }
    }

    /// The most references that are in use at once, and the most numbers, added up.
    pub fn pressure(&self, function: &Function) -> usize {
        let mut most = Cells::default();
        for block in &function.blocks {
            let mut cursor = self.at_end(block);
            for instruction in block.instructions.iter().rev() {
                cursor.step_over(instruction);
                let live = Cells::of(cursor.live().map(|it| function.registers[it.0]));
                most.references = most.references.max(live.references);
                most.numbers = most.numbers.max(live.numbers);
            }
        }
        most.references + most.numbers
    }
}

impl Cursor {
    pub fn is_live(&self, register: Register) -> bool {
        self.live.contains(register.0)
    }

    pub fn live(&self) -> impl Iterator<Item = Register> {
        self.live.ones().map(Register)
    }

    pub fn step_over(&mut self, instruction: &Instruction) {
        if let Some(to) = instruction.to {
            self.live.remove(to.0);
        }
        instruction.reads().for_each(|register| self.live.insert(register.0));
        if instruction.can_throw() {
            self.live.union_with(&self.in_handlers);
        }
    }
}
