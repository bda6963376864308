//! The atoms that a program can ever hold. A test for any other cannot pass, so what lies behind it is
//! left out: the requests that nothing sends to a supervisor, say, or the options that nothing sets.

use mote_isa::beam::{Instruction as I, Opcode, Operand, atom};

use crate::ir::{Body, FunctionId, Instruction};
use crate::term::{Atom, Mfa, Term};
use crate::{OrderedMap, Set};

#[derive(Debug)]
pub struct Vocabulary {
    atoms: Set<Atom>,
    /// Whether the program can make atoms from text.
    is_unlimited: bool,
    /// The functions that were pruned in the belief that an atom never occurs.
    doubters: OrderedMap<Atom, Vec<FunctionId>>,
    /// Those that have turned out to be wrong.
    pub outdated: Vec<FunctionId>,
}

impl Vocabulary {
    pub fn new() -> Self {
        // The engine names these in the stack trace of an instruction that fails.
        let operators = Opcode::ALL.iter().filter_map(|opcode| opcode.operator());
        Vocabulary {
            atoms: atom::WELL_KNOWN.iter().copied().chain(operators).map(Atom::from).collect(),
            is_unlimited: false,
            doubters: OrderedMap::default(),
            outdated: Vec::new(),
        }
    }

    pub fn admit_all(&mut self) {
        self.is_unlimited = true;
        self.outdated.extend(self.doubters.drain(..).flat_map(|(_, doubters)| doubters));
    }

    fn admit(&mut self, atom: &Atom) {
        if self.atoms.insert(atom.clone()) {
            self.outdated.extend(self.doubters.swap_remove(atom).unwrap_or_default());
        }
    }

    /// Admits what a function has as data, and its name and its natives', which a stack trace can give.
    pub fn learn(&mut self, name: &Mfa, body: &Body) {
        self.admit_name(name);
        for op in body.ops() {
            if let I::Fail { tag: atom, .. } | I::Refuse { reason: atom } = &op.instruction {
                self.admit(atom);
            }
            op.instruction.for_each_operand(|operand| {
                if let Operand::Native(native) = operand
                    && let (module, name) = native.name()
                    && module != "mote_vm"
                {
                    self.admit(&module.into());
                    self.admit(&name.into());
                }
            });
            op.for_each_constant(|constant| {
                constant.walk(&mut |term| match term {
                    Term::Atom(atom) => self.admit(atom),
                    Term::Export(name) => self.admit_name(name),
                    _ => {}
                });
            });
        }
    }

    fn admit_name(&mut self, name: &Mfa) {
        self.admit(&name.module);
        self.admit(&name.name);
    }

    pub fn prune(&mut self, id: FunctionId, body: &mut Body) {
        let mut is_absent = |atom: &Atom| {
            let is_absent = !self.is_unlimited && !self.atoms.contains(atom);
            if is_absent {
                self.doubters.entry(atom.clone()).or_default().push(id);
            }
            is_absent
        };
        body.items.retain_mut(|item| match item {
            crate::ir::Item::Op(op) => settle(&mut op.instruction, &mut is_absent),
            _ => true,
        });
    }
}

/// Decides a test as far as can be, and says whether anything is left of it.
fn settle(test: &mut Instruction, is_absent: &mut impl FnMut(&Atom) -> bool) -> bool {
    match test {
        I::IsAtom { right: atom, or, .. }
        | I::IsTagged { tag: atom, or, .. }
        | I::MapGetAtom { key: atom, or, .. } => {
            if is_absent(atom) {
                *test = I::Jump { to: *or };
            }
            true
        }
        I::IsNotAtom { right, .. } => !is_absent(right),
        I::SelectAtom { cases, .. } => {
            cases.retain(|(key, _)| !key.as_atom().is_some_and(&mut *is_absent));
            !cases.is_empty()
        }
        _ => true,
    }
}
