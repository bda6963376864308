//! Moves, lists, tuples and funs.

use mote_isa::beam::{Instruction as I, Native, Register};

use super::{Lowerer, Result, X0, is_far};
use crate::ir::{MOST_LIST, Value};
use crate::read::Operand::{List, Unsigned};
use crate::read::{Code, Op};
use crate::term::Term;

/// How many far registers one instruction may read. Scratch registers can be scarce.
pub const MOST_FAR: usize = 4;

impl<'a> Lowerer<'a> {
    pub(super) fn lower_data(&mut self, op: &'a Op) -> Result<bool> {
        match (op.code, &op.operands[..]) {
            (Code::Move, [from, to]) => self.assign(self.register(to)?, &self.value(from)?)?,
            (Code::Swap, [left, right]) => {
                self.swap(self.register(left)?, self.register(right)?)?
            }
            (Code::Init, [slot]) => self.assign(self.register(slot)?, &Term::Nil.into())?,
            (Code::InitYregs, [List(slots)]) => {
                for slot in slots {
                    self.assign(self.register(slot)?, &Term::Nil.into())?;
                }
            }
            (Code::GetList, [list, head, tail]) => {
                let list = self.input(list)?;
                let (head, tail) = (self.output(head)?, self.output(tail)?);
                self.emit(I::Split { head, tail, list });
            }
            (Code::GetHd, [list, to]) => {
                let (list, to) = (self.input(list)?, self.output(to)?);
                self.emit(I::Head { to, list });
            }
            (Code::GetTl, [list, to]) => {
                let (list, to) = (self.input(list)?, self.output(to)?);
                self.emit(I::Tail { to, list });
            }
            (Code::PutList, [head, tail, to]) => {
                let (head, tail, to) = (self.input(head)?, self.input(tail)?, self.output(to)?);
                self.emit(I::Cons { to, head, tail });
            }
            (Code::GetTupleElement, [tuple, Unsigned(index), to]) => {
                self.field(self.register(to)?, self.value(tuple)?, *index)?;
            }
            (Code::SetTupleElement, [value, tuple, Unsigned(index)]) => {
                let tuple = self.input(tuple)?;
                self.set_field(tuple, *index, &self.value(value)?)?;
            }
            (Code::PutTuple2, [to, List(elements)]) => {
                self.tuple(self.register(to)?, &self.values(elements)?)?;
            }
            (Code::PutTuple, [_, to]) => {
                let mut elements = Vec::new();
                while let Some([element]) = self.take_next(Code::Put) {
                    elements.push(self.value(element)?);
                }
                self.tuple(self.register(to)?, &elements)?;
            }
            (Code::UpdateRecord, [_, _, record, to, List(updates)]) => {
                self.update(self.register(to)?, self.value(record)?, &self.values(updates)?)?;
            }
            (Code::MakeFun3, [Unsigned(lambda), to, List(captured)]) => {
                self.fun(self.register(to)?, *lambda, &self.values(captured)?)?;
            }
            (Code::MakeFun2, [Unsigned(lambda)]) => {
                let captured = self.arity(self.module()?.lambda(*lambda)?.captured)?;
                self.fun(X0, *lambda, &super::calls::arguments(captured))?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn swap(&mut self, left: Register, right: Register) -> Result {
        if super::is_near(left) && super::is_near(right) {
            self.emit(I::Swap { left, right });
            return Ok(());
        }
        let saved = self.scratch()?;
        self.assign(saved, &left.into())?;
        self.assign(left, &right.into())?;
        self.assign(right, &saved.into())
    }

    fn field(&mut self, to: Register, tuple: Value, index: usize) -> Result {
        let Ok(index) = index.try_into() else {
            return self.native(
                to,
                Native::Element,
                &[Term::integer(index + 1).into(), tuple],
                None,
            );
        };
        let (tuple, to) = (self.near(&tuple)?, self.target(to)?);
        self.emit(I::Field { to, tuple, index });
        Ok(())
    }

    fn set_field(&mut self, tuple: Register, index: usize, value: &Value) -> Result {
        self.scoped(|this| {
            let (index, value) = (this.count(index)?, this.near(value)?);
            this.emit(I::SetField { tuple, index, value });
            Ok(())
        })
    }

    fn tuple(&mut self, to: Register, elements: &[Value]) -> Result {
        let size: usize = elements.iter().map(Value::size).sum();
        if size <= MOST_LIST && elements.iter().filter(|it| is_far(it)).count() <= MOST_FAR {
            let (elements, to) = (self.sources(elements)?, self.target(to)?);
            self.emit(I::Tuple { to, elements });
            return Ok(());
        }
        // A copy of a literal has all the constants, and the rest are then filled in.
        let constants = elements.iter().map(|it| it.constant().cloned().unwrap_or(Term::Nil));
        let template = Term::Tuple(constants.collect());
        let variables = (1..).zip(elements).filter(|(_, value)| value.constant().is_none());
        let updates =
            variables.flat_map(|(place, value)| [Term::Small(place).into(), value.clone()]);
        self.update(to, template.into(), &Vec::from_iter(updates))
    }

    /// `updates` has positions, from one, each followed by its new value.
    fn update(&mut self, to: Register, tuple: Value, updates: &[Value]) -> Result {
        let Some(([position, value], rest)) = updates.as_chunks().0.split_first() else {
            return self.assign(to, &tuple);
        };
        let is_needed = rest.as_flattened().contains(&to.into());
        let copy = if is_needed || !super::is_near(to) { self.scratch()? } else { to };
        self.native(copy, Native::SetElement, &[position.clone(), tuple, value.clone()], None)?;
        for [position, value] in rest {
            let Some(&Term::Small(position @ 1..)) = position.constant() else {
                return Err(self.malformed());
            };
            self.set_field(copy, position as usize - 1, value)?;
        }
        self.assign(to, &copy.into())
    }

    fn fun(&mut self, to: Register, lambda: usize, captured: &[Value]) -> Result {
        let module = self.module()?;
        let (place, _) = module.function_at(module.lambda(lambda)?.label)?;
        let function = match self.names.stand_in(place)? {
            Some(name) => self.names.external(&name)?,
            None => self.names.local(place)?,
        };
        if captured.len() > function.arity.into() {
            return Err(self.malformed());
        }
        if captured.is_empty() {
            return self.assign(to, &Term::Fun(function.id).into());
        }
        let captured = match captured.iter().map(Value::size).sum() {
            ..=MOST_LIST => self.sources(captured)?,
            _ => captured.iter().map(|it| Ok(self.near(it)?.into())).collect::<Result<_>>()?,
        };
        let to = self.target(to)?;
        self.emit(I::Fun { to, function, captured });
        Ok(())
    }
}
