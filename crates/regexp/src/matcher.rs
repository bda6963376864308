//! The backtracking matcher.
//!
//! Its state is the caller's words: a header, the registers, then the backtrack stack. Every
//! instruction costs one unit of fuel, and those that cover many characters cost more and can stop
//! part-way. An instruction that finds no room has changed nothing that matters, and runs again.

mod repeat;
mod scan;
mod search;
mod stack;

use core::ops::Range;

use mote_package::Text;

use crate::atom::{Atom, Builtin, has_bit};
use crate::instruction::{
    COUNT_WORDS, FAIL_AT, FORK_WORDS, Guard, Instruction, SEARCH_AT, Span, UNSET, Word, modifier,
    op, word_at,
};
use crate::{Program, case, utf16};
use stack::Entry;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome {
    Matched,
    Failed,
    /// The fuel ran out. Run again to go on.
    Paused,
    /// Copy the state to the start of a longer slice, and run again.
    NeedsRoom,
    /// The program did not come from the compiler, or the state not from [`Program::start`].
    Malformed,
}

const FAST: bool = cfg!(feature = "fast");

/// The next instruction, or why to stop at this one.
type Step = Result<usize, Outcome>;

/// In order: `pc`, and a [`Machine`]'s `position`, `height`, `progress`, `floor` and `sticky`.
const HEADER_WORDS: usize = 6;
/// The `pc` of a search that has yet to run.
const FRESH: u32 = u32::MAX;

impl Program<'_> {
    /// How many words of state hold the captures and a stack of one entry. More saves on retries.
    pub fn least_state(&self) -> usize {
        HEADER_WORDS + usize::from(self.registers) + stack::LARGEST_ENTRY
    }

    /// Prepares `state`, of at least [`Self::least_state`] words, for a search from `index`. A
    /// `sticky` search tries only there, whatever the program's flags say.
    #[inline]
    pub fn start(&self, state: &mut [u32], index: usize, sticky: bool) {
        if let Some(header) = state.first_chunk_mut::<HEADER_WORDS>() {
            *header = [FRESH, index.try_into().unwrap_or(u32::MAX), 0, 0, 0, sticky.into()];
        }
    }

    /// Goes on with a search, taking what it spends from `fuel`. Any fuel at all makes progress.
    /// The program and the subject must have the same contents each time, but may have moved.
    pub fn run(&self, subject: Text, state: &mut [u32], fuel: &mut u32) -> Outcome {
        let Some((header, rest)) = state.split_first_chunk_mut::<HEADER_WORDS>() else {
            return Outcome::Malformed;
        };
        let Some((registers, stack)) = rest.split_at_mut_checked(self.registers.into()) else {
            return Outcome::NeedsRoom;
        };
        let [pc, position, height, progress, floor, sticky] = *header;
        let mut machine = Machine {
            code: self.code,
            subject,
            narrow: if let Text::Narrow(bytes) = subject { bytes } else { &[] },
            unicode: self.flags().reads_code_points(),
            sticky: sticky != 0,
            registers,
            stack,
            height: height as usize,
            position: position as usize,
            progress,
            floor: floor as usize,
            fuel: *fuel,
        };
        let pc = if pc == FRESH { machine.begin() } else { pc as usize };
        let (pc, outcome) = machine.run(pc);
        let Machine { position, height, progress, floor, .. } = machine;
        *header = [pc as u32, position as u32, height as u32, progress, floor as u32, sticky];
        *fuel = machine.fuel;
        outcome
    }

    /// After [`Outcome::Matched`], the code units that a group captured; group 0 is the match.
    /// A forged program can put the range outside the subject.
    #[inline]
    pub fn capture(&self, state: &[u32], group: usize) -> Option<Range<usize>> {
        self.captures().get(state, group)
    }

    #[inline]
    pub fn captures(&self) -> Captures {
        Captures(self.capture_count())
    }
}

/// Does the work of [`Program::capture`] for a caller that cannot keep the program borrowed.
#[derive(Clone, Copy, Debug)]
pub struct Captures(usize);

impl Captures {
    #[inline]
    pub fn get(self, state: &[u32], group: usize) -> Option<Range<usize>> {
        captured(state.get(HEADER_WORDS..HEADER_WORDS + 2 * self.0)?, group)
    }
}

#[inline]
fn captured(registers: &[u32], group: usize) -> Option<Range<usize>> {
    let &[start, end] = registers.as_chunks().0.get(group)?;
    (start <= end && end != UNSET).then_some(start as usize..end as usize)
}

struct Machine<'a> {
    code: &'a [Word],
    subject: Text<'a>,
    /// The subject if it is narrow, and otherwise empty: a fast path's bounds check is also its
    /// check of the width, and one copy of the matcher serves both.
    narrow: &'a [u8],
    unicode: bool,
    sticky: bool,
    registers: &'a mut [u32],
    stack: &'a mut [u32],
    height: usize,
    position: usize,
    /// How far an unfinished repeat or backreference has come. Zero between instructions.
    progress: u32,
    /// Where an unfinished repeat reached its least count.
    floor: usize,
    fuel: u32,
}

