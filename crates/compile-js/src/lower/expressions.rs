//! Expressions, for their value or for their effect.

use mote_isa::js::Instruction::*;
use oxc::ast::ast::*;
use oxc::span::GetSpan;

use super::functions::FunctionName;
use super::{Lowering, Value};
use crate::constant::Constant;
use crate::ir::{Label, Register};
use crate::scopes::hidden;

impl<'a> Lowering<'_, 'a> {
    pub(super) fn register(&mut self, expression: &'a Expression<'a>) -> Register {
        let value = self.value(expression);
        self.in_register(value)
    }

    pub(super) fn value_to(&mut self, to: Register, expression: &'a Expression<'a>) {
        let value = self.value(expression);
        self.move_to(to, value);
    }

    pub(super) fn value(&mut self, expression: &'a Expression<'a>) -> Value {
        if let Some(constant) = Constant::of_literal(expression) {
            return constant.into();
        }
        if let Some(member) = expression.as_member_expression() {
            let place = self.member_place(member);
            return self.read(&place);
        }
        match expression {
            Expression::Identifier(it) => {
                let name = self.name(it.name.as_str(), it.span);
                self.read_identifier(&name)
            }
            Expression::ThisExpression(it) => self.read_hidden(hidden::THIS, it.span).into(),
            Expression::NewTarget(it) => self.read_hidden(hidden::NEW_TARGET, it.span).into(),
            Expression::ParenthesizedExpression(it) => self.value(&it.expression),
            Expression::SequenceExpression(it) => {
                let last = self.all_but_last(it);
                self.value(last)
            }
            Expression::BigIntLiteral(it) => self.bigint(it).into(),
            Expression::RegExpLiteral(it) => self.regular_expression(it).into(),
            Expression::TemplateLiteral(it) => self.template(it),
            Expression::ArrayExpression(it) => self.array_literal(it).into(),
            Expression::ObjectExpression(it) => self.object_literal(it).into(),
            Expression::FunctionExpression(_)
            | Expression::ArrowFunctionExpression(_)
            | Expression::ClassExpression(_) => self.named_value(expression, &FunctionName::of("")),
            Expression::UnaryExpression(it) => self.unary(it),
            Expression::BinaryExpression(it) => self.binary(it),
            Expression::PrivateInExpression(it) => self.has_private(it).into(),
            Expression::LogicalExpression(it) => self.logical(it),
            Expression::ConditionalExpression(it) => self.conditional(it).into(),
            Expression::UpdateExpression(it) => self.update(it, !it.prefix),
            Expression::AssignmentExpression(it) => self.assignment(it),
            Expression::CallExpression(it) => self.call(it),
            Expression::NewExpression(it) => self.new_expression(it).into(),
            Expression::TaggedTemplateExpression(it) => self.tagged_template(it).into(),
            Expression::ChainExpression(it) => {
                self.chain(Constant::Undefined, |this| this.chain_element(&it.expression)).into()
            }
            Expression::ImportExpression(it) => self.import_call(it).into(),
            Expression::ImportMeta(it) => self.import_meta(it.span),
            Expression::YieldExpression(it) => self.yield_expression(it).into(),
            Expression::AwaitExpression(it) => self.await_expression(it).into(),
            _ => self.unsupported(expression.span()),
        }
    }

    pub(super) fn effect(&mut self, expression: &'a Expression<'a>) {
        match expression.without_parentheses() {
            Expression::UpdateExpression(it) => _ = self.update(it, false),
            Expression::SequenceExpression(it) => {
                it.expressions.iter().for_each(|it| self.effect(it))
            }
            Expression::LogicalExpression(it) if !it.operator.is_coalesce() => {
                let end = self.label();
                self.branch(&it.left, it.operator.is_or(), end);
                self.effect(&it.right);
                self.bind(end);
            }
            Expression::ConditionalExpression(it) => self.either(
                &it.test,
                |this| this.effect(&it.consequent),
                |this| this.effect(&it.alternate),
            ),
            other => _ = self.value(other),
        }
    }

    /// Runs the expressions before the last, and gives that one.
    pub(super) fn all_but_last(
        &mut self,
        sequence: &'a SequenceExpression<'a>,
    ) -> &'a Expression<'a> {
        let last = sequence.expressions.len() - 1;
        sequence.expressions[..last].iter().for_each(|it| self.effect(it));
        &sequence.expressions[last]
    }

    fn conditional(&mut self, it: &'a ConditionalExpression<'a>) -> Register {
        let result = self.code.new_register();
        self.either(
            &it.test,
            |this| this.value_to(result, &it.consequent),
            |this| this.value_to(result, &it.alternate),
        );
        result
    }

    fn logical(&mut self, it: &'a LogicalExpression<'a>) -> Value {
        if let Some(early) = self.early_result(it) {
            let (result, end) = (self.copy(Constant::Boolean(early)), self.label());
            self.branch(&it.left, early, end);
            self.value_to(result, &it.right);
            self.bind(end);
            return result.into();
        }
        let left = self.value(&it.left);
        if let Some(constant) = left.constant() {
            let is_decided = match it.operator {
                LogicalOperator::And => !constant.is_truthy(),
                LogicalOperator::Or => constant.is_truthy(),
                LogicalOperator::Coalesce => !constant.is_nullish(),
            };
            return if is_decided { left } else { self.value(&it.right) };
        }
        self.short_circuit(it.operator, left, |this| this.value(&it.right))
    }

    pub(super) fn short_circuit(
        &mut self,
        operator: LogicalOperator,
        left: Value,
        right: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let value = self.copy(left);
        let jump = |target| match operator {
            LogicalOperator::And => JumpUnless { value, target },
            LogicalOperator::Or => JumpIf { value, target },
            LogicalOperator::Coalesce => JumpUnlessNullish { value, target },
        };
        self.skipping(jump, |this| {
            let right = right(this);
            this.move_to(value, right);
        });
        value.into()
    }

    /// An optional chain, whose value is `cut_short` if a `?.` in it meets null or undefined.
    pub(super) fn chain(
        &mut self,
        cut_short: Constant,
        links: impl FnOnce(&mut Self) -> Value,
    ) -> Register {
        let (result, exit, end) = (self.code.new_register(), self.label(), self.label());
        let value = self.with_chain_exit(exit, links);
        self.move_to(result, value);
        self.jump(end);
        self.bind(exit);
        self.move_to(result, cut_short);
        self.bind(end);
        result
    }

    pub(super) fn with_chain_exit(
        &mut self,
        exit: Label,
        links: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let outer = self.chain_exit.replace(exit);
        let value = links(self);
        self.chain_exit = outer;
        value
    }

    pub(super) fn chain_element(&mut self, element: &'a ChainElement<'a>) -> Value {
        match (element, element.as_member_expression()) {
            (ChainElement::CallExpression(it), _) => self.call(it),
            (_, Some(member)) => {
                let place = self.member_place(member);
                self.read(&place)
            }
            _ => self.unsupported(element.span()),
        }
    }

    pub(super) fn leave_chain_if(&mut self, is_optional: bool, value: Register) {
        if let Some(target) = self.chain_exit.filter(|_| is_optional) {
            self.emit(JumpIfNullish { value, target });
        }
    }
}
