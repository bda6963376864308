//! The modules that a .beam file may need.

use crate::Beam;
use crate::read::Module;
use crate::term::{Atom, Term};

pub struct Mentions {
    pub module: Atom,
    pub called: Vec<Atom>,
    /// Any of them may be given to `apply`, or to a behaviour.
    pub atoms: Vec<Atom>,
}

impl Mentions {
    pub fn read(beam: &Beam) -> Option<Mentions> {
        let module = Module::read("", &beam.bytes).ok()?;
        let imports = (0..).map_while(|index| module.import(index).ok());
        let mut called = Vec::from_iter(imports.map(|import| import.module.clone()));
        let mut atoms = module.atoms.clone();
        let mut terms = Vec::from_iter((0..).map_while(|index| module.literal(index).ok()));
        while let Some(term) = terms.pop() {
            match term {
                Term::Atom(atom) => atoms.push(atom),
                Term::Export(function) => called.push(function.module.clone()),
                Term::Tuple(elements) => terms.extend_from_slice(&elements),
                Term::List(elements, tail) => {
                    terms.extend(elements.iter().chain([&*tail]).cloned())
                }
                Term::Map(entries) => {
                    terms.extend(entries.iter().cloned().flat_map(<[_; 2]>::from))
                }
                _ => {}
            }
        }
        Some(Mentions { module: module.name, called, atoms })
    }
}
