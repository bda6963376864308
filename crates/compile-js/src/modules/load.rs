//! Parses the sources and all that they import.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use oxc::allocator::Allocator;
use oxc::ast::ast::Program;
use oxc::diagnostics::Diagnostics;
use oxc::parser::Parser;
use oxc::semantic::SemanticBuilder;
use oxc::span::{SourceType, Span};

use super::{File, FileId, Record};
use crate::{Error, Map, Source, SourceKind, nesting};

const NATIVES: &str = "mote:natives";

#[derive(Default)]
pub struct Files<'a> {
    pub all: Vec<File<'a>>,
    /// In which they run: each after what it imports, as far as cycles allow.
    pub order: Vec<FileId>,
    /// Whether some module's functions can be called before its own top-level code has run.
    pub has_cycles: bool,
}

impl<'a> Files<'a> {
    pub fn of_script(name: &str, program: &'a Program<'a>) -> Self {
        let file = File {
            name: name.to_owned(),
            program,
            record: Record::default(),
            dependencies: Vec::new(),
        };
        Files { all: vec![file], order: vec![FileId(0)], ..Files::default() }
    }
}

pub fn load<'a>(
    allocator: &'a Allocator,
    sources: &[Source],
    allows_natives: bool,
) -> Result<Files<'a>, Error> {
    let (files, modules) = Default::default();
    let mut loader = Loader { allocator, allows_natives, files, modules, loading: Vec::new() };
    for source in sources {
        if !loader.modules.contains_key(&identity(&source.path)) {
            loader.add(source)?;
        }
    }
    Ok(loader.files)
}

pub fn read(path: &Path) -> io::Result<Source> {
    // A device or a pipe might never end.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let text = fs::read_to_string(path)?;
    Ok(Source { path: path.to_owned(), text, kind: Some(SourceKind::Module) })
}

struct Loader<'a> {
    allocator: &'a Allocator,
    allows_natives: bool,
    files: Files<'a>,
    modules: Map<PathBuf, FileId>,
    /// The chain of imports that led to the file in hand.
    loading: Vec<FileId>,
}

impl Loader<'_> {
    fn add(&mut self, source: &Source) -> Result<FileId, Error> {
        let name = source.path.display().to_string();
        let program = parse(self.allocator, &name, source)?;
        let file = File { name, program, record: Record::new(program), dependencies: Vec::new() };
        if let Some(span) = file.record.unsupported {
            return Err(file.locate(Error::unsupported("Import attributes and phases"), span));
        }
        let id = FileId(self.files.all.len() as u32);
        if file.is_module() {
            self.modules.insert(identity(&source.path), id);
        }
        let requests = file.record.requests.clone();
        self.files.all.push(file);
        self.loading.push(id);
        for (specifier, span) in requests {
            let dependency = self.import(id, &source.path, specifier, span)?;
            self.files.all[id].dependencies.push(dependency);
        }
        self.loading.pop();
        self.files.order.push(id);
        Ok(id)
    }

    fn import(
        &mut self,
        importer: FileId,
        importer_path: &Path,
        specifier: &str,
        span: Span,
    ) -> Result<Option<FileId>, Error> {
        if specifier == NATIVES && self.allows_natives {
            return Ok(None);
        }
        let locate = |error| self.files.all[importer].locate(error, span);
        if !["./", "../", "/"].iter().any(|start| specifier.starts_with(start)) {
            let error = Error::unsupported("Imports of packages");
            return Err(locate(
                error.with_help(Some("import a file, by a path that starts with ./")),
            ));
        }
        let path = normalize(&importer_path.with_file_name("").join(specifier));
        if let Some(&known) = self.modules.get(&identity(&path)) {
            self.files.has_cycles |= self.loading.contains(&known);
            return Ok(Some(known));
        }
        let source = read(&path).map_err(|cause| {
            locate(Error::new("Error", format_args!("Cannot import {}: {cause}", path.display())))
        })?;
        self.add(&source).map(Some)
    }
}

/// The same for every path to one file.
fn identity(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| normalize(path))
}

/// Takes out `.` and `..` as a URL would, and leaves a relative path relative.
fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => _ = normal.pop(),
            _ => normal.push(component),
        }
    }
    normal
}

fn parse<'a>(
    allocator: &'a Allocator,
    name: &str,
    source: &Source,
) -> Result<&'a Program<'a>, Error> {
    let extension = source.path.extension().and_then(|it| it.to_str());
    if matches!(extension, Some("ts" | "mts" | "cts" | "tsx")) {
        return Err(Error::unsupported(&format!("TypeScript files, such as {name},")));
    }
    let text = allocator.alloc_str(source.text.strip_prefix('\u{feff}').unwrap_or(&source.text));
    nesting::check(text).map_err(|(error, span)| error.at(name, text, span))?;
    let first_error = |diagnostics: &Diagnostics| match diagnostics.errors().next() {
        None => Ok(()),
        Some(error) => {
            let span = error.labels.last().map_or(Span::empty(0), |label| label.span());
            Err(Error::syntax(&error.message).with_help(error.help.as_ref()).at(name, text, span))
        }
    };
    let parse_as = |kind| Parser::new(allocator, text, kind).parse();
    let parsed = match source.kind {
        Some(SourceKind::Script) => parse_as(SourceType::script()),
        Some(SourceKind::Module) => parse_as(SourceType::mjs()),
        None if extension == Some("mjs") => parse_as(SourceType::mjs()),
        None => {
            let script = parse_as(SourceType::script());
            let imports = script.program.body.iter().any(|it| it.is_module_declaration());
            if imports || script.diagnostics.has_errors() {
                let module = parse_as(SourceType::mjs());
                let guess = parse_as(SourceType::unambiguous()).program.source_type;
                let is_module = imports || guess.is_module() || !module.diagnostics.has_errors();
                if is_module { module } else { script }
            } else {
                script
            }
        }
    };
    first_error(&parsed.diagnostics)?;
    let program = &*allocator.alloc(parsed.program);
    first_error(&SemanticBuilder::new().with_check_syntax_error(true).build(program).diagnostics)?;
    Ok(program)
}
