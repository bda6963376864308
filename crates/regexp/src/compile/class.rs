//! Character classes: `[…]`, and `\p{…}` wherever it stands.
//!
//! Under `v`, `A&&B` is built as `¬(¬A ∪ ¬B)`, and `A--B` as `¬(¬A ∪ B)`.

use mote_unicode::properties::FIRST_STRING;

use super::escape::Member;
use super::ranges::{CHARS_END, MEMBERS_END};
use super::state::{Phase, Stored, Words, stored_enum, swapped};
use super::{Compiler, Error, MAX_NESTING, Result, encode};
use crate::atom::{BITMAP_WORDS, Bitmap, Builtin, has_bit};
use crate::case;
use crate::instruction::{modifier, op};

stored_enum! {
    Operator {
        Undecided, Union, Intersection, Subtraction,
        /// There are no brackets, and one operand.
        Bare,
    }
}

/// A class whose `]` is yet to come.
#[derive(Clone, Copy, Default)]
pub struct Class {
    start: usize,
    operator: Operator,
    inverted: bool,
    /// MayContainStrings, which goes by the syntax.
    has_strings: bool,
    /// How many of the next members cannot start a range, as in Annex B's `[\d-a-z]`.
    unranged: u8,
}

impl Class {
    fn pack(self) -> [u32; 2] {
        let bytes =
            [self.operator as u8, self.inverted.into(), self.has_strings.into(), self.unranged];
        [self.start as u32, u32::from_le_bytes(bytes)]
    }

    fn unpack([start, bytes]: [u32; 2]) -> Self {
        let [operator, inverted, has_strings, unranged] = bytes.to_le_bytes();
        let (start, operator) = (start as usize, Operator::numbered(operator.into()));
        Self { start, operator, inverted: inverted != 0, has_strings: has_strings != 0, unranged }
    }
}

impl Stored for Class {
    fn swap(&mut self, words: &mut Words) {
        *self = Self::unpack(self.pack().map(|word| swapped(word, words)));
    }
}

pub fn set_bit(bitmap: &mut Bitmap, byte: u8) {
    bitmap[usize::from(byte >> 3)] |= 1 << (byte & 7);
}

pub fn bitmap_words(bitmap: &Bitmap) -> [u32; BITMAP_WORDS] {
    core::array::from_fn(|index| u32::from_le_bytes(bitmap.as_chunks().0[index]))
}

pub fn set_operand(number: u32, inverted: bool, folded: bool) -> u32 {
    number << modifier::BITS
        | (u32::from(inverted) * modifier::INVERTED)
        | (u32::from(folded) * modifier::FOLDED)
}

