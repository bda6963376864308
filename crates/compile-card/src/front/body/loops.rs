//! Loops.

use super::Checker;
use super::jumps::{Jump, TargetKind};
use super::locals::Finality;
use super::value::{BOOLEAN, SHORT, Value};
use crate::front::errors::Checked;
use crate::front::syntax::ast;
use crate::tree::{Comparison, Expression, ExpressionKind, Operator, Place, Statement};

impl<'a> Checker<'a> {
    pub(super) fn repetition(&mut self, syntax: &'a ast::Loop) -> Checked<Statement> {
        let label = self.open_target(TargetKind::Loop);
        let condition =
            syntax.condition.as_ref().map(|condition| self.condition(condition)).transpose();
        let always = match &condition {
            Ok(Some(condition)) => condition.as_constant().map(|constant| constant != 0),
            Ok(None) => Some(true),
            Err(_) => None,
        };
        self.is_flow_unknown |= condition.is_err();
        if syntax.tests_first && always == Some(false) {
            self.unreachable(&syntax.body);
        }
        let steps =
            Vec::from_iter(syntax.step.iter().map(|step| Ok(self.expression(step)?.expression)));
        let body = self.branch(&syntax.body);
        self.land(Jump::Continue(label));
        self.is_reachable = (self.is_reachable || syntax.tests_first) && always != Some(true);
        self.close_target(label);
        let step = steps.into_iter().collect::<Checked<_>>()?;
        Ok(Statement::Loop {
            label,
            tests_first: syntax.tests_first,
            condition: condition?,
            body,
            step,
        })
    }

    /// Lowered to a loop over an index (JLS 14.14.2).
    pub(super) fn for_each(
        &mut self,
        variable: &'a ast::Variable,
        array: &'a ast::Expression,
        body: &'a ast::Statement,
    ) -> Checked<Statement> {
        let span = &array.span;
        let array =
            self.value(array).and_then(|array| Ok((self.element_types(&array, span)?, array)));
        let array_type = array.as_ref().map(|(_, array)| array.ty).map_err(|&reported| reported);
        let (saved, index) = (self.temporary(array_type, span), self.temporary(Ok(SHORT), span));

        let label = self.open_target(TargetKind::Loop);
        let ty = match (variable.ty.is_inferred(), &array) {
            (true, Ok((elements, _))) => Ok(elements[0]),
            (true, &Err(reported)) => Err(reported),
            (false, _) => self.symbols.resolve_type(&variable.ty, self.scope),
        };
        let local = self.declare(&variable.name, ty, Finality::of_assigned(variable.modifiers));
        if let (true, Ok((elements, _))) = (variable.ty.is_inferred(), &array) {
            self.locals[local.0].also = elements[1..].to_vec();
        }
        let mut body = self.branch(body);
        self.land(Jump::Continue(label));
        self.is_reachable = true;
        self.close_target(label);

        let (ty, (elements, array)) = (ty?, array?);
        let node = |kind, ty| Box::new(Expression::new(kind, ty, span));
        let read = |local, ty| node(ExpressionKind::Read(Place::Local(local)), ty);
        let element = Place::Element { array: read(saved, array.ty), index: read(index, SHORT) };
        let element = Value {
            also: elements[1..].to_vec(),
            ..Value::new(ExpressionKind::Read(element), elements[0], span)
        };
        body.insert(
            0,
            Statement::assign(Place::Local(local), ty, self.assign_to(element, ty, span)?, span),
        );
        let length = node(ExpressionKind::Length(read(saved, array.ty)), SHORT);
        let condition = Some(*node(
            ExpressionKind::Compare(Comparison::Less, read(index, SHORT), length),
            BOOLEAN,
        ));
        let operand = node(ExpressionKind::Constant(1), SHORT);
        let step = ExpressionKind::Update {
            place: Place::Local(index),
            operator: Operator::Add,
            operand,
            gives_old: false,
        };
        Ok(Statement::Block(vec![
            Statement::assign(Place::Local(saved), array.ty, array.expression, span),
            Statement::assign(
                Place::Local(index),
                SHORT,
                *node(ExpressionKind::Constant(0), SHORT),
                span,
            ),
            Statement::Loop {
                label,
                tests_first: true,
                condition,
                body,
                step: vec![*node(step, SHORT)],
            },
        ]))
    }
}
