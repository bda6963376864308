//! Greedy loops over one character, which take one stack entry however far they run.

use super::stack::Entry;
use super::{Machine, Outcome, Step};
use crate::atom::{Atom, has_bit};
use crate::instruction::{FAIL_AT, Guard, Instruction, op};

/// Scanning this many bytes of a narrow subject takes about as long as an instruction.
const BYTES_PER_FUEL: usize = 8;

impl Machine<'_> {
    /// Moves over at most `most` bytes of a narrow subject, while the atom's verdict is `wanted`
    /// and fuel lasts. Returns whether it was fuel that ran out.
    #[inline]
    pub(super) fn scan(&mut self, atom: &Atom, wanted: bool, most: usize) -> bool {
        let rest = self.narrow.get(self.position..).unwrap_or_default();
        let affordable = (self.fuel as usize).saturating_add(1).saturating_mul(BYTES_PER_FUEL);
        let most = most.min(rest.len());
        let bytes = &rest[..most.min(affordable)];
        let stop = match *atom {
            Atom::Set { set, inverted, .. } => {
                let stops = wanted == inverted;
                bytes.iter().position(|&byte| has_bit(set.latin1, byte) == stops)
            }
            Atom::Char(char @ ..=0xff) if !wanted => find_byte(bytes, char as u8),
            _ => bytes.iter().position(|&byte| atom.matches(byte.into(), self.unicode) != wanted),
        };
        let length = stop.unwrap_or(bytes.len());
        self.position += length;
        self.spend(length / BYTES_PER_FUEL);
        stop.is_none() && length < most
    }

    #[inline]
    pub(super) fn repeat(&mut self, pc: usize, instruction: Instruction) -> Step {
        let (least, most) = (instruction.operand(), self.word(pc + 1)?);
        let (atom, guard_at) = self.decode_atom(pc + 2)?;
        let backward = Instruction(self.word(pc + 2)?).is_backward();
        let unfinished = if backward || self.subject.is_wide() {
            self.repeat_by_character(&atom, backward, least, most)
        } else {
            let start = self.position;
            self.floor = start.wrapping_sub(self.progress as usize).wrapping_add(least as usize);
            let unfinished = self.scan(&atom, true, most.saturating_sub(self.progress) as usize);
            self.progress += (self.position - start) as u32;
            unfinished
        };
        if unfinished {
            return Ok(pc);
        }
        let next = if self.progress < least { FAIL_AT } else { guard_at + 1 };
        if self.progress > least && instruction.opcode() == op::REPEAT {
            self.push_give_back(next, self.floor)?;
        }
        self.progress = 0;
        Ok(next)
    }

    /// Returns whether fuel ran out.
    #[inline(never)]
    fn repeat_by_character(&mut self, atom: &Atom, backward: bool, least: u32, most: u32) -> bool {
        while self.progress < most
            && let Some((char, position)) = self.read(self.position, backward)
            && atom.matches(char, self.unicode)
        {
            if self.progress == least {
                self.floor = self.position;
            }
            self.position = position;
            self.progress += 1;
            if self.fuel == 0 {
                return true;
            }
            self.fuel -= 1;
        }
        false
    }

    fn push_give_back(&mut self, next: usize, floor: usize) -> Result<(), Outcome> {
        self.push_words([floor as u32, self.position as u32, Entry::GiveBack.with_index(next)])
    }

    /// Retreats from `position` to the next place where the guard before `next` sees a chance.
    pub(super) fn give_back(&mut self, next: usize, mut position: usize) -> Step {
        let floor = self.pop_words::<1>()?[0] as usize;
        let guard = Guard(self.word(next.wrapping_sub(1))?);
        let admitted = loop {
            position = if position > floor && position <= self.narrow.len() {
                position - 1
            } else {
                self.read(position, position > floor).ok_or(Outcome::Malformed)?.1
            };
            let admitted = guard.admits(Guard::bit(self.subject.get(position)));
            if admitted || position == floor || self.fuel == 0 {
                break admitted;
            }
            self.fuel -= 1;
        };
        self.position = position;
        if position != floor {
            self.push_give_back(next, floor)?;
        }
        super::proceed_if(admitted, next)
    }
}

/// Tests a machine word of bytes at a time.
fn find_byte(bytes: &[u8], wanted: u8) -> Option<usize> {
    const WIDTH: usize = size_of::<usize>();
    const ONES: usize = usize::MAX / 0xff;
    let (words, tail) = bytes.as_chunks::<WIDTH>();
    for (index, &word) in words.iter().enumerate() {
        let differences = usize::from_le_bytes(word) ^ (ONES * usize::from(wanted));
        // The lowest flag marks the first zero byte; those above it may be false.
        let zeros = differences.wrapping_sub(ONES) & !differences & ONES << 7;
        if zeros != 0 {
            return Some(index * WIDTH + zeros.trailing_zeros() as usize / 8);
        }
    }
    tail.iter().position(|&byte| byte == wanted).map(|index| words.len() * WIDTH + index)
}
