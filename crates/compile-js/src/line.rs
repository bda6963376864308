//! Compiles what is typed at a REPL: a script that may also `await`, and import built-in modules.

use std::fmt::Write;

use mote_isa::js::BuiltinModule;
use oxc::allocator::Allocator;
use oxc::ast::ast::{ImportDeclaration, ImportDeclarationSpecifier, Statement};
use oxc::parser::Parser;
use oxc::span::SourceType;

use crate::guest::{Goal, Guest};
use crate::modules::{SUPERVISOR, SUPERVISOR_TEXT, builtin_list};
use crate::{Error, nesting};

/// A guest whose declarations last.
#[derive(Clone, Debug)]
pub struct Line {
    pub unit: Vec<u8>,
    /// Whether it gives a promise of its completion value.
    pub awaits: bool,
}

pub fn compile_line(text: &str) -> Result<Line, Error> {
    nesting::with_stack_for(text, || {
        let trimmed = text.trim();
        if trimmed.starts_with('{')
            && trimmed.ends_with('}')
            && let Ok(object) = compile(&format!("({text}\n)"))
        {
            return Ok(object);
        }
        compile(text)
    })
}

/// Whether the text's first error is that it ends too soon.
pub fn is_incomplete(text: &str) -> bool {
    let ends_too_soon = |kind| {
        let allocator = Allocator::default();
        let parsed = Parser::new(&allocator, text, kind).parse();
        let error = parsed.diagnostics.errors().next()?;
        let is_open = ["Unterminated multiline comment", "Unterminated string"]
            .iter()
            .any(|it| error.message.starts_with(it));
        let place = error.labels.iter().map(|it| it.span().start as usize).max().unwrap_or(0);
        // Only a template, a comment or a backslash carries on to another line.
        let is_quoted = text.get(place..).is_some_and(|it| it.starts_with(['"', '\'']))
            && !text.ends_with('\\');
        Some(if is_open { !is_quoted } else { place >= text.trim_end().len() })
    };
    nesting::check(text).is_ok()
        && nesting::with_stack_for(text, || {
            Ok([SourceType::script(), SourceType::mjs()].map(ends_too_soon))
        })
        .is_ok_and(|both| !both.contains(&None) && both.contains(&Some(true)))
}

/// A module's syntax is tried first where it may matter, since `await (x)` is also a script's call.
fn compile(text: &str) -> Result<Line, Error> {
    nesting::check(text).map_err(|(error, _)| error)?;
    let attempt = |text, is_module| Guest::of_text(text, Goal::Line { is_module }).compile();
    if !["await", "import", "export"].iter().any(|word| text.contains(word)) {
        return attempt(text.to_owned(), false);
    }
    attempt(without_imports(text)?, true)
        .or_else(|error| attempt(text.to_owned(), false).or(Err(error)))
}

/// Makes each import a constant. In a line, `import(MODULE, EXPORT)` by numbers gives that export.
fn without_imports(text: &str) -> Result<String, Error> {
    let allocator = Allocator::default();
    let program = Parser::new(&allocator, text, SourceType::mjs()).parse().program;
    let (mut imports, mut rest, mut start) = (String::new(), String::new(), 0);
    for statement in &program.body {
        if let Statement::ImportDeclaration(import) = statement {
            declare(import, &mut imports)?;
            _ = write!(rest, "{};", &text[start..import.span.start as usize]);
            start = import.span.end as usize;
        } else if statement.is_module_declaration() {
            return Err(Error::syntax("A line cannot export anything"));
        }
    }
    Ok(imports + &rest + &text[start..])
}

/// The names that a built-in module exports, each with an expression that gives it.
fn exports_of(specifier: &str) -> Result<Vec<(&'static str, String)>, Error> {
    if specifier == SUPERVISOR {
        let body = without_imports(&SUPERVISOR_TEXT.replace("export function", "function"))?;
        return Ok(vec![("supervise", format!("(() => {{ {body} return supervise; }})()"))]);
    }
    let Some(module) = BuiltinModule::ALL.iter().position(|it| it.specifier == specifier) else {
        return Err(Error::new(
            "Error",
            format_args!("Cannot import '{specifier}': a line may import {}", builtin_list()),
        ));
    };
    let exports = BuiltinModule::ALL[module].exports.iter().enumerate();
    Ok(exports.map(|(export, &name)| (name, format!("import({module}, {export})"))).collect())
}

fn declare(import: &ImportDeclaration, text: &mut String) -> Result<(), Error> {
    let specifier = import.source.value.as_str();
    let exports = exports_of(specifier)?;
    let export = |name: &str| match exports.iter().find(|it| it.0 == name) {
        Some((_, value)) => Ok(value.clone()),
        None => {
            Err(Error::syntax(format_args!("The module '{specifier}' does not export '{name}'")))
        }
    };
    for binding in import.specifiers.iter().flatten() {
        let value = match binding {
            ImportDeclarationSpecifier::ImportSpecifier(it) => export(&it.imported.name())?,
            ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => export("default")?,
            ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => {
                let members = exports.iter().map(|(name, value)| format!("{name}: {value},"));
                format!("{{ {} }}", members.collect::<String>())
            }
        };
        _ = write!(text, "const {} = {value};", binding.local().name);
    }
    Ok(())
}
