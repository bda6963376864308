//! The operators, where both operands are primitives and at least one is a BigInt.

use core::cmp::Ordering;

use mote_isa::js::Opcode::{self, *};
use mote_number::{integer, long};

use super::BigInt;
use crate::bindings::Hook;
use crate::interpreter::Operation;
use crate::machine::{Machine, OrFault, Result};
use crate::value::{Value, boxed};

const MINUS_ONE: BigInt = BigInt::Small(u32::MAX);

impl Machine<'_> {
    pub fn operate_on_bigint(&mut self, operation: Operation) -> Result {
        let Operation { opcode, operands: [first, second, _], .. } = operation;
        let (left, right) = (self.as_bigint(first), self.as_bigint(second));
        let (bigint, position) = (left.or(right).or_fault()?, usize::from(left.is_none()));
        let other = if position == 0 { second } else { first };
        let string = self.as_string(other);
        match opcode {
            ToNumeric => Ok(first),
            ToNumber => self.primitive_to_number(first).map(Value::number),
            ToString | ToKey | Add if opcode != Add || string.is_some() => {
                match (self.bigint_text(bigint)?, string) {
                    (None, _) => self.convert_operand(&operation, position),
                    (Some(text), None) => Ok(text.into()),
                    (Some(text), Some(string)) => {
                        let (left, right) =
                            if position == 0 { (text, string) } else { (string, text) };
                        self.concatenate(left, right).map(Value::from)
                    }
                }
            }
            Equal if self.is_symbol(other) => Ok(Value::FALSE),
            Equal | Less | LessOrEqual | Greater | GreaterOrEqual if string.is_some() => {
                self.convert_operand(&operation, 1 - position)
            }
            Equal | Less | LessOrEqual | Greater | GreaterOrEqual => {
                let order = self.order_bigint(bigint, other)?;
                let order = if position == 0 { order } else { order.map(Ordering::reverse) };
                Ok(Value::bool(matches!(
                    (order, opcode),
                    (Some(Ordering::Less), Less | LessOrEqual)
                        | (Some(Ordering::Equal), Equal | LessOrEqual | GreaterOrEqual)
                        | (Some(Ordering::Greater), Greater | GreaterOrEqual)
                )))
            }
            Increment => self.calculate_bigint(Subtract, bigint, MINUS_ONE),
            Decrement => self.calculate_bigint(Add, bigint, MINUS_ONE),
            Negate => self.calculate_bigint(Subtract, BigInt::Small(0), bigint),
            BitNot => self.calculate_bigint(BitXor, bigint, MINUS_ONE),
            _ => match left.zip(right) {
                None => Err(self.type_error("Cannot mix BigInt and other types", &[])),
                Some(_) if opcode == Power => self.delegate(Hook::BigIntPower, &[first, second]),
                Some((left, right)) => self.calculate_bigint(opcode, left, right),
            },
        }
    }

    /// Against any primitive but a string.
    pub fn order_bigint(&mut self, bigint: BigInt, other: Value) -> Result<Option<Ordering>> {
        let Some(other) = self.as_bigint(other) else {
            let number = self.primitive_to_number(other)?;
            return Ok(integer::compare_f64(bigint.limbs(&self.heap)?, number));
        };
        let (left, right) = (bigint.limbs(&self.heap)?, other.limbs(&self.heap)?);
        let (order, length) = (integer::compare(left, right), left.len().max(right.len()));
        self.charge(length);
        Ok(Some(order))
    }

    fn calculate_bigint(&mut self, opcode: Opcode, left: BigInt, right: BigInt) -> Result {
        if let (BigInt::Small(left), BigInt::Small(right)) = (left, right)
            && let Some(result) = calculate_small(opcode, left as i32, right as i32)
        {
            return self.new_bigint(&[result as u32, (result >> 32) as u32]);
        }
        let (first, second) = (left.limbs(&self.heap)?, right.limbs(&self.heap)?);
        let (operands, widest) = ([left, right], first.len().max(second.len()));
        let bitwise: fn(u32, u32) -> u32 = match opcode {
            BitAnd => |left, right| left & right,
            BitOr => |left, right| left | right,
            BitXor => |left, right| left ^ right,
            Add | Subtract => {
                return self.build_bigint(widest + 1, operands, &mut |out, left, right| {
                    integer::add(out, left, right, opcode == Subtract)
                });
            }
            ShiftLeft | ShiftRight => {
                // A longer count does what the longest immediate does.
                let sign = if integer::is_negative(second) { -1 } else { 1 };
                let count =
                    if let BigInt::Small(count) = right { count as i32 } else { sign << 23 };
                let bits = if opcode == ShiftLeft { count } else { -count };
                let length = match integer::trimmed(first).len() {
                    0 => 0,
                    length => (length as i32 + (bits >> 5) + 1).max(1) as usize,
                };
                return self.build_bigint(length, operands, &mut |out, number, _| {
                    integer::shift(out, number, bits)
                });
            }
            Multiply => return self.start_long(long::Operation::Multiply, operands),
            Divide => return self.start_long(long::Operation::Divide, operands),
            Remainder => return self.start_long(long::Operation::Remainder, operands),
            _ => return Err(self.type_error("BigInts have no unsigned right shift", &[])),
        };
        self.build_bigint(widest, operands, &mut |out, left, right| {
            integer::combine(out, left, right, bitwise)
        })
    }

    /// Does the first piece of the work, and leaves any more to a loop in the library.
    fn start_long(&mut self, operation: long::Operation, operands: [BigInt; 2]) -> Result {
        let (left, right) = (operands[0].limbs(&self.heap)?, operands[1].limbs(&self.heap)?);
        let is_vast = operation == long::Operation::Multiply
            && left.len() + right.len() > integer::MAX_LIMBS
            && integer::log2(left) + integer::log2(right) > integer::MAX_BITS as f64;
        if is_vast {
            return Err(self.bigint_too_large());
        }
        let mut started = None;
        let work =
            self.write_limbs(long::room(left, right), operands, &mut |work, left, right| {
                started = long::start(work, operation, left, right)
            })?;
        started.ok_or_else(|| self.range_error("Division by zero"))?;
        match self.advance_bigint(work)? {
            Some(result) => Ok(result),
            None => self.delegate(Hook::FinishBigInt, &[Value::word(boxed(work))]),
        }
    }
}

/// For operands of 24 bits, without touching the heap.
fn calculate_small(opcode: Opcode, left: i32, right: i32) -> Option<i64> {
    Some(i64::from(match opcode {
        Add => left + right,
        Subtract => left - right,
        Multiply => return Some(i64::from(left) * i64::from(right)),
        Divide => left.checked_div(right)?,
        Remainder => left.checked_rem(right)?,
        _ => return None,
    }))
}
