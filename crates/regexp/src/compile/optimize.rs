//! The last pass. Knowing which characters a path can start with fills in the guards, finds the
//! loops that never need to give anything back, and lets the search skip most positions.

use super::class::{bitmap_words, set_bit, set_operand};
use super::state::Phase;
use super::{Compiler, Result, encode};
use crate::atom::{Atom, BITMAP_WORDS, Builtin, has_bit};
use crate::case;
use crate::instruction::{
    COUNT_WORDS, FORK_WORDS, Instruction, SEARCH_AT, Word, op, search, word_at,
};

/// How many instructions to follow for one guard. A bound keeps the pass linear.
const GUARD_STEPS: usize = 48;
/// The same for a filter, of which a pattern has few.
const FILTER_STEPS: usize = 512;
/// How many branches may wait to be followed.
const PENDING_PATHS: usize = 16;

/// How many of a match's first characters are candidates for the search's filter.
const FILTER_REACH: usize = 4;
/// More characters than any filter admits.
const NO_FILTER: usize = 0x101;

/// What [`Starts::of`] is asked.
#[derive(Clone, Copy)]
enum Question {
    Guard,
    /// About the character this far into a match that does not start at the subject's start.
    Filter(u32),
}

/// At least everything that can come next where a path matches.
#[derive(Default)]
struct Starts {
    latin1: [u8; 32],
    beyond_latin1: bool,
    end_of_text: bool,
}

impl Starts {
    fn add_char(&mut self, char: u32) {
        match u8::try_from(char) {
            Ok(byte) => set_bit(&mut self.latin1, byte),
            Err(_) => self.beyond_latin1 = true,
        }
    }

    #[inline(never)]
    fn add(&mut self, atom: Atom, unicode: bool) {
        match atom {
            Atom::Char(char) => self.add_char(char),
            Atom::FoldedChar(char) => {
                self.add_char(char);
                case::others(char, unicode).for_each(|other| self.add_char(other));
            }
            Atom::Set { set, inverted, folded } => {
                for (bits, &added) in self.latin1.iter_mut().zip(set.latin1) {
                    *bits |= if inverted { !added } else { added };
                }
                self.beyond_latin1 |= inverted || folded || !set.ranges.is_empty();
            }
        }
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.beyond_latin1 && other.beyond_latin1
            || self.latin1.iter().zip(&other.latin1).any(|(left, right)| left & right != 0)
    }

    /// Follows every path from `pc` to the character in question. `None` if it might be anything.
    #[inline(never)]
    fn of(
        code: &[Word],
        mut pc: usize,
        question: Question,
        unicode: bool,
        work: &mut usize,
    ) -> Option<Self> {
        let (steps, mut distance) = match question {
            Question::Guard => (GUARD_STEPS, 0),
            Question::Filter(distance) => (FILTER_STEPS, distance),
        };
        let mut starts = Self::default();
        let (mut pending, mut waiting) = ([(0, 0); PENDING_PATHS], 0_usize);
        for _ in 0..steps {
            *work += 4;
            let instruction = Instruction(word_at(code, pc)?);
            let mut next = next_instruction(code, pc);
            // How many characters the instruction is sure to consume.
            let mut length = 0;
            match instruction.opcode() {
                op::JUMP | op::LOOK => next = Some(instruction.target(pc)),
                op::FORK | op::LAZY_FORK => {
                    *pending.get_mut(waiting)? = (instruction.target(pc), distance);
                    waiting += 1;
                }
                op::TEXT_START if matches!(question, Question::Filter(_)) => next = None,
                op::TEXT_START | op::LINE_START | op::WORD_BOUNDARY => {}
                op::COUNT | op::SAVE | op::CLEAR | op::ADVANCED => {}
                op::LINE_END if distance > 0 => {}
                opcode @ (op::TEXT_END | op::LINE_END) => {
                    if opcode == op::LINE_END {
                        let set = Builtin::LineTerminator.set();
                        starts.add(Atom::Set { set, inverted: false, folded: false }, unicode);
                    }
                    starts.end_of_text = true;
                    next = None;
                }
                opcode @ (op::TWO_CHARS | op::THREE_CHARS) => {
                    length = if opcode == op::TWO_CHARS { 2 } else { 3 };
                    if distance < length {
                        starts.add_char(instruction.operand() >> (8 * distance) & 0xff);
                    }
                }
                op::REPEAT | op::POSSESSIVE_REPEAT => {
                    length = instruction.operand();
                    if distance > 0 && distance >= length {
                        return None;
                    }
                    starts.add(forward_atom(code, pc + 2)?, unicode);
                }
                _ => {
                    length = 1;
                    let atom = forward_atom(code, pc)?;
                    if distance == 0 {
                        starts.add(atom, unicode);
                    }
                }
            }
            (pc, distance) = match next.zip(distance.checked_sub(length)) {
                Some(path) => path,
                None if waiting == 0 => return Some(starts),
                None => {
                    waiting -= 1;
                    *pending.get(waiting)?
                }
            };
        }
        None
    }

