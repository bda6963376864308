//! Turns one of BEAM's functions into the intermediate form.

mod bitstrings;
mod builtins;
mod calls;
mod conditions;
mod control;
mod data;
mod floats;
mod maps;
mod operands;
mod patterns;
mod registers;
mod select;

use std::fmt::Display;

pub use builtins::is_inline;
use mote_isa::beam::{Function, Instruction as I, Register};
use operands::{is_far, is_near};
use registers::Registers;

use crate::ir::{Body, Callee, Instruction, Item, Label, Op};
use crate::known::Known;
use crate::read::{self, Code, Module, Operand};
use crate::term::{Mfa, Term};
use crate::{Error, Map, Set};

type Result<T = ()> = std::result::Result<T, Error>;

const X0: Register = Register::X(0);
const X1: Register = Register::X(1);

/// The error that is raised in place of an instruction on native records.
pub const NATIVE_RECORD: &str = "native_records_not_supported";

/// What lowering asks of the linker.
pub trait Names {
    fn external(&mut self, name: &Mfa) -> Result<Callee>;
    /// The function at a place in the module that is being lowered.
    fn local(&mut self, place: usize) -> Result<Callee>;
    /// The name to call in place of that function, if something stands in for it.
    fn stand_in(&mut self, place: usize) -> Result<Option<Mfa>>;
    /// Whether a tail call to this function should leave its caller in stack traces.
    fn keeps_caller(&mut self, name: &Mfa) -> Result<bool>;
    /// The result of a call, if linking decides it.
    fn constant(&mut self, name: &Mfa, arguments: &[Option<Term>]) -> Result<Option<Term>>;
}

pub fn function(module: &Module, function: &read::Function, names: &mut dyn Names) -> Result<Body> {
    let ops = module.decode(function)?;
    let mut lowerer = Lowerer::new(module.function_name(function), Some(module), &ops, names)?;
    // The code that raises `function_clause` comes first, but tests can only jump forward.
    let head = ops.iter().position(|op| op.code == Code::FuncInfo).map_or(0, |place| place + 1);
    let (head, rest) = ops.split_at(head);
    lowerer.line = head.iter().rev().find_map(line_of).unwrap_or(0);
    lowerer.run(rest)?;
    lowerer.run(head)?;
    lowerer.finish()
}

/// A function that only calls another, which may be a native or an instruction.
pub fn wrapper(name: &Mfa, names: &mut dyn Names) -> Result<Body> {
    let mut lowerer = Lowerer::new(name.clone(), None, &[], names)?;
    lowerer.call_external(name, Some(0))?;
    lowerer.finish()
}

/// A function that raises `undef`.
pub fn missing(arity: u8) -> Body {
    Body { items: vec![I::Refuse { reason: "undef".into() }.into()], arity, ..Body::default() }
}

struct Lowerer<'a> {
    name: Mfa,
    module: Option<&'a Module>,
    names: &'a mut dyn Names,
    /// The instructions after the one that is being lowered.
    rest: &'a [read::Op],
    body: Body,
    labels: Map<usize, Label>,
    registers: Registers,
    known: Known,
    line: usize,
    /// What must follow the instruction that is being put together.
    pending: Vec<Item>,
    /// Code that is seldom run, and goes last.
    stubs: Vec<Item>,
    /// Float registers that may still hold an integer.
    unconverted: Set<Register>,
}

impl<'a> Lowerer<'a> {
    fn new(
        name: Mfa,
        module: Option<&'a Module>,
        ops: &[read::Op],
        names: &'a mut dyn Names,
    ) -> Result<Self> {
        let lowerer = Lowerer {
            rest: &[],
            body: Body { arity: name.arity, ..Body::default() },
            labels: Map::default(),
            registers: Registers::new(name.arity, ops),
            known: Known::default(),
            line: 0,
            pending: Vec::new(),
            stubs: Vec::new(),
            unconverted: Set::default(),
            name,
            module,
            names,
        };
        lowerer.arity(lowerer.name.arity.into())?;
        Ok(lowerer)
    }

