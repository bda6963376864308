//! Tests of types, and comparisons.

use mote_isa::beam::{Instruction as I, Native, Register, Types};

use super::{Lowerer, Result};
use crate::ir::{Instruction, Label, Value};
use crate::read::Operand::{self, Constant, List, Unsigned};
use crate::read::{Code, Op};
use crate::term::Term;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Same,
    NotSame,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Relation {
    /// The same relation, with its sides exchanged.
    fn mirrored(self) -> Relation {
        match self {
            Relation::Less => Relation::Greater,
            Relation::AtMost => Relation::AtLeast,
            Relation::Greater => Relation::Less,
            Relation::AtLeast => Relation::AtMost,
            _ => self,
        }
    }

    fn of(code: Code) -> Option<Relation> {
        Some(match code {
            Code::IsEqExact => Relation::Same,
            Code::IsNeExact => Relation::NotSame,
            Code::IsEq => Relation::Equal,
            Code::IsNe => Relation::NotEqual,
            Code::IsLt => Relation::Less,
            Code::IsGe => Relation::AtLeast,
            _ => return None,
        })
    }
}

fn types_of(code: Code) -> Option<Types> {
    Some(match code {
        Code::IsInteger => Types::INTEGER,
        Code::IsFloat => Types::FLOAT,
        Code::IsNumber => Types::NUMBER,
        Code::IsAtom => Types::ATOM,
        Code::IsBoolean => Types::BOOLEAN,
        Code::IsPid => Types::PID,
        Code::IsReference => Types::REFERENCE,
        Code::IsNil => Types::NIL,
        Code::IsNonemptyList => Types::PAIR,
        Code::IsList => Types::LIST,
        Code::IsBinary => Types::BINARY,
        Code::IsBitstr => Types::BITSTRING,
        Code::IsTuple => Types::TUPLE,
        Code::IsFunction => Types::FUN,
        Code::IsMap => Types::MAP,
        Code::IsPort | Code::IsAnyNativeRecord | Code::IsNativeRecord => Types::empty(),
        _ => return None,
    })
}

