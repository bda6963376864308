//! Which calls to missing functions the user is told of.

use super::Linker;
use super::catalog::{Definition, Origin};
use crate::ir::FunctionId;
use crate::{OrderedSet, Warning};

impl Linker<'_> {
    /// Follows plain calls from the user's code and the library's. What is linked on a guess, or
    /// through a framework, may well never run.
    pub(super) fn warnings(&self) -> Vec<Warning> {
        let of = |origin| {
            (0..self.functions.len()).filter(move |&it| self.functions[it].origin == Some(origin))
        };
        let mut followed: OrderedSet<usize> = of(Origin::User).chain(of(Origin::Library)).collect();
        let (mut warnings, mut next) = (Vec::new(), 0);
        while let Some(caller) = followed.get_index(next).map(|&it| &self.functions[it]) {
            for &FunctionId(id) in &caller.callees {
                let callee = &self.functions[id];
                let is_missing = matches!(callee.definition, Definition::Missing(_));
                let is_followed = is_missing || caller.is_direct && callee.is_direct;
                let is_new = is_followed && followed.insert(id);
                if is_new && is_missing {
                    let (function, caller) = (callee.name.to_string(), caller.name.to_string());
                    warnings.push(Warning::Missing { function, caller });
                }
            }
            next += 1;
        }
        warnings
    }
}
