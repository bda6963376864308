//! One term of an alternative: an assertion, or an atom and its quantifier.

use super::class::set_operand;
use super::escape::Member;
use super::reader::syntax;
use super::{Compiler, Error, Result, encode};
use crate::atom::Builtin;
use crate::instruction::{Instruction, op};
use crate::{Flags, case};

/// What a quantifier needs to know about the code that runs from `start` to the end of the output.
#[derive(Clone, Copy)]
pub struct Term {
    pub start: usize,
    pub first_capture: u32,
    pub may_be_empty: bool,
    pub repeatable: bool,
}

impl Compiler<'_> {
    /// Compiles the piece of the pattern that starts with `char`.
    pub(super) fn term(&mut self, char: u32) -> Result {
        let follows_literal = core::mem::take(&mut self.open_literal);
        let (start, first_capture, flags) = (self.out.len(), self.next_capture, self.group.flags);
        let mut term = Term { start, first_capture, may_be_empty: false, repeatable: true };
        let multiline = flags.contains(Flags::MULTILINE);
        match syntax(char) {
            b'(' => return self.open_group(),
            b'|' => return self.next_alternative(),
            b')' => term = self.close_group()?,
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
            b'[' => self.class()?,
            b'\\' if matches!(self.reader.peek(), b'b' | b'B') => {
                let inverted = self.reader.next(false) == Some(b'B'.into());
                let operand = set_operand(0, inverted, self.folds_words());
                return self.out.push(encode(op::WORD_BOUNDARY, operand));
            }
            b'\\' if self.backreference()? => term.may_be_empty = true,
            b'\\' => {
                let member = self.escape(false)?;
                self.member(member)?;
            }
            b'*' | b'+' | b'?' => return Err(Error::NothingToRepeat),
            b'{' if self.reader.attempt(super::quantifier::counts).is_some() => {
                return Err(Error::NothingToRepeat);
            }
            b'{' | b'}' | b']' if self.unicode => return Err(Error::LoneBracket),
            _ => self.member(Member::Char(char))?,
        }
        if term.repeatable {
            self.quantifier(&mut term)?;
        }
        self.group.consumes |= !term.may_be_empty;
        if syntax(char) != b')' && self.out.len() == start + 1 {
            self.join_literal(start, follows_literal);
        }
        self.reverse_if_backward(term.start);
        Ok(())
    }

    pub(super) fn directed(&self, opcode: u8) -> u8 {
        if self.group.backward { opcode | op::BACKWARD } else { opcode }
    }

    #[inline(never)]
    fn member(&mut self, member: Member) -> Result {
        let ignore_case = self.group.flags.contains(Flags::IGNORE_CASE);
        let (opcode, operand) = match member {
            Member::Char(char)
                if ignore_case && case::others(char, self.unicode).next().is_some() =>
            {
                (op::FOLDED_CHAR, char)
            }
            Member::Char(char) => (op::CHAR, char),
            Member::Builtin { builtin, inverted } => {
                (op::BUILTIN_SET, set_operand(builtin as u32, inverted, self.folds_words()))
            }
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

    /// Compiles what follows a backslash, if it refers to a group.
    fn backreference(&mut self) -> Result<bool> {
        let start = self.out.len();
        if matches!(self.reader.peek(), b'1'..=b'9') {
            match self
                .reader
                .attempt(|reader| reader.decimal().filter(|&group| group < self.captures))
            {
                Some(group) => self.out.push(group)?,
                None if self.unicode => return Err(Error::UnknownGroup),
                None => return Ok(false),
            }
        } else if (self.unicode || self.has_names()) && self.reader.eat(b'k') {
            if !self.reader.eat(b'<') {
                return Err(Error::InvalidEscape);
            }
            // All but one of the groups with this name are unset, and so match the empty string.
            self.append_groups_named()?;
        }
        let folded = self.group.flags.contains(Flags::IGNORE_CASE);
        let opcode =
            self.directed(if folded { op::FOLDED_BACKREFERENCE } else { op::BACKREFERENCE });
        for index in start..self.out.len() {
            self.out.set(index, encode(opcode, self.out.get(index)));
        }
        Ok(self.out.len() > start)
    }
}
