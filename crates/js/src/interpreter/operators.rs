//! The operators on any operands.
//!
//! Turning an object into a primitive runs a program's code. So the library does it, one operand at
//! a time, and then has the engine try the operation again.

use core::cmp::Ordering;

use mote_isa::js::{Opcode, Types};

use super::arithmetic;
use super::conversions::known;
use super::properties::{define_keyed, get_keyed, set_keyed};
use crate::Profile;
use crate::bindings::Hook;
use crate::machine::{Machine, OrFault, Result, Stop};
use crate::value::Value;

/// An instruction with its operands' values, in their order.
#[derive(Clone, Copy, Debug)]
pub struct Operation {
    pub opcode: Opcode,
    pub strict: bool,
    pub operands: [Value; 3],
}

impl Machine<'_> {
    pub fn strict_equal(&mut self, left: Value, right: Value) -> Result<bool> {
        if let Some(equal) = arithmetic::strict_equal(left, right) {
            return Ok(equal);
        }
        let Some((left, right)) = self.as_string(left).zip(self.as_string(right)) else {
            let Some((left, _)) = self.as_bigint(left).zip(self.as_bigint(right)) else {
                return Ok(false);
            };
            return Ok(self.order_bigint(left, right)? == Some(Ordering::Equal));
        };
        self.same_text(left, right)
    }

    /// Gets, sets, defines or deletes a property.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn access(&mut self, operation: &mut Operation) -> Result {
        let [target, key, value] = &operation.operands;
        let (heap, cache) = (&mut self.heap, &self.cache);
        let quickly = match (operation.opcode, target.as_object()) {
            (Opcode::GetKeyed, Some(_)) => get_keyed(heap, cache, *target, *key),
            (Opcode::SetKeyed, Some(it)) => {
                set_keyed(heap, cache, it, *key, *value).and(Some(*value))
            }
            (Opcode::DefineKeyed, Some(it)) => {
                define_keyed(heap, cache, it, *key, *value).and(Some(*value))
            }
            _ => None,
        };
        if let Some(result) = quickly {
            return Ok(result);
        } else if operation.opcode != Opcode::GetKeyed {
            operation.strict = self.is_strict()?;
        } else if let Some((string, index)) = self.as_string(*target).zip(key.as_int())
            && let Some(unit) = self.text(string)?.get(index as usize)
        {
            return self.character(unit).map(Value::from);
        }
        self.access_slowly(operation)
    }

    fn access_slowly(&mut self, operation: &Operation) -> Result {
        let &Operation { opcode, strict, operands: [target, key, value] } = operation;
        match opcode {
            _ if !self.is_ready_key(key) && !target.is_nullish() => {
                self.convert_operand(operation, 1)
            }
            Opcode::GetKeyed => self.get(target, key),
            Opcode::SetKeyed => self.set(target, key, value, strict),
            Opcode::DefineKeyed => self.define(target, key, value),
            _ => self.delete(target, key, strict),
        }
    }

    #[inline(always)]
    pub(super) fn operate(&mut self, operation: &Operation) -> Result {
        let [first, second, _] = &operation.operands;
        match calculate(self.program.profile, operation.opcode, first, second) {
            Some(result) => Ok(result),
            None => self.operate_on_text(operation),
        }
    }

    /// Does the commonest things that are done to two strings, and passes the rest on.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn operate_on_text(&mut self, operation: &Operation) -> Result {
        let &Operation { opcode, operands: [first, second, _], .. } = operation;
        match (opcode, self.as_string(first).zip(self.as_string(second))) {
            (Opcode::Add, Some((left, right))) => self.concatenate(left, right).map(Value::from),
            (Opcode::StrictEqual | Opcode::Equal, Some((left, right))) => {
                self.same_text(left, right).map(Value::bool)
            }
            (
                Opcode::Less | Opcode::LessOrEqual | Opcode::Greater | Opcode::GreaterOrEqual,
                Some((left, right)),
            ) => Ok(Value::bool(satisfies(Some(self.compare_text(left, right)?), opcode))),
            _ => self.operate_slowly(operation),
        }
    }

    #[inline(never)]
    fn operate_slowly(&mut self, operation: &Operation) -> Result {
        let &Operation { opcode, operands: [first, second, _], .. } = operation;
        match opcode {
            Opcode::HasProperty => match second.as_object() {
                None => Err(self.type_error(
                    "Cannot use 'in' operator to search for '%' in %",
                    &[first, second],
                )),
                Some(_) if !self.is_ready_key(first) => self.convert_operand(operation, 0),
                Some(object) => self.has(object, first),
            },
            Opcode::StrictEqual => self.strict_equal(first, second).map(Value::bool),
            _ if first.is_object() => self.convert_operand(operation, 0),
            // Arithmetic refuses a symbol on its left before it converts what is on its right.
            _ if second.is_object() && (keeps_strings(opcode) || !self.is_symbol(first)) => {
                self.convert_operand(operation, 1)
            }
            _ if self.as_bigint(first).or(self.as_bigint(second)).is_some() => {
                self.operate_on_bigint(*operation)
            }
            Opcode::ToKey => Ok(first),
            Opcode::ToString => self.require_string(first).map(Value::from),
            Opcode::Add if self.as_string(first).or(self.as_string(second)).is_some() => {
                let (left, right) = (self.require_string(first)?, self.require_string(second)?);
                self.concatenate(left, right).map(Value::from)
            }
            Opcode::Equal => self.primitives_equal(first, second).map(Value::bool),
            _ => {
                let (left, right) = (self.as_numeric(first)?, self.as_numeric(second)?);
                calculate(self.program.profile, opcode, &left, &right).or_fault()
            }
        }
    }

    fn as_numeric(&mut self, primitive: Value) -> Result {
        self.primitive_to_number(primitive).map(Value::number)
    }

    /// Whether the engine can make a property key of it without the library.
    pub fn is_ready_key(&self, value: Value) -> bool {
        !value.is_object() && !self.is_long_bigint(value)
    }

    fn primitives_equal(&mut self, left: Value, right: Value) -> Result<bool> {
        let types = self.type_of(left)? | self.type_of(right)?;
        if types.intersects(Types::SYMBOL | Types::INTERNAL) {
            return self.strict_equal(left, right);
        }
        Ok(self.primitive_to_number(left)? == self.primitive_to_number(right)?)
    }

    /// Has the library convert one operand, and then call [`Machine::retry`]. A primitive is
    /// converted from a BigInt, or to one.
    pub fn convert_operand(&mut self, operation: &Operation, position: usize) -> Result {
        let &Operation { opcode, strict, operands: operands @ [first, second, third] } = operation;
        let operand = *operands.get(position).or_fault()?;
        let hook = if operand.is_object() { Hook::ConvertOperand } else { Hook::ConvertForBigInt };
        let hint = match opcode {
            Opcode::SetKeyed if position == 2 && !operand.is_object() => known!("bigint"),
            Opcode::Add | Opcode::Equal => known!("default"),
            Opcode::ToString | Opcode::ToKey | Opcode::HasProperty => known!("string"),
            Opcode::GetKeyed | Opcode::SetKeyed | Opcode::DefineKeyed | Opcode::Delete
                if position == 1 =>
            {
                known!("string")
            }
            _ => known!("number"),
        };
        let ticket = Value::int((opcode as i32) << 3 | (position as i32) << 1 | i32::from(strict));
        self.delegate(hook, &[ticket, operand, hint.into(), first, second, third])
    }

    pub fn retry(
        &mut self,
        ticket: usize,
        primitive: Value,
        first: Value,
        second: Value,
        third: Value,
    ) -> Result {
        let opcode = *Opcode::ALL.get(ticket >> 3).ok_or(Stop)?;
        let mut operands = [first, second, third];
        *operands.get_mut(ticket >> 1 & 3).or_fault()? = primitive;
        let operation = &Operation { opcode, strict: ticket & 1 != 0, operands };
        match opcode {
            Opcode::GetKeyed | Opcode::SetKeyed | Opcode::DefineKeyed | Opcode::Delete => {
                self.access_slowly(operation)
            }
            _ => self.operate(operation),
        }
    }
}

