//! Which methods can run.

use std::collections::BTreeSet;

use mote_isa::card::Name;

use super::hierarchy::Hierarchy;
use super::ir::{Callee, Functions, Operation};
use super::names;
use crate::tree::{Access, ClassId, MethodId, MethodKind};

/// The ways into a unit's code other than its own direct calls.
#[derive(Clone, Default)]
pub struct Roots {
    /// Entries and exports.
    pub methods: BTreeSet<MethodId>,
    /// Virtual methods, each with a name that it is called by.
    pub members: BTreeSet<(MethodId, Name)>,
}

impl Roots {
    /// The library and other contexts call an app's objects through the types that they know.
    pub fn of_app(hierarchy: &Hierarchy<'_>, entries: impl Iterator<Item = MethodId>) -> Roots {
        let program = hierarchy.program;
        let mut members = BTreeSet::new();
        for class in hierarchy.own_classes() {
            let known = hierarchy.supertypes(class).filter(|&it| program[it].is_external);
            for name in known
                .flat_map(|it| hierarchy.virtual_names(it))
                .chain(hierarchy.shared_names(class))
            {
                let method = hierarchy.resolve(class, name);
                let method = method.filter(|&it| hierarchy.is_own(it) && !program[it].is_abstract);
                members.extend(method.map(|method| (method, name)));
            }
        }
        Roots { methods: entries.collect(), members }
    }

    pub fn of_library(hierarchy: &Hierarchy<'_>) -> Roots {
        let program = hierarchy.program;
        let mut roots = Roots::default();
        for class in program.class_ids() {
            let exports_methods = exports_methods(hierarchy, class);
            for &id in &program[class].methods {
                let method = &program[id];
                match method.kind {
                    _ if method.access < Access::Protected || method.is_abstract => {}
                    MethodKind::Instance => {
                        _ = roots.members.insert((id, names::of_method(program, id)))
                    }
                    MethodKind::Constructor if program[class].package == "mote" => {}
                    _ => roots.methods.extend(exports_methods.then_some(id)),
                }
            }
        }
        roots
    }

    pub fn contains(&self, method: MethodId) -> bool {
        let names = (method, Name(0))..=(method, Name(u32::MAX));
        self.methods.contains(&method) || self.members.range(names).next().is_some()
    }
}

/// Of the engine's own classes, only the one by which it enters the library can be called.
fn exports_methods(hierarchy: &Hierarchy<'_>, class: ClassId) -> bool {
    let declared = &hierarchy.program[class];
    match declared.package.split('.').next() {
        Some("mote") => declared.qualified_name() == "mote.Runtime",
        _ => hierarchy.subtypes(class).any(|it| hierarchy.is_exported(it)),
    }
}

pub struct Reach {
    /// Each comes after those that it calls, unless they also call it.
    pub methods: Vec<MethodId>,
    /// Those that it started from, and what virtual calls have added.
    pub roots: Roots,
}

impl Reach {
    pub fn new(hierarchy: &Hierarchy<'_>, functions: &Functions, roots: &Roots) -> Reach {
        enum Step {
            Enter(MethodId),
            Leave(MethodId),
        }
        let starts = roots.methods.iter().copied().chain(roots.members.iter().map(|it| it.0));
        let mut pending: Vec<_> = starts.rev().map(Step::Enter).collect();
        let mut reach = Reach { methods: Vec::new(), roots: roots.clone() };
        let mut seen = BTreeSet::new();
        while let Some(step) = pending.pop() {
            match step {
                Step::Leave(method) => reach.methods.push(method),
                Step::Enter(method) if hierarchy.is_own(method) && seen.insert(method) => {
                    pending.push(Step::Leave(method));
                    for instruction in functions[&method].instructions() {
                        pending.extend(instruction.static_callee().map(Step::Enter));
                        if let Operation::Call(Callee::Virtual { name, .. }, _) =
                            instruction.operation
                        {
                            for target in hierarchy.implementations(name) {
                                reach.roots.members.insert((target, name));
                                pending.push(Step::Enter(target));
                            }
                        }
                    }
                }
                Step::Enter(_) => {}
            }
        }
        reach
    }
}
