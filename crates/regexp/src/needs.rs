//! Whether a program can tell a runtime with the case tables from one that knows only the pairs
//! within Latin-1.

use crate::atom::Atom;
use crate::instruction::{COUNT_WORDS, FORK_WORDS, Instruction, modifier, op, word_at};
use crate::{Flags, Program, case};

impl Program<'_> {
    pub fn needs_case_tables(&self) -> bool {
        let (mut pc, mut is_repeated) = (0, false);
        let unicode =
            [Flags::UNICODE, Flags::UNICODE_SETS].into_iter().any(|it| self.flags().contains(it));
        while let Some(instruction) = word_at(self.code, pc).map(Instruction) {
            if let Some((atom, next)) = Atom::decode(self.code, pc) {
                if needs_tables(atom, unicode) {
                    return true;
                }
                // A guard follows a repeated atom.
                pc = next + usize::from(core::mem::take(&mut is_repeated));
                continue;
            }
            pc += match instruction.forward_opcode() {
                op::FOLDED_BACKREFERENCE => return true,
                op::WORD_BOUNDARY if unicode && instruction.operand() & modifier::FOLDED != 0 => {
                    return true;
                }
                op::REPEAT | op::POSSESSIVE_REPEAT => {
                    is_repeated = true;
                    2
                }
                op::FORK | op::LAZY_FORK => FORK_WORDS,
                op::COUNT => COUNT_WORDS,
                op::CLEAR | op::LOOK | op::END_LOOK => 2,
                _ => 1,
            };
        }
        false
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
