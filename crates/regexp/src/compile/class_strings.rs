//! The strings in a class, under the `v` flag.
//!
//! While a set is built, a string is a number above the characters, so that the operations on
//! ranges serve for it too. The number says where it is spelt: in the table of properties, or, if
//! it has [`IN_PATTERN`], in a `\q{…}`. Equal strings get one number. The code is:
//!
//! ```text
//!          JUMP strings
//! single:  SET
//! done:    JUMP end
//! strings: FORK next; the characters; JUMP done      for each, longest first
//!          JUMP single                               LAZY_FORK, if one of them is empty
//! end:
//! ```

use mote_package::Text;
use mote_unicode::properties::FIRST_STRING;

use super::escape::Member;
use super::reader::Reader;
use super::state::Phase;
use super::{Compiler, Error, MAX_TOKEN_LENGTH, OPEN_GUARD, Result, encode_jump};
use crate::atom::Atom;
use crate::instruction::{FORK_WORDS, op, word_at};
use crate::{Flags, case};

const IN_PATTERN: u32 = 2;

impl Reader<'_> {
    /// `None` at the string's end, which it does not pass.
    #[inline(never)]
    fn string_char(&mut self) -> Result<Option<u32>> {
        if matches!(self.peek(), b'|' | b'}') {
            return Ok(None);
        }
        if !self.eat(b'\\') {
            return self.unescaped_in_class(true, Flags::UNICODE_SETS).map(Some);
        }
        let char =
            self.next(true).and_then(|char| self.char_escape(char, true, Flags::UNICODE_SETS));
        char.map(Some).ok_or(Error::InvalidEscape)
    }

    /// Passes a string, and gives its length.
    #[inline(never)]
    fn skip_string(&mut self) -> Result<usize> {
        let (start, mut length) = (self.position, 0);
        while self.string_char()?.is_some() {
            if self.position - start > MAX_TOKEN_LENGTH {
                return Err(Error::LongToken);
            }
            length += 1;
        }
        Ok(length)
    }
}

impl<'a> Compiler<'a> {
    #[inline(never)]
    fn spelling(&self, string: u32) -> Reader<'a> {
        let table = Reader::new(Text::from_bytes(self.properties.strings, true));
        let mut reader = if string & IN_PATTERN == 0 { table } else { self.reader };
        reader.position = (string - FIRST_STRING) as usize / 4;
        reader
    }

    fn are_equal(&mut self, left: u32, right: u32) -> Result<bool> {
        let (mut left, mut right) = (self.spelling(left), self.spelling(right));
        loop {
            self.work += 4;
            match (left.string_char()?, right.string_char()?) {
                (Some(left), Some(right))
                    if left == right
                        || self.ignores_case() && case::equivalent(left, right, true) => {}
                (left, right) => return Ok(left == right),
            }
        }
    }

    /// Reads one of the strings in `\q{…}`.
    pub(super) fn class_string(&mut self) -> Result {
        let mut start = self.reader;
        let length = self.reader.skip_string()?;
        self.work += 2 * length;
        if length == 1 {
            return self.add_string(start.string_char()?.unwrap_or_default());
        }
        self.operand_has_strings = true;
        let string = FIRST_STRING + 4 * start.position as u32 + IN_PATTERN;
        self.then_loop(Phase::IdentifyString, [string as usize, self.term.start, 0])
    }

    /// Looks for an equal among the bounds of the open sets, and then in the table.
    pub(super) fn identify_string(&mut self) -> Result {
        let [string, mut bound, mut in_table] = self.cursors;
        let mut other = FIRST_STRING + 4 * in_table as u32;
        if bound < self.out.len() {
            other = self.out.get(bound);
            bound += 1;
        } else if 2 * in_table < self.properties.strings.len() {
            let mut reader = self.spelling(other);
            self.work += 2 * reader.skip_string()?;
            in_table = reader.position + 1;
        } else {
            return self.add_string(string as u32);
        }
        // The bound after a string is odd.
        if other >= FIRST_STRING
            && other.is_multiple_of(2)
            && self.are_equal(string as u32, other)?
        {
            return self.add_string(other);
        }
        self.then_loop(Phase::IdentifyString, [string, bound, in_table])
    }

    fn add_string(&mut self, member: u32) -> Result {
        self.add_range(member..member + 1)?;
        let is_last = self.reader.next(false) == Some(b'}'.into());
        self.then(if is_last { Phase::EndOperand } else { Phase::ClassString })
    }

    /// The strings are on the stack, above the open groups.
    pub(super) fn start_strings(&mut self) -> Result {
        self.out.push(0)?;
        self.out.insert(
            self.term.start,
            &[encode_jump(op::JUMP, self.term.start, self.out.len() + 1)],
        )?;
        self.then_loop(Phase::EmitStrings, [0, MAX_TOKEN_LENGTH + 1, 0])
    }

    /// Each pass over the strings emits those of the `wanted` length, and finds the next to want.
    pub(super) fn emit_strings(&mut self) -> Result {
        let [index, wanted, mut next] = self.cursors;
        let single = self.term.start + 1;
        let done = Atom::decode(self.out.since(0), single).map_or(0, |(_, end)| end);
        if index < self.stacked_above_groups() {
            let mut reader =
                self.spelling(word_at(self.out.stacked(), index).unwrap_or(FIRST_STRING));
            let length = { reader }.skip_string()?;
            self.work += 4 * length;
            self.term.may_be_empty |= length == 0;
            if length < wanted {
                next = next.max(length);
            } else if length == wanted {
                let fork = encode_jump(op::FORK, 0, FORK_WORDS + length + 1);
                self.out.extend(&[fork, OPEN_GUARD, OPEN_GUARD])?;
                let first = self.out.len();
                while let Some(char) = reader.string_char()? {
                    self.member(Member::Char(char))?;
                }
                if self.group.backward {
                    self.out.since_mut(first).reverse();
                }
                self.out.push(encode_jump(op::JUMP, self.out.len(), done))?;
            }
            return self.then_loop(Phase::EmitStrings, [index + 1, wanted, next]);
        }
        if next > 0 {
            return self.then_loop(Phase::EmitStrings, [0, next, 0]);
        }
        self.out.discard(index);
        if self.term.may_be_empty {
            let fork = encode_jump(op::LAZY_FORK, self.out.len(), single);
            self.out.extend(&[fork, OPEN_GUARD, OPEN_GUARD])?;
        } else {
            self.out.push(encode_jump(op::JUMP, self.out.len(), single))?;
        }
        self.out.set(done, encode_jump(op::JUMP, done, self.out.len()));
        self.then(Phase::Quantifier)
    }
}
