//! Makes the code smaller.
//!
//! No pass removes or reorders an access of an object, an allocation or a call, since each may throw or
//! have a lasting effect. Nor does any remember what a field held: a call may abort a transaction.

mod dead;
mod endless;
mod flow;
mod fold;
mod inline;
mod order;
mod parameters;
mod propagate;
mod reuse;
mod schedule;
mod switches;
mod tails;
mod touches;

use std::collections::{BTreeMap, BTreeSet};

use self::endless::Endless;
use super::hierarchy::Hierarchy;
use super::ir::{Function, Functions, Instruction};
use super::reach::{Reach, Roots};
use crate::tree::MethodId;

/// Each round may open the way for another, but few programs gain from so many.
const MOST_ROUNDS: usize = 8;

/// What a `Jump` takes, and how far it reaches.
const JUMP: usize = 2;
const NEAR: usize = i8::MAX as usize;
/// A `JumpFar` reaches so far even where sizes have been underestimated fivefold, which is the worst
/// that loading constants and lengthening jumps can do.
const SURELY_IN_REACH: usize = 6000;

/// Improves all that the roots reach, and drops the rest. It gives the roots with the virtual methods
/// that are still called.
pub fn program(hierarchy: &Hierarchy<'_>, functions: &mut Functions, roots: &Roots) -> Roots {
    let stale = functions.keys().copied().collect();
    let mut optimiser = Optimiser { hierarchy, functions, endless: Endless::new(hierarchy), stale };
    let mut reach = optimiser.sweep(roots);
    for _ in 0..MOST_ROUNDS {
        let callers = optimiser.callers();
        for method in &reach.methods {
            let Some(callers) = callers.get(method) else { continue };
            optimiser.improve(*method);
            let (functions, is_root) = (&mut *optimiser.functions, reach.roots.contains(*method));
            if inline::run(functions, *method, callers, is_root) {
                optimiser.stale.extend(callers);
            }
        }
        reach = optimiser.sweep(roots);
        let callers = optimiser.callers();
        for (&method, callers) in callers.iter().filter(|it| !reach.roots.contains(*it.0)) {
            if parameters::trim(optimiser.functions, method, callers) {
                optimiser.stale.extend(callers.iter().chain([&method]));
            }
        }
        if optimiser.stale.is_empty() {
            break;
        }
        reach = optimiser.sweep(roots);
    }
    for function in functions.values_mut() {
        schedule::hoist_from_arms(function);
        flow::simplify(hierarchy, function);
    }
    switches::choose(functions);
    reach.roots
}

/// What can be done once registers are the machine's, and equal code looks equal.
pub fn allocated(hierarchy: &Hierarchy<'_>, function: &mut Function) {
    flow::simplify(hierarchy, function);
    order::arrange(function);
    for _ in 0..MOST_ROUNDS {
        if !tails::merge(function) {
            break;
        }
        flow::simplify(hierarchy, function);
        order::arrange(function);
    }
    tails::run_into_next(function);
}

struct Optimiser<'a> {
    hierarchy: &'a Hierarchy<'a>,
    functions: &'a mut Functions,
    endless: Endless,
    /// Those that have changed since they were last improved.
    stale: BTreeSet<MethodId>,
}

impl Optimiser<'_> {
    /// Improves what can be reached, callees first, and drops what then cannot.
    fn sweep(&mut self, roots: &Roots) -> Reach {
        for method in Reach::new(self.hierarchy, self.functions, roots).methods {
            self.improve(method);
        }
        let reach = Reach::new(self.hierarchy, self.functions, roots);
        let reached: BTreeSet<_> = reach.methods.iter().collect();
        self.functions.retain(|method, _| reached.contains(method));
        self.stale.clear();
        reach
    }

    fn improve(&mut self, method: MethodId) {
        let Some(function) = self.functions.get_mut(&method) else { return };
        if !self.stale.remove(&method) {
            return;
        }
        flow::simplify(self.hierarchy, function);
        dead::remove(function);
        for _ in 0..MOST_ROUNDS {
            function.compact();
            let changed = propagate::run(function)
                | self.endless.cut(function)
                | flow::simplify(self.hierarchy, function)
                | touches::remove(function)
                | reuse::run(function)
                | dead::remove(function)
                | schedule::sink_updates(function);
            if !changed {
                break;
            }
        }
        self.endless.note(method, function);
    }

    /// For each method being compiled that is called directly, those that call it.
    fn callers(&self) -> BTreeMap<MethodId, BTreeSet<MethodId>> {
        let mut callers = BTreeMap::<_, BTreeSet<_>>::new();
        for (&caller, function) in self.functions.iter() {
            let callees = function.instructions().filter_map(Instruction::static_callee);
            for callee in callees.filter(|callee| self.functions.contains_key(callee)) {
                callers.entry(callee).or_default().insert(caller);
            }
        }
        callers
    }
}