impl<'a> Lowerer<'a> {
    pub(super) fn lower_condition(&mut self, op: &'a Op) -> Result<bool> {
        match (op.code, &op.operands[..]) {
            (
                Code::SelectVal | Code::SelectTupleArity,
                [value, Operand::Label(or), List(cases)],
            ) => {
                let or = self.label(*or);
                self.select(op.code, &self.value(value)?, cases, or)?;
            }
            (Code::IsTuple, [or, value]) if self.tests_arity_next(or, value) => {}
            (Code::TestArity, [Operand::Label(or), value, Unsigned(arity)]) => {
                let (or, value, arity) = (self.label(*or), self.input(value)?, self.count(*arity)?);
                self.emit(I::IsArity { value, arity, or });
            }
            (
                Code::IsTaggedTuple,
                [Operand::Label(or), value, Unsigned(arity @ 1..), Constant(tag)],
            ) => {
                let (or, value) = (self.label(*or), self.input(value)?);
                self.is_tagged(value, *arity, tag, or)?;
            }
            (Code::IsFunction2, [Operand::Label(or), arguments @ ..]) => {
                let (or, left) = (self.label(*or), self.scratch()?);
                self.native(left, Native::IsFunction, &self.values(arguments)?, {
                    // It can fail only for a bad arity.
                    let is_sound =
                        matches!(arguments, [_, Constant(Term::Small(0..)) | Unsigned(_)]);
                    Some(or).filter(|_| !is_sound)
                })?;
                self.emit(I::IsAtom { left, right: "true".into(), or });
            }
            (code, [Operand::Label(or), left, right])
                if let Some(relation) = Relation::of(code) =>
            {
                let or = self.label(*or);
                self.compare(relation, &self.value(left)?, &self.value(right)?, or)?;
            }
            (code, [Operand::Label(or), value, ..]) if let Some(types) = types_of(code) => {
                let or = self.label(*or);
                self.is_type(&self.value(value)?, types, or)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Our tests of a tuple's size also test that it is one.
    fn tests_arity_next(&self, or: &Operand, value: &Operand) -> bool {
        self.rest.first().is_some_and(|next| match (next.code, &next.operands[..]) {
            (Code::TestArity, [next_or, next_value, _])
            | (Code::SelectTupleArity, [next_value, next_or, _]) => {
                next_or == or && next_value == value
            }
            _ => false,
        })
    }

    fn is_tagged(&mut self, value: Register, arity: usize, tag: &Term, or: Label) -> Result {
        if let (Ok(arity), Term::Atom(tag)) = (arity.try_into(), tag) {
            self.emit(I::IsTagged { value, arity, tag: tag.clone(), or });
            return Ok(());
        }
        let (first, arity) = (self.scratch()?, self.count(arity)?);
        self.emit(I::IsArity { value, arity, or });
        self.emit(I::Field { to: first, tuple: value, index: 0 });
        self.compare(Relation::Same, &first.into(), &tag.clone().into(), or)
    }

    pub(super) fn is_type(&mut self, value: &Value, types: Types, or: Label) -> Result {
        let value = self.near(value)?;
        self.emit(match types {
            Types::NIL => I::IsNil { value, or },
            Types::PAIR => I::IsPair { value, or },
            _ if types.is_empty() => I::Jump { to: or },
            _ => I::IsType { value, types, or },
        });
        Ok(())
    }

    pub(super) fn compare(
        &mut self,
        relation: Relation,
        left: &Value,
        right: &Value,
        or: Label,
    ) -> Result {
        use Relation::*;
        if let (Some(Term::Atom(left)), Some(Term::Atom(right)), Same | NotSame) =
            (self.known.value(left), self.known.value(right), relation)
        {
            if (left == right) != (relation == Same) {
                self.emit(I::Jump { to: or });
            }
            return Ok(());
        }
        if left.constant().is_some() && right.constant().is_none() {
            return self.compare(relation.mirrored(), right, left, or);
        }
        self.scoped(|this| {
            let left = this.near(left)?;
            let short = right.constant().and_then(|right| short_form(relation, left, right, or));
            let instruction = match short {
                Some(instruction) => instruction,
                None => long_form(relation, left, this.near(right)?, or),
            };
            this.emit(instruction);
            Ok(())
        })
    }
}

fn short_form(relation: Relation, left: Register, right: &Term, or: Label) -> Option<Instruction> {
    use Relation::*;
    Some(match (relation, right, right.as_short()) {
        (Same | Equal, Term::Atom(atom), _) => I::IsAtom { left, right: atom.clone(), or },
        (NotSame | NotEqual, Term::Atom(atom), _) => I::IsNotAtom { left, right: atom.clone(), or },
        (Same | Equal, Term::Nil, _) => I::IsNil { value: left, or },
        (NotSame | NotEqual, Term::Nil, _) => I::IsType { value: left, types: !Types::NIL, or },
        (Same, _, Some(right)) => I::IsInt { left, right, or },
        (NotSame, _, Some(right)) => I::IsNotInt { left, right, or },
        (Less, _, Some(right)) => I::IsLessInt { left, right, or },
        (AtMost, _, Some(right)) => I::IsAtMostInt { left, right, or },
        (Greater, _, Some(right)) => I::IsGreaterInt { left, right, or },
        (AtLeast, _, Some(right)) => I::IsAtLeastInt { left, right, or },
        _ => return None,
    })
}

fn long_form(relation: Relation, left: Register, right: Register, or: Label) -> Instruction {
    match relation {
        Relation::Same => I::IsSame { left, right, or },
        Relation::NotSame => I::IsNotSame { left, right, or },
        Relation::Equal => I::IsEqual { left, right, or },
        Relation::NotEqual => I::IsNotEqual { left, right, or },
        Relation::Less => I::IsLess { left, right, or },
        Relation::AtLeast => I::IsAtLeast { left, right, or },
        Relation::AtMost | Relation::Greater => long_form(relation.mirrored(), right, left, or),
    }
}
