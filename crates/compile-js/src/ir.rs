//! The intermediate form: the machine's own instructions, with labels and any number of registers.

use std::ops::{Index, IndexMut};

use mote_isa::js::{self, Flags, Form, FunctionKind, Opcode, Operand, OperandMut, Types, frame};
use mote_package::Key;
use mote_package::instruction_set::Flow;

use crate::modules::FileId;

/// Those that a call fills in have the numbers that they will have in the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Register(pub u32);

impl Register {
    pub const CALLEE: Register = Register(frame::CALLEE as u32);
    pub const THIS: Register = Register(frame::THIS as u32);

    /// A parameter, or one of the extras that follow them.
    pub fn incoming(position: usize) -> Register {
        Register(u32::from(frame::FIRST_PARAMETER) + position as u32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub u32);

macro_rules! index_vectors_by {
    ($($id:ty),+) => {$(
        impl<T> Index<$id> for Vec<T> {
            type Output = T;

            fn index(&self, id: $id) -> &T {
                &self[id.0 as usize]
            }
        }

        impl<T> IndexMut<$id> for Vec<T> {
            fn index_mut(&mut self, id: $id) -> &mut T {
                &mut self[id.0 as usize]
            }
        }
    )+};
}

index_vectors_by!(Register, Label, FileId);
index_vectors_by!(crate::scopes::ScopeId, crate::scopes::BindingId, crate::scopes::FunctionId);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Virtual;

impl Form for Virtual {
    type Out = Register;
    type In = Register;
    type Arguments = Vec<Register>;
    type Label = Label;
    type FarLabel = Label;
    type Byte = u8;
    type Int = i32;
    type WideInt = i32;
    type Key = Key;
    type Number = u16;
    type Function = u16;
    type LowFunction = u16;
    type Global = u16;
    type LowGlobal = u16;
    type Slot = u16;
    type Captured = u16;
    type Types = Types;
    type Library = u16;
    type Native = u8;
}

pub type Instruction = js::Instruction<Virtual>;

/// The most registers that one instruction lists. More values than this travel in an array.
pub const MAX_LIST: usize = 48;

#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub file: FileId,
    pub offset: u32,
}

#[derive(Clone, Debug)]
pub enum Action {
    Label(Label),
    /// The start of a handler, and where the engine puts what was thrown.
    Catch(Label, Register),
    Run(Instruction),
}

#[derive(Clone, Debug)]
pub struct Step {
    pub action: Action,
    /// Where control goes if it throws.
    pub handler: Option<Label>,
    pub position: Position,
}

impl Step {
    /// Another step at the same place.
    pub fn with(&self, instruction: Instruction) -> Step {
        Step { action: Action::Run(instruction), ..*self }
    }

    pub fn instruction(&self) -> Option<&Instruction> {
        match &self.action {
            Action::Run(instruction) => Some(instruction),
            _ => None,
        }
    }

    pub fn label(&self) -> Option<Label> {
        match self.action {
            Action::Label(label) | Action::Catch(label, _) => Some(label),
            Action::Run(_) => None,
        }
    }

    /// `(to, from)`
    pub fn as_move(&self) -> Option<(Register, Register)> {
        match self.action {
            Action::Run(Instruction::Move { to, from }) => Some((to, from)),
            _ => None,
        }
    }

    fn for_each_operand(&self, visit: impl FnMut(Operand<Virtual>)) {
        if let Action::Run(instruction) = &self.action {
            instruction.for_each_operand(visit);
        }
    }

    fn for_each_operand_mut(&mut self, mut visit: impl FnMut(OperandMut<Virtual>)) {
        match &mut self.action {
            Action::Label(_) => {}
            Action::Catch(_, register) => visit(OperandMut::Out(register)),
            Action::Run(instruction) => instruction.for_each_operand_mut(visit),
        }
    }

    pub fn output(&self) -> Option<Register> {
        let Action::Catch(_, register) = self.action else {
            let mut output = None;
            self.for_each_operand(|operand| {
                if let Operand::Out(&register) = operand {
                    output = Some(register);
                }
            });
            return output;
        };
        Some(register)
    }

    pub fn for_each_input(&self, mut visit: impl FnMut(Register)) {
        self.for_each_operand(|operand| match operand {
            Operand::In(&register) => visit(register),
            Operand::Arguments(list) => list.iter().copied().for_each(&mut visit),
            _ => {}
        });
    }

    pub fn reads(&self, register: Register) -> bool {
        let mut reads = false;
        self.for_each_input(|input| reads |= input == register);
        reads
    }

    pub fn map_output(&mut self, mut map: impl FnMut(Register) -> Register) {
        self.for_each_operand_mut(|operand| {
            if let OperandMut::Out(register) = operand {
                *register = map(*register);
            }
        });
    }

    pub fn map_inputs(&mut self, mut map: impl FnMut(Register) -> Register) {
        self.for_each_operand_mut(|operand| match operand {
            OperandMut::In(register) => *register = map(*register),
            OperandMut::Arguments(list) => list.iter_mut().for_each(|item| *item = map(*item)),
            _ => {}
        });
    }

    /// Where it may jump.
    pub fn target(&self) -> Option<Label> {
        let mut target = None;
        self.for_each_operand(|operand| {
            if let Operand::Label(&label) = operand {
                target = Some(label);
            }
        });
        target
    }

    pub fn set_target(&mut self, target: Label) {
        self.for_each_operand_mut(|operand| {
            if let OperandMut::Label(label) = operand {
                *label = target;
            }
        });
    }