    fn latin1_members(&self) -> impl Iterator<Item = u8> {
        (0..=0xff).filter(|&byte| has_bit(&self.latin1, byte))
    }

    fn guard(&self) -> u32 {
        bitmap_words(&self.latin1).iter().fold(0, |guard, word| guard | word)
    }
}

#[inline(never)]
fn decode_atom(code: &[Word], pc: usize) -> Option<(Atom<'_>, usize)> {
    Atom::decode(code, pc)
}

fn forward_atom(code: &[Word], pc: usize) -> Option<Atom<'_>> {
    let forward = !Instruction(word_at(code, pc)?).is_backward();
    Some(decode_atom(code, pc).filter(|_| forward)?.0)
}

#[inline(never)]
pub fn next_instruction(code: &[Word], pc: usize) -> Option<usize> {
    Some(match Instruction(word_at(code, pc)?).forward_opcode() {
        op::SET => decode_atom(code, pc)?.1,
        op::REPEAT | op::POSSESSIVE_REPEAT => decode_atom(code, pc + 2)?.1 + 1,
        op::FORK | op::LAZY_FORK => pc + FORK_WORDS,
        op::COUNT => pc + COUNT_WORDS,
        op::CLEAR | op::LOOK | op::END_LOOK => pc + 2,
        _ => pc + 1,
    })
}

impl Compiler<'_> {
    pub(super) fn body(&self) -> usize {
        self.code_start + SEARCH_AT + 1
    }

    fn starts(&mut self, path: usize, question: Question) -> Option<Starts> {
        Starts::of(self.out.since(0), path, question, self.unicode, &mut self.work)
    }

    /// Fills in the guards of one instruction.
    #[inline(never)]
    pub(super) fn guard(&mut self) -> Result {
        let [pc, ..] = self.cursors;
        let Some(next) = next_instruction(self.out.since(0), pc) else {
            return self.then_loop(Phase::ChooseFilter, [0, 0, NO_FILTER]);
        };
        let instruction = Instruction(self.out.get(pc));
        match instruction.opcode() {
            op::FORK | op::LAZY_FORK => {
                self.set_guard(pc + 1, next);
                self.set_guard(pc + 2, instruction.target(pc));
            }
            op::REPEAT => {
                if let Some(following) = self.set_guard(next - 1, next)
                    && let Some(atom) = forward_atom(self.out.since(0), pc + 2)
                {
                    let mut repeated = Starts::default();
                    repeated.add(atom, self.unicode);
                    if !repeated.overlaps(&following) {
                        self.out.set(pc, encode(op::POSSESSIVE_REPEAT, instruction.operand()));
                    }
                }
            }
            _ => {}
        }
        self.then_loop(Phase::Guard, [next, 0, 0])
    }

    fn set_guard(&mut self, at: usize, path: usize) -> Option<Starts> {
        let starts = self.starts(path, Question::Guard)?;
        self.out.set(at, starts.guard());
        Some(starts)
    }

    /// Finds the most telling of a match's first few characters.
    #[inline(never)]
    pub(super) fn choose_filter(&mut self) -> Result {
        let [distance, best, to_beat] = self.cursors;
        // A distance in code points is not one in code units.
        let is_in_reach = distance < if self.unicode { 1 } else { FILTER_REACH };
        if is_in_reach
            && let Some(starts) = self.starts(self.body(), Question::Filter(distance as u32))
        {
            let members = starts.latin1.iter().map(|bits| bits.count_ones() as usize).sum();
            self.cursors = [distance + 1, best, to_beat];
            if to_beat > members {
                self.cursors = [distance + 1, distance, members / 2];
            }
            return Ok(());
        }
        if to_beat != NO_FILTER {
            self.filter_search(best as u32)?;
        }
        self.then(Phase::Done)
    }

    fn filter_search(&mut self, distance: u32) -> Result {
        let body = self.body();
        let Some(starts) = self.starts(body, Question::Filter(distance)) else { return Ok(()) };
        let mut members = starts.latin1_members();
        let mut kind = search::FILTERED + distance;
        match (members.next(), members.next(), starts.beyond_latin1) {
            (None, _, false) if !starts.end_of_text => kind = search::ONLY_AT_START,
            (Some(only), None, false) => self.out.insert(body, &[encode(op::CHAR, only.into())])?,
            (.., inverted) => {
                // An inverted set admits everything beyond Latin-1 without listing it.
                let mut words =
                    [encode(op::SET, set_operand(0, inverted, false)); 1 + BITMAP_WORDS];
                for (word, bits) in words[1..].iter_mut().zip(bitmap_words(&starts.latin1)) {
                    *word = if inverted { !bits } else { bits };
                }
                self.out.insert(body, &words)?;
            }
        }
        self.out.set(body - 1, encode(op::SEARCH, kind));
        Ok(())
    }
}
