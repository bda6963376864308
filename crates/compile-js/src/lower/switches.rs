//! `switch`: a binary search where the cases are small integers, and otherwise a test for each.

use mote_isa::js::Instruction::*;
use mote_isa::js::Types;
use oxc::ast::ast::*;

use super::{Lowering, Value};
use crate::constant::Constant;
use crate::ir::{Label, Register};
use crate::scopes::ScopeKind;

/// With fewer cases, testing each in turn is as quick on average.
const LEAST_SEARCHED: usize = 8;
/// The search ends by testing this many in turn, at most.
const LONGEST_RUN: usize = 3;

impl<'a> Lowering<'_, 'a> {
    pub(super) fn switch(&mut self, it: &'a SwitchStatement<'a>) {
        let subject = self.register(&it.discriminant);
        self.breakable(&[], |this, end| {
            this.within(it.span, ScopeKind::Block, |this| {
                it.cases.iter().for_each(|case| this.hoist_functions(&case.consequent));
                let cases: Vec<_> = it.cases.iter().map(|case| (case, this.label())).collect();
                let default = cases.iter().find(|(case, _)| case.test.is_none());
                let tests =
                    cases.iter().filter_map(|(case, label)| Some((case.test.as_ref()?, *label)));
                this.dispatch(subject, tests.collect(), default.map_or(end, |&(_, label)| label));
                for (case, label) in cases {
                    this.bind(label);
                    this.statements(&case.consequent);
                }
            });
        });
    }

    fn dispatch(
        &mut self,
        subject: Register,
        tests: Vec<(&'a Expression<'a>, Label)>,
        default: Label,
    ) {
        let integers = tests.iter().map(|&(test, label)| Some((self.case_integer(test)?, label)));
        match integers.collect::<Option<Vec<_>>>() {
            Some(mut cases) if cases.len() >= LEAST_SEARCHED => {
                cases.sort_by_key(|&(value, _)| value);
                cases.dedup_by_key(|&mut (value, _)| value);
                self.emit(JumpIfType {
                    value: subject,
                    types: Types::NUMBER.complement(),
                    target: default,
                });
                self.search(subject, &cases, default);
            }
            _ => {
                for (test, label) in tests {
                    let value = self.value(test);
                    self.jump_if_same(subject, value, label);
                }
                self.jump(default);
            }
        }
    }

    fn case_integer(&mut self, test: &'a Expression<'a>) -> Option<i32> {
        let is_simple = |it: &Expression| it.is_number_literal() || it.is_identifier_reference();
        if !is_simple(test)
            && !matches!(test, Expression::UnaryExpression(it) if is_simple(&it.argument))
        {
            return None;
        }
        // Such an expression leaves no trace but its steps.
        let start = self.code.steps.len();
        let value = self.value(test);
        let is_free = self.code.steps.drain(start..).len() == 0;
        Value::constant(&value).filter(|_| is_free).and_then(Constant::small_integer)
    }

    fn search(&mut self, left: Register, cases: &[(i32, Label)], default: Label) {
        if cases.len() <= LONGEST_RUN {
            for &(right, target) in cases {
                self.emit(JumpIfStrictEqualInt { left, right, target });
            }
            return self.jump(default);
        }
        let (low, high) = cases.split_at(cases.len() / 2);
        let jump = |target| JumpIfGreaterOrEqualInt { left, right: high[0].0, target };
        self.skipping(jump, |this| this.search(left, low, default));
        self.search(left, high, default);
    }
}
