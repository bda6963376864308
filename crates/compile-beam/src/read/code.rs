//! The code chunk. One quick pass finds the functions, and each is decoded only if it is reached.

use std::ops::Range;

use super::bytes::{Bytes, Cause};
use super::compact::Tag;
use super::{Code, Module};
use crate::term::{Atom, Mfa, Term};
use crate::{Error, Map};

/// How many registers of each kind BEAM has.
const REGISTERS: usize = 1024;

// What may follow `Tag::Extended`.
const LIST: usize = 1;
const FLOAT_REGISTER: usize = 2;
const ALLOCATION: usize = 3;
const LITERAL: usize = 4;
const TYPED_REGISTER: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Op {
    pub code: Code,
    pub operands: Vec<Operand>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Operand {
    Unsigned(usize),
    Constant(Term),
    X(u16),
    Y(u16),
    Float(u16),
    /// Zero is none.
    Label(usize),
    List(Vec<Operand>),
    /// What to reserve on the heap, which Mote has no use for.
    Allocation,
}

#[derive(Debug)]
pub struct Function {
    pub name: Atom,
    pub arity: u8,
    /// It calls `nif_error`, so it only stands for something in OTP's runtime.
    pub is_stub: bool,
    code: Range<usize>,
}

#[derive(Debug, Default)]
pub struct Index {
    pub functions: Vec<Function>,
    /// The function that each entry label starts.
    pub entries: Map<usize, usize>,
    pub has_on_load: bool,
}

impl Module {
    fn code(&self) -> Result<Bytes<'_>, Cause> {
        let mut bytes = self.container.chunk(b"Code").ok_or("it has no code")?;
        let header = bytes.u32()?;
        match Bytes(bytes.take(header)?).u32()? {
            0 => Ok(bytes),
            _ => Err("its code is in an unknown instruction set"),
        }
    }

    fn opcode(&self, bytes: &mut Bytes) -> Result<Code, Error> {
        let opcode = bytes.byte().map_err(|cause| self.malformed(cause))?;
        let unknown = || Error::UnknownOpcode { module: self.name.to_string(), opcode };
        Code::from_byte(opcode).ok_or_else(unknown)
    }

    pub(super) fn scan(&self) -> Result<Index, Error> {
        let malformed = |cause| self.malformed(cause);
        let mut bytes = self.code().map_err(malformed)?;
        let (length, mut index) = (bytes.0.len(), Index::default());
        // A function starts with the labels and lines before its `func_info`.
        let (mut start, mut wants_entry) = (0, false);
        loop {
            let code = self.opcode(&mut bytes)?;
            let mut first = [0; 3];
            for place in 0..code.operands() {
                let number = skip(&mut bytes, true).map_err(malformed)?;
                first.get_mut(place).into_iter().for_each(|first| *first = number);
            }
            let end = length - bytes.0.len();
            match (code, index.functions.last_mut()) {
                (Code::IntCodeEnd, _) => return Ok(index),
                (Code::Label, _) if wants_entry => {
                    index.entries.insert(first[0], index.functions.len() - 1);
                    wants_entry = false;
                    continue;
                }
                (Code::Label | Code::Line, _) => continue,
                (Code::FuncInfo, _) => {
                    let name = self.atom(first[1]).map_err(malformed)?;
                    let arity = super::arity(first[2]).map_err(malformed)?;
                    index.functions.push(Function {
                        name,
                        arity,
                        is_stub: false,
                        code: start..end,
                    });
                    wants_entry = true;
                }
                (_, None) => return Err(malformed("it has code outside any function")),
                (_, Some(function)) => {
                    function.code.end = end;
                    index.has_on_load |= code == Code::OnLoad;
                    if let Code::CallExt | Code::CallExtLast | Code::CallExtOnly = code {
                        let callee = self.import(first[1])?.parts();
                        // Some of the runtime's own are written as calls to themselves.
                        function.is_stub |= matches!(callee, ("erlang", "nif_error", _))
                            || *self.name == *"erlang"
                                && callee == ("erlang", &*function.name, function.arity);
                    }
                }
            }
            start = end;
        }
    }

    pub fn function_name(&self, function: &Function) -> Mfa {
        Mfa { module: self.name.clone(), name: function.name.clone(), arity: function.arity }
    }

    pub fn decode(&self, function: &Function) -> Result<Vec<Op>, Error> {
        let malformed = |cause| self.malformed(cause);
        let mut bytes = Bytes(&self.code().map_err(malformed)?.0[function.code.clone()]);
        let mut ops = Vec::new();
        while !bytes.0.is_empty() {
            let code = self.opcode(&mut bytes)?;
            let operands = bytes.repeat(code.operands(), |bytes| self.operand(bytes));
            ops.push(Op { code, operands: operands.map_err(malformed)? });
        }
        Ok(ops)
    }

    /// The first pass has refused lists within lists, so this recurses only so far.
    fn operand(&self, bytes: &mut Bytes) -> Result<Operand, Cause> {
        let register = |number: usize| match number {
            ..REGISTERS => Ok(number as u16),
            _ => Err("a register is out of range"),
        };
        let (tag, number) = bytes.compact()?;
        Ok(match tag {
            // A few instructions have integers of any size under this tag.
            Tag::Unsigned => match number.index() {
                Ok(index) => Operand::Unsigned(index),
                Err(_) => Operand::Constant(number.term()?),
            },
            Tag::Integer | Tag::Character => Operand::Constant(number.term()?),
            Tag::Atom => Operand::Constant(match number.index()? {
                0 => Term::Nil,
                index => Term::Atom(self.atom(index)?),
            }),
            Tag::X => Operand::X(register(number.index()?)?),
            Tag::Y => Operand::Y(register(number.index()?)?),
            Tag::Label => Operand::Label(number.index()?),
            Tag::Extended => match number.index()? {
                LIST => {
                    let count = bytes.unsigned()?;
                    Operand::List(bytes.repeat(count, |bytes| self.operand(bytes))?)
                }
                FLOAT_REGISTER => Operand::Float(register(bytes.unsigned()?)?),
                LITERAL => Operand::Constant(self.literal(bytes.unsigned()?)?),
                // `erlc` has already left out the tests that these types prove.
                TYPED_REGISTER => (self.operand(bytes)?, bytes.unsigned()?).0,
                _ => skip_allocation(bytes).map(|()| Operand::Allocation)?,
            },
        })
    }
}

/// Passes over an operand, and gives its number if it is a plain index.
fn skip(bytes: &mut Bytes, may_be_list: bool) -> Result<usize, Cause> {
    let (tag, number) = bytes.compact()?;
    if tag != Tag::Extended {
        return Ok(number.index().unwrap_or(usize::MAX));
    }
    match number.index()? {
        LIST if may_be_list => {
            (0..bytes.unsigned()?).try_for_each(|_| skip(bytes, false).map(drop))?;
        }
        FLOAT_REGISTER | LITERAL => drop(bytes.unsigned()?),
        ALLOCATION => skip_allocation(bytes)?,
        TYPED_REGISTER if matches!(bytes.compact()?.0, Tag::X | Tag::Y) => drop(bytes.unsigned()?),
        _ => return Err("an operand is of an unknown kind"),
    }
    Ok(usize::MAX)
}

fn skip_allocation(bytes: &mut Bytes) -> Result<(), Cause> {
    (0..bytes.unsigned()? * 2).try_for_each(|_| bytes.unsigned().map(drop))
}
