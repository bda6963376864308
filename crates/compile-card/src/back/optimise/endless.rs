//! Calls that never return.

use std::collections::BTreeSet;

use crate::back::hierarchy::Hierarchy;
use crate::back::ir::{Function, Instruction, Operation, Value};
use crate::tree::{MethodId, MethodKind};

/// The methods that are known never to return.
pub struct Endless {
    methods: BTreeSet<MethodId>,
    /// `ISOException.throwIt`
    refuse: Option<MethodId>,
}

impl Endless {
    pub fn new(hierarchy: &Hierarchy<'_>) -> Endless {
        let methods = hierarchy.program.method_ids().filter(|&id| {
            let it = &hierarchy.program[id];
            it.name == "throwIt"
                && it.kind == MethodKind::Static
                && hierarchy.is_of_library(it.class)
        });
        Endless {
            methods: methods.collect(),
            refuse: hierarchy.find_static("javacard.framework.ISOException", "throwIt"),
        }
    }

    pub fn note(&mut self, method: MethodId, function: &Function) {
        if !function.is_native()
            && function.instructions().all(|it| it.operation != Operation::Return)
        {
            self.methods.insert(method);
        }
    }

    /// Ends each block at its first call of one.
    pub fn cut(&self, function: &mut Function) -> bool {
        let is_endless =
            |it: &Instruction| it.static_callee().is_some_and(|it| self.methods.contains(&it));
        let mut changed = false;
        for block in &mut function.blocks {
            let Some(place) = block.instructions.iter().position(is_endless) else { continue };
            let call = &block.instructions[place];
            match call.inputs[..] {
                [Value::Number(status)] if call.static_callee() == self.refuse => {
                    block.end_at(place, Operation::Refuse(status), &[]);
                }
                _ if block.instructions[place + 1].operation == Operation::Unreachable => continue,
                _ => block.end_at(place + 1, Operation::Unreachable, &[]),
            }
            changed = true;
        }
        changed
    }
}