impl Compiler<'_> {
    /// Reads what follows `[`.
    pub(super) fn open_class(&mut self) -> Result {
        if self.class_depth == MAX_NESTING {
            return Err(Error::TooDeep);
        }
        if self.class_depth > 0 {
            self.out.stack(&self.class.pack())?;
        }
        self.class_depth += 1;
        self.class =
            Class { start: self.out.len(), inverted: self.reader.eat(b'^'), ..Class::default() };
        self.then(Phase::ClassMember)
    }

    /// Makes a class of a member that stands outside any.
    pub(super) fn bare_class(&mut self, member: Member) -> Result {
        self.class_depth = 1;
        self.class = Class { start: self.out.len(), operator: Operator::Bare, ..Class::default() };
        (self.operand, self.operand_has_strings) = (self.out.len(), false);
        self.add_member(member)
    }

    pub(super) fn class_member(&mut self) -> Result {
        if self.reader.eat(b']') {
            return match self.class.operator {
                Operator::Intersection | Operator::Subtraction => {
                    self.complement(self.class.start, MEMBERS_END, Phase::NegateClass)
                }
                _ => self.negate_class(),
            };
        }
        (self.operand, self.operand_has_strings) = (self.out.len(), false);
        let sets = self.has_set_syntax();
        if sets && self.reader.eat(b'[') {
            return self.open_class();
        }
        if sets && self.reader.eat_all(b"\\q{") {
            return self.then(Phase::ClassString);
        }
        let first = self.class_atom()?;
        let is_range = self.class.unranged == 0
            && self.reader.peek() == b'-'
            && self.reader.peek_second() != if sets { b'-' } else { b']' };
        self.class.unranged = self.class.unranged.saturating_sub(1);
        if !is_range {
            return self.add_member(first);
        }
        let mut last = first;
        if let Member::Char(first) = first {
            self.reader.skip();
            last = self.class_atom()?;
            if let Member::Char(last) = last {
                if first > last {
                    return Err(Error::RangeOutOfOrder);
                }
                self.add_range(first..last + 1)?;
                self.choose_operator(Operator::Union)?;
                return self.then(Phase::EndOperand);
            }
            self.out.extend(&[first, first + 1, b'-'.into(), b'.'.into()])?;
            self.operand = self.out.len();
        } else {
            self.class.unranged = 2;
        }
        if self.unicode { Err(Error::ClassInRange) } else { self.add_member(last) }
    }

    fn class_atom(&mut self) -> Result<Member> {
        if self.reader.eat(b'\\') {
            return self.escape(true);
        }
        let char = self.reader.unescaped_in_class(self.unicode, self.flags)?;
        Ok(Member::Char(char))
    }

    #[inline(never)]
    fn add_member(&mut self, member: Member) -> Result {
        match member {
            Member::Char(char) => {
                self.add_range(char..char + 1)?;
                self.then(Phase::EndOperand)
            }
            Member::Builtin { builtin, inverted } => {
                self.add_builtin(builtin)?;
                self.invert_operand_if(inverted)
            }
            Member::Property { inverted, has_strings } => {
                self.operand_has_strings = has_strings;
                self.then_loop(Phase::AddProperty, [inverted.into(), 0, 0])
            }
        }
    }

    fn add_builtin(&mut self, builtin: Builtin) -> Result {
        let set = builtin.set();
        self.work += 64;
        for char in (0..=0xff).filter(|&byte| has_bit(set.latin1, byte)).map(u32::from) {
            self.add_range(char..char + 1)?;
        }
        for &[first, last] in set.ranges {
            self.add_range(u32::from_le_bytes(first)..u32::from_le_bytes(last) + 1)?;
        }
        if builtin == Builtin::Word && self.folds_words() {
            self.out.extend(&[0x17f, 0x180, 0x212a, 0x212b])?;
        }
        Ok(())
    }

    /// When case is ignored in code points, the long s and the Kelvin sign are word characters.
    pub(super) fn folds_words(&self) -> bool {
        self.unicode && self.ignores_case()
    }

    pub(super) fn add_property(&mut self) -> Result {
        let [inverted, ..] = self.cursors;
        match self.properties.next(&mut self.members) {
            Some(range) => self.add_range(range),
            None => self.invert_operand_if(inverted != 0),
        }
    }

    fn invert_operand_if(&mut self, inverted: bool) -> Result {
        if inverted {
            self.complement(self.operand, CHARS_END, Phase::EndOperand)
        } else {
            self.then(Phase::EndOperand)
        }
    }

    fn choose_operator(&mut self, operator: Operator) -> Result {
        if ![Operator::Undecided, operator].contains(&self.class.operator) {
            return Err(Error::InvalidSetOperation);
        }
        self.class.operator = operator;
        Ok(())
    }

    pub(super) fn end_operand(&mut self) -> Result {
        if self.class.operator == Operator::Bare {
            return self.leave_class();
        }
        let is_first = self.class.operator == Operator::Undecided;
        if self.has_set_syntax() && self.reader.peek() != b']' {
            let operator = if self.reader.eat_all(b"&&") {
                Operator::Intersection
            } else if self.reader.eat_all(b"--") {
                Operator::Subtraction
            } else {
                Operator::Union
            };
            self.choose_operator(operator)?;
            if let (Operator::Intersection, b']' | b'&') | (Operator::Subtraction, b']') =
                (operator, self.reader.peek())
            {
                return Err(Error::InvalidSetOperation);
            }
        }
        let operator = self.class.operator;
        match operator {
            Operator::Intersection if !is_first => {
                self.class.has_strings &= self.operand_has_strings
            }
            Operator::Subtraction if !is_first => {}
            _ => self.class.has_strings |= self.operand_has_strings,
        }
        if operator == Operator::Intersection || operator == Operator::Subtraction && is_first {
            return self.complement(self.operand, MEMBERS_END, Phase::ClassMember);
        }
        self.then(Phase::ClassMember)
    }

    /// The outermost class is left for the matcher to invert.
    pub(super) fn negate_class(&mut self) -> Result {
        match self.class {
            Class { inverted: true, has_strings: true, .. } => Err(Error::NegatedStrings),
            Class { inverted: true, start, .. } if self.class_depth > 1 => {
                self.complement(start, CHARS_END, Phase::LeaveClass)
            }
            _ => self.leave_class(),
        }
    }

    pub(super) fn leave_class(&mut self) -> Result {
        self.class_depth -= 1;
        if self.class_depth == 0 {
            return self.normalize(self.class.start, Phase::StartSet);
        }
        (self.operand, self.operand_has_strings) = (self.class.start, self.class.has_strings);
        self.class = Class::unpack(core::array::from_fn(|_| self.out.unstack()));
        self.then(Phase::EndOperand)
    }

    /// Puts an instruction and a bitmap before the finished ranges.
    #[inline(never)]
    pub(super) fn start_set(&mut self) -> Result {
        let start = self.class.start;
        let bounds = self.out.since(start);
        let mut latin1 = [0; 32];
        for range in bounds.as_chunks::<2>().0.iter().take(0x80) {
            let [first, end] = range.map(u32::from_le_bytes);
            (first..end.min(0x100)).for_each(|char| set_bit(&mut latin1, char as u8));
        }
        let contains =
            |char| bounds.partition_point(|&bound| u32::from_le_bytes(bound) <= char) % 2 == 1;
        if self.ignores_case() {
            for byte in (b'A'..=b'z').chain(0xb5..=0xff) {
                if case::others(byte.into(), self.unicode).any(contains) {
                    set_bit(&mut latin1, byte);
                }
            }
            self.work += 768;
        }
        self.work += 32;
        self.out.insert(start, &bitmap_words(&latin1))?;
        self.out.insert(start, &[0])?;
        let ranges = start + 1 + BITMAP_WORDS;
        self.then_loop(Phase::TrimSet, [ranges, ranges, 0])
    }

    /// Keeps what lies beyond Latin-1, as the matcher wants it, and moves the strings to the stack.
    pub(super) fn trim_set(&mut self) -> Result {
        let [read, mut write, mut strings] = self.cursors;
        if read >= self.out.len() {
            self.out.truncate(write);
            let count = (write - self.class.start - 1 - BITMAP_WORDS) as u32 / 2;
            let operand = set_operand(count, self.class.inverted, self.ignores_case());
            self.out.set(self.class.start, encode(self.directed(op::SET), operand));
            return self.then(if strings > 0 { Phase::StartStrings } else { Phase::Quantifier });
        }
        let range = self.range_at(read);
        if range.start >= FIRST_STRING {
            self.out.stack(&[range.start])?;
            strings += 1;
        } else if range.end > 0x100 {
            self.out.set(write, range.start.max(0x100));
            self.out.set(write + 1, range.end - 1);
            write += 2;
        }
        self.then_loop(Phase::TrimSet, [read + 2, write, strings])
    }
}