fn proceed_if(matched: bool, next: usize) -> Step {
    Ok(if matched { next } else { FAIL_AT })
}

impl<'a> Machine<'a> {
    fn begin(&mut self) -> usize {
        self.registers.fill(UNSET);
        self.spend(self.registers.len() / 8);
        // An index inside a surrogate pair names the pair's character.
        if self.unicode
            && let Some((0x10000.., _)) = self.read(self.position.wrapping_sub(1), false)
        {
            self.position -= 1;
        }
        SEARCH_AT
    }

    fn run(&mut self, mut pc: usize) -> (usize, Outcome) {
        while self.fuel > 0 {
            self.fuel -= 1;
            match self.step(pc) {
                Ok(next) => pc = next,
                Err(outcome) => return (pc, outcome),
            }
        }
        (pc, Outcome::Paused)
    }

    #[inline(always)]
    fn step(&mut self, pc: usize) -> Step {
        let instruction = Instruction(self.word(pc)?);
        let operand = instruction.operand();
        match instruction.opcode() {
            op::FAIL => self.backtrack(),
            op::SEARCH => self.search(operand),
            op::ACCEPT => {
                *self.register(1)? = self.position as u32;
                Err(Outcome::Matched)
            }
            op::CHAR if FAST => self.atom(pc, |byte| (u32::from(byte) == operand, pc + 1)),
            op::FOLDED_CHAR if FAST && operand < 0x80 => {
                self.atom(pc, |byte| (byte.eq_ignore_ascii_case(&(operand as u8)), pc + 1))
            }
            op::SET | op::BUILTIN_SET if FAST => {
                let Some((Atom::Set { set, inverted, .. }, next)) = Atom::decode(self.code, pc)
                else {
                    return Err(Outcome::Malformed);
                };
                self.atom(pc, |byte| (has_bit(set.latin1, byte) != inverted, next))
            }
            op::TWO_CHARS => proceed_if(self.literal::<2>(operand), pc + 1),
            op::THREE_CHARS => proceed_if(self.literal::<3>(operand), pc + 1),
            op::REPEAT | op::POSSESSIVE_REPEAT => self.repeat(pc, instruction),
            op::JUMP => Ok(instruction.target(pc)),
            op::FORK | op::LAZY_FORK => self.fork(pc, instruction),
            op::COUNT => self.count(pc, operand),
            op::SAVE => self.assign(operand as usize, self.position as u32).map(|()| pc + 1),
            op::CLEAR => self.clear(Span(self.word(pc + 1)?)).map(|()| pc + 2),
            op::ADVANCED => {
                proceed_if(*self.register(operand as usize)? != self.position as u32, pc + 1)
            }
            op::LOOK => {
                *self.register_pair(self.word(pc + 1)?)? =
                    [self.height as u32, self.position as u32];
                Ok(pc + 2)
            }
            op::END_LOOK => self.end_look(operand, Span(self.word(pc + 1)?)).map(|()| pc + 2),
            op::TEXT_START => proceed_if(self.position == 0, pc + 1),
            op::TEXT_END => proceed_if(self.position == self.subject.len(), pc + 1),
            op::LINE_START => proceed_if(self.ends_line(self.position.wrapping_sub(1)), pc + 1),
            op::LINE_END => proceed_if(self.ends_line(self.position), pc + 1),
            op::WORD_BOUNDARY => {
                let folded = operand & modifier::FOLDED != 0;
                let boundary = self.is_word(self.position.wrapping_sub(1), folded)
                    != self.is_word(self.position, folded);
                proceed_if(boundary != (operand & modifier::INVERTED != 0), pc + 1)
            }
            _ => match instruction.forward_opcode() {
                op::BACKREFERENCE | op::FOLDED_BACKREFERENCE => self.backreference(pc, instruction),
                _ => self.any_atom(pc),
            },
        }
    }

    #[cfg_attr(feature = "fast", inline(always))]
    #[cfg_attr(not(feature = "fast"), inline(never))]
    fn word(&self, index: usize) -> Result<u32, Outcome> {
        word_at(self.code, index).ok_or(Outcome::Malformed)
    }

    #[inline(always)]
    fn register(&mut self, index: usize) -> Result<&mut u32, Outcome> {
        self.registers.get_mut(index).ok_or(Outcome::Malformed)
    }

    fn register_pair(&mut self, first: u32) -> Result<&mut [u32; 2], Outcome> {
        self.registers
            .get_mut(first as usize..)
            .and_then(<[u32]>::first_chunk_mut)
            .ok_or(Outcome::Malformed)
    }

