//! Turns syntax into instructions, one function at a time.
//!
//! Every result goes to a fresh register, and it is for `optimize` to take the moves out again.
//! An error is noted and the work goes on, which spares every method a `Result`.

mod calls;
mod classes;
mod conditions;
mod coroutines;
mod eval;
mod exits;
mod expressions;
mod functions;
mod library;
mod linkage;
mod literals;
mod loops;
mod modules;
mod names;
mod operators;
mod patterns;
mod places;
mod private;
mod statements;
mod switches;
mod top_level;
mod variables;

use mote_isa::js::{Flags, FunctionKind, Helper, Prologue};
use mote_isa::well_known;
use mote_package::Key;
use oxc::span::Span;

pub use eval::lower_guest;
pub use library::Intrinsic;
pub use top_level::lower;

use crate::constant::Constant;
use crate::emit::Writer;
use crate::ir::{Action, Code, Instruction, Label, Position, Register, Step};
use crate::modules::{Files, Namespace};
use crate::optimize::{Goal, Lowered, optimize};
use crate::scopes::{self, BindingId, ScopeId, Scopes};
use crate::{Error, Library, Map, short};
use exits::{Control, Leap, Returns};

/// All that the earlier passes found out.
pub struct Program<'p, 'a> {
    pub files: &'p Files<'a>,
    pub scopes: &'p Scopes<'a>,
    pub namespaces: Vec<Namespace<'a>>,
    pub library: Option<&'p Library<'p>>,
    /// What the library's first global slots hold.
    pub exports: &'p [BindingId],
}

/// What the functions of a program add to in turn.
struct Output {
    writer: Writer,
    error: Option<Error>,
    /// The global slots that are left for tagged templates.
    template_slots: Vec<u16>,
    linkage: linkage::Linkage,
    /// The functions of the library, which wait until all have been lowered.
    waiting: Vec<Lowered>,
}

impl Output {
    fn new(writer: Writer, linkage: linkage::Linkage) -> Self {
        let template_slots = linkage.templates.clone();
        Output { writer, error: None, template_slots, linkage, waiting: Vec::new() }
    }

    fn finish(self) -> Result<Writer, Error> {
        self.error.map_or(Ok(self.writer), Err)
    }
}

/// A constant takes a register only when an instruction needs it in one.
#[derive(Clone, Debug)]
enum Value {
    Constant(Constant),
    Register(Register),
}

impl Value {
    const UNDEFINED: Value = Value::Constant(Constant::Undefined);

    fn constant(&self) -> Option<&Constant> {
        match self {
            Value::Constant(constant) => Some(constant),
            Value::Register(_) => None,
        }
    }
}

impl From<Register> for Value {
    fn from(register: Register) -> Self {
        Value::Register(register)
    }
}

impl From<Constant> for Value {
    fn from(constant: Constant) -> Self {
        Value::Constant(constant)
    }
}

/// A function that is being lowered.
struct Lowering<'l, 'a> {
    program: &'l Program<'l, 'a>,
    scopes: &'l Scopes<'a>,
    output: &'l mut Output,
    code: Code,
    scope: ScopeId,
    position: Position,
    handler: Option<Label>,
    variables: Map<BindingId, Register>,
    scope_registers: Map<ScopeId, Register>,
    /// The statements around this point that a jump may leave, outermost first.
    controls: Vec<Control<'a>>,
    returns: Returns,
    coroutine: Option<Register>,
    /// Where the optional chain in hand goes when it meets null or undefined.
    chain_exit: Option<Label>,
    /// In the entry of a guest: the value that its statements have come to so far.
    completion: Option<Register>,
    /// Whether this is a class's heritage or computed keys, which are strict in any function.
    in_class: bool,
    /// Whether it is a function of the library that is to be compact, whatever its file.
    is_rare: bool,
}

impl<'l, 'a> Lowering<'l, 'a> {
    /// `prologue` gains `STRICT` if the function of `scope` is strict.
    fn new(
        program: &'l Program<'l, 'a>,
        output: &'l mut Output,
        scope: ScopeId,
        mut prologue: Prologue,
    ) -> Self {
        let scopes = program.scopes;
        let function = scopes.function_of(scope);
        prologue.flags.set(Flags::STRICT, function.is_strict);
        let code = Code {
            steps: Vec::new(),
            registers: prologue.filled_registers(),
            constants: Vec::new(),
            settled: Vec::new(),
            labels: 0,
            prologue,
            name: well_known::EMPTY,
            length: 0,
            kind: FunctionKind::Plain,
        };
        Lowering {
            program,
            scopes,
            output,
            code,
            scope,
            position: Position { file: function.file, offset: 0 },
            handler: None,
            variables: Map::default(),
            scope_registers: Map::default(),
            controls: Vec::new(),
            returns: Returns::Plainly,
            coroutine: None,
            chain_exit: None,
            completion: None,
            in_class: false,
            is_rare: false,
        }
    }

