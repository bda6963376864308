//! Jumps on a value. Integers that are too many or too far apart for one instruction become a tree.

use mote_isa::beam::{Case, Instruction as I, Register, Types};

use super::builtins::Builtin;
use super::conditions::Relation;
use super::{Lowerer, Result};
use crate::ir::{Label, MOST_LIST, Value};
use crate::read::{Code, Operand};
use crate::term::Term;

const MOST_CASES: usize = MOST_LIST / Case::SIZE;
/// So few are compared one by one.
const FEW: usize = 3;

impl Lowerer<'_> {
    pub(super) fn select(
        &mut self,
        code: Code,
        value: &Value,
        list: &[Operand],
        or: Label,
    ) -> Result {
        let mut cases = Vec::new();
        for case in list.chunks(2) {
            let [key, Operand::Label(label)] = case else { return Err(self.malformed()) };
            let Value::Constant(key) = self.value(key)? else { return Err(self.malformed()) };
            cases.push((key, self.label(*label)));
        }
        cases.sort_by(|(left, _), (right, _)| left.key_order(right));
        cases.dedup_by(|(left, _), (right, _)| left == right);
        if let (Code::SelectVal, Some(known)) = (code, self.known.value(value)) {
            let to = cases.iter().find(|(key, _)| key == known).map_or(or, |&(_, label)| label);
            self.emit(I::Jump { to });
            return Ok(());
        }
        let value = self.near(value)?;
        if code == Code::SelectTupleArity {
            if !cases.iter().all(|(key, _)| is_case(key)) {
                self.count(usize::MAX)?;
            }
            for cases in cases.chunks(MOST_CASES) {
                self.emit(I::SelectArity { value, cases: cases.to_vec() });
            }
            self.emit(I::Jump { to: or });
            return Ok(());
        }
        let (atoms, rest): (Vec<_>, Vec<_>) =
            cases.into_iter().partition(|(key, _)| key.as_atom().is_some());
        let (integers, rest): (Vec<_>, Vec<_>) =
            rest.into_iter().partition(|(key, _)| key.as_integer().is_some());
        for cases in atoms.chunks(MOST_CASES) {
            self.emit(I::SelectAtom { value, cases: cases.to_vec() });
        }
        self.compare_each(value, &rest)?;
        self.select_integer(value, &integers, or)
    }

    fn compare_each(&mut self, value: Register, cases: &[(Term, Label)]) -> Result {
        cases.iter().try_for_each(|(key, label)| {
            self.compare(Relation::NotSame, &value.into(), &key.clone().into(), *label)
        })
    }

    fn select_integer(&mut self, value: Register, cases: &[(Term, Label)], or: Label) -> Result {
        let is_short = (1..=MOST_CASES).contains(&cases.len());
        if is_short && cases.iter().all(|(key, _)| is_case(key)) {
            self.emit(I::SelectInt { value, cases: cases.to_vec() });
        } else if cases.len() <= FEW {
            self.compare_each(value, cases)?;
        } else if let Some(rebased) = is_short.then(|| rebase(cases)).flatten() {
            self.scoped(|this| {
                let (offset, least) = (this.scratch()?, cases[0].0.clone());
                this.is_type(&value.into(), Types::INTEGER, or)?;
                this.builtin(Builtin::Subtract, offset, &[value.into(), least.into()], Some(or))?;
                this.emit(I::SelectInt { value: offset, cases: rebased });
                Ok(())
            })?;
        } else {
            let ((low, high), upper) = (cases.split_at(cases.len() / 2), self.body.new_label());
            self.compare(Relation::Less, &value.into(), &high[0].0.clone().into(), upper)?;
            self.select_integer(value, low, or)?;
            self.place(upper);
            return self.select_integer(value, high, or);
        }
        self.emit(I::Jump { to: or });
        Ok(())
    }
}

fn is_case(key: &Term) -> bool {
    matches!(key, Term::Small(0..=0xffff))
}

/// The cases less the first, if an instruction can then hold them.
fn rebase(cases: &[(Term, Label)]) -> Option<Vec<(Term, Label)>> {
    let least = cases.first()?.0.as_integer()?;
    let offset = |key: &Term| Some(Term::integer(key.as_integer()? - &least)).filter(is_case);
    cases.iter().map(|(key, label)| Some((offset(key)?, *label))).collect()
}
