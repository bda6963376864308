//! Greedy loops over one character, which take one stack entry however far they run.

use super::stack::Entry;
use super::{FAST, Machine, Outcome, Step};
use crate::instruction::{FAIL_AT, Guard, Instruction, op};

impl Machine<'_> {
    /// Takes the least count and then the rest, so that the floor is the position between them.
    #[inline]
    pub(super) fn repeat(&mut self, pc: usize, instruction: Instruction) -> Step {
        let (least, most) = (instruction.operand(), self.word(pc + 1)?);
        let (atom, guard_at) = self.decode_atom(pc + 2)?;
        let backward = Instruction(self.word(pc + 2)?).is_backward();
        loop {
            let optional = self.progress >= least;
            if self.progress == least {
                self.floor = self.position;
            }
            let goal = if optional { most } else { least };
            let scan = self.scan(&atom, true, goal.saturating_sub(self.progress), backward);
            self.progress += scan.count;
            if scan.unfinished {
                return Ok(pc);
            }
            if optional || self.progress < least {
                break;
            }
        }
        let next = if self.progress < least { FAIL_AT } else { guard_at + 1 };
        if self.progress > least && instruction.opcode() == op::REPEAT {
            self.push_give_back(next, self.floor)?;
        }
        self.progress = 0;
        Ok(next)
    }

    fn push_give_back(&mut self, next: usize, floor: usize) -> Result<(), Outcome> {
        self.push_words([floor as u32, self.position as u32, Entry::GiveBack.with_index(next)])
    }

    /// Retreats from `position` to the next place where the guard before `next` sees a chance.
    pub(super) fn give_back(&mut self, next: usize, mut position: usize) -> Step {
        let floor = self.pop_words::<1>()?[0] as usize;
        let guard = Guard(self.word(next.wrapping_sub(1))?);
        let admitted = loop {
            position = if FAST && position > floor && position <= self.narrow.len() {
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
