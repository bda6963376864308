//! BEAM's float instructions, as ordinary arithmetic. That converts an integer if the other side is
//! a float, so most conversions can be left to it.

use mote_isa::beam::{Native, Register};

use super::builtins::Builtin;
use super::{Lowerer, Result};
use crate::read::{Code, Op, Operand};
use crate::term::Term;

impl<'a> Lowerer<'a> {
    pub(super) fn lower_float(&mut self, op: &'a Op) -> Result<bool> {
        match (op.code, &op.operands[..]) {
            (Code::Fclearerror | Code::Fcheckerror, _) => {}
            (Code::Fconv, [from, to]) => {
                let (from, to) = (self.value(from)?, self.register(to)?);
                self.assign(to, &from)?;
                self.unconverted.insert(to);
            }
            (Code::Fmove, [from, to]) => {
                if let Operand::Float(_) = from {
                    self.convert(self.register(from)?)?;
                }
                let to = self.register(to)?;
                self.assign(to, &self.value(from)?)?;
                self.unconverted.remove(&to);
            }
            (Code::Fnegate, [fail, from, to]) => {
                self.convert(self.register(from)?)?;
                self.operate(
                    Builtin::Native(Native::Negate),
                    fail,
                    std::slice::from_ref(from),
                    to,
                )?;
            }
            (Code::Fdiv, [fail, inputs @ .., to]) => {
                self.operate(Builtin::Native(Native::Quotient), fail, inputs, to)?;
            }
            (Code::Fadd | Code::Fsub | Code::Fmul, [fail, left, right, to]) => {
                if self.unconverted.contains(&self.register(left)?) {
                    self.convert(self.register(right)?)?;
                }
                let builtin = match op.code {
                    Code::Fadd => Builtin::Add,
                    Code::Fsub => Builtin::Subtract,
                    _ => Builtin::Multiply,
                };
                self.operate(builtin, fail, &[left.clone(), right.clone()], to)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn operate(
        &mut self,
        builtin: Builtin,
        fail: &Operand,
        inputs: &[Operand],
        to: &Operand,
    ) -> Result {
        let (on_fail, to) = (self.on_fail(fail), self.register(to)?);
        self.unconverted.remove(&to);
        self.builtin(builtin, to, &self.values(inputs)?, on_fail)
    }

    /// Unlike `float/1`, a product fails with `badarith`.
    fn convert(&mut self, register: Register) -> Result {
        if !self.unconverted.remove(&register) {
            return Ok(());
        }
        let one = Term::Float(1f64.to_bits());
        self.scoped(|this| {
            this.builtin(Builtin::Multiply, register, &[register.into(), one.into()], None)
        })
    }
}