    /// Whether control can go on to the next step.
    pub fn continues(&self) -> bool {
        self.instruction().is_none_or(|it| it.opcode().flow() == Flow::Continues)
    }

    /// Whether it does nothing but write its output, and throws only for want of memory.
    pub fn is_pure(&self) -> bool {
        use Opcode::*;
        self.instruction().is_some_and(|it| {
            matches!(
                it.opcode(),
                Move | LoadUndefined
                    | LoadNull
                    | LoadTrue
                    | LoadFalse
                    | LoadHole
                    | LoadByte
                    | LoadInt
                    | LoadWideInt
                    | LoadNumber
                    | LoadKey
                    | GetLibrary
                    | NewScope
                    | CopyScope
                    | LoadOuterScope
                    | GetScoped
                    | GetOuter
                    | GetCaptured
                    | NewClosure
                    | NewFunction
                    | NewObject
                    | NewArray
                    | Not
                    | TypeOf
                    | IsType
                    | StrictEqual
            )
        })
    }
}

/// The jump that is taken exactly when this one is not.
pub fn opposite(jump: &Instruction) -> Option<Instruction> {
    macro_rules! pairs {
        ($($fields:tt: $($one:ident / $other:ident),+;)+) => {
            match *jump {
                $($(
                    Instruction::$one $fields => Instruction::$other $fields,
                    Instruction::$other $fields => Instruction::$one $fields,
                )+)+
                Instruction::JumpIfType { value, types, target } => {
                    Instruction::JumpIfType { value, types: types.complement(), target }
                }
                _ => return None,
            }
        };
    }
    Some(pairs! {
        { value, target }:
            JumpIf / JumpUnless,
            JumpIfNullish / JumpUnlessNullish,
            JumpIfNull / JumpUnlessNull,
            JumpIfUndefined / JumpUnlessUndefined,
            JumpIfFalse / JumpUnlessFalse,
            JumpIfHole / JumpUnlessHole;
        { left, right, target }:
            JumpIfLess / JumpUnlessLess,
            JumpIfLessOrEqual / JumpUnlessLessOrEqual,
            JumpIfGreater / JumpUnlessGreater,
            JumpIfGreaterOrEqual / JumpUnlessGreaterOrEqual,
            JumpIfEqual / JumpUnlessEqual,
            JumpIfStrictEqual / JumpUnlessStrictEqual,
            JumpIfLessInt / JumpUnlessLessInt,
            JumpIfLessOrEqualInt / JumpUnlessLessOrEqualInt,
            JumpIfGreaterInt / JumpUnlessGreaterInt,
            JumpIfGreaterOrEqualInt / JumpUnlessGreaterOrEqualInt,
            JumpIfEqualInt / JumpUnlessEqualInt,
            JumpIfStrictEqualInt / JumpUnlessStrictEqualInt;
    })
}

/// One function, on its way from the syntax tree to bytes.
#[derive(Clone, Debug)]
pub struct Code {
    pub steps: Vec<Step>,
    pub registers: usize,
    /// The registers that stand for constants, in order, each with the operand that it becomes.
    pub constants: Vec<(Register, u8)>,
    /// The registers that are loaded from a binding which can no longer change, in order.
    pub settled: Vec<Register>,
    pub labels: usize,
    pub prologue: js::Prologue,
    pub name: Key,
    pub length: u8,
    pub kind: FunctionKind,
}

impl Code {
    pub fn new_register(&mut self) -> Register {
        self.registers += 1;
        Register(self.registers as u32 - 1)
    }

    pub fn new_label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels as u32 - 1)
    }

    /// Whether a call fills it in, which fixes its place in the frame.
    pub fn is_incoming(&self, register: Register) -> bool {
        (register.0 as usize) < self.prologue.filled_registers()
    }

    /// Whether the allocator is to give it a place.
    pub fn is_local(&self, register: Register) -> bool {
        !self.is_incoming(register) && self.constants.first().is_none_or(|it| register < it.0)
    }

    /// The first register that may be written. The engine reads those before it on return.
    pub fn first_writable(&self) -> Register {
        let flags = self.prologue.flags;
        let keeps_this = flags.contains(Flags::CONSTRUCTOR) && !flags.contains(Flags::DERIVED);
        if keeps_this { Register::incoming(0) } else { Register::THIS }
    }

    /// The output of a step that loads the same value wherever in the function it is put.
    pub fn invariant(&self, step: &Step) -> Option<Register> {
        use Opcode::*;
        match step.instruction()?.opcode() {
            LoadInt | LoadWideInt | LoadNumber | LoadKey => step.output(),
            LoadNull | LoadUndefined | LoadTrue | LoadFalse => step.output(),
            GetGlobal | GetOuter => {
                step.output().filter(|to| self.settled.binary_search(to).is_ok())
            }
            _ => None,
        }
    }

    /// The index of each label's step.
    pub fn label_places(&self) -> Vec<usize> {
        let mut places = vec![usize::MAX; self.labels];
        for (index, step) in self.steps.iter().enumerate() {
            if let Some(label) = step.label() {
                places[label] = index;
            }
        }
        places
    }

    /// How many operands read each register.
    pub fn read_counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.registers];
        self.steps.iter().for_each(|step| step.for_each_input(|input| counts[input] += 1));
        counts
    }

    /// Drops the steps whose index `keep` refuses.
    pub fn retain(&mut self, mut keep: impl FnMut(usize) -> bool) {
        let mut indices = 0..;
        self.steps.retain(|_| indices.next().is_some_and(&mut keep));
    }
}
