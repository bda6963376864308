//! The operators on numbers.

use mote_heap::{Address, Word};
use mote_isa::beam::Opcode::{self, *};
use mote_isa::beam::term::BOXED;
use mote_kernel::Kernel;
use mote_number::{integer, long};

use super::Culprit;
use super::general::Step;
use crate::machine::Machine;
use crate::stop::{BADARITH, OrStop, Result, SYSTEM_LIMIT};
use crate::terms::Terms;

/// For two small integers with a small result. A word is twice its integer, and one.
pub mod small {
    use mote_heap::Word;

    #[inline(always)]
    fn words(left: Word, right: Word) -> Option<(i32, i32)> {
        Word(left.0 & right.0).is_int().then_some((left.0 as i32, right.0 as i32))
    }

    #[inline(always)]
    pub fn add(left: Word, right: Word) -> Option<Word> {
        let (left, right) = words(left, right)?;
        left.checked_add(right & !1).map(|sum| Word(sum as u32))
    }

    #[inline(always)]
    pub fn subtract(left: Word, right: Word) -> Option<Word> {
        let (left, right) = words(left, right)?;
        left.checked_sub(right & !1).map(|difference| Word(difference as u32))
    }

    #[inline(always)]
    pub fn multiply(left: Word, right: Word) -> Option<Word> {
        let (left, right) = words(left, right)?;
        (left & !1).checked_mul(right >> 1).map(|product| Word(product as u32 | 1))
    }

    /// The operator is given the words themselves.
    #[inline(always)]
    pub fn combine(left: Word, right: Word, operator: impl Fn(i32, i32) -> i32) -> Option<Word> {
        words(left, right).map(|(left, right)| Word(operator(left, right) as u32))
    }

    #[inline(always)]
    pub fn calculate(
        left: Word,
        right: Word,
        operator: impl Fn(i32, i32) -> Option<i32>,
    ) -> Option<Word> {
        let (left, right) = words(left, right)?;
        Word::try_int(operator(left >> 1, right >> 1)?)
    }

    #[inline(always)]
    pub fn shift_left(value: i32, bits: i32) -> Option<i32> {
        value.checked_shl(bits as u32).filter(|shifted| shifted >> bits == value)
    }

    #[inline(always)]
    pub fn shift_right(value: i32, bits: i32) -> Option<i32> {
        value.checked_shr(bits as u32)
    }
}

/// For operands and a result of up to 64 bits.
fn calculate_wide(opcode: Opcode, left: i64, right: i64) -> Option<i64> {
    let bits = u32::try_from(right).ok();
    match opcode {
        Add => left.checked_add(right),
        Subtract => left.checked_sub(right),
        Multiply => left.checked_mul(right),
        Divide => left.checked_div(right),
        Remainder => left.checked_rem(right),
        And => Some(left & right),
        Or => Some(left | right),
        Xor => Some(left ^ right),
        ShiftLeft => left.checked_shl(bits?).filter(|shifted| shifted >> right == left),
        _ => left.checked_shr(bits?),
    }
}

