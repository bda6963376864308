//! Constant and copy propagation, along the paths that can be taken.

use std::collections::BTreeSet;

use mote_isa::card::Type;

use super::fold;
use crate::back::ir::{Block, BlockId, Function, Instruction, Operation, Register, Value};
use crate::back::liveness::Liveness;

/// Beyond so many facts at once, the oldest are forgotten, so that a long block takes linear time.
const MOST_FACTS: usize = 64;

/// The registers that are known to hold a constant, or the same as another.
#[derive(Clone, Default)]
struct Facts(Vec<(Register, Value)>);

impl Facts {
    fn value_of(&self, value: Value) -> Value {
        let fact = value.register().and_then(|it| self.0.iter().find(|fact| fact.0 == it));
        fact.map_or(value, |fact| fact.1)
    }

    /// Learns from an instruction, and gives its result if that is known.
    fn step(&mut self, instruction: &Instruction, types: &[Type]) -> Option<Value> {
        let to = instruction.to?;
        let mut inputs = [Value::Null; 2];
        inputs
            .iter_mut()
            .zip(&instruction.inputs)
            .for_each(|(it, &input)| *it = self.value_of(input));
        let result = fold::value(&instruction.operation, &inputs, types[to.0]);
        if result == Some(self.value_of(to.into())) {
            return Some(to.into());
        }
        self.0.retain(|&(register, value)| register != to && value != to.into());
        if self.0.len() == MOST_FACTS {
            self.0.remove(0);
        }
        self.0.extend(result.map(|result| (to, result)));
        result
    }

    fn successor(&self, block: &Block) -> Option<BlockId> {
        fold::successor(block.exit(), |it| self.value_of(it)).map(|place| block.successors[place])
    }
}

pub fn run(function: &mut Function) -> bool {
    let mut changed = false;
    for (block, facts) in function.block_ids().zip(analyse(function)) {
        changed |= facts.is_some_and(|facts| rewrite(function, block, facts));
    }
    changed
}

/// What holds at the start of each block that can be reached.
fn analyse(function: &Function) -> Vec<Option<Facts>> {
    let liveness = Liveness::of(function);
    let mut at_start = vec![None; function.blocks.len()];
    at_start[Function::ENTRY.0] = Some(Facts::default());
    let mut pending = BTreeSet::from([Function::ENTRY]);
    while let Some(id) = pending.pop_first() {
        let (block, mut facts) = (&function[id], at_start[id.0].clone().unwrap_or_default());
        let mut flow = |facts: &Facts, target: BlockId| match &mut at_start[target.0] {
            Some(Facts(known)) => {
                let before = known.len();
                known.retain(|fact| facts.0.contains(fact));
                pending.extend((known.len() < before).then_some(target));
            }
            unreached => {
                let live = facts.0.iter().filter(|fact| liveness.is_live_at(target, fact.0));
                *unreached = Some(Facts(live.copied().collect()));
                pending.insert(target);
            }
        };
        for instruction in &block.instructions {
            if instruction.can_throw() {
                block.handlers().for_each(|handler| flow(&facts, handler));
            }
            facts.step(instruction, &function.registers);
        }
        match facts.successor(block) {
            Some(only) => flow(&facts, only),
            None => block.successors.iter().for_each(|&successor| flow(&facts, successor)),
        }
    }
    at_start
}

fn rewrite(function: &mut Function, id: BlockId, mut facts: Facts) -> bool {
    let (block, mut changed) = (&mut function.blocks[id.0], false);
    for instruction in &mut block.instructions {
        for input in &mut instruction.inputs {
            let known = facts.value_of(*input);
            changed |= std::mem::replace(input, known) != known;
        }
        if let Some(result) = facts.step(instruction, &function.registers) {
            changed |= instruction.operation != Operation::Move;
            *instruction = instruction.replaced(Operation::Move, &[result]);
        }
    }
    if let Some(only) = facts.successor(block) {
        changed |= block.successors.len() > 1;
        block.end_at(block.body().len(), Operation::Jump, &[only]);
    }
    // A test whose outcome is known on this way into it can be skipped.
    for place in 0..block.successors.len() {
        let next = &function[function[id].successors[place]];
        if next.body().is_empty()
            && next.successors.len() > 1
            && let Some(beyond) = facts.successor(next)
        {
            function[id].successors[place] = beyond;
            changed = true;
        }
    }
    changed
}
