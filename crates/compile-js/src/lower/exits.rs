//! Ways out of a statement: `break`, `continue`, `return` and exceptions, and what runs on the way.

use mote_isa::js::Helper;
use mote_isa::js::Instruction::*;
use oxc::ast::ast::*;
use oxc::span::Span;

use super::patterns::Pattern;
use super::{Lowering, Value};
use crate::constant::Constant;
use crate::ir::{Action, Label, Register};
use crate::scopes::{ScopeKind, hidden};

#[derive(Clone, Copy, PartialEq)]
pub enum Leap {
    Break,
    Continue,
}

pub enum Control<'a> {
    /// `takes_unlabeled` is false for a labelled statement that is no loop or `switch`.
    Target {
        leap: Leap,
        labels: Vec<&'a str>,
        takes_unlabeled: bool,
        target: Label,
    },
    /// An iteration to close, and the handler that is in force outside it.
    Iteration {
        iteration: Register,
        is_async: bool,
        handler: Option<Label>,
    },
    Finally(Finally),
}

/// A `finally` block is there once. `route` says which of `exits` to go on with after it.
pub struct Finally {
    entry: Label,
    route: Register,
    /// What is being returned or thrown.
    value: Register,
    exits: Vec<Exit>,
}

#[derive(Clone, Copy, PartialEq)]
enum Exit {
    Onward,
    Throw,
    /// `depth` is how many controls are still around the target.
    Jump {
        depth: usize,
        target: Label,
    },
    Return,
}

/// What a function does with the value of `return`.
#[derive(Clone, Copy, PartialEq)]
pub enum Returns {
    Plainly,
    FromDerivedConstructor,
    ToPromise(Register),
}

