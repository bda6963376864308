//! Turns BEAM's operands into ones that an instruction can name.
//!
//! Constants and far registers that an instruction cannot name go through scratch registers, which
//! live only while one of BEAM's instructions is lowered.

use mote_isa::beam::{Instruction as I, Register};

use super::{Lowerer, Result};
use crate::Error;
use crate::ir::Value;
use crate::read::Operand;
use crate::term::Term;

impl Lowerer<'_> {
    pub(super) fn register(&self, operand: &Operand) -> Result<Register> {
        let register = match *operand {
            Operand::X(x) => self.registers.x(x),
            Operand::Float(float) => self.registers.float(float),
            Operand::Y(y) => Some(Register::Y(y)),
            _ => return Err(self.malformed()),
        };
        register.ok_or_else(|| self.too_many_values())
    }

    fn too_many_values(&self) -> Error {
        self.error("it has more values at once than Mote has registers (about 240)")
    }

    pub(super) fn value(&self, operand: &Operand) -> Result<Value> {
        match operand {
            Operand::Constant(term) => Ok(term.clone().into()),
            Operand::Unsigned(number) => Ok(Term::integer(*number).into()),
            _ => self.register(operand).map(Value::Register),
        }
    }

    pub(super) fn values(&self, operands: &[Operand]) -> Result<Vec<Value>> {
        operands.iter().map(|operand| self.value(operand)).collect()
    }

    pub(super) fn scratch(&mut self) -> Result<Register> {
        self.registers.scratch().ok_or_else(|| self.too_many_values())
    }

    /// Lowers something with scratch registers that are free again afterwards.
    pub(super) fn scoped(&mut self, lower: impl FnOnce(&mut Self) -> Result) -> Result {
        let mark = self.registers.mark();
        lower(self)?;
        self.registers.release(mark);
        Ok(())
    }

    /// A register that an instruction can name, and that holds the value.
    pub(super) fn near(&mut self, value: &Value) -> Result<Register> {
        match *value {
            Value::Register(register) if is_near(register) => Ok(register),
            _ => {
                let to = self.scratch()?;
                self.push(match value {
                    Value::Register(from) => I::MoveFar { to, from: *from }.into(),
                    Value::Constant(term) => I::Load { to, value: term.clone() }.into(),
                });
                Ok(to)
            }
        }
    }

    pub(super) fn input(&mut self, operand: &Operand) -> Result<Register> {
        self.near(&self.value(operand)?)
    }

    /// The same for a list of sources, which can also hold constants.
    pub(super) fn source(&mut self, value: &Value) -> Result<Value> {
        if is_far(value) { self.near(value).map(Value::Register) } else { Ok(value.clone()) }
    }

    pub(super) fn sources(&mut self, values: &[Value]) -> Result<Vec<Value>> {
        values.iter().map(|value| self.source(value)).collect()
    }

    /// A register for the next instruction to write, whose value then ends up in `to`.
    pub(super) fn target(&mut self, to: Register) -> Result<Register> {
        if is_near(to) {
            return Ok(to);
        }
        let from = self.scratch()?;
        self.pending.insert(0, I::MoveFar { to, from }.into());
        Ok(from)
    }

    pub(super) fn output(&mut self, operand: &Operand) -> Result<Register> {
        self.target(self.register(operand)?)
    }

    pub(super) fn assign(&mut self, to: Register, value: &Value) -> Result {
        self.scoped(|this| {
            match value {
                Value::Register(from) if *from == to => {}
                &Value::Register(from) if is_near(to) && is_near(from) => {
                    this.emit(I::Move { to, from });
                }
                &Value::Register(from) => this.emit(I::MoveFar { to, from }),
                Value::Constant(term)
                    if matches!(to, Register::Y(_)) && this.known.get(to) == Some(term) => {}
                Value::Constant(term) => {
                    let to = this.target(to)?;
                    this.emit(I::Load { to, value: term.clone() });
                }
            }
            Ok(())
        })
    }
}

pub fn is_near(register: Register) -> bool {
    register.to_byte().is_some()
}

pub fn is_far(value: &Value) -> bool {
    matches!(value, Value::Register(register) if !is_near(*register))
}
