//! Comparisons, and expressions whose only use is to decide a jump.

use mote_isa::js::Instruction::*;
use mote_isa::js::Types;
use oxc::ast::ast::*;
use oxc::span::GetSpan;

use super::{Lowering, Value};
use crate::constant::Constant;
use crate::ir::{Instruction, Label, Register, opposite};

const NULLISH: Types = Types::NULL.union(Types::UNDEFINED);

#[derive(Clone, Copy, PartialEq)]
enum Relation {
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    StrictEqual,
}

impl Relation {
    fn is_order(self) -> bool {
        !matches!(self, Relation::Equal | Relation::StrictEqual)
    }

    /// With its operands the other way round.
    fn mirrored(self) -> Self {
        match self {
            Relation::Less => Relation::Greater,
            Relation::LessOrEqual => Relation::GreaterOrEqual,
            Relation::Greater => Relation::Less,
            Relation::GreaterOrEqual => Relation::LessOrEqual,
            equality => equality,
        }
    }
}

enum Question {
    Known(bool),
    HasType(Register, Types),
    Related(Relation, Register, Value),
}

/// A comparison whose operands have been evaluated.
pub struct Test {
    question: Question,
    is_negated: bool,
}

impl Test {
    pub fn has_type(value: Register, types: Types) -> Self {
        Test { question: Question::HasType(value, types), is_negated: false }
    }
}

impl<'a> Lowering<'_, 'a> {
    /// Jumps to `target` if the expression's truth is `when`.
    pub(super) fn branch(&mut self, expression: &'a Expression<'a>, when: bool, target: Label) {
        match expression.without_parentheses() {
            Expression::UnaryExpression(it) if it.operator.is_not() => {
                self.branch(&it.argument, !when, target);
            }
            Expression::LogicalExpression(it) if !it.operator.is_coalesce() => {
                let (decides, end) = (it.operator.is_or(), self.label());
                self.branch(&it.left, decides, if decides == when { target } else { end });
                self.branch(&it.right, when, target);
                self.bind(end);
            }
            Expression::ConditionalExpression(it) => self.either(
                &it.test,
                |this| this.branch(&it.consequent, when, target),
                |this| this.branch(&it.alternate, when, target),
            ),
            Expression::SequenceExpression(it) => {
                let last = self.all_but_last(it);
                self.branch(last, when, target);
            }
            Expression::BinaryExpression(it) if let Some(test) = self.test(it) => {
                self.branch_on(test, when, target);
            }
            Expression::CallExpression(it) if let Some(test) = self.intrinsic_test(it) => {
                self.branch_on(test, when, target);
            }
            other => match self.value(other) {
                Value::Constant(constant) if constant.is_truthy() == when => self.jump(target),
                Value::Constant(_) => {}
                Value::Register(value) if when => self.emit(JumpIf { value, target }),
                Value::Register(value) => self.emit(JumpUnless { value, target }),
            },
        }
    }

    pub(super) fn either(
        &mut self,
        test: &'a Expression<'a>,
        consequent: impl FnOnce(&mut Self),
        alternate: impl FnOnce(&mut Self),
    ) {
        let (otherwise, end) = (self.label(), self.label());
        self.branch(test, false, otherwise);
        consequent(self);
        self.jump(end);
        self.bind(otherwise);
        alternate(self);
        self.bind(end);
    }

    /// What `a && b` or `a || b` gives without evaluating `b`, if that is always the same.
    pub(super) fn early_result(&self, it: &LogicalExpression) -> Option<bool> {
        const DEEPEST: usize = 32;
        let is_known = !it.operator.is_coalesce() && is_condition(&it.left, DEEPEST);
        (is_known && !self.is_compact()).then_some(it.operator.is_or())
    }

    /// Evaluates the operands, if this is a comparison.
    pub(super) fn test(&mut self, it: &'a BinaryExpression<'a>) -> Option<Test> {
        let (relation, is_negated) = match it.operator {
            BinaryOperator::LessThan => (Relation::Less, false),
            BinaryOperator::LessEqualThan => (Relation::LessOrEqual, false),
            BinaryOperator::GreaterThan => (Relation::Greater, false),
            BinaryOperator::GreaterEqualThan => (Relation::GreaterOrEqual, false),
            BinaryOperator::Equality => (Relation::Equal, false),
            BinaryOperator::Inequality => (Relation::Equal, true),
            BinaryOperator::StrictEquality => (Relation::StrictEqual, false),
            BinaryOperator::StrictInequality => (Relation::StrictEqual, true),
            _ => return None,
        };
        let typeof_test =
            as_typeof_test(&it.left, &it.right).or_else(|| as_typeof_test(&it.right, &it.left));
        if let Some((operand, types)) = typeof_test.filter(|_| it.operator.is_equality()) {
            let value = self.value_if_defined(operand);
            return Some(Test {
                question: Question::HasType(self.in_register(value), types),
                is_negated,
            });
        }
        let (left, right) = (self.value(&it.left), self.value(&it.right));
        self.at(it.right.span());
        let folded = left
            .constant()
            .zip(right.constant())
            .and_then(|(left, right)| left.binary(it.operator, right));
        Some(match folded {
            Some(result) => {
                Test { question: Question::Known(result.is_truthy()), is_negated: false }
            }
            None => Test { question: self.question(relation, left, right), is_negated },
        })
    }

    fn question(&mut self, relation: Relation, left: Value, right: Value) -> Question {
        if left.constant().is_some() && right.constant().is_none() {
            return self.question(relation.mirrored(), right, left);
        }
        let left = self.in_register(left);
        match (relation, right.constant()) {
            (Relation::Equal, Some(constant)) if constant.is_nullish() => {
                Question::HasType(left, NULLISH)
            }
            (Relation::StrictEqual, Some(Constant::Null)) => Question::HasType(left, Types::NULL),
            (Relation::StrictEqual, Some(Constant::Undefined)) => {
                Question::HasType(left, Types::UNDEFINED)
            }
            _ => Question::Related(relation, left, right),
        }
    }

    pub(super) fn jump_if_same(&mut self, left: Register, right: Value, target: Label) {
        let question = self.question(Relation::StrictEqual, left.into(), right);
        self.branch_on(Test { question, is_negated: false }, true, target);
    }

    fn branch_on(&mut self, test: Test, when: bool, target: Label) {
        let when = when != test.is_negated;
        let jump = match test.question {
            Question::Known(answer) if answer == when => return self.jump(target),
            Question::Known(_) => return,
            Question::HasType(value, NULLISH) => JumpIfNullish { value, target },
            Question::HasType(value, Types::NULL) => JumpIfNull { value, target },
            Question::HasType(value, Types::UNDEFINED) => JumpIfUndefined { value, target },
            Question::HasType(value, types) => JumpIfType { value, types, target },
            Question::Related(relation, left, right) => {
                self.jump_if_related(relation, left, right, target)
            }
        };
        let jump = if when { Some(jump) } else { opposite(&jump) };
        self.emit(jump.expect("every comparison has an opposite"));
    }

    fn jump_if_related(
        &mut self,
        relation: Relation,
        left: Register,
        right: Value,
        target: Label,
    ) -> Instruction {
        match (relation, right.constant()) {
            (Relation::StrictEqual, Some(Constant::Hole)) => JumpIfHole { value: left, target },
            (Relation::StrictEqual, Some(Constant::Boolean(false))) => {
                JumpIfFalse { value: left, target }
            }
            (_, Some(constant)) if let Some(right) = constant.small_integer() => match relation {
                Relation::Less => JumpIfLessInt { left, right, target },
                Relation::LessOrEqual => JumpIfLessOrEqualInt { left, right, target },
                Relation::Greater => JumpIfGreaterInt { left, right, target },
                Relation::GreaterOrEqual => JumpIfGreaterOrEqualInt { left, right, target },
                Relation::Equal => JumpIfEqualInt { left, right, target },
                Relation::StrictEqual => JumpIfStrictEqualInt { left, right, target },
            },
            _ => {
                let right = self.in_register(right);
                match relation {
                    Relation::Less => JumpIfLess { left, right, target },
                    Relation::LessOrEqual => JumpIfLessOrEqual { left, right, target },
                    Relation::Greater => JumpIfGreater { left, right, target },
                    Relation::GreaterOrEqual => JumpIfGreaterOrEqual { left, right, target },
                    Relation::Equal => JumpIfEqual { left, right, target },
                    Relation::StrictEqual => JumpIfStrictEqual { left, right, target },
                }
            }
        }
    }

    pub(super) fn test_value(&mut self, test: Test) -> Value {
        let value = match test.question {
            Question::Known(answer) => return Constant::Boolean(answer != test.is_negated).into(),
            Question::HasType(value, types) => {
                let types = if test.is_negated { types.complement() } else { types };
                return self.compute(|to| IsType { to, value, types }).into();
            }
            // The fast loop saves room by knowing an order only as a jump.
            Question::Related(relation, ..) if relation.is_order() && !self.is_compact() => {
                let (result, end) = (self.copy(Constant::Boolean(true)), self.label());
                self.branch_on(test, true, end);
                self.move_to(result, Constant::Boolean(false));
                self.bind(end);
                return result.into();
            }
            Question::Related(relation, left, right) => {
                let right = self.in_register(right);
                self.compute(|to| match relation {
                    Relation::Less => Less { to, left, right },
                    Relation::LessOrEqual => LessOrEqual { to, left, right },
                    Relation::Greater => Greater { to, left, right },
                    Relation::GreaterOrEqual => GreaterOrEqual { to, left, right },
                    Relation::Equal => Equal { to, left, right },
                    Relation::StrictEqual => StrictEqual { to, left, right },
                })
            }
        };
        if test.is_negated { self.compute(|to| Not { to, value }) } else { value }.into()
    }
}

