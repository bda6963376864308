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
        for literal in (0..).map_while(|index| module.literal(index).ok()) {
            literal.walk(&mut |term| match term {
                Term::Atom(atom) => atoms.push(atom.clone()),
                Term::Export(function) => called.push(function.module.clone()),
                _ => {}
            });
        }
        Some(Mentions { module: module.name, called, atoms })
    }
}
