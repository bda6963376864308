//! Compiles the text that a running program gives to `eval` or `Function`.

use std::fmt::Write;

use mote_isa::js::{Compiler, FunctionKind, Request};
use mote_package::{Engine, Manifest};
use oxc::allocator::Allocator;
use oxc::ast::ast::{Expression, Program, Statement};
use oxc::diagnostics::OxcDiagnostic;
use oxc::span::{SourceType, Span};

use crate::emit::Writer;
use crate::modules::Files;
use crate::{Error, Line, Map, call_targets, early_errors, lower, nesting, scopes};

/// How many answers are kept, so that a loop does not compile the same text over and over.
const REMEMBERED: usize = 256;
/// Put before the text of a direct `eval` in strict code, which oxc has no other way to know.
const USE_STRICT: &str = "'use strict';";

/// The compiler to give to a `Vm`.
#[derive(Debug, Default)]
pub struct GuestCompiler {
    answers: Map<Guest, Result<Vec<u8>, String>>,
}

impl Compiler for GuestCompiler {
    fn compile(&mut self, request: Request<'_>) -> Result<&[u8], &str> {
        if self.answers.len() == REMEMBERED {
            self.answers.clear();
        }
        let answer = self.answers.entry(Guest::new(request)).or_insert_with_key(|guest| {
            let compiled = nesting::with_stack_for(&guest.text, || guest.compile());
            compiled.map(|it| it.unit).map_err(|error| error.without_class().to_owned())
        });
        answer.as_deref().map_err(String::as_str)
    }
}

/// A request, as the text of a script.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Guest {
    text: String,
    lone_surrogates: Vec<(Span, u16)>,
    pub goal: Goal,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    Script,
    /// A script from a REPL, which may have been written with a module's syntax.
    Line {
        is_module: bool,
    },
    IndirectEval,
    DirectEval {
        description: String,
        is_strict: bool,
    },
    /// The text is one function expression, whose body must start at this offset.
    Function {
        body: usize,
    },
}

impl Goal {
    /// Whether all of its top-level declarations last.
    pub fn is_script(&self) -> bool {
        matches!(self, Goal::Script | Goal::Line { .. })
    }
}

impl Guest {
    pub fn of_text(text: String, goal: Goal) -> Self {
        Guest { text, lone_surrogates: Vec::new(), goal }
    }

    fn new(request: Request) -> Self {
        let mut guest = Guest::of_text(String::new(), Goal::Script);
        match request {
            Request::Script { source } => guest.push(source.units()),
            Request::Eval { source, scope } if scope.is_empty() => {
                guest.goal = Goal::IndirectEval;
                guest.push(source.units());
            }
            Request::Eval { source, scope } => {
                let description = scope.to_string();
                let is_strict = scopes::describes_strict_code(&description);
                if is_strict {
                    guest.text += USE_STRICT;
                    // A hashbang is no longer at the start, so it needs to be a plain comment.
                    if source.units().take(2).eq("#!".encode_utf16()) {
                        guest.text += "//";
                    }
                }
                guest.goal = Goal::DirectEval { description, is_strict };
                guest.push(source.units());
            }
            Request::Function { kind, parameters, body } => {
                guest.text += match kind {
                    FunctionKind::Plain | FunctionKind::Entry => "(function (",
                    FunctionKind::Generator => "(function* (",
                    FunctionKind::Async => "(async function (",
                    FunctionKind::AsyncGenerator => "(async function* (",
                };
                guest.push(parameters.units());
                guest.text += "\n) ";
                guest.goal = Goal::Function { body: guest.text.len() };
                guest.text += "{\n";
                guest.push(body.units());
                guest.text += "\n})";
            }
        }
        guest
    }

    /// A lone surrogate becomes an escape, which means the same in a string, a template or a pattern.
    fn push(&mut self, units: impl Iterator<Item = u16>) {
        let text = &mut self.text;
        for decoded in char::decode_utf16(units) {
            match decoded {
                Ok(character) => text.push(character),
                Err(lone) => {
                    let is_escaped =
                        text.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
                    let (start, unit) = (text.len() as u32, lone.unpaired_surrogate());
                    _ = write!(text, "{}u{unit:04x}", if is_escaped { "" } else { "\\" });
                    self.lone_surrogates.push((Span::new(start, text.len() as u32), unit));
                }
            }
        }
    }

    pub fn compile(&self) -> Result<Line, Error> {
        let allocator = Allocator::default();
        let program = self.parse(&allocator)?;
        // A call that is assigned to moves the text after it.
        let is_in_place = program.source_text.len() == self.text.len();
        let files = Files::of_script(
            "<eval>",
            program,
            if is_in_place { &self.lone_surrogates } else { &[] },
        );
        let mut writer = Writer::default();
        if !matches!(self.goal, Goal::Line { .. }) {
            writer.record_lines(&files);
        }
        let mut scopes = scopes::collect_guest(&files, &self.goal)?;
        scopes.resolve(&files, &mut writer)?;
        let program = lower::Program {
            files: &files,
            scopes: &scopes,
            namespaces: Vec::new(),
            library: None,
            exports: &[],
        };
        let writer = lower::lower_guest(&program, &self.goal, writer)?;
        let unit = writer.finish(&Manifest::new("eval", Engine::JavaScript))?;
        Ok(Line { unit, awaits: program.awaits(files.order[0]) })
    }

    fn parse<'a>(&'a self, allocator: &'a Allocator) -> Result<&'a Program<'a>, Error> {
        nesting::check(&self.text).map_err(|(error, _)| error)?;
        let is_direct = matches!(self.goal, Goal::DirectEval { .. });
        let counts = |error: &&OxcDiagnostic| !(is_direct && depends_on_context(&error.message));
        let is_module = self.goal == Goal::Line { is_module: true };
        let kind = if is_module { SourceType::mjs() } else { SourceType::script() };
        let parsed = call_targets::parse(allocator, &self.text, kind);
        if let Some(error) = parsed.diagnostics.errors().find(counts) {
            return Err(Error::syntax(&error.message));
        }
        let program = &*allocator.alloc(parsed.program);
        if let Some(error) = early_errors::analyze(program, true).1.errors().find(counts) {
            return Err(Error::syntax(&error.message));
        }
        match self.goal {
            Goal::Function { body } if !is_one_function(program, body) => {
                Err(Error::syntax("A function's parameters and its body must each be whole"))
            }
            _ => Ok(program),
        }
    }
}

/// oxc does not know what is around a direct `eval`, so these errors are for `scopes` to find.
fn depends_on_context(message: &str) -> bool {
    [
        "Unexpected new.target",
        "'super' can only",
        "Super calls are",
        "Private identifier '#",
        "Private field '#",
    ]
    .iter()
    .any(|start| message.starts_with(start))
}

fn is_one_function(program: &Program, body: usize) -> bool {
    matches!(&program.body[..], [Statement::ExpressionStatement(it)]
        if matches!(it.expression.without_parentheses(), Expression::FunctionExpression(function)
            if function.body.as_ref().is_some_and(|it| it.span.start as usize == body)))
}
