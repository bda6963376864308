//! The `switch` statement, in both its forms (JLS 14.11).

use std::collections::HashSet;

use super::Checker;
use super::jumps::{Jump, TargetKind};
use super::value::INT;
use crate::front::errors::Checked;
use crate::front::syntax::ast;
use crate::tree::{Arm, Statement, Type};

impl<'a> Checker<'a> {
    pub(super) fn switch(
        &mut self,
        value: &'a ast::Expression,
        syntax: &'a [ast::Arm],
    ) -> Checked<Statement> {
        let value = self.integer(value);
        let ty = value.as_ref().map_or(INT, |value| value.java_type());
        let defaults = Vec::from_iter(syntax.iter().flat_map(|arm| &arm.defaults));
        if let Some(second) = defaults.get(1) {
            self.errors.report(second, "this `switch` already has a `default`");
        }
        let label = self.open_target(TargetKind::Switch);
        let mut seen = HashSet::new();
        let mut arms = Vec::new();
        for arm in syntax {
            let values =
                arm.values.iter().flat_map(|case| self.case(case, ty, &mut seen)).collect();
            let mut body = Vec::new();
            self.is_reachable = true;
            self.statements(&arm.body, &mut body);
            if self.is_reachable && !arm.falls_through {
                self.jump(Jump::Break(label));
                body.push(Statement::Break(label));
            }
            arms.push(Arm { values, is_default: !arm.defaults.is_empty(), body });
        }
        self.is_reachable |= defaults.is_empty();
        self.close_target(label);
        Ok(Statement::Switch { label, value: value?.expression, arms })
    }

    fn case(
        &mut self,
        syntax: &'a ast::Expression,
        ty: Type,
        seen: &mut HashSet<i32>,
    ) -> Checked<i32> {
        let value = self.value(syntax)?;
        let Some(constant) = value.as_constant() else {
            return Err(self.errors.report(&syntax.span, "a `case` needs a constant"));
        };
        self.assign_to(value, ty, &syntax.span)?;
        if !seen.insert(constant) {
            return Err(self
                .errors
                .report(&syntax.span, format!("this `switch` already has a case for {constant}")));
        }
        Ok(constant)
    }
}