    fn run(&mut self, ops: &'a [read::Op]) -> Result {
        self.rest = ops;
        while let Some(op) = self.rest.split_off_first() {
            self.line = line_of(op).unwrap_or(self.line);
            self.registers.release(0);
            self.lower(op)?;
        }
        // `erlc` puts nothing after a call that it knows will not return.
        if !self.body.items.last().and_then(Item::op).is_some_and(Op::ends) {
            self.end();
        }
        Ok(())
    }

    fn lower(&mut self, op: &'a read::Op) -> Result {
        let families = [
            Self::lower_data,
            Self::lower_control,
            Self::lower_call,
            Self::lower_condition,
            Self::lower_map,
            Self::lower_pattern,
            Self::lower_bitstring,
            Self::lower_float,
        ];
        for family in families {
            if family(self, op)? {
                return Ok(());
            }
        }
        Err(self.error(format_args!("its instruction {:?} is malformed", op.code)))
    }

    fn finish(mut self) -> Result<Body> {
        self.body.items.append(&mut self.stubs);
        let (places, mut is_whole) = (self.body.places(), true);
        for (place, item) in self.body.items.iter().enumerate() {
            match item {
                Item::Label(label) => is_whole &= places[label.0] == place,
                Item::Op(op) => op.for_each_label(|it| is_whole &= places[it.0] != usize::MAX),
            }
        }
        if is_whole { Ok(self.body) } else { Err(self.error("a label is missing or repeated")) }
    }

    fn error(&self, cause: impl Display) -> Error {
        Error::Function { function: self.name.to_string(), cause: cause.to_string() }
    }

    fn malformed(&self) -> Error {
        self.error("an instruction has an operand of the wrong kind")
    }

    fn module(&self) -> Result<&'a Module> {
        self.module.ok_or_else(|| self.malformed())
    }

    fn arity(&self, arity: usize) -> Result<u8> {
        let most = Function::MOST_ARITY;
        u8::try_from(arity).ok().filter(|&arity| arity <= most).ok_or_else(|| {
            self.error(format_args!(
                "a function has at most {most} arguments, with what a fun captures"
            ))
        })
    }

    fn count(&self, count: usize) -> Result<u16> {
        count.try_into().map_err(|_| self.error("a tuple in code has at most 65,535 elements"))
    }

    /// Takes the next instruction, if it is of this kind.
    fn take_next(&mut self, code: Code) -> Option<&'a [Operand]> {
        self.rest.first().filter(|op| op.code == code)?;
        self.rest.split_off_first().map(|op| &op.operands[..])
    }

    fn push(&mut self, item: Item) {
        self.known.step(&item);
        self.body.items.push(item);
    }

    fn emit(&mut self, instruction: Instruction) {
        self.emit_guarded(instruction, None);
    }

    fn emit_guarded(&mut self, instruction: Instruction, on_fail: Option<Label>) {
        let pending = std::mem::take(&mut self.pending);
        self.push(self.traced(Op { instruction, on_fail, line: 0 }));
        pending.into_iter().for_each(|item| self.push(item));
    }

    fn traced(&self, op: Op) -> Item {
        Item::Op(Op { line: if op.is_traced() { self.line } else { 0 }, ..op })
    }

    /// Ends a run of code whose last instruction never goes on, as the verifier cannot know.
    fn end(&mut self) {
        self.push(I::Error { reason: X0 }.into());
    }

    fn place(&mut self, label: Label) {
        self.push(Item::Label(label));
    }

    fn label(&mut self, number: usize) -> Label {
        *self.labels.entry(number).or_insert_with(|| self.body.new_label())
    }

    /// Where an instruction goes if it fails, unless it raises an error or cannot fail.
    fn on_fail(&mut self, operand: &Operand) -> Option<Label> {
        match *operand {
            Operand::Label(number @ 1..) => Some(self.label(number)),
            _ => None,
        }
    }

    /// Where the next test goes if it fails. One that cannot still needs a label.
    fn or(&mut self, label: Option<Label>) -> Label {
        label.unwrap_or_else(|| {
            let next = self.body.new_label();
            self.pending.push(Item::Label(next));
            next
        })
    }
}

fn line_of(op: &read::Op) -> Option<usize> {
    match (op.code, &op.operands[..]) {
        (Code::Line | Code::ExecutableLine, [Operand::Unsigned(line), ..])
        | (Code::DebugLine, [_, Operand::Unsigned(line), ..]) => Some(*line),
        _ => None,
    }
}
