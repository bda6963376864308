//! The intermediate form: Mote's instructions, with labels, terms and functions in place of numbers.

use std::hash::{Hash, Hasher};

use mote_isa::beam::{self, Form, Native, Operand, OperandMut, Register, SegmentKind, Types};
use mote_package::instruction_set::Flow;

use crate::term::{Atom, Term};

pub type Instruction = beam::Instruction<Ir>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ir;

impl Form for Ir {
    type Out = Register;
    type In = Register;
    type Far = Register;
    type Sources = Vec<Value>;
    /// Atoms or integers, in any order.
    type Cases = Vec<(Term, Label)>;
    type Segments = Vec<(Segment, Value)>;
    type Pattern = Segment;
    type Label = Label;
    type Jump = Label;
    type FarJump = Label;
    type Slots = u8;
    type Byte = u8;
    type Count = u16;
    type Int = i16;
    type Atom = Atom;
    type Constant = Term;
    type Function = Callee;
    type Types = Types;
    type Native = Native;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub usize);

/// A function's place among all that the linker has heard of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FunctionId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Callee {
    pub id: FunctionId,
    pub arity: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Register(Register),
    Constant(Term),
}

impl Value {
    pub fn constant(&self) -> Option<&Term> {
        if let Value::Constant(term) = self { Some(term) } else { None }
    }

    /// In a list of sources.
    pub fn size(&self) -> usize {
        if self.constant().is_some() { 3 } else { 1 }
    }
}

impl From<Register> for Value {
    fn from(register: Register) -> Value {
        Value::Register(register)
    }
}

impl From<Term> for Value {
    fn from(term: Term) -> Value {
        Value::Constant(term)
    }
}

/// The most bytes in an instruction's list.
pub const MOST_LIST: usize = u8::MAX as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    pub kind: SegmentKind,
    pub is_little: bool,
    pub is_signed: bool,
    pub size: Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Fixed(u16),
    Variable { register: Register, unit: u16 },
    Whole { unit: u16 },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Op {
    pub instruction: Instruction,
    /// Where it goes if it fails. Without a label, it raises an error.
    pub on_fail: Option<Label>,
    /// A place among its module's locations, from one.
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Label(Label),
    Op(Op),
}

impl Item {
    pub fn op(&self) -> Option<&Op> {
        if let Item::Op(op) = self { Some(op) } else { None }
    }
}

impl From<Instruction> for Item {
    fn from(instruction: Instruction) -> Item {
        Item::Op(Op { instruction, on_fail: None, line: 0 })
    }
}

/// A function's code. It is entered at its first item.
#[derive(Clone, Debug, Default)]
pub struct Body {
    pub items: Vec<Item>,
    pub arity: u8,
    /// The most y registers that it allocates.
    pub slots: u16,
    /// How many labels have been made.
    pub labels: usize,
}

impl Body {
    pub fn new_label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels - 1)
    }

    pub fn ops(&self) -> impl Iterator<Item = &Op> {
        self.items.iter().filter_map(Item::op)
    }

    pub fn ops_mut(&mut self) -> impl Iterator<Item = &mut Op> {
        self.items
            .iter_mut()
            .filter_map(|item| if let Item::Op(op) = item { Some(op) } else { None })
    }

    /// Where each label is among the items. One that is not there is past the end.
    pub fn places(&self) -> Vec<usize> {
        let mut places = vec![usize::MAX; self.labels];
        for (place, item) in self.items.iter().enumerate() {
            if let Item::Label(label) = item {
                places[label.0] = place;
            }
        }
        places
    }
}

impl Op {
    pub fn ends(&self) -> bool {
        self.instruction.opcode().flow() == Flow::Ends
    }

    pub fn for_each_label(&self, mut visit: impl FnMut(Label)) {
        self.on_fail.into_iter().for_each(&mut visit);
        self.instruction.for_each_operand(|operand| match operand {
            Operand::Label(label) | Operand::Jump(label) | Operand::FarJump(label) => visit(*label),
            Operand::Cases(cases) => cases.iter().for_each(|(_, label)| visit(*label)),
            _ => {}
        });
    }

    pub fn for_each_label_mut(&mut self, mut visit: impl FnMut(&mut Label)) {
        self.on_fail.iter_mut().for_each(&mut visit);
        self.instruction.for_each_operand_mut(|operand| match operand {
            OperandMut::Label(it) | OperandMut::Jump(it) | OperandMut::FarJump(it) => visit(it),
            OperandMut::Cases(cases) => cases.iter_mut().for_each(|(_, label)| visit(label)),
            _ => {}
        });
    }

