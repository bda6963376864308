//! Unary, binary and conditional operators (JLS 15.15 to 15.25).

use super::Checker;
use super::value::{BOOLEAN, BYTE, INT, Java, SHORT, Value, Width, fits, is_integer};
use crate::front::errors::{Checked, Reported};
use crate::front::syntax::ast::{self, Binary, Unary};
use crate::tree::{Comparison, ExpressionKind, Operator, Span, Type};

/// Whether an operator, or its compound assignment, takes operands of these types.
pub fn accepts(operator: Operator, left: Type, right: Type) -> bool {
    let is_logical = matches!(operator, Operator::And | Operator::Or | Operator::Xor);
    is_integer(left) && is_integer(right) || is_logical && left == BOOLEAN && right == BOOLEAN
}

impl<'a> Checker<'a> {
    pub(super) fn unary(
        &mut self,
        operator: Unary,
        operand: &'a ast::Expression,
        span: &Span,
    ) -> Checked<Value> {
        if operator == Unary::Not {
            let operand = self.condition(operand)?;
            return Ok(match operand.as_constant() {
                Some(constant) => Value::constant(constant ^ 1, BOOLEAN, span),
                None => Value::new(ExpressionKind::Not(operand.into()), BOOLEAN, span),
            });
        }
        let operand = self.integer(operand)?;
        let width = operand.width();
        let kind = match (operator, operand.as_constant()) {
            (Unary::Minus, Some(constant)) => ExpressionKind::Constant(constant.wrapping_neg()),
            (Unary::Minus, None) => ExpressionKind::Negate(operand.boxed()),
            (Unary::Complement, Some(constant)) => ExpressionKind::Constant(!constant),
            (Unary::Complement, None) => ExpressionKind::Complement(operand.boxed()),
            _ => {
                let ty = if operand.ty == BYTE { SHORT } else { operand.ty };
                let java = if width == Width::Declared { Java::Same } else { Java::Int };
                return Ok(Value { ty, java, ..operand });
            }
        };
        Ok(Value::promoted(kind, width, span))
    }

    pub(super) fn binary(
        &mut self,
        operator: Binary,
        left: &'a ast::Expression,
        right: &'a ast::Expression,
        span: &Span,
    ) -> Checked<Value> {
        use Operator::{ShiftLeft, ShiftRight, ShiftRightUnsigned};
        let (left, right) = (self.value(left), self.value(right));
        let (left, right) = (left?, right?);
        if !self.can_combine(operator, &left, &right) {
            return Err(self.refuse_operands(left.ty, right.ty, span));
        }
        let width = match operator {
            Binary::Arithmetic(ShiftLeft | ShiftRight | ShiftRightUnsigned) => Some(left.width()),
            Binary::Arithmetic(_) if left.is_integer() => Some(left.width().max(right.width())),
            _ => None,
        };
        let constants = left.as_constant().zip(right.as_constant());
        let folded = constants.and_then(|(left, right)| fold(operator, left, right));
        let (left, right) = (left.boxed(), right.boxed());
        let kind = match (folded, operator) {
            (Some(constant), _) => ExpressionKind::Constant(constant),
            (None, Binary::Arithmetic(operator)) => ExpressionKind::Binary(operator, left, right),
            (None, Binary::Compare(comparison)) => ExpressionKind::Compare(comparison, left, right),
            (None, Binary::AndAlso) => ExpressionKind::AndAlso(left, right),
            (None, Binary::OrElse) => ExpressionKind::OrElse(left, right),
        };
        Ok(match width {
            Some(width) => Value::promoted(kind, width, span),
            None => Value::new(kind, BOOLEAN, span),
        })
    }

    fn can_combine(&self, operator: Binary, left: &Value, right: &Value) -> bool {
        let numbers = left.is_integer() && right.is_integer();
        let booleans = left.ty == BOOLEAN && right.ty == BOOLEAN;
        match operator {
            Binary::Arithmetic(operator) => accepts(operator, left.ty, right.ty),
            Binary::Compare(Comparison::Equal | Comparison::NotEqual) => {
                numbers || booleans || self.symbols.may_overlap(left.ty, right.ty)
            }
            Binary::Compare(_) => numbers,
            Binary::AndAlso | Binary::OrElse => booleans,
        }
    }

