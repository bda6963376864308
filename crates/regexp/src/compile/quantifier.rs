//! Quantifiers, which follow [RepeatMatcher]. No term is ever copied, so counts cost no code.
//!
//! ```text
//!        CLEAR counter, mark     if counted; or, for a plain `+`, JUMP body
//! again: COUNT counter           if counted
//!        FORK end
//!        SAVE mark               if counted, or the term may be empty
//! body:  CLEAR captures          if the term has any
//!        the term
//!        ADVANCED mark           if the term may be empty
//!        JUMP again              except for `?`
//! end:
//! ```
//!
//! [RepeatMatcher]: https://tc39.es/ecma262/#sec-runtime-semantics-repeatmatcher-abstract-operation

use super::reader::Reader;
use super::state::Phase;
use super::term::Term;
use super::{Compiler, Error, OPEN_GUARD, Result, encode, encode_jump, halves};
use crate::atom::Atom;
use crate::instruction::{FORK_WORDS, op};

/// No subject is this long, so larger counts need not be told from it.
const UNBOUNDED: u32 = u32::MAX;

/// Reads what follows `{`: the least and the most repetitions.
pub fn counts(reader: &mut Reader) -> Option<(u32, u32)> {
    let least = reader.decimal()?;
    let most = if reader.eat(b',') { reader.decimal().unwrap_or(UNBOUNDED) } else { least };
    reader.eat(b'}').then_some((least, most))
}

impl Compiler<'_> {
    /// Applies the quantifier that comes next, if any.
    pub(super) fn quantifier(&mut self) -> Result {
        let term = self.term;
        let bounds =
            self.reader.attempt(|reader| match u8::try_from(reader.next(false)?).ok()? {
                b'*' => Some((0, UNBOUNDED)),
                b'+' => Some((1, UNBOUNDED)),
                b'?' => Some((0, 1)),
                b'{' => counts(reader),
                _ => None,
            });
        let Some((least, most)) = bounds else { return self.end_term() };
        let lazy = self.reader.eat(b'?') && least != most;
        let is_atom = Atom::decode(self.out.since(0), term.start)
            .is_some_and(|(_, end)| end == self.out.len());
        if least > most {
            return Err(Error::CountsOutOfOrder);
        } else if most == 0 {
            self.out.truncate(term.start);
        } else if is_atom && !lazy && least < 1 << 24 {
            self.out.insert(term.start, &[encode(op::REPEAT, least), most])?;
            self.out.push(OPEN_GUARD)?;
        } else {
            self.general_loop(term, least, most, if lazy { op::LAZY_FORK } else { op::FORK })?;
        }
        self.term.may_be_empty |= least == 0;
        self.then(Phase::EndTerm)
    }

    /// Builds the loop from the inside out.
    fn general_loop(&mut self, term: Term, least: u32, most: u32, fork: u8) -> Result {
        let Term { start, first_capture, may_be_empty, .. } = term;
        let counted = match (least, most) {
            (0, 1 | UNBOUNDED) => false,
            (1, UNBOUNDED) => may_be_empty,
            _ => true,
        };
        let repeats = most > 1 || counted;
        if repeats && first_capture < self.next_capture {
            self.out.insert(start, &[encode(op::CLEAR, 0), self.captures_since(first_capture)])?;
        }
        let counter = self.new_registers(counted.into());
        if counted || may_be_empty {
            let mark = self.new_registers(1);
            self.out.insert(start, &[encode(op::SAVE, mark)])?;
            if may_be_empty {
                self.out.push(encode(op::ADVANCED, mark))?;
            }
        }
        self.insert_fork(fork, start, self.out.len() + usize::from(repeats))?;
        if counted {
            self.out.insert(start, &[encode(op::COUNT, counter), least, most])?;
        }
        if repeats {
            self.out.push(encode_jump(op::JUMP, self.out.len(), start))?;
        }
        if counted {
            self.out.insert(start, &[encode(op::CLEAR, 0), halves(counter, 2)])?;
        } else if least == 1 {
            self.out.insert(start, &[encode_jump(op::JUMP, 0, 1 + FORK_WORDS)])?;
        }
        Ok(())
    }
}