/// Whether it is a boolean that is cheaper to jump on than to compute, as far as `depth` levels tell.
fn is_condition(expression: &Expression, depth: usize) -> bool {
    match expression.without_parentheses() {
        Expression::UnaryExpression(it) => it.operator.is_not(),
        Expression::BinaryExpression(it) => it.operator.is_equality() || it.operator.is_compare(),
        Expression::LogicalExpression(it) if depth > 0 && !it.operator.is_coalesce() => {
            is_condition(&it.right, depth - 1) && is_condition(&it.left, depth - 1)
        }
        _ => false,
    }
}

/// The operand and the types, if these are the sides of `typeof operand === "name"`.
fn as_typeof_test<'a>(
    left: &'a Expression<'a>,
    right: &Expression,
) -> Option<(&'a Expression<'a>, Types)> {
    let (Expression::UnaryExpression(unary), Expression::StringLiteral(name)) =
        (left.without_parentheses(), right)
    else {
        return None;
    };
    let types = match name.value.as_str() {
        "undefined" => Types::UNDEFINED,
        "object" => Types::OBJECT | Types::NULL,
        "boolean" => Types::BOOLEAN,
        "number" => Types::NUMBER,
        "string" => Types::STRING,
        "symbol" => Types::SYMBOL,
        "bigint" => Types::BIGINT,
        "function" => Types::FUNCTION,
        _ => return None,
    };
    unary.operator.is_typeof().then_some((&unary.argument, types))
}
