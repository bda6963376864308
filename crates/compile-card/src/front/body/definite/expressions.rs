//! Definite assignment within expressions (JLS 16.1).

use super::Flow;
use super::state::{Slot, State};
use crate::front::body::locals::{Finality, Local};
use crate::tree::{Expression, ExpressionKind, Place, Span};

impl<'a> Flow<'a> {
    /// Leaves the state for when it is true, and returns that for when it is false.
    pub(super) fn condition(&mut self, condition: &'a Expression) -> State {
        match &condition.kind {
            &ExpressionKind::Constant(constant) => {
                let never = self.never_after(&condition.span);
                if constant == 0 { std::mem::replace(&mut self.state, never) } else { never }
            }
            ExpressionKind::Not(operand) => self.negation(operand),
            ExpressionKind::AndAlso(left, right) => {
                let mut when_false = self.condition(left);
                when_false.join(&self.condition(right));
                when_false
            }
            ExpressionKind::OrElse(left, right) => {
                let when_true = self.negation(left);
                let when_false = self.condition(right);
                self.state.join(&when_true);
                when_false
            }
            ExpressionKind::Conditional { condition, then, otherwise } => {
                let at_otherwise = self.condition(condition);
                let mut when_false = self.condition(then);
                let when_true = std::mem::replace(&mut self.state, at_otherwise);
                when_false.join(&self.condition(otherwise));
                self.state.join(&when_true);
                when_false
            }
            _ => {
                self.expression(condition);
                self.state.clone()
            }
        }
    }

    fn negation(&mut self, condition: &'a Expression) -> State {
        let when_false = self.condition(condition);
        std::mem::replace(&mut self.state, when_false)
    }

    /// The state on the side that a constant condition never takes. The code there is still checked,
    /// and what it declares starts unassigned.
    fn never_after(&self, condition: &Span) -> State {
        let mut state = self.state.unreachable();
        for (index, local) in self.checker.locals.iter().enumerate() {
            if local.offset > condition.bytes.start && self.state.may_be_unassigned(Slot(index)) {
                state.declare(Slot(index));
            }
        }
        state
    }

    pub(super) fn expression(&mut self, expression: &'a Expression) {
        use ExpressionKind::*;
        let span = &expression.span;
        match &expression.kind {
            Constant(_) | Null | This => {}
            Read(place) => {
                let is_covered =
                    place.field().is_none() || self.checker.direct_uses.contains(&span.bytes);
                if let Some(slot) = self.place(place).filter(|_| is_covered) {
                    self.read(slot, span);
                }
            }
            Assign(place, value) => {
                let slot = self.place(place);
                self.expression(value);
                slot.into_iter().for_each(|slot| self.write(slot, span));
            }
            Update { place, operand, .. } => {
                let slot = self.place(place);
                slot.into_iter().for_each(|slot| self.read(slot, span));
                self.expression(operand);
                slot.into_iter().for_each(|slot| self.write(slot, span));
            }
            Not(_) | AndAlso(..) | OrElse(..) => {
                let when_false = self.condition(expression);
                self.state.join(&when_false);
            }
            Conditional { condition, then, otherwise } => {
                let when_false = self.condition(condition);
                self.expression(then);
                let after_then = std::mem::replace(&mut self.state, when_false);
                self.expression(otherwise);
                self.state.join(&after_then);
            }
            Negate(operand)
            | Complement(operand)
            | Convert(operand)
            | Cast(operand)
            | InstanceOf(operand, _)
            | Length(operand)
            | NewArray(operand) => self.expression(operand),
            Binary(_, left, right) | Compare(_, left, right) | Then(left, right) => {
                self.expression(left);
                self.expression(right);
            }
            Call { receiver, arguments, .. } => {
                receiver.as_deref().into_iter().chain(arguments).for_each(|it| self.expression(it));
            }
            New { arguments: list, .. } | ArrayOf(list) => {
                list.iter().for_each(|it| self.expression(it))
            }
        }
    }

    /// Evaluates the parts of a place, and gives its slot if it has one.
    fn place(&mut self, place: &'a Place) -> Option<Slot> {
        match place {
            Place::Local(local) => return Some(Slot(local.0)),
            Place::Static(_) => {}
            Place::Field(object, _) => self.expression(object),
            Place::Element { array, index } => {
                self.expression(array);
                self.expression(index);
            }
        }
        let index =
            self.checker.blank_finals.iter().position(|&field| Some(field) == place.field())?;
        Some(Slot(self.checker.locals.len() + index))
    }

    fn read(&mut self, slot: Slot, span: &Span) {
        if self.state.may_be_unassigned(slot) {
            self.refuse(slot, span, "may not have been given a value");
            self.state.excuse(slot);
        }
    }

    fn write(&mut self, slot: Slot, span: &'a Span) {
        let is_single =
            |local: &Local| local.finality == Finality::Blank || local.captured_at.is_some();
        if self.checker.locals.get(slot.0).is_none_or(is_single) {
            if self.state.may_be_assigned(slot) {
                self.refuse_second_write(slot, span, "is final, and may already have a value");
            } else if self.state.may_be_unassigned(slot) {
                self.final_writes.push((slot, span));
            }
        }
        self.state.assign(slot);
    }
}