/// Whether an operator has a use for primitives other than numbers.
fn keeps_strings(opcode: Opcode) -> bool {
    use Opcode::*;
    matches!(opcode, Add | Equal | Less | LessOrEqual | Greater | GreaterOrEqual)
}

/// The operators on numbers, and the comparisons that need no heap. Whether a whole result is held as an
/// integer decides if storing it allocates, so this goes by the same helpers as the fast loop.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn calculate(profile: Profile, opcode: Opcode, &left: &Value, &right: &Value) -> Option<Value> {
    use Opcode::*;
    let right = match opcode {
        Increment | Decrement => Value::int(1),
        BitNot => Value::int(-1),
        _ => right,
    };
    match opcode {
        Add | Increment => arithmetic::add(left, right),
        Subtract | Decrement => arithmetic::subtract(left, right),
        Multiply => arithmetic::multiply(left, right),
        Divide => arithmetic::divide(left, right),
        Remainder => arithmetic::remainder(left, right),
        Power => Some(Value::number(profile.power()(left.as_number()?, right.as_number()?))),
        BitAnd | BitOr | BitXor | BitNot | ShiftLeft | ShiftRight | ShiftRightUnsigned => {
            let (left, right) = (arithmetic::to_int32(left)?, arithmetic::to_int32(right)?);
            Some(Value::int(match opcode {
                BitAnd => left & right,
                BitOr => left | right,
                BitXor | BitNot => left ^ right,
                ShiftLeft => left.wrapping_shl(right as u32),
                ShiftRight => left.wrapping_shr(right as u32),
                _ => return Some(Value::unsigned((left as u32).wrapping_shr(right as u32))),
            }))
        }
        Negate => arithmetic::negate(left),
        ToNumber | ToNumeric => left.as_word().is_none().then_some(left),
        Less | LessOrEqual | Greater | GreaterOrEqual => {
            let order = match left.both_ints(right) {
                Some((left, right)) => Some(left.cmp(&right)),
                None => left.as_number()?.partial_cmp(&right.as_number()?),
            };
            Some(Value::bool(satisfies(order, opcode)))
        }
        Equal => arithmetic::equal(left, right).map(Value::bool),
        StrictEqual => arithmetic::strict_equal(left, right).map(Value::bool),
        _ => None,
    }
}

/// Whether a comparison holds for operands in this order.
fn satisfies(order: Option<Ordering>, comparison: Opcode) -> bool {
    use Opcode::*;
    matches!(
        (order, comparison),
        (Some(Ordering::Less), Less | LessOrEqual)
            | (Some(Ordering::Equal), LessOrEqual | GreaterOrEqual)
            | (Some(Ordering::Greater), Greater | GreaterOrEqual)
    )
}