impl<'a> Lowering<'_, 'a> {
    pub(super) fn with_target(
        &mut self,
        leap: Leap,
        labels: &[&'a str],
        takes_unlabeled: bool,
        target: Label,
        body: impl FnOnce(&mut Self),
    ) {
        self.controls.push(Control::Target {
            leap,
            labels: labels.to_vec(),
            takes_unlabeled,
            target,
        });
        body(self);
        self.controls.pop();
    }

    /// Emits a statement that `break` leaves.
    pub(super) fn breakable(&mut self, labels: &[&'a str], body: impl FnOnce(&mut Self, Label)) {
        let end = self.label();
        self.with_target(Leap::Break, labels, true, end, |this| body(this, end));
        self.bind(end);
    }

    pub(super) fn leap(&mut self, wanted: Leap, label: Option<&LabelIdentifier>) {
        let exit = self.controls.iter().enumerate().rev().find_map(|(depth, control)| {
            let Control::Target { leap, ref labels, takes_unlabeled, target } = *control else {
                return None;
            };
            let is_named = label.map_or(takes_unlabeled, |it| labels.contains(&it.name.as_str()));
            (leap == wanted && is_named).then_some(Exit::Jump { depth, target })
        });
        self.leave(exit.expect("oxc has checked that there is a target"), Value::UNDEFINED);
    }

    pub(super) fn return_value(&mut self, value: Value) {
        self.leave(Exit::Return, value);
    }

    /// Whether a `return` here is one instruction.
    pub(super) fn returns_at_once(&self) -> bool {
        self.returns == Returns::Plainly
            && !self.is_async_generator()
            && self.controls.iter().all(|it| matches!(it, Control::Target { .. }))
    }

    fn leave(&mut self, exit: Exit, value: Value) {
        let handler = self.handler;
        self.unwind(exit, value);
        self.handler = handler;
    }

    fn unwind(&mut self, exit: Exit, value: Value) {
        let depth = if let Exit::Jump { depth, .. } = exit { depth } else { 0 };
        for index in (depth..self.controls.len()).rev() {
            match self.controls[index] {
                Control::Target { .. } => {}
                Control::Iteration { iteration, is_async, handler } => {
                    self.handler = handler;
                    if is_async {
                        self.close_async_iteration(iteration);
                    } else {
                        self.call_helper(Helper::CloseIteration, &[iteration]);
                    }
                }
                Control::Finally(ref mut finally) => {
                    let Finally { entry, route, value: kept, .. } = *finally;
                    let number = finally.route_of(exit);
                    if exit == Exit::Return {
                        self.move_to(kept, value);
                    }
                    self.move_to(route, number);
                    return self.jump(entry);
                }
            }
        }
        self.handler = None;
        match exit {
            Exit::Jump { target, .. } => self.jump(target),
            _ => self.finish_return(value),
        }
    }

    fn finish_return(&mut self, value: Value) {
        let is_undefined = value.constant() == Some(&Constant::Undefined);
        let value = match self.returns {
            Returns::Plainly if is_undefined => return self.emit(ReturnUndefined {}),
            Returns::Plainly => self.in_register(value),
            Returns::FromDerivedConstructor if is_undefined => {
                self.read_hidden(hidden::THIS, Span::empty(self.position.offset))
            }
            Returns::FromDerivedConstructor => {
                let (value, this) =
                    (self.in_register(value), self.load(self.binding(hidden::THIS)));
                self.call_helper(Helper::DerivedResult, &[value, this])
            }
            Returns::ToPromise(promise) => {
                let value = self.in_register(value);
                self.call_helper(Helper::ResolvePromise, &[promise, value]);
                promise
            }
        };
        self.emit(Return { value });
    }

    /// Gives the label of the handler for what `body` throws, for [`Self::catch`].
    pub(super) fn protected(&mut self, body: impl FnOnce(&mut Self)) -> Label {
        let label = self.label();
        let outer = self.handler.replace(label);
        body(self);
        self.handler = outer;
        label
    }

    /// Starts a handler, and gives what was thrown.
    pub(super) fn catch(&mut self, handler: Label) -> Register {
        let thrown = self.code.new_register();
        self.push(Action::Catch(handler, thrown));
        // The engine can write only to the frame, and the copy need not be there.
        self.copy(thrown)
    }

    /// Emits code that closes the iteration if it is left early, and gives a label for [`Self::abandon`].
    pub(super) fn iterating(
        &mut self,
        iteration: Register,
        is_async: bool,
        body: impl FnOnce(&mut Self),
    ) -> Label {
        self.controls.push(Control::Iteration { iteration, is_async, handler: self.handler });
        let handler = self.protected(body);
        self.controls.pop();
        handler
    }

    pub(super) fn abandon(&mut self, handler: Label, iteration: Register) {
        let value = self.catch(handler);
        self.call_helper(Helper::AbandonIteration, &[iteration]);
        self.emit(Throw { value });
    }

    pub(super) fn try_statement(&mut self, it: &'a TryStatement<'a>) {
        let Some(finalizer) = &it.finalizer else { return self.try_catch(it) };
        let (entry, route, value) =
            (self.label(), self.code.new_register(), self.code.new_register());
        // Otherwise it would seem to be in use from the start of the function.
        self.move_to(value, Constant::Undefined);
        self.controls.push(Control::Finally(Finally { entry, route, value, exits: Vec::new() }));
        let handler = self.protected(|this| this.try_catch(it));
        let Some(Control::Finally(mut finally)) = self.controls.pop() else {
            unreachable!("controls are pushed and popped in pairs")
        };
        self.move_to(route, finally.route_of(Exit::Onward));
        self.jump(entry);
        let thrown = self.catch(handler);
        self.move_to(value, thrown);
        self.move_to(route, finally.route_of(Exit::Throw));

        self.bind(entry);
        self.finalizer(finalizer);
        let end = self.label();
        let labels: Vec<_> = finally
            .exits
            .iter()
            .map(|&it| if it == Exit::Onward { end } else { self.label() })
            .collect();
        // The throw was added last, and takes no test.
        for (number, &label) in labels[..labels.len() - 1].iter().enumerate().rev() {
            self.jump_if_same(route, Constant::count(number).into(), label);
        }
        self.emit(Throw { value });
        for (&exit, label) in finally.exits.iter().zip(labels) {
            if matches!(exit, Exit::Jump { .. } | Exit::Return) {
                self.bind(label);
                self.leave(exit, value.into());
            }
        }
        self.bind(end);
    }

    fn try_catch(&mut self, it: &'a TryStatement<'a>) {
        let Some(clause) = &it.handler else { return self.block(&it.block) };
        let end = self.label();
        let handler = self.protected(|this| this.block(&it.block));
        self.jump(end);
        let thrown = self.catch(handler);
        self.complete_with(Constant::Undefined);
        self.within(clause.span, ScopeKind::Block, |this| {
            if let Some(parameter) = &clause.param {
                this.assign_pattern(&Pattern::of_binding(&parameter.pattern, true), |_| {
                    thrown.into()
                });
            }
            this.block(&clause.body);
        });
        self.bind(end);
    }
}

impl Finally {
    fn route_of(&mut self, exit: Exit) -> Constant {
        Constant::count(self.exits.iter().position(|&it| it == exit).unwrap_or_else(|| {
            self.exits.push(exit);
            self.exits.len() - 1
        }))
    }
}
