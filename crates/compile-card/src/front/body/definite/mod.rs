//! Definite assignment (JLS 16): a variable is assigned before it is read, and a final one at most once.
//!
//! One pass is enough. A loop can only add assignments, so going round again matters only to final
//! variables, and those are checked where the loop goes back. One that a class captures counts as final.

mod expressions;
mod state;

use self::state::{Slot, State};
use super::jumps::Jump;
use super::locals::{Finality, Local};
use super::{Checker, captures};
use crate::tree::{Arm, Catch, Expression, LabelId, Span, Statement};

pub(super) fn check(
    checker: &Checker,
    statements: &[Statement],
    parameters: usize,
    end: Option<&Span>,
) {
    let mut state = State::unassigned(checker.locals.len() + checker.blank_finals.len());
    (0..parameters).for_each(|parameter| state.assign(Slot(parameter)));
    let mut flow = Flow { checker, state, exits: Vec::new(), final_writes: Vec::new(), loops: 0 };
    flow.statements(statements);
    flow.require_fields(&flow.state, end);
    for (exit, state) in &flow.exits {
        if let Exit::Return(span) = exit {
            flow.require_fields(state, Some(span));
        }
    }
}

#[derive(PartialEq)]
enum Exit<'a> {
    Jump(Jump),
    Return(&'a Span),
}

struct Flow<'a> {
    checker: &'a Checker<'a>,
    state: State,
    /// Those that have not yet met their targets.
    exits: Vec<(Exit<'a>, State)>,
    /// The assignments to final variables so far, apart from those that no path reaches.
    final_writes: Vec<(Slot, &'a Span)>,
    loops: usize,
}

impl<'a> Flow<'a> {
    fn statements(&mut self, statements: &'a [Statement]) {
        for statement in statements {
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &'a Statement) {
        match statement {
            Statement::Expression(expression) => self.expression(expression),
            Statement::Block(statements) => self.statements(statements),
            Statement::If { condition, then, otherwise } => {
                let when_false = self.condition(condition);
                self.statements(then);
                let after_then = std::mem::replace(&mut self.state, when_false);
                self.statements(otherwise);
                self.state.join(&after_then);
            }
            Statement::Loop { label, tests_first, condition, body, step } => {
                self.repetition(*label, *tests_first, condition.as_ref(), body, step);
            }
            Statement::Switch { label, value, arms } => self.switch(*label, value, arms),
            Statement::Labelled(label, body) => {
                self.statements(body);
                self.land(Jump::Break(*label));
            }
            Statement::Break(label) => self.exit(Exit::Jump(Jump::Break(*label))),
            Statement::Continue(label) => self.exit(Exit::Jump(Jump::Continue(*label))),
            Statement::Return(span, value) => {
                value.iter().for_each(|value| self.expression(value));
                self.exit(Exit::Return(span));
            }
            Statement::Throw(value) => {
                self.expression(value);
                self.state.leave();
            }
            Statement::Try { body, catches, finally } => {
                self.attempt(body, catches, finally.as_deref())
            }
        }
    }

    fn exit(&mut self, exit: Exit<'a>) {
        self.exits.push((exit, self.state.leave()));
    }

    fn land(&mut self, jump: Jump) {
        for (_, state) in self.exits.extract_if(.., |(exit, _)| *exit == Exit::Jump(jump)) {
            self.state.join(&state);
        }
    }

    fn repetition(
        &mut self,
        label: LabelId,
        tests_first: bool,
        condition: Option<&'a Expression>,
        body: &'a [Statement],
        step: &'a [Expression],
    ) {
        let writes_before = self.final_writes.len();
        let test = |flow: &mut Self| match condition {
            Some(condition) => flow.condition(condition),
            None => flow.state.unreachable(),
        };
        self.loops += 1;
        let when_false = tests_first.then(|| test(self));
        self.statements(body);
        self.land(Jump::Continue(label));
        step.iter().for_each(|step| self.expression(step));
        let when_false = when_false.unwrap_or_else(|| test(self));
        self.loops -= 1;
        for &(slot, span) in &self.final_writes[writes_before..] {
            let is_outside =
                self.checker.locals.get(slot.0).is_none_or(|local| local.loops <= self.loops);
            if is_outside && self.state.may_be_assigned(slot) {
                self.refuse_second_write(slot, span, "is final, and this loop may assign it again");
            }
        }
        self.state = when_false;
        self.land(Jump::Break(label));
    }

    fn switch(&mut self, label: LabelId, value: &'a Expression, arms: &'a [Arm]) {
        self.expression(value);
        let start = self.state.leave();
        for arm in arms {
            self.state.join(&start);
            self.statements(&arm.body);
        }
        if !arms.iter().any(|arm| arm.is_default) {
            self.state.join(&start);
        }
        self.land(Jump::Break(label));
    }

    fn attempt(
        &mut self,
        body: &'a [Statement],
        catches: &'a [Catch],
        finally: Option<&'a [Statement]>,
    ) {
        let (start, writes_before, exits_before) =
            (self.state.clone(), self.final_writes.len(), self.exits.len());
        // An exception may come before any assignment so far, or after it.
        let interrupted = |flow: &Self| {
            let mut state = start.clone();
            flow.final_writes[writes_before..]
                .iter()
                .for_each(|&(slot, _)| state.perhaps_assign(slot));
            state
        };
        self.statements(body);
        let (mut end, at_catch) = (self.state.leave(), interrupted(self));
        for catch in catches {
            self.state = at_catch.clone();
            self.state.assign(Slot(catch.local.0));
            self.statements(&catch.body);
            end.join(&self.state);
        }
        if let Some(finally) = finally {
            let mut exits = self.exits.split_off(exits_before);
            self.state = interrupted(self);
            self.statements(finally);
            for state in exits.iter_mut().map(|(_, state)| state).chain([&mut end]) {
                state.pass_through(&self.state);
            }
            self.exits.append(&mut exits);
        }
        self.state = end;
    }

    /// Without a place to blame, the error is at the field.
    fn require_fields(&self, state: &State, span: Option<&Span>) {
        for (index, &field) in self.checker.blank_finals.iter().enumerate() {
            let slot = Slot(self.checker.locals.len() + index);
            if state.may_be_unassigned(slot) {
                let span = span.unwrap_or(&self.checker.program[field].span);
                self.refuse(slot, span, "is final, and may not have been given a value");
            }
        }
    }

    /// If the variable is not declared final, the fault lies with the class that captures it.
    fn refuse_second_write(&self, slot: Slot, span: &Span, fault: &str) {
        match self.checker.locals.get(slot.0) {
            Some(Local { name, finality: Finality::Variable, captured_at: Some(span), .. }) => {
                let message =
                    format!("`{name}` is not effectively final, so a class cannot use it");
                self.checker.errors.advise(span, message, captures::REMEDY);
            }
            _ => self.refuse(slot, span, fault),
        }
    }

    fn refuse(&self, slot: Slot, span: &Span, fault: &str) {
        let Checker { locals, blank_finals, program, errors, .. } = self.checker;
        let name = match locals.get(slot.0) {
            Some(local) => local.name,
            None => &program[blank_finals[slot.0 - locals.len()]].name,
        };
        errors.report(span, format!("`{name}` {fault}"));
    }
}
