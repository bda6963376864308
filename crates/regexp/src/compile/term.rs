//! One term of an alternative: an assertion, or an atom and its quantifier.

use super::class::set_operand;
use super::escape::Member;
use super::reader::syntax;
use super::state::Phase;
use super::{Compiler, Error, Result, encode};
use crate::atom::Builtin;
use crate::instruction::{Instruction, op};
use crate::program::HEADER_WORDS;
use crate::{Flags, case};

/// What a quantifier needs to know about the code that runs from `start` to the end of the output.
#[derive(Clone, Copy, Default)]
pub struct Term {
    pub start: usize,
    pub first_capture: u32,
    pub may_be_empty: bool,
    pub is_group: bool,
    /// Whether the word before is Latin-1 text that a character may join.
    pub follows_literal: bool,
}

impl Compiler<'_> {
    /// Starts on the next piece of the pattern.
    pub(super) fn term(&mut self) -> Result {
        let Some(char) = self.reader.next(self.unicode) else {
            if self.depth > 0 {
                return Err(Error::UnterminatedGroup);
            }
            return self.end_alternative(Phase::EndAlternatives);
        };
        let follows_literal = core::mem::take(&mut self.open_literal);
        let (start, first_capture, flags) = (self.out.len(), self.next_capture, self.group.flags);
        self.term = Term { start, first_capture, follows_literal, ..Term::default() };
        let multiline = flags.contains(Flags::MULTILINE);
        match syntax(char) {
            b'(' => return self.open_group(),
            b'|' => return self.end_alternative(Phase::NextAlternative),
            b')' if self.depth == 0 => return Err(Error::UnmatchedParenthesis),
            b')' => return self.end_alternative(Phase::EndAlternatives),
            b'^' => {
                return self
                    .out
                    .push(encode(if multiline { op::LINE_START } else { op::TEXT_START }, 0));
            }
            b'$' => {
                return self
                    .out
                    .push(encode(if multiline { op::LINE_END } else { op::TEXT_END }, 0));
            }
            b'.' => {
                let all = flags.contains(Flags::DOT_ALL);
                let builtin = if all { Builtin::Nothing } else { Builtin::LineTerminator };
                self.member(Member::Builtin { builtin, inverted: true })?;
            }
            b'[' => return self.open_class(),
            b'\\' if matches!(self.reader.peek(), b'b' | b'B') => {
                let inverted = self.reader.next(false) == Some(b'B'.into());
                let operand = set_operand(0, inverted, self.folds_words());
                return self.out.push(encode(op::WORD_BOUNDARY, operand));
            }
            b'\\' if (self.unicode || self.has_names()) && self.reader.eat_all(b"k<") => {
                self.append_name(0)?;
                return self.then_loop(Phase::ReferByName, [HEADER_WORDS, start, 0]);
            }
            b'\\' if self.refer_by_number()? => {}
            b'\\' => match self.escape(false)? {
                member @ Member::Property { .. } => return self.bare_class(member),
                member => self.member(member)?,
            },
            b'*' | b'+' | b'?' => return Err(Error::NothingToRepeat),
            b'{' if self.reader.attempt(super::quantifier::counts).is_some() => {
                return Err(Error::NothingToRepeat);
            }
            b'{' | b'}' | b']' if self.unicode => return Err(Error::LoneBracket),
            _ => self.member(Member::Char(char))?,
        }
        self.quantifier()
    }

    pub(super) fn end_term(&mut self) -> Result {
        let Term { start, may_be_empty, is_group, follows_literal, .. } = self.term;
        self.group.consumes |= !may_be_empty;
        if !is_group && self.out.len() == start + 1 {
            self.join_literal(start, follows_literal);
        }
        self.reverse_if_backward(start);
        self.then(Phase::Term)
    }

    pub(super) fn directed(&self, opcode: u8) -> u8 {
        if self.group.backward { opcode | op::BACKWARD } else { opcode }
    }

    #[inline(never)]
    pub(super) fn member(&mut self, member: Member) -> Result {
        let (opcode, operand) = match member {
            Member::Char(char)
                if self.ignores_case() && case::others(char, self.unicode).next().is_some() =>
            {
                (op::FOLDED_CHAR, char)
            }
            Member::Char(char) => (op::CHAR, char),
            Member::Builtin { builtin, inverted } => {
                (op::BUILTIN_SET, set_operand(builtin as u32, inverted, self.folds_words()))
            }
            Member::Property { .. } => return Err(Error::InvalidEscape),
        };
        self.out.push(encode(self.directed(opcode), operand))
    }

    /// Packs the last word, if it is a Latin-1 character, into the literal before it.
    fn join_literal(&mut self, last: usize, follows_literal: bool) {
        let (previous, char) =
            (Instruction(self.out.get(last - 1)), Instruction(self.out.get(last)));
        self.open_literal = char.opcode() == op::CHAR && char.operand() <= 0xff;
        let (opcode, shift) = match previous.opcode() {
            op::CHAR => (op::TWO_CHARS, 8),
            op::TWO_CHARS => (op::THREE_CHARS, 16),
            _ => return,
        };
        if self.open_literal && follows_literal {
            self.out.set(last - 1, encode(opcode, previous.operand() | char.operand() << shift));
            self.out.truncate(last);
        }
    }

    /// Compiles what follows a backslash, if it is a group's number.
    fn refer_by_number(&mut self) -> Result<bool> {
        if !matches!(self.reader.peek(), b'1'..=b'9') {
            return Ok(false);
        }
        match self.reader.attempt(|reader| reader.decimal().filter(|&group| group < self.captures))
        {
            Some(group) => self.refer_to(group).map(|()| true),
            None if self.unicode => Err(Error::UnknownGroup),
            None => Ok(false),
        }
    }

    pub(super) fn refer_to(&mut self, group: u32) -> Result {
        self.term.may_be_empty = true;
        let opcode = if self.ignores_case() { op::FOLDED_BACKREFERENCE } else { op::BACKREFERENCE };
        self.out.push(encode(self.directed(opcode), group))
    }
}
