//! The order of the static initialisers.
//!
//! Java runs each when its class is first used. A card runs them all at once, before any applet is
//! installed, so each must come after those whose work it could see.

use std::collections::BTreeMap;

use super::Set;
use super::hierarchy::Hierarchy;
use super::ir::{Functions, Operation};
use super::reach::{Reach, Roots};
use crate::tree::{ClassId, MethodId, MethodKind, Program};

pub fn in_order(hierarchy: &Hierarchy<'_>, functions: &Functions) -> Vec<MethodId> {
    let program = hierarchy.program;
    let mut order = Set::default();
    // The classes that wait for others, each with those that it has yet to look at.
    let mut waiting = vec![(None, by_name(program, hierarchy.own_classes()).into_iter())];
    while let Some((class, needs)) = waiting.last_mut() {
        let Some(next) = needs.next() else {
            order.extend(*class);
            waiting.pop();
            continue;
        };
        // In a cycle, the class that was reached first goes last, but never after a subclass.
        let is_waiting = |class| waiting.iter().any(|(it, _)| *it == Some(class));
        if !order.contains(&next) && !program.lineage(next).any(is_waiting) {
            waiting.push((Some(next), needs_of(hierarchy, functions, next).into_iter()));
        }
    }
    order.into_iter().filter_map(|class| initialiser(program, class)).collect()
}

pub fn initialiser(program: &Program, class: ClassId) -> Option<MethodId> {
    program[class].methods.iter().copied().find(|&it| program[it].kind == MethodKind::Initialiser)
}

/// Its superclass, and then the classes whose static fields its initialiser can reach.
fn needs_of(hierarchy: &Hierarchy<'_>, functions: &Functions, class: ClassId) -> Vec<ClassId> {
    let program = hierarchy.program;
    let roots =
        Roots { methods: initialiser(program, class).into_iter().collect(), ..Roots::default() };
    let methods = Reach::new(hierarchy, functions, &roots).methods;
    let instructions = methods.iter().flat_map(|method| functions[method].instructions());
    let used = instructions.filter_map(|instruction| match instruction.operation {
        Operation::GetStatic(field) | Operation::PutStatic(field) => Some(program[field].class),
        _ => None,
    });
    let superclass = program[class].superclass.filter(|&it| !program[it].is_external);
    superclass.into_iter().chain(by_name(program, used)).collect()
}

fn by_name(program: &Program, classes: impl Iterator<Item = ClassId>) -> Vec<ClassId> {
    let sorted: BTreeMap<_, _> = classes.map(|it| (program[it].qualified_name(), it)).collect();
    sorted.into_values().collect()
}
