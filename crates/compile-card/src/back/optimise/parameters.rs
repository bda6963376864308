//! Trims a method to what its callers need, when all of them are known.

use std::collections::BTreeSet;

use mote_isa::card::Type;

use crate::back::ir::{Block, Function, Functions, Operation, Value};
use crate::back::liveness::Liveness;
use crate::tree::MethodId;

/// Drops the parameters that it does not read or that never vary, and a result that nobody keeps.
pub fn trim(functions: &mut Functions, method: MethodId, callers: &BTreeSet<MethodId>) -> bool {
    let callee = &functions[&method];
    let instructions = callers.iter().flat_map(|caller| functions[caller].instructions());
    let calls: Vec<_> = instructions.filter(|it| it.static_callee() == Some(method)).collect();
    let Some(first) = calls.first().filter(|_| !callee.is_native()) else { return false };

    let liveness = Liveness::of(callee);
    let (mut is_kept, mut presets) = (Vec::new(), Vec::new());
    for (place, (&parameter, &argument)) in callee.parameters.iter().zip(&first.inputs).enumerate()
    {
        let is_fixed = !matches!(argument, Value::Register(_))
            && Some(parameter) != callee.this
            && calls.iter().all(|call| call.inputs[place] == argument);
        presets
            .extend(is_fixed.then(|| first.beside(Some(parameter), Operation::Move, &[argument])));
        is_kept.push(!is_fixed && liveness.is_live_at(Function::ENTRY, parameter));
    }
    let result =
        if calls.iter().any(|call| call.to.is_some()) { callee.result } else { Type::Void };
    if result == callee.result && !is_kept.contains(&false) {
        return false;
    }

    presets.push(first.beside(None, Operation::Jump, &[]));
    for (id, function) in
        functions.iter_mut().filter(|it| callers.contains(it.0) || *it.0 == method)
    {
        for call in function.instructions_mut().filter(|it| it.static_callee() == Some(method)) {
            keep(&mut call.inputs, &is_kept);
            if let Operation::Call(_, ty) = &mut call.operation {
                *ty = result;
            }
        }
        if *id == method {
            keep(&mut function.parameters, &is_kept);
            function.this = function.this.filter(|this| function.parameters.contains(this));
            set_result(function, result);
            let (instructions, successors) = (presets.clone(), vec![Function::ENTRY]);
            let blocks = function.block_ids();
            let entry = function.add_block(Block { instructions, successors, catches: Vec::new() });
            function.reorder(&[entry].into_iter().chain(blocks).collect::<Vec<_>>());
        }
    }
    true
}

fn keep<T>(items: &mut Vec<T>, is_kept: &[bool]) {
    let mut is_kept = is_kept.iter();
    items.retain(|_| is_kept.next() == Some(&true));
}

fn set_result(function: &mut Function, result: Type) {
    function.result = result;
    if result == Type::Void {
        let returns = function.instructions_mut().filter(|it| it.operation == Operation::Return);
        returns.for_each(|it| it.inputs.clear());
    }
}
