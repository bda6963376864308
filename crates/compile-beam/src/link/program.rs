//! What linking gives: the functions that were reached, in their order in the package.

use mote_isa::beam::Native;

use super::Linker;
use super::catalog::{Definition, Origin};
use crate::ir::{Body, FunctionId};
use crate::read::Location;
use crate::term::{Atom, Mfa};
use crate::{Error, Map, optimize};

pub struct Program {
    /// The helpers come first, and the user's last.
    pub functions: Vec<Function>,
    /// The place among those for each function that code can name.
    pub places: Map<FunctionId, usize>,
    /// What external funs lead to, unless it is missing.
    pub funs: Map<Mfa, FunctionId>,
    /// Those that must exist although no code has them.
    pub atoms: Vec<Atom>,
    /// For each of the user's modules.
    pub locations: Vec<Vec<Location>>,
}

pub struct Function {
    pub name: Mfa,
    pub is_exported: bool,
    pub body: Body,
    /// Which of the user's modules it is in.
    pub module: Option<usize>,
}

impl Linker<'_> {
    pub(super) fn into_program(mut self) -> Result<Program, Error> {
        let all = (0..self.functions.len()).map(FunctionId);
        let reached =
            all.filter(|id| self.functions[id.0].is_reached && !self.helpers.contains(id));
        let mut order = Vec::from_iter(reached);
        order.sort_by_key(|id| self.functions[id.0].origin == Some(Origin::User));
        order.splice(..0, self.helpers.iter().copied());

        let mut functions = Vec::new();
        for &id in &order {
            let entry = &mut self.functions[id.0];
            let mut body = std::mem::take(&mut entry.body);
            optimize::specialize(&mut body, id);
            let module = match entry.definition {
                Definition::Code(module, _) => {
                    self.catalog.user.iter().position(|it| *it == module)
                }
                _ => None,
            };
            functions.push(Function {
                name: entry.name.clone(),
                is_exported: entry.is_exported,
                body,
                module,
            });
        }

        let (mut atoms, mut locations, asks) = (Vec::new(), Vec::new(), self.asks_for_atoms());
        for &id in &self.catalog.user {
            let module = &self.catalog.get(id).module;
            locations.push(if self.options.strip { Vec::new() } else { module.locations()? });
            atoms.extend(module.atoms.iter().filter(|_| asks).cloned());
        }
        let places = order.into_iter().zip(0..).collect();
        Ok(Program { functions, places, funs: self.funs, atoms, locations })
    }

    /// Whether the program can tell if an atom exists.
    fn asks_for_atoms(&self) -> bool {
        let is_pooled = Native::IsPooled.name();
        self.natives.iter().any(|id| {
            let (module, name, _) = self.functions[id.0].name.parts();
            (module, name) == is_pooled
        })
    }
}
