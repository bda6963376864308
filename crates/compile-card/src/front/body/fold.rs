//! Java's arithmetic on constants.

use crate::front::syntax::ast::Binary;
use crate::tree::{Comparison, Operator};

/// There is no result for a division by zero, which must throw when it is run.
pub fn binary(operator: Binary, left: i32, right: i32) -> Option<i32> {
    match operator {
        Binary::Arithmetic(operator) => arithmetic(operator, left, right),
        Binary::Compare(comparison) => Some(compare(comparison, left, right).into()),
        Binary::AndAlso => Some(left & right),
        Binary::OrElse => Some(left | right),
    }
}

fn arithmetic(operator: Operator, left: i32, right: i32) -> Option<i32> {
    let distance = right.cast_unsigned();
    Some(match operator {
        Operator::Divide | Operator::Remainder if right == 0 => return None,
        Operator::Add => left.wrapping_add(right),
        Operator::Subtract => left.wrapping_sub(right),
        Operator::Multiply => left.wrapping_mul(right),
        Operator::Divide => left.wrapping_div(right),
        Operator::Remainder => left.wrapping_rem(right),
        Operator::And => left & right,
        Operator::Or => left | right,
        Operator::Xor => left ^ right,
        Operator::ShiftLeft => left.wrapping_shl(distance),
        Operator::ShiftRight => left.wrapping_shr(distance),
        Operator::ShiftRightUnsigned => left.cast_unsigned().wrapping_shr(distance).cast_signed(),
    })
}

fn compare(comparison: Comparison, left: i32, right: i32) -> bool {
    match comparison {
        Comparison::Equal => left == right,
        Comparison::NotEqual => left != right,
        Comparison::Less => left < right,
        Comparison::LessOrEqual => left <= right,
        Comparison::Greater => left > right,
        Comparison::GreaterOrEqual => left >= right,
    }
}