    /// Visits the constants that it uses as data, rather than to compare with.
    pub fn for_each_constant(&self, mut visit: impl FnMut(&Term)) {
        self.instruction.for_each_operand(|operand| match operand {
            Operand::Constant(term) => visit(term),
            Operand::Sources(values) => {
                values.iter().filter_map(Value::constant).for_each(&mut visit)
            }
            Operand::Segments(segments) => {
                segments.iter().filter_map(|(_, value)| value.constant()).for_each(&mut visit);
            }
            _ => {}
        });
    }

    /// Visits the registers that it names and reads.
    pub fn for_each_input(&self, mut visit: impl FnMut(Register)) {
        let mut value = |value: &Value| {
            if let Value::Register(register) = value {
                visit(*register);
            }
        };
        let size = |segment: &Segment| match segment.size {
            Size::Variable { register, .. } => register.into(),
            _ => Value::Constant(Term::Nil),
        };
        match self.instruction {
            Instruction::Swap { left, right } => {
                [left, right].iter().for_each(|&it| value(&it.into()))
            }
            Instruction::MoveFar { from, .. } => value(&from.into()),
            _ => self.instruction.for_each_operand(|operand| match operand {
                Operand::In(&register) => value(&register.into()),
                Operand::Sources(values) => values.iter().for_each(&mut value),
                Operand::Pattern(segment) => value(&size(segment)),
                Operand::Segments(segments) => segments.iter().for_each(|(segment, source)| {
                    value(&size(segment));
                    value(source);
                }),
                _ => {}
            }),
        }
    }

    /// Visits the registers that it names and writes, if it goes on to the next instruction.
    pub fn for_each_output(&self, mut visit: impl FnMut(Register)) {
        match self.instruction {
            Instruction::MoveFar { to, .. } => visit(to),
            _ => self.instruction.for_each_operand(|operand| {
                if let Operand::Out(&register) = operand {
                    visit(register);
                }
            }),
        }
    }

    pub fn reads(&self, register: Register) -> bool {
        let mut found = false;
        self.for_each_input(|input| found |= input == register);
        found
    }

    pub fn writes(&self, register: Register) -> bool {
        let mut found = false;
        self.for_each_output(|output| found |= output == register);
        found
    }

    /// How many x registers it reads without naming them, in a function of this arity.
    pub fn arguments(&self, own_arity: u8) -> u8 {
        use beam::Instruction::*;
        match self.instruction {
            Call { function }
            | MoveCall { function, .. }
            | TailCall { function, .. }
            | MoveTailCall { function, .. } => function.arity,
            CallFun { arity, .. } | TailCallFun { arity, .. } => arity,
            Apply {} | Send {} => 2,
            Return { .. } => 1,
            Refuse { .. } => own_arity,
            _ => 0,
        }
    }

    pub fn keeps_x_registers(&self) -> bool {
        use beam::Opcode::*;
        if let Instruction::CallNative { native, .. } = self.instruction {
            return native.keeps_x_registers();
        }
        !matches!(
            self.instruction.opcode(),
            Call | MoveCall | CallFun | Send | Peek | Wait | WaitFor
        )
    }

    /// Whether the y registers have other numbers after it.
    pub fn moves_frame(&self) -> bool {
        use beam::Opcode::*;
        matches!(self.instruction.opcode(), Allocate | AllocateMove | Free)
    }

    /// Whether a stack trace can show it.
    pub fn is_traced(&self) -> bool {
        use beam::Opcode::*;
        self.on_fail.is_none()
            && matches!(
                self.instruction.opcode(),
                Call | MoveCall
                    | CallFun
                    | TailCallFun
                    | Apply
                    | CallKeeping
                    | CallNative
                    | Add
                    | AddInt
                    | Subtract
                    | Multiply
                    | MultiplyInt
                    | Divide
                    | Remainder
                    | And
                    | AndInt
                    | Or
                    | Xor
                    | ShiftLeft
                    | ShiftRight
                    | MapPut
                    | MapUpdate
                    | Build
                    | Append
                    | Error
                    | Fail
                    | Refuse
                    | Send
                    | Wait
                    | WaitFor
            )
    }
}

impl Eq for Op {}

impl Hash for Op {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.instruction.opcode().hash(state);
        self.for_each_input(|register| register.hash(state));
        self.for_each_label(|label| label.hash(state));
        self.for_each_constant(|term| term.hash(state));
        self.instruction.for_each_operand(|operand| match operand {
            Operand::Function(callee) => callee.hash(state),
            Operand::Int(int) => int.hash(state),
            Operand::Atom(atom) => atom.hash(state),
            _ => {}
        });
    }
}
