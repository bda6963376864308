//! Statements, and the jumps out of them.

use mote_isa::card::Type;

use super::Lowering;
use super::exceptions::Finally;
use super::range::Range;
use crate::back::ir::{BlockId, Operation, Value};
use crate::tree::{Arm, Comparison, Expression, LabelId, Statement};

/// Where a statement that ends abruptly is going.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    Break(LabelId),
    Continue(LabelId),
    Return,
}

pub enum Scope {
    Target(Destination, BlockId),
    Finally(Finally),
}

impl<'a> Lowering<'a> {
    pub(super) fn statements(&mut self, statements: &'a [Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &'a Statement) {
        match statement {
            Statement::Expression(expression) => self.effect(expression),
            Statement::Block(statements) => self.statements(statements),
            Statement::If { condition, then, otherwise } => {
                self.either(condition, [then, otherwise], |this, arm| this.statements(arm));
            }
            Statement::Loop { label, tests_first, condition, body, step } => {
                // The test is at the bottom, so that a turn takes one jump.
                let [top, next, test, end] = self.blocks();
                self.jump(if *tests_first { test } else { top });
                self.start(top);
                self.within(Destination::Break(*label), end, |this| {
                    this.within(Destination::Continue(*label), next, |this| this.statements(body));
                });
                self.start(next);
                step.iter().for_each(|step| self.effect(step));
                self.start(test);
                match condition {
                    Some(condition) => self.branch(condition, top, end),
                    None => self.jump(top),
                }
                self.join(end);
            }
            Statement::Switch { label, value, arms } => self.switch(*label, value, arms),
            Statement::Labelled(label, statements) => {
                let [end] = self.blocks();
                self.within(Destination::Break(*label), end, |this| this.statements(statements));
                self.join(end);
            }
            Statement::Break(label) => self.leave(Destination::Break(*label), None),
            Statement::Continue(label) => self.leave(Destination::Continue(*label), None),
            Statement::Return(_, value) => {
                let value = value.as_ref().map(|value| self.value(value, self.function.result));
                self.leave(Destination::Return, value);
            }
            Statement::Throw(exception) => {
                let value = self.reference(exception);
                self.at(&exception.span).exit(Operation::Throw, &[value], &[]);
            }
            Statement::Try { body, catches, finally: None } => self.try_catch(body, catches),
            Statement::Try { body, catches, finally: Some(finally) } => {
                self.try_finally(body, catches, finally);
            }
        }
    }

    fn within(&mut self, destination: Destination, target: BlockId, lower: impl FnOnce(&mut Self)) {
        self.scopes.push(Scope::Target(destination, target));
        lower(self);
        self.scopes.pop();
    }

    /// Goes to a destination, or to the first `finally` on the way.
    pub(super) fn leave(&mut self, destination: Destination, result: Option<Value>) {
        for scope in self.scopes.iter_mut().rev() {
            match scope {
                &mut Scope::Target(it, target) if it == destination => return self.jump(target),
                Scope::Target(..) => {}
                Scope::Finally(finally) => {
                    let entrance = finally.entrance(destination, &mut self.function);
                    if let Some((kept, result)) = finally.result.zip(result) {
                        self.assign(kept, result);
                    }
                    return self.jump(entrance);
                }
            }
        }
        self.exit(Operation::Return, result.as_slice(), &[]);
    }

    fn switch(&mut self, label: LabelId, value: &'a Expression, arms: &'a [Arm]) {
        let [end] = self.blocks();
        let arms: Vec<_> = arms.iter().map(|arm| (arm, self.blocks::<1>()[0])).collect();
        let default = arms.iter().find(|(arm, _)| arm.is_default).map_or(end, |&(_, block)| block);
        let range = self.range(value);
        let cases =
            arms.iter().flat_map(|&(arm, block)| arm.values.iter().map(move |&it| (it, block)));
        let cases: Vec<_> = cases.filter(|&(case, _)| range.contains(case)).collect();

        if range.is_within(Range::SHORT) {
            let value = self.value(value, Type::Number);
            self.dispatch(value, &cases, default);
        } else {
            // Saturating leaves a value alone, unless it gives one of the two extremes.
            let (near, far): (Vec<_>, Vec<_>) = cases
                .iter()
                .partition(|(case, _)| (i16::MIN as i32 + 1..i16::MAX as i32).contains(case));
            let value = self.value(value, Type::Int);
            for (case, target) in far {
                let [next] = self.blocks();
                self.compare_ints(Comparison::Equal, [value, Value::Int(case)], [target, next]);
                self.start(next);
            }
            let value = self.compute(Type::Number, Operation::Saturate, &[value]);
            self.dispatch(value, &near, default);
        }

        self.within(Destination::Break(label), end, |this| {
            for (arm, block) in arms {
                this.start(block);
                this.statements(&arm.body);
            }
        });
        self.join(end);
    }

    /// The cases fit 16 bits.
    pub(super) fn dispatch(&mut self, value: Value, cases: &[(i32, BlockId)], default: BlockId) {
        let (values, mut targets): (_, Vec<_>) =
            cases.iter().map(|&(it, to)| (it as i16, to)).unzip();
        targets.push(default);
        self.exit(Operation::Switch(values), &[value], &targets);
    }
}
