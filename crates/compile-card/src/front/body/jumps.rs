//! Labels, `break` and `continue`.

use super::Checker;
use crate::front::errors::Checked;
use crate::front::syntax::ast::{self, Name, StatementKind};
use crate::tree::{LabelId, Span, Statement};

pub struct Target<'a> {
    label: LabelId,
    kind: TargetKind<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TargetKind<'a> {
    Loop,
    Switch,
    /// If it names a loop, that is the next target.
    Named {
        name: &'a str,
        is_of_loop: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Jump {
    Break(LabelId),
    Continue(LabelId),
}

impl<'a> Checker<'a> {
    pub(super) fn open_target(&mut self, kind: TargetKind<'a>) -> LabelId {
        let label = LabelId(self.labels_made);
        self.labels_made += 1;
        self.targets.push(Target { label, kind });
        label
    }

    /// What follows the statement can be reached if it has a `break`.
    pub(super) fn close_target(&mut self, label: LabelId) {
        self.targets.pop();
        self.land(Jump::Break(label));
    }

    pub(super) fn land(&mut self, jump: Jump) {
        self.is_reachable |= self.jumps.contains(&jump);
        self.jumps.retain(|&other| other != jump);
    }

    pub(super) fn loops_open(&self) -> usize {
        self.targets.iter().filter(|target| target.kind == TargetKind::Loop).count()
    }

    fn find_label(&self, wanted: &Name) -> Option<usize> {
        self.targets.iter().rposition(
            |it| matches!(it.kind, TargetKind::Named { name, .. } if name == wanted.text),
        )
    }

    pub(super) fn labelled(&mut self, name: &'a Name, body: &'a ast::Statement) -> Statement {
        if self.find_label(name).is_some() {
            self.errors.report(&name.span, format!("the label `{}` is already in use", name.text));
        }
        let is_of_loop =
            matches!(body.kind, Ok(StatementKind::Loop(_) | StatementKind::ForEach(..)));
        let label = self.open_target(TargetKind::Named { name: &name.text, is_of_loop });
        let body = self.branch(body);
        self.close_target(label);
        Statement::Labelled(label, body)
    }

    fn named_target(&self, name: &Name) -> Checked<usize> {
        let unknown =
            || self.errors.report(&name.span, format!("cannot find the label `{}`", name.text));
        self.find_label(name).ok_or_else(unknown)
    }

    pub(super) fn break_out(&mut self, name: Option<&Name>, span: &Span) -> Checked<Statement> {
        let innermost =
            self.targets.iter().rposition(|it| !matches!(it.kind, TargetKind::Named { .. }));
        let index = match name {
            Some(name) => self.named_target(name)?,
            None => innermost.ok_or_else(|| {
                self.errors.report(span, "`break` must be in a loop or a `switch`")
            })?,
        };
        let label = self.targets[index].label;
        self.jump(Jump::Break(label));
        Ok(Statement::Break(label))
    }

    pub(super) fn continue_loop(&mut self, name: Option<&Name>, span: &Span) -> Checked<Statement> {
        let innermost = self.targets.iter().rfind(|target| target.kind == TargetKind::Loop);
        let target = match name {
            Some(name) => match &self.targets[self.named_target(name)?..] {
                [Target { kind: TargetKind::Named { is_of_loop: true, .. }, .. }, target, ..] => {
                    target
                }
                _ => {
                    return Err(self.errors.report(
                        &name.span,
                        format!("`{}` is not the label of a loop", name.text),
                    ));
                }
            },
            None => {
                innermost.ok_or_else(|| self.errors.report(span, "`continue` must be in a loop"))?
            }
        };
        let label = target.label;
        self.jump(Jump::Continue(label));
        Ok(Statement::Continue(label))
    }

    pub(super) fn jump(&mut self, jump: Jump) {
        self.jumps.push(jump);
        self.is_reachable = false;
    }
}