    fn spend(&mut self, fuel: usize) {
        self.fuel = self.fuel.saturating_sub(fuel as u32);
    }

    fn read(&self, position: usize, backward: bool) -> Option<(u32, usize)> {
        utf16::read(self.subject, position, backward, self.unicode)
    }

    #[inline]
    fn decode_atom(&self, pc: usize) -> Result<(Atom<'a>, usize), Outcome> {
        Atom::decode(self.code, pc).ok_or(Outcome::Malformed)
    }

    /// A forward atom. `test` gives its verdict on a Latin-1 character, and the next `pc`.
    #[inline(always)]
    fn atom(&mut self, pc: usize, test: impl FnOnce(u8) -> (bool, usize)) -> Step {
        let Some(byte) = self.subject.get(self.position).and_then(|unit| u8::try_from(unit).ok())
        else {
            return self.any_atom(pc);
        };
        let (matched, next) = test(byte);
        self.position += 1;
        proceed_if(matched, next)
    }

    #[inline(never)]
    fn any_atom(&mut self, pc: usize) -> Step {
        let (atom, next) = self.decode_atom(pc)?;
        let backward = Instruction(self.word(pc)?).is_backward();
        let Some((char, position)) = self.read(self.position, backward) else { return Ok(FAIL_AT) };
        self.position = position;
        proceed_if(atom.matches(char, self.unicode), next)
    }

    #[inline(always)]
    fn literal<const LENGTH: usize>(&mut self, packed: u32) -> bool {
        let (start, wanted) = (self.position, &packed.to_le_bytes()[..LENGTH]);
        self.position = start.wrapping_add(LENGTH);
        match self.narrow.get(start..self.position) {
            Some(bytes) if FAST => bytes.iter().zip(wanted).all(|(byte, wanted)| byte == wanted),
            _ => self.has_latin1_at(start, wanted),
        }
    }

    #[inline(never)]
    fn has_latin1_at(&self, start: usize, wanted: &[u8]) -> bool {
        let is_there = |(index, &byte): (usize, &u8)| {
            self.subject.get(start.wrapping_add(index)) == Some(byte.into())
        };
        wanted.iter().enumerate().all(is_there)
    }

    #[inline(always)]
    fn fork(&mut self, pc: usize, instruction: Instruction) -> Step {
        let bit = Guard::bit(self.subject.get(self.position));
        let (near, far) = (pc + FORK_WORDS, instruction.target(pc));
        if !Guard(self.word(pc + 1)?).admits(bit) {
            return Ok(far);
        }
        if !Guard(self.word(pc + 2)?).admits(bit) {
            return Ok(near);
        }
        let (first, second) =
            if instruction.opcode() == op::FORK { (near, far) } else { (far, near) };
        self.push(Entry::Choice, second, self.position as u32)?;
        Ok(first)
    }

    fn count(&mut self, pc: usize, counter: u32) -> Step {
        let (least, most, fork) = (self.word(pc + 1)?, self.word(pc + 2)?, pc + COUNT_WORDS);
        let done = self.register(counter as usize)?.wrapping_add(1);
        if done >= most {
            return Ok(Instruction(self.word(fork)?).target(fork));
        }
        self.assign(counter as usize, done)?;
        Ok(if done < least { fork + FORK_WORDS + 1 } else { fork })
    }

    /// Compares one character, and stays on the instruction if there are more.
    #[inline(never)]
    fn backreference(&mut self, pc: usize, instruction: Instruction) -> Step {
        let done = core::mem::take(&mut self.progress) as usize;
        let capture = captured(self.registers, instruction.operand() as usize).unwrap_or_default();
        if done >= capture.len() {
            return Ok(pc + 1);
        }
        let backward = instruction.is_backward();
        let source = if backward { capture.end - done } else { capture.start + done };
        let (Some((wanted, after)), Some((char, position))) =
            (self.read(source, backward), self.read(self.position, backward))
        else {
            return Ok(FAIL_AT);
        };
        let folded = instruction.forward_opcode() == op::FOLDED_BACKREFERENCE;
        if char != wanted && !(folded && case::equivalent(char, wanted, self.unicode)) {
            return Ok(FAIL_AT);
        }
        self.position = position;
        self.progress = (done + after.abs_diff(source)) as u32;
        Ok(pc)
    }

    /// Whether `index` is outside the subject or holds a line terminator.
    #[inline(never)]
    fn ends_line(&self, index: usize) -> bool {
        self.subject
            .get(index)
            .is_none_or(|unit| Builtin::LineTerminator.set().contains(unit.into()))
    }

    fn is_word(&self, index: usize, folded: bool) -> bool {
        let word = Builtin::Word.set();
        self.subject.get(index).is_some_and(|unit| match u8::try_from(unit) {
            Ok(byte) => has_bit(word.latin1, byte),
            Err(_) => folded && word.contains_any_case(unit.into(), true),
        })
    }
}
