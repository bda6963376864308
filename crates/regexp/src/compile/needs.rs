//! Whether a program can tell a runtime with the case tables from one that knows only the pairs
//! within Latin-1.

use super::optimize::next_instruction;
use crate::atom::Atom;
use crate::instruction::{Instruction, modifier, op, word_at};
use crate::{Program, case};

impl Program<'_> {
    pub fn needs_case_tables(&self) -> bool {
        let unicode = self.flags().reads_code_points();
        let atom_needs_them =
            |pc| Atom::decode(self.code, pc).is_some_and(|(atom, _)| needs_tables(atom, unicode));
        core::iter::successors(Some(0), |&pc| next_instruction(self.code, pc)).any(|pc| {
            let Some(instruction) = word_at(self.code, pc).map(Instruction) else { return false };
            match instruction.forward_opcode() {
                op::FOLDED_BACKREFERENCE => true,
                op::WORD_BOUNDARY => unicode && instruction.operand() & modifier::FOLDED != 0,
                op::REPEAT | op::POSSESSIVE_REPEAT => atom_needs_them(pc + 2),
                _ => atom_needs_them(pc),
            }
        })
    }
}

fn needs_tables(atom: Atom, unicode: bool) -> bool {
    match atom {
        Atom::FoldedChar(char) => case::others(char, unicode).any(|other| char.max(other) > 0xff),
        Atom::Set { set, folded: true, .. } => case::cased()
            .any(|char| char > 0xff && set.contains(char) != set.contains_any_case(char, unicode)),
        Atom::Char(_) | Atom::Set { .. } => false,
    }
}
