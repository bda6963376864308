//! Expressions that choose where to go.

use mote_isa::card::Type;

use super::Lowering;
use super::range::Range;
use crate::back::ir::{BlockId, Operation, Value, machine_type};
use crate::tree::{Comparison, Expression, ExpressionKind};

impl<'a> Lowering<'a> {
    pub(super) fn branch(&mut self, condition: &'a Expression, yes: BlockId, no: BlockId) {
        match &condition.kind {
            &ExpressionKind::Constant(value) => self.jump(if value == 0 { no } else { yes }),
            ExpressionKind::Not(opposite) => self.branch(opposite, no, yes),
            ExpressionKind::AndAlso(first, second) => {
                let [next] = self.blocks();
                self.branch(first, next, no);
                self.start(next);
                self.branch(second, yes, no);
            }
            ExpressionKind::OrElse(first, second) => {
                let [next] = self.blocks();
                self.branch(first, yes, next);
                self.start(next);
                self.branch(second, yes, no);
            }
            ExpressionKind::Compare(comparison, a, b) => {
                self.compare(*comparison, [a, b], [yes, no])
            }
            _ => {
                let inputs = [self.value(condition, Type::Number), Value::Number(0)];
                self.exit(Operation::Branch(Comparison::NotEqual), &inputs, &[yes, no]);
            }
        }
    }

    /// Lowers the first arm for when the condition holds, and the second for when it does not.
    pub(super) fn either<T>(
        &mut self,
        condition: &'a Expression,
        arms: [T; 2],
        mut lower: impl FnMut(&mut Self, T),
    ) {
        let [yes, no, end] = self.blocks();
        self.branch(condition, yes, no);
        for (block, arm) in [yes, no].into_iter().zip(arms) {
            self.start(block);
            lower(self, arm);
            self.jump(end);
        }
        self.join(end);
    }

    /// The same, where each arm gives a value.
    pub(super) fn choose<T>(
        &mut self,
        ty: Type,
        condition: &'a Expression,
        arms: [T; 2],
        lower: impl Fn(&mut Self, T) -> Value,
    ) -> Value {
        let result = self.function.add_register(ty);
        self.either(condition, arms, |this, arm| {
            let value = lower(this, arm);
            this.assign(result, value);
        });
        result.into()
    }

    fn compare(
        &mut self,
        comparison: Comparison,
        operands: [&'a Expression; 2],
        targets: [BlockId; 2],
    ) {
        let ty = if machine_type(operands[0].ty) == Type::Reference {
            Type::Reference
        } else {
            let [a, b] = operands.map(|operand| self.range(operand));
            let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
            let both_fit = a.is_within(Range::SHORT) && b.is_within(Range::SHORT);
            if both_fit || is_equality && a.is_told_by_low_half_from(b) {
                Type::Number
            } else {
                Type::Int
            }
        };
        let inputs = operands.map(|operand| self.value(operand, ty));
        match ty {
            Type::Int => self.compare_ints(comparison, inputs, targets),
            _ => self.exit(Operation::Branch(comparison), &inputs, &targets),
        }
    }

    pub(super) fn compare_ints(
        &mut self,
        comparison: Comparison,
        inputs: [Value; 2],
        targets: [BlockId; 2],
    ) {
        let order = self.compute(Type::Number, Operation::CompareInt, &inputs);
        self.exit(Operation::Branch(comparison), &[order, Value::Number(0)], &targets);
    }
}
