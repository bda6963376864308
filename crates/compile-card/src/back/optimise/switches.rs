//! Chooses between a `Switch` and a row of comparisons, whichever the source had.
//!
//! Either takes four bytes for a case. A comparison takes more if its constant must be pooled or its
//! target is far, while a `Switch` has a fixed cost.

use mote_isa::card::Source;

use super::NEAR;
use crate::back::Map;
use crate::back::constants::{ENTRY, LOAD};
use crate::back::ir::{Block, BlockId, Function, Functions, Operation, Value, is_small};
use crate::tree::Comparison;

const SWITCH: isize = 3;
/// What a comparison takes in addition, if its target is not near.
const FAR: isize = 3;

pub fn choose(functions: &mut Functions) {
    let mut uses = Map::<i16, usize>::default();
    for instruction in functions.values().flat_map(Function::instructions) {
        let cases =
            if let Operation::Switch(cases) = &instruction.operation { &cases[..] } else { &[] };
        let inputs = instruction.inputs.iter().filter_map(|it| it.constant()?.try_into().ok());
        for constant in inputs.chain(cases.iter().copied()).filter(|&it| !is_small(it)) {
            *uses.entry(constant).or_default() += 1;
        }
    }
    let is_pool_full = uses.len() > Source::POOLED.into();
    let price = |constant: i16| match uses.get(&constant) {
        // There is a shorter comparison with zero.
        None => -isize::from(constant == 0),
        Some(1) if is_pool_full => LOAD as isize,
        Some(uses) => (ENTRY / uses) as isize,
    };
    functions.values_mut().for_each(|function| choose_in(function, price));
}

/// `price` is what a comparison pays for its constant.
fn choose_in(function: &mut Function, price: impl Fn(i16) -> isize) {
    let (entrances, starts) = (function.entrances(), function.offsets());
    let extra = |value: i16, from: BlockId, to: BlockId| {
        let is_far = starts[from.0 + 1].abs_diff(starts[to.0]) > NEAR;
        price(value) + FAR * isize::from(is_far)
    };
    let (mut order, mut is_absorbed) = (Vec::new(), vec![false; function.blocks.len()]);
    for id in function.block_ids() {
        if is_absorbed[id.0] {
            continue;
        }
        order.push(id);
        if let Operation::Switch(values) = function[id].exit().operation.clone() {
            let cases = values.iter().zip(&function[id].successors);
            if cases.map(|(&value, &to)| extra(value, id, to)).sum::<isize>() < SWITCH {
                order.extend(spell_out(function, id, &values));
            }
        } else {
            let row = row(function, id, &entrances);
            let cost = row.iter().map(|it| extra(it.value, it.block, it.equal.max(it.other)));
            if row.len() > 1 && cost.sum::<isize>() > SWITCH {
                row[1..].iter().for_each(|test| is_absorbed[test.block.0] = true);
                gather(&mut function[id], &row);
            }
        }
    }
    function.reorder(&order);
}

/// A block that ends by comparing a number with a constant.
#[derive(Clone, Copy)]
struct Test {
    block: BlockId,
    tested: Value,
    value: i16,
    equal: BlockId,
    other: BlockId,
}

impl Test {
    fn of(function: &Function, block: BlockId) -> Option<Test> {
        let exit = function[block].exit();
        let [equal, other] = match (&exit.operation, &function[block].successors[..]) {
            (Operation::Branch(Comparison::Equal), &[equal, other])
            | (Operation::Branch(Comparison::NotEqual), &[other, equal]) => [equal, other],
            _ => return None,
        };
        let [tested, Value::Number(value)] = exit.inputs[..] else { return None };
        Some(Test { block, tested, value, equal, other })
    }
}

/// The tests of one register against different constants that follow on from a block.
fn row(function: &Function, first: BlockId, entrances: &[usize]) -> Vec<Test> {
    let mut row = Vec::from_iter(Test::of(function, first));
    while let Some(last) = row.last()
        && last.other > last.block
        && entrances[last.other.0] == 1
        && function[last.other].body().is_empty()
        && let Some(next) = Test::of(function, last.other)
        && next.tested == last.tested
        && row.iter().all(|earlier| earlier.value != next.value)
    {
        row.push(next);
    }
    row
}

fn gather(block: &mut Block, row: &[Test]) {
    let (values, mut targets): (_, Vec<_>) =
        row.iter().map(|test| (test.value, test.equal)).unzip();
    targets.extend(row.last().map(|test| test.other));
    let end = block.body().len();
    block.end_at(end, Operation::Switch(values), &targets);
    block.instructions[end].inputs.push(row[0].tested);
}

/// Gives the blocks that it adds.
fn spell_out(function: &mut Function, mut id: BlockId, values: &[i16]) -> Vec<BlockId> {
    let (switch, targets) = (function[id].exit().clone(), function[id].successors.clone());
    let mut added = Vec::new();
    for (&value, &target) in values.iter().zip(&targets) {
        let end = function[id].body().len();
        let next = function.split(id, end);
        let test = Operation::Branch(Comparison::Equal);
        function[id].instructions[end] =
            switch.replaced(test, &[switch.inputs[0], Value::Number(value)]);
        function[id].successors.insert(0, target);
        added.push(next);
        id = next;
    }
    let end = function[id].body().len();
    function[id].end_at(end, Operation::Jump, &targets[values.len()..]);
    added
}
