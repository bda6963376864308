//! From a file's text to its syntax, and which kind of file that makes it.

use std::ffi::OsStr;
use std::path::Path;

use oxc::allocator::Allocator;
use oxc::ast::ast::Program;
use oxc::diagnostics::Diagnostics;
use oxc::parser::ParserReturn;
use oxc::semantic::Scoping;
use oxc::span::{SourceType, Span};

use super::{Format, Survey, environment};
use crate::{Error, call_targets, early_errors, nesting, typescript};

/// What to take a file for, where its extension does not say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Guess {
    /// Whatever its extension.
    Exactly(Format),
    Module,
    /// A module if it has a module's syntax, CommonJS if it cannot do without, or else a script.
    Entry,
    /// CommonJS if it uses CommonJS's names and has no module syntax, or else a module.
    LikelyModule,
    /// A module if it has a module's syntax, or else CommonJS.
    LikelyCommonJs,
}

pub struct Parsed<'a> {
    pub format: Format,
    pub program: &'a Program<'a>,
    pub survey: Survey<'a>,
}

pub fn parse<'a>(
    allocator: &'a Allocator,
    name: &str,
    text: &str,
    guess: Guess,
) -> Result<Parsed<'a>, Error> {
    let extension = Path::new(name).extension().map(OsStr::to_ascii_lowercase);
    let extension = extension.as_deref().and_then(OsStr::to_str);
    let known = match (guess, extension) {
        (Guess::Exactly(format), _) => Some(format),
        (_, Some("cjs" | "cts")) => Some(Format::CommonJs),
        (_, Some("json")) => Some(Format::Json),
        (_, Some("mjs" | "mts")) | (Guess::Module, _) => Some(Format::Module),
        _ => None,
    };
    let text = allocator.alloc_str(text.strip_prefix('\u{feff}').unwrap_or(text));
    let mut source = Text { allocator, name, text };
    if known == Some(Format::Json) {
        source.text = allocator.alloc_str(&source.json_module()?);
    } else {
        nesting::check(text).map_err(|(error, span)| error.at(name, text, span))?;
    }
    match extension {
        _ if is_typescript(name) => {
            let kind = SourceType::ts().with_module(true);
            let (program, scoping) = source.analyze(source.syntax(kind), false)?;
            let stripped = typescript::strip(program, &scoping, known == Some(Format::CommonJs));
            source.text = allocator.alloc_str(&stripped);
        }
        Some("jsx" | "tsx") => {
            return Err(Error::unsupported(&format!("JSX files, such as {name},")));
        }
        _ => {}
    }
    match known {
        Some(format) => source.finish(source.syntax(source_type(format)), format),
        None => source.guess(guess),
    }
}

pub fn is_typescript(name: &str) -> bool {
    let extension = Path::new(name).extension().unwrap_or_default();
    ["ts", "mts", "cts"].iter().any(|it| extension.eq_ignore_ascii_case(it))
}

fn source_type(format: Format) -> SourceType {
    match format {
        Format::Script => SourceType::script(),
        Format::Module | Format::Facade(_) | Format::Builtin(_) | Format::Native => {
            SourceType::mjs()
        }
        Format::CommonJs | Format::Json => SourceType::cjs(),
    }
}

struct Text<'t, 'a> {
    allocator: &'a Allocator,
    name: &'t str,
    text: &'a str,
}

impl<'a> Text<'_, 'a> {
    fn syntax(&self, kind: SourceType) -> ParserReturn<'a> {
        call_targets::parse(self.allocator, self.text, kind)
    }

    fn guess(&self, guess: Guess) -> Result<Parsed<'a>, Error> {
        let format = if guess == Guess::Entry { Format::Script } else { Format::CommonJs };
        let plain = self.syntax(source_type(format));
        let imports = plain.program.body.iter().any(|it| it.is_module_declaration());
        if imports || plain.diagnostics.has_errors() {
            let module = self.syntax(SourceType::mjs());
            if imports
                || !module.diagnostics.has_errors()
                || self.syntax(SourceType::unambiguous()).program.source_type.is_module()
            {
                return self.finish(module, Format::Module);
            }
        }
        let plain = self.finish(plain, format)?;
        match guess {
            Guess::Entry if plain.survey.needs_commonjs => {
                self.finish(self.syntax(SourceType::cjs()), Format::CommonJs)
            }
            Guess::LikelyModule if !plain.survey.mentions_commonjs => {
                self.finish(self.syntax(SourceType::mjs()), Format::Module)
            }
            _ => Ok(plain),
        }
    }

    fn finish(&self, syntax: ParserReturn<'a>, format: Format) -> Result<Parsed<'a>, Error> {
        let (program, scoping) = self.analyze(syntax, true)?;
        let survey = Survey::new(program, &scoping, format);
        if survey.node_env.is_empty() {
            return Ok(Parsed { format, program, survey });
        }
        let text =
            self.allocator.alloc_str(&environment::fill_in(program.source_text, &survey.node_env));
        let filled = Text { text, ..*self };
        filled.finish(filled.syntax(source_type(format)), format)
    }

    /// TypeScript's early errors are found once it is JavaScript.
    fn analyze(
        &self,
        syntax: ParserReturn<'a>,
        finds_errors: bool,
    ) -> Result<(&'a Program<'a>, Scoping), Error> {
        let text = syntax.program.source_text;
        self.first_error(&syntax.diagnostics, text)?;
        let program = &*self.allocator.alloc(syntax.program);
        let (scoping, diagnostics) = early_errors::analyze(program, finds_errors);
        self.first_error(&diagnostics, text)?;
        Ok((program, scoping))
    }

    fn first_error(&self, diagnostics: &Diagnostics, text: &str) -> Result<(), Error> {
        let Some(error) = diagnostics.errors().next() else { return Ok(()) };
        let span = error.labels.last().map_or(Span::empty(0), |label| label.span());
        Err(Error::syntax(&error.message).with_help(error.help.as_ref()).at(self.name, text, span))
    }

    /// The data stays one string in flash until it is needed, and so takes one place in the pool.
    fn json_module(&self) -> Result<String, Error> {
        if let Err(cause) = serde_json::from_str::<serde::de::IgnoredAny>(self.text) {
            let lines = self.text.split_inclusive('\n').take(cause.line().saturating_sub(1));
            let offset = lines.map(str::len).sum::<usize>() + cause.column().saturating_sub(1);
            let span = Span::empty(self.text.floor_char_boundary(offset) as u32);
            let error = Error::syntax(format_args!("Invalid JSON: {cause}"));
            return Err(error.at(self.name, self.text, span));
        }
        // A line break in JSON is never inside a string.
        let compact =
            String::from_iter(self.text.lines().map(|line| line.trim_matches([' ', '\t'])));
        Ok(format!("module.exports = JSON.parse({});", serde_json::Value::from(compact)))
    }
}