    pub(super) fn refuse_operands(&self, left: Type, right: Type, span: &Span) -> Reported {
        let [left, right] = [left, right].map(|ty| self.symbols.type_name(ty));
        self.errors.report(span, format!("this operator cannot take `{left}` and `{right}`"))
    }

    pub(super) fn conditional(
        &mut self,
        condition: &'a ast::Expression,
        then: &'a ast::Expression,
        otherwise: &'a ast::Expression,
        span: &Span,
    ) -> Checked<Value> {
        let (condition, then, otherwise) =
            (self.condition(condition), self.value(then), self.value(otherwise));
        let (condition, then, otherwise) = (condition?, then?, otherwise?);
        let (java, mut types) = if then.is_integer() && otherwise.is_integer() {
            let (java, ty) = common_integer(&then, &otherwise);
            (java, vec![ty])
        } else if then.ty == BOOLEAN && otherwise.ty == BOOLEAN {
            (Java::Same, vec![BOOLEAN])
        } else if then.ty.is_reference() && otherwise.ty.is_reference() {
            let [then, otherwise] = [&then, &otherwise].map(|arm| Vec::from_iter(arm.types()));
            (Java::Same, self.symbols.common_supertypes(&then, &otherwise))
        } else {
            return Err(self.refuse_operands(then.ty, otherwise.ty, span));
        };
        let ty = types.remove(0);
        // An `int` constant may be an arm of a narrower conditional.
        let arm = |arm: Value| match arm.as_constant() {
            Some(_) => self.narrow(arm, ty).into(),
            None => arm.boxed(),
        };
        let kind = match (condition.as_constant(), then.as_constant(), otherwise.as_constant()) {
            (Some(test), Some(then), Some(otherwise)) => {
                let chosen = if test != 0 { then } else { otherwise };
                if java != Java::Same {
                    return Ok(Value::literal(chosen, java, span));
                }
                ExpressionKind::Constant(chosen)
            }
            _ => ExpressionKind::Conditional {
                condition: condition.into(),
                then: arm(then),
                otherwise: arm(otherwise),
            },
        };
        Ok(Value { java, also: types, ..Value::new(kind, ty, span) })
    }
}

fn fold(operator: Binary, left: i32, right: i32) -> Option<i32> {
    match operator {
        Binary::Arithmetic(operator) => operator.apply(left, right),
        Binary::Compare(comparison) => Some(comparison.holds(left.cmp(&right)).into()),
        Binary::AndAlso => Some(left & right),
        Binary::OrElse => Some(left | right),
    }
}

/// The types of a conditional whose arms are numbers (JLS 15.25.2).
fn common_integer(one: &Value, other: &Value) -> (Java, Type) {
    let widest = if one.ty == INT || other.ty == INT { INT } else { SHORT };
    for (arm, rest) in [(one, other), (other, one)] {
        // An `int` constant takes the other arm's type if it fits that.
        let constant =
            rest.as_constant().filter(|_| rest.java_type() == INT && rest.java != Java::Char);
        match (arm.java, arm.ty) {
            (Java::Same, INT) => {}
            (Java::Same, ty) if [BYTE, ty].contains(&rest.java_type()) => return (Java::Same, ty),
            (Java::Same, ty) if constant.is_some_and(|constant| fits(constant, ty)) => {
                return (Java::Same, ty);
            }
            (Java::Char, _)
                if rest.java == Java::Char
                    || constant.is_some_and(|it| u16::try_from(it).is_ok()) =>
            {
                return (Java::Char, widest);
            }
            _ => {}
        }
    }
    let is_declared = one.width().max(other.width()) == Width::Declared;
    (if is_declared { Java::Same } else { Java::Int }, widest)
}
