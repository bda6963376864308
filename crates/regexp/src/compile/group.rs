//! Groups, lookarounds and alternatives.

use super::state::{Phase, Stored, Words, swapped};
use super::term::Term;
use super::{Compiler, Error, MAX_NESTING, OPEN_GUARD, Result, encode, encode_jump, halves};
use crate::Flags;
use crate::instruction::{FORK_WORDS, op};
use crate::program::HEADER_WORDS;

#[derive(Clone, Copy, Default, PartialEq)]
enum Kind {
    #[default]
    Plain,
    Capture,
    Look,
    NegativeLook,
}

/// A group whose `)` is yet to come. Places are indices of words in the output.
#[derive(Clone, Copy, Default)]
pub struct Group {
    kind: Kind,
    pub flags: Flags,
    pub backward: bool,
    /// Whether one of the finished alternatives can match without consuming anything.
    may_be_empty: bool,
    /// Whether the current one, so far, always consumes something.
    pub consumes: bool,
    start: usize,
    alternative_start: usize,
    /// The last jump that waits for the group's end, or zero. Each holds the place of the one before.
    pending_jump: usize,
    /// The first group inside this one, and the first inside its current alternative.
    first_capture: u32,
    alternative_capture: u32,
}

const GROUP_WORDS: usize = 5;

impl Group {
    pub fn outermost(flags: Flags, start: usize) -> Self {
        Self { flags, start, alternative_start: start, ..Self::default() }
    }

    fn pack(self) -> [u32; GROUP_WORDS] {
        let bits = u8::from(self.may_be_empty) | u8::from(self.consumes) << 1;
        [
            u32::from_le_bytes([self.kind as u8, self.flags.bits(), self.backward.into(), bits]),
            self.start as u32,
            self.alternative_start as u32,
            self.pending_jump as u32,
            halves(self.first_capture, self.alternative_capture),
        ]
    }

    fn unpack(
        [bytes, start, alternative_start, pending_jump, captures]: [u32; GROUP_WORDS],
    ) -> Self {
        let [kind, flags, backward, bits] = bytes.to_le_bytes();
        Self {
            kind: [Kind::Plain, Kind::Capture, Kind::Look, Kind::NegativeLook]
                [usize::from(kind % 4)],
            flags: Flags::from_bits(flags),
            backward: backward != 0,
            may_be_empty: bits & 1 != 0,
            consumes: bits & 2 != 0,
            start: start as usize,
            alternative_start: alternative_start as usize,
            pending_jump: pending_jump as usize,
            first_capture: captures & 0xffff,
            alternative_capture: captures >> 16,
        }
    }
}

impl Stored for Group {
    fn swap(&mut self, words: &mut Words) {
        *self = Self::unpack(self.pack().map(|word| swapped(word, words)));
    }
}

