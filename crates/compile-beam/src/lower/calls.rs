//! Calls of every kind.

use mote_isa::beam::{Instruction as I, Native, Register};

use super::builtins::{Builtin, builtin};
use super::{Lowerer, Result, X0, X1};
use crate::ir::{Callee, Label, Value};
use crate::read::Operand::{self, Unsigned};
use crate::read::{Code, Op};
use crate::term::{Mfa, Term};

/// For a tail call, how many y registers it pops.
type Tail = Option<usize>;

pub fn arguments(arity: u8) -> Vec<Value> {
    (0..arity).map(|x| Register::X(x).into()).collect()
}

impl<'a> Lowerer<'a> {
    pub(super) fn lower_call(&mut self, op: &'a Op) -> Result<bool> {
        use Code::*;
        let module = self.module()?;
        match (op.code, &op.operands[..]) {
            (Call, [_, Operand::Label(label)]) => self.call_local(*label, None)?,
            (CallOnly, [_, Operand::Label(label)]) => self.call_local(*label, Some(0))?,
            (CallLast, [_, Operand::Label(label), Unsigned(slots)]) => {
                self.call_local(*label, Some(*slots))?;
            }
            (CallExt, [_, Unsigned(import)]) => {
                self.call_external(module.import(*import)?, None)?
            }
            (CallExtOnly, [_, Unsigned(import)]) => {
                self.call_external(module.import(*import)?, Some(0))?;
            }
            (CallExtLast, [_, Unsigned(import), Unsigned(slots)]) => {
                self.call_external(module.import(*import)?, Some(*slots))?;
            }
            (CallFun, [Unsigned(arity)]) => {
                let (arity, tail) = (self.arity(*arity)?, self.take_return());
                self.call_fun(&self.value(&Operand::X(arity.into()))?, arity, tail)?;
            }
            (CallFun2, [_, Unsigned(arity), fun]) => {
                let (arity, tail) = (self.arity(*arity)?, self.take_return());
                self.call_fun(&self.value(fun)?, arity, tail)?;
            }
            (Apply, [Unsigned(arity)]) => self.apply(*arity, None)?,
            (ApplyLast, [Unsigned(arity), Unsigned(slots)]) => self.apply(*arity, Some(*slots))?,
            (Bif0, [Unsigned(import), to]) => self.guard_call(*import, &[], to, None)?,
            (Bif1 | Bif2 | Bif3, [fail, Unsigned(import), arguments @ .., to])
            | (GcBif1 | GcBif2 | GcBif3, [fail, _, Unsigned(import), arguments @ .., to]) => {
                let on_fail = self.on_fail(fail);
                self.guard_call(*import, arguments, to, on_fail)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// BEAM has no tail call for a fun, and leaves it to the loader to see one.
    fn take_return(&mut self) -> Tail {
        let [free, back, rest @ ..] = self.rest else { return None };
        let (Code::Deallocate, [Unsigned(slots)], Code::Return) =
            (free.code, &free.operands[..], back.code)
        else {
            return None;
        };
        self.rest = rest;
        Some(*slots)
    }

    fn call_local(&mut self, label: usize, tail: Tail) -> Result {
        let (place, _) = self.module()?.function_at(label)?;
        match self.names.stand_in(place)? {
            Some(name) => self.call_external(&name, tail),
            None => {
                let function = self.names.local(place)?;
                self.call(function, tail)
            }
        }
    }

    fn call(&mut self, function: Callee, tail: Tail) -> Result {
        self.arity(function.arity.into())?;
        match tail {
            Some(slots) => {
                self.free(slots)?;
                self.emit(I::TailCall { slots: 0, function });
            }
            None => self.emit(I::Call { function }),
        }
        Ok(())
    }

    pub(super) fn call_external(&mut self, name: &Mfa, tail: Tail) -> Result {
        let arguments = arguments(self.arity(name.arity.into())?);
        let known = Vec::from_iter(arguments.iter().map(|it| self.known.value(it).cloned()));
        if let Some(result) = self.names.constant(name, &known)? {
            match name.parts() {
                ("erlang", "get_module_info", 2) => self.look_up(result)?,
                _ => self.assign(X0, &result.into())?,
            }
        } else if let (("erlang", "apply", 2), Some(slots)) = (name.parts(), tail) {
            self.free(slots)?;
            self.emit(I::Apply {});
            return Ok(());
        } else if let Some(builtin) = builtin(name) {
            self.builtin(builtin, X0, &arguments, None)?;
            if let Builtin::Error | Builtin::Raise(_) = builtin {
                return Ok(());
            }
        } else {
            let function = self.names.external(name)?;
            if tail.is_none() || !self.names.keeps_caller(name)? {
                return self.call(function, tail);
            }
            self.call(function, None)?;
        }
        if let Some(slots) = tail {
            self.free(slots)?;
            self.emit(I::Return { slots: 0 });
        }
        Ok(())
    }

    /// Gives the value that a map has for x1, or raises `badarg`.
    fn look_up(&mut self, map: Term) -> Result {
        let (map, or) = (self.near(&map.into())?, self.body.new_label());
        self.emit(I::MapGet { to: X0, map, key: X1, or });
        self.stubs.push(crate::ir::Item::Label(or));
        self.stubs.push(I::Refuse { reason: "badarg".into() }.into());
        Ok(())
    }

    fn call_fun(&mut self, fun: &Value, arity: u8, tail: Tail) -> Result {
        let mut fun = self.near(fun)?;
        let Some(slots) = tail else {
            self.emit(I::CallFun { fun, arity });
            return Ok(());
        };
        let slots = match u8::try_from(slots) {
            Ok(slots) => slots,
            Err(_) => {
                let saved = self.scratch()?;
                self.assign(saved, &std::mem::replace(&mut fun, saved).into())?;
                self.free(slots).map(|()| 0)?
            }
        };
        self.emit(I::TailCallFun { fun, arity, slots });
        Ok(())
    }

    /// The module and the name follow the arguments.
    fn apply(&mut self, arity: usize, tail: Tail) -> Result {
        let arity = self.arity(arity)?;
        let [module, name] = [0, 1].map(|after| Operand::X(u16::from(arity) + after));
        let parts = self.values(&[module, name, Unsigned(arity.into())])?;
        self.native(Register::X(arity), Native::MakeFun, &parts, None)?;
        self.call_fun(&Register::X(arity).into(), arity, tail)
    }

    /// A call that keeps the x registers.
    fn guard_call(
        &mut self,
        import: usize,
        arguments: &[Operand],
        to: &Operand,
        on_fail: Option<Label>,
    ) -> Result {
        let name = self.module()?.import(import)?;
        let (arguments, to) = (self.values(arguments)?, self.register(to)?);
        if arguments.len() != name.arity.into() {
            return Err(self.malformed());
        }
        if let Some(builtin) = builtin(name).filter(|it| !matches!(it, Builtin::Send)) {
            return self.builtin(builtin, to, &arguments, on_fail);
        }
        let function = self.names.external(name)?;
        let (arguments, to) = (self.sources(&arguments)?, self.target(to)?);
        self.emit_guarded(I::CallKeeping { to, function, arguments }, on_fail);
        Ok(())
    }
}