    /// Adds the function to the package, and gives its index.
    fn finish(mut self) -> u16 {
        if self.output.error.is_some() {
            return 0;
        }
        if self.is_library() {
            let goal = if self.is_compact() { Goal::Size } else { Goal::Speed };
            self.output.waiting.push(Lowered { code: self.code, goal });
            return (self.output.waiting.len() - 1) as u16;
        }
        let index = optimize(&mut self.code, Goal::Speed).and_then(|()| {
            short::shorten(&mut self.code);
            self.output.writer.add_function(&self.code)
        });
        self.or_fail(index, 0)
    }

    fn function(&self) -> &'l scopes::Function {
        self.scopes.function_of(self.scope)
    }

    /// Whether this is top-level code outside the body of any loop.
    fn runs_once(&self) -> bool {
        let is_loop = |it: &Control| matches!(it, Control::Target { leap: Leap::Continue, .. });
        self.function().parent.is_none() && !self.is_library() && !self.controls.iter().any(is_loop)
    }

    fn is_strict(&self) -> bool {
        self.in_class || self.function().is_strict
    }

    fn fail(&mut self, error: Error, span: Span) {
        let file = &self.program.files.all[self.position.file];
        self.output.error.get_or_insert_with(|| file.locate(error, span));
    }

    fn or_fail<T>(&mut self, result: Result<T, Error>, otherwise: T) -> T {
        result.unwrap_or_else(|error| {
            self.fail(error, Span::empty(self.position.offset));
            otherwise
        })
    }

    /// For syntax that the parser or `scopes` has already refused.
    fn unsupported(&mut self, span: Span) -> Value {
        self.fail(Error::syntax("This syntax is not supported"), span);
        Value::UNDEFINED
    }

    /// Says where in the source the next instructions come from.
    fn at(&mut self, span: Span) {
        self.position.offset = span.start;
    }

    fn push(&mut self, action: Action) {
        self.code.steps.push(Step { action, handler: self.handler, position: self.position });
    }

    fn emit(&mut self, mut instruction: Instruction) {
        if self.in_class {
            instruction = self.make_strict(instruction);
        }
        if self.runs_once() {
            instruction = short::for_running_once(instruction);
        }
        self.push(Action::Run(instruction));
    }

    /// Emits an instruction that writes a fresh register.
    fn compute(&mut self, instruction: impl FnOnce(Register) -> Instruction) -> Register {
        let to = self.code.new_register();
        self.emit(instruction(to));
        to
    }

    fn label(&mut self) -> Label {
        self.code.new_label()
    }

    fn bind(&mut self, label: Label) {
        self.push(Action::Label(label));
    }

    fn jump(&mut self, target: Label) {
        self.emit(Instruction::Jump { target });
    }

    /// Emits `body` behind a jump that may skip it.
    fn skipping(&mut self, jump: impl FnOnce(Label) -> Instruction, body: impl FnOnce(&mut Self)) {
        let end = self.label();
        self.emit(jump(end));
        body(self);
        self.bind(end);
    }

    fn key(&mut self, units: &[u16]) -> Key {
        let key = self.output.writer.key(units);
        self.or_fail(key, well_known::EMPTY)
    }

    fn move_to(&mut self, to: Register, value: impl Into<Value>) {
        let instruction = match value.into() {
            Value::Register(from) => Instruction::Move { to, from },
            Value::Constant(constant) => self.load_constant(to, &constant),
        };
        self.emit(instruction);
    }

    fn load_constant(&mut self, to: Register, constant: &Constant) -> Instruction {
        match *constant {
            Constant::Undefined => Instruction::LoadUndefined { to },
            Constant::Null => Instruction::LoadNull { to },
            Constant::Hole => Instruction::LoadHole { to },
            Constant::Boolean(true) => Instruction::LoadTrue { to },
            Constant::Boolean(false) => Instruction::LoadFalse { to },
            Constant::String(ref units) => Instruction::LoadKey { to, key: self.key(units) },
            Constant::Symbol(key) => Instruction::LoadKey { to, key },
            Constant::Number(number) => match (constant.small_integer(), constant.integer()) {
                (Some(value), _) => Instruction::LoadInt { to, value },
                (_, Some(value)) => Instruction::LoadWideInt { to, value },
                _ => {
                    let index = self.output.writer.number(number);
                    Instruction::LoadNumber { to, number: self.or_fail(index, 0) }
                }
            },
        }
    }

    /// A fresh register with the value in it.
    fn copy(&mut self, value: impl Into<Value>) -> Register {
        let to = self.code.new_register();
        self.move_to(to, value);
        to
    }

    fn in_register(&mut self, value: impl Into<Value>) -> Register {
        match value.into() {
            Value::Register(register) => register,
            constant => self.copy(constant),
        }
    }

    fn in_registers(&mut self, values: impl IntoIterator<Item = Value>) -> Vec<Register> {
        values.into_iter().map(|value| self.in_register(value)).collect()
    }

    fn call_helper(&mut self, helper: Helper, arguments: &[Register]) -> Register {
        let (binding, arguments) = (helper as u16, arguments.to_vec());
        self.compute(|to| Instruction::CallLibrary { to, binding, arguments })
    }
}
