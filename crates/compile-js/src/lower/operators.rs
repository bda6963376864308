//! Unary, binary and assignment operators.

use mote_isa::js::Instruction::*;
use oxc::ast::ast::*;
use oxc::span::GetSpan;

use super::functions::FunctionName;
use super::patterns::Pattern;
use super::{Lowering, Value};
use crate::constant::Constant;
use crate::ir::{Instruction, Register};

impl<'a> Lowering<'_, 'a> {
    pub(super) fn unary(&mut self, it: &'a UnaryExpression<'a>) -> Value {
        let operand = match it.operator {
            UnaryOperator::Delete => return self.delete(&it.argument),
            UnaryOperator::Void => {
                self.effect(&it.argument);
                return Value::UNDEFINED;
            }
            UnaryOperator::Typeof => self.value_if_defined(&it.argument),
            _ => self.value(&it.argument),
        };
        if let Some(folded) = operand.constant().and_then(|constant| constant.unary(it.operator)) {
            return folded.into();
        }
        let value = self.in_register(operand);
        self.at(it.span);
        let result = self.compute(|to| match it.operator {
            UnaryOperator::UnaryPlus => ToNumber { to, value },
            UnaryOperator::UnaryNegation => Negate { to, value },
            UnaryOperator::BitwiseNot => BitNot { to, value },
            UnaryOperator::LogicalNot => Not { to, value },
            _ => TypeOf { to, value },
        });
        result.into()
    }

    pub(super) fn binary(&mut self, it: &'a BinaryExpression<'a>) -> Value {
        if let Some(test) = self.test(it) {
            return self.test_value(test);
        }
        let (left, right) = (self.value(&it.left), self.value(&it.right));
        self.at(it.right.span());
        self.operate(it.operator, left, right)
    }

    /// Any binary operator but a comparison.
    pub(super) fn operate(&mut self, operator: BinaryOperator, left: Value, right: Value) -> Value {
        use BinaryOperator as Operator;
        if let (Some(left), Some(right)) = (left.constant(), right.constant())
            && let Some(folded) = left.binary(operator, right)
        {
            return folded.into();
        }
        let commutes = matches!(
            operator,
            Operator::Multiplication | Operator::BitwiseAnd | Operator::BitwiseOR
        );
        let (left, right) =
            if commutes && left.constant().is_some() { (right, left) } else { (left, right) };
        let (left, to) = (self.in_register(left), self.code.new_register());
        let immediate =
            right.constant().and_then(|right| with_immediate(operator, to, left, right));
        let instruction = immediate.unwrap_or_else(|| {
            let right = self.in_register(right);
            match operator {
                Operator::Addition => Add { to, left, right },
                Operator::Subtraction => Subtract { to, left, right },
                Operator::Multiplication => Multiply { to, left, right },
                Operator::Division => Divide { to, left, right },
                Operator::Remainder => Remainder { to, left, right },
                Operator::Exponential => Power { to, left, right },
                Operator::BitwiseAnd => BitAnd { to, left, right },
                Operator::BitwiseOR => BitOr { to, left, right },
                Operator::BitwiseXOR => BitXor { to, left, right },
                Operator::ShiftLeft => ShiftLeft { to, left, right },
                Operator::ShiftRight => ShiftRight { to, left, right },
                Operator::ShiftRightZeroFill => ShiftRightUnsigned { to, left, right },
                Operator::In => HasProperty { to, key: left, object: right },
                Operator::Instanceof => InstanceOf { to, value: left, class: right },
                _ => unreachable!("`test` takes the comparisons"),
            }
        });
        self.emit(instruction);
        to.into()
    }

    pub(super) fn update(&mut self, it: &'a UpdateExpression<'a>, gives_old_value: bool) -> Value {
        let place = self.place_to_update(&it.argument);
        let old = self.read(&place);
        let old = self.in_register(old);
        let value =
            if gives_old_value { self.compute(|to| ToNumeric { to, value: old }) } else { old };
        let new = self.compute(|to| match it.operator {
            UpdateOperator::Increment => Increment { to, value },
            UpdateOperator::Decrement => Decrement { to, value },
        });
        let new = self.write(&place, new.into());
        if gives_old_value { value.into() } else { new }
    }

    pub(super) fn assignment(&mut self, it: &'a AssignmentExpression<'a>) -> Value {
        let Some(target) = it.left.as_simple_assignment_target() else {
            let value = self.value(&it.right);
            self.assign_pattern(&Pattern::of_target(&it.left), |_| value.clone());
            return value;
        };
        let right = |this: &mut Self| match target {
            // The spans differ if the name is in parentheses.
            SimpleAssignmentTarget::AssignmentTargetIdentifier(name)
                if name.span.start == it.span.start =>
            {
                this.named_value(&it.right, &FunctionName::of(&name.name))
            }
            _ => this.value(&it.right),
        };
        if it.operator.is_assign() {
            let place = self.place(target);
            let value = right(self);
            return self.write(&place, value);
        }
        let place = self.place_to_update(target);
        let old = self.read(&place);
        if let Some(operator) = it.operator.to_logical_operator() {
            return self.short_circuit(operator, old, |this| {
                let value = right(this);
                this.write(&place, value)
            });
        }
        let operator =
            it.operator.to_binary_operator().expect("the other assignments are compound");
        let right = self.value(&it.right);
        self.at(it.span);
        let value = self.operate(operator, old, right);
        self.write(&place, value)
    }
}

fn with_immediate(
    operator: BinaryOperator,
    to: Register,
    left: Register,
    right: &Constant,
) -> Option<Instruction> {
    let Constant::Number(number) = *right else { return None };
    let bits = mote_number::to_int32(number);
    let (small, count) = (right.small_integer(), bits as u8 % 32);
    Some(match operator {
        BinaryOperator::Addition => AddInt { to, left, right: small?.try_into().ok()? },
        BinaryOperator::Subtraction => SubtractInt { to, left, right: small?.try_into().ok()? },
        BinaryOperator::Multiplication => MultiplyInt { to, left, right: small? },
        BinaryOperator::BitwiseAnd => BitAndInt { to, left, right: bits },
        BinaryOperator::BitwiseOR => BitOrInt { to, left, right: small? },
        BinaryOperator::ShiftLeft => ShiftLeftInt { to, left, right: count },
        BinaryOperator::ShiftRight => ShiftRightInt { to, left, right: count },
        BinaryOperator::ShiftRightZeroFill => ShiftRightUnsignedInt { to, left, right: count },
        _ => return None,
    })
}
