//! Works out what an instruction gives when enough of its inputs are constant.

use mote_isa::card::Type;

use crate::back::ir::{Instruction, Operation, Value};
use crate::tree::Operator;

/// The value that it gives, if that is a constant or one of its inputs. `ty` is that of its result.
pub fn value(operation: &Operation, inputs: &[Value], ty: Type) -> Option<Value> {
    let constant = |place: usize| inputs[place].constant();
    let folded = match *operation {
        Operation::Move => return Some(inputs[0]),
        Operation::Binary(operator) => match (constant(0), constant(1)) {
            (Some(a), Some(b)) => operator.apply(a, b)?,
            _ => return identity(operator, inputs[0], inputs[1], ty),
        },
        Operation::Narrow | Operation::Widen => constant(0)?,
        Operation::ToByte => (constant(0)? as i8).into(),
        Operation::WidenUnsigned => (constant(0)? as u16).into(),
        Operation::Saturate => constant(0)?.clamp(i16::MIN.into(), i16::MAX.into()),
        Operation::CompareInt => constant(0)?.cmp(&constant(1)?) as i32,
        Operation::InstanceOf(_) if inputs[0] == Value::Null => 0,
        _ => return None,
    };
    Some(Value::of(ty, folded))
}

/// Which of its successors an exit goes to.
pub fn successor(exit: &Instruction, value_of: impl Fn(Value) -> Value) -> Option<usize> {
    let input = |place: usize| value_of(exit.inputs[place]);
    match &exit.operation {
        Operation::Jump => Some(0),
        Operation::Branch(comparison) => {
            let order = match (input(0), input(1)) {
                (a, b) if a == b => std::cmp::Ordering::Equal,
                (a, b) => a.constant()?.cmp(&b.constant()?),
            };
            Some(usize::from(!comparison.holds(order)))
        }
        Operation::Switch(cases) => {
            let value = input(0).constant()?;
            Some(cases.iter().position(|&case| i32::from(case) == value).unwrap_or(cases.len()))
        }
        _ => None,
    }
}

fn identity(operator: Operator, a: Value, b: Value, ty: Type) -> Option<Value> {
    use Operator::*;
    match (operator, a.constant(), b.constant()) {
        (Add | Subtract | Or | Xor | ShiftLeft | ShiftRight | ShiftRightUnsigned, _, Some(0))
        | (Multiply | Divide, _, Some(1))
        | (And, _, Some(-1)) => Some(a),
        (Add | Or | Xor, Some(0), _) | (Multiply, Some(1), _) | (And, Some(-1), _) => Some(b),
        (Multiply | And, Some(0), _) | (Multiply | And, _, Some(0)) => Some(Value::of(ty, 0)),
        _ => None,
    }
}
