//! Gives numbers to atoms, constants and functions.

use mote_isa::beam::{Constant, atom};
use mote_package::Key;
use mote_package::write::StringPoolWriter;

use crate::ir::FunctionId;
use crate::term::{Atom, Mfa, Term};
use crate::{Error, Map, OrderedSet};

pub struct Pools<'a> {
    keys: Map<Atom, Key>,
    atoms: StringPoolWriter,
    pub constants: OrderedSet<Term>,
    places: &'a Map<FunctionId, usize>,
    funs: &'a Map<Mfa, FunctionId>,
}

impl<'a> Pools<'a> {
    pub fn new(places: &'a Map<FunctionId, usize>, funs: &'a Map<Mfa, FunctionId>) -> Self {
        let keys =
            (0..).zip(atom::WELL_KNOWN).map(|(key, &text)| (text.into(), Key(key))).collect();
        Pools {
            keys,
            atoms: StringPoolWriter::default(),
            constants: OrderedSet::default(),
            places,
            funs,
        }
    }

    pub fn key(&mut self, atom: &Atom) -> Result<Key, Error> {
        if let Some(&key) = self.keys.get(atom) {
            return Ok(key);
        }
        let key = self.atoms.insert(&Vec::from_iter(atom.bytes().map(u16::from)))?;
        self.keys.insert(atom.clone(), key);
        Ok(key)
    }

    /// The operand for a term.
    pub fn constant(&mut self, term: &Term) -> Result<u16, Error> {
        if let Term::Atom(atom) = term
            && let Some(operand) = Constant::Atom(self.key(atom)?).to_operand()
        {
            return Ok(operand);
        }
        let place = u16::try_from(self.constants.insert_full(term.clone()).0).ok();
        let operand = place.and_then(|place| Constant::Pooled(place).to_operand());
        operand.ok_or_else(|| {
            Error::TooLarge("code can name at most 32,768 different literals".into())
        })
    }

    /// A linked function's index in the table.
    pub fn function(&self, id: FunctionId) -> usize {
        self.places[&id]
    }

    pub fn export(&self, name: &Mfa) -> Option<usize> {
        self.funs.get(name).map(|&id| self.function(id))
    }

    pub fn atoms_section(&self) -> Result<Vec<u8>, Error> {
        Ok(self.atoms.to_bytes(atom::WELL_KNOWN.len() as u16)?)
    }
}