impl Compiler<'_> {
    /// Reads what follows `(`. The group's own instructions wait until it closes.
    pub(super) fn open_group(&mut self) -> Result {
        if self.depth == MAX_NESTING {
            return Err(Error::TooDeep);
        }
        let Group { mut flags, mut backward, .. } = self.group;
        let (mut kind, start) = (Kind::Capture, self.out.len());
        if self.reader.eat(b'?') {
            let angle = self.reader.eat(b'<');
            if self.reader.eat(b'=') {
                (kind, backward) = (Kind::Look, angle);
            } else if self.reader.eat(b'!') {
                (kind, backward) = (Kind::NegativeLook, angle);
            } else if angle {
                self.append_name(0)?;
                self.then_loop(Phase::CheckDuplicate, [HEADER_WORDS, start, 0])?;
            } else {
                (kind, flags) = (Kind::Plain, self.modifiers()?);
            }
        }
        self.next_capture += u32::from(kind == Kind::Capture);
        self.out.stack(&self.group.pack())?;
        self.depth += 1;
        self.group = Group {
            kind,
            backward,
            first_capture: self.next_capture,
            alternative_capture: self.next_capture,
            ..Group::outermost(flags, start)
        };
        Ok(())
    }

    /// Reads `ims-ims:`, and returns the flags that hold inside the group.
    fn modifiers(&mut self) -> Result<Flags> {
        let (mut bits, mut seen, mut removing) = (self.group.flags.bits(), 0, false);
        while !self.reader.eat(b':') {
            match self.reader.peek() {
                b'-' if !removing => removing = true,
                letter @ (b'i' | b'm' | b's') => {
                    let bit = Flags::from_letter(letter.into()).unwrap_or_default().bits();
                    if seen & bit != 0 {
                        return Err(Error::InvalidModifiers);
                    }
                    seen |= bit;
                    bits = if removing { bits & !bit } else { bits | bit };
                }
                _ => return Err(Error::InvalidGroup),
            }
            self.reader.skip();
        }
        if removing && seen == 0 {
            Err(Error::InvalidModifiers)
        } else {
            Ok(Flags::from_bits(bits))
        }
    }

    fn close_group(&mut self) -> Result {
        self.depth -= 1;
        let outer = Group::unpack(core::array::from_fn(|_| self.out.unstack()));
        let Group { kind, start, backward, may_be_empty, first_capture, .. } =
            core::mem::replace(&mut self.group, outer);
        self.term =
            Term { start, first_capture, may_be_empty, is_group: true, follows_literal: false };
        match kind {
            Kind::Plain => {}
            Kind::Capture => {
                self.term.first_capture -= 1;
                let entry = 2 * self.term.first_capture + u32::from(backward);
                self.out.insert(start, &[encode(op::SAVE, entry)])?;
                self.out.push(encode(op::SAVE, entry ^ 1))?;
            }
            Kind::Look | Kind::NegativeLook => {
                let register = self.new_registers(2);
                self.out.extend(&[
                    encode(op::END_LOOK, register),
                    self.captures_since(first_capture),
                ])?;
                if kind == Kind::NegativeLook {
                    self.out.push(encode(op::FAIL, 0))?;
                    self.insert_fork(op::FORK, start, self.out.len())?;
                }
                self.out
                    .insert(start, &[encode_jump(op::LOOK, start, self.out.len() + 2), register])?;
                self.term.may_be_empty = true;
                // Annex B allows a quantifier on a lookahead.
                if backward || self.unicode {
                    return self.then(Phase::EndTerm);
                }
            }
        }
        self.then(Phase::Quantifier)
    }

    /// Inserts a fork to the code that is now at `target`.
    pub(super) fn insert_fork(&mut self, opcode: u8, at: usize, target: usize) -> Result {
        self.out.insert(at, &[encode_jump(opcode, at, target + FORK_WORDS), OPEN_GUARD, OPEN_GUARD])
    }

    /// Handles `|`.
    pub(super) fn next_alternative(&mut self) -> Result {
        self.out.push(self.group.pending_jump as u32)?;
        self.insert_fork(op::FORK, self.group.alternative_start, self.out.len())?;
        self.group.pending_jump = self.out.len() - 1;
        self.group.alternative_start = self.out.len();
        self.group.alternative_capture = self.next_capture;
        self.then(Phase::Term)
    }

    pub(super) fn end_alternative(&mut self, then: Phase) -> Result {
        self.reverse_if_backward(self.group.alternative_start);
        self.group.may_be_empty |= !core::mem::take(&mut self.group.consumes);
        self.then(then)
    }

    /// Aims each waiting jump at the group's end, and then closes it.
    pub(super) fn end_alternatives(&mut self) -> Result {
        let jump = self.group.pending_jump;
        if jump == 0 {
            return if self.depth == 0 { self.end_code() } else { self.close_group() };
        }
        self.group.pending_jump = self.out.get(jump) as usize;
        self.out.set(jump, encode_jump(op::JUMP, jump, self.out.len()));
        Ok(())
    }

    pub(super) fn stacked_above_groups(&self) -> usize {
        self.out.stacked().len() - self.depth * GROUP_WORDS
    }

    /// A lookbehind runs its terms from last to first. Reversing the words of each term, and then
    /// those of the whole alternative, puts them in that order in linear time.
    #[inline(never)]
    pub(super) fn reverse_if_backward(&mut self, start: usize) {
        if self.group.backward {
            self.out.reverse_since(start);
        }
    }

    /// Whether a `|` of some open group lies between group number `capture` and here.
    pub(super) fn is_in_other_alternative(&self, capture: u32) -> bool {
        let separates =
            |group: Group| (group.first_capture..group.alternative_capture).contains(&capture);
        let outer = self.out.stacked().as_chunks::<GROUP_WORDS>().0;
        separates(self.group)
            || outer.iter().any(|words| separates(Group::unpack(words.map(u32::from_le_bytes))))
    }
}