impl Machine<'_> {
    #[inline]
    pub(super) fn operate(
        &mut self,
        step: &mut Step,
        opcode: Opcode,
        left: Word,
        right: Word,
    ) -> Result {
        let opcode = match opcode {
            AddInt => Add,
            MultiplyInt => Multiply,
            AndInt => And,
            opcode => opcode,
        };
        step.culprit = Culprit::Operator(opcode, [left, right]);
        self.calculate(opcode, left, right)
    }

    pub fn calculate(&mut self, opcode: Opcode, left: Word, right: Word) -> Result {
        let (first, second) =
            self.terms.number(left).zip(self.terms.number(right)).ok_or(BADARITH)?;
        if !first.is_integer() || !second.is_integer() {
            let (left, right) = (first.to_f64(), second.to_f64());
            return match opcode {
                Add => self.terms.new_float(left + right),
                Subtract => self.terms.new_float(left - right),
                Multiply => self.terms.new_float(left * right),
                _ => Err(BADARITH),
            };
        }
        let operands = first.to_i64().zip(second.to_i64());
        match operands.and_then(|(left, right)| calculate_wide(opcode, left, right)) {
            Some(result) => self.terms.new_i64(result),
            None => self.calculate_large(opcode, left, right),
        }
    }

    #[inline(never)]
    fn calculate_large(&mut self, opcode: Opcode, left: Word, right: Word) -> Result {
        if let Some(task) = self.task {
            return self.finish_long(task.object.address(), task.object.address());
        }
        let start = self.terms.heap.top();
        let (first, second) = (self.terms.limbs_in_heap(left)?, self.terms.limbs_in_heap(right)?);
        let (widest, both) = (first.len().max(second.len()), first.len() + second.len());
        let long = match opcode {
            Multiply if both > Terms::MOST_LIMBS + 2 => return Err(SYSTEM_LIMIT),
            Multiply => Some(long::Operation::Multiply),
            Divide => Some(long::Operation::Divide),
            Remainder => Some(long::Operation::Remainder),
            _ => None,
        };
        // A longer count does what the longest small integer does.
        let is_back = self.terms.integer(right).or_fault()?.is_negative();
        let count = if right.is_int() {
            right.to_int()
        } else if is_back {
            -Word::MAX_INT
        } else {
            Word::MAX_INT
        };
        let bits = if opcode == ShiftLeft { count } else { -count };
        let length = match opcode {
            _ if long.is_some() => {
                let ram: &[u32] = bytemuck::must_cast_slice(self.terms.heap.ram());
                long::room(ram.get(first.clone()).or_fault()?, ram.get(second.clone()).or_fault()?)
            }
            ShiftLeft | ShiftRight if left == Word::ZERO => return Ok(left),
            ShiftLeft | ShiftRight => {
                match (first.len() as i32 + (bits >> 5) + 1).max(1) as usize {
                    length if length > Terms::MOST_LIMBS + 2 => return Err(SYSTEM_LIMIT),
                    length => length,
                }
            }
            _ => widest + 1,
        };

        let work = self.terms.reserve_limbs(length)?;
        self.charge(length);
        let (older, out) = self.terms.heap.split_at(work)?;
        let (older, out): (&[u32], &mut [u32]) =
            (bytemuck::must_cast_slice(older.ram()), bytemuck::must_cast_slice_mut(out));
        let (left, right) = older.get(first).zip(older.get(second)).or_fault()?;
        match opcode {
            _ if let Some(operation) = long => {
                long::start(out, operation, left, right).ok_or(BADARITH)?;
                return self.finish_long(work, start);
            }
            Add | Subtract => integer::add(out, left, right, opcode == Subtract),
            And => integer::combine(out, left, right, |left, right| left & right),
            Or => integer::combine(out, left, right, |left, right| left | right),
            Xor => integer::combine(out, left, right, |left, right| left ^ right),
            _ => integer::shift(out, left, bits),
        }
        self.terms.settle_integer(start, work.index() + 1..work.index() + 1 + length)
    }

    /// Goes on with a long multiplication or division, whose result is to be left at `start`.
    fn finish_long(&mut self, work: Address, start: Address) -> Result {
        let given = (self.fuel.clamp(1, 1 << 20) as usize * Kernel::STEPS_PER_REDUCTION) as isize;
        let mut steps = given;
        let limbs = bytemuck::must_cast_slice_mut(self.terms.heap.contents_mut(work)?);
        let (result, spent) = (long::advance(limbs, &mut steps), given.abs_diff(steps));
        self.charge(spent);
        let result = result.ok_or_else(|| self.pause(Word::pointer(BOXED, work), Word::ZERO))?;
        let first = work.index() + 1;
        self.terms.settle_integer(start, first + result.start..first + result.end)
    }
}
