//! From source text to the typed tree.
//!
//! [`syntax`] reads each file, [`symbols`] declares the classes and their members, and [`body`] checks
//! the code. "JLS" in comments is the Java Language Specification, SE 17.

mod body;
mod errors;
mod symbols;
mod syntax;
mod unsupported;

use std::sync::LazyLock;
use std::{panic, thread};

use self::errors::Errors;
use self::symbols::{Origin, Symbols};
use self::syntax::{Extent, ast};
use crate::Diagnostic;
use crate::tree::{File, FileId, Program};

/// How deep classes, statements and expressions may nest. Each link of a chain, of operators or of
/// `else if`, is one level.
const MAX_DEPTH: usize = 4000;

/// Room to recurse [`MAX_DEPTH`] levels, even unoptimised. Only the pages that are touched cost memory.
const STACK_BYTES: usize = 256 << 20;

const LIBRARY: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/library.rs"));

/// Checks an app's sources against the library's declarations.
pub fn check(sources: Vec<File>) -> Result<Program, Vec<Diagnostic>> {
    static DECLARATIONS: LazyLock<Parsed> = LazyLock::new(|| parse_library(Extent::Declarations));
    with_deep_stack(|| {
        let app = parse(sources, LIBRARY.len(), Extent::Everything);
        analyse(&[(&DECLARATIONS, Origin::External), (&app, Origin::App)])
    })
}

/// Checks the library itself.
pub fn check_library() -> Result<Program, Vec<Diagnostic>> {
    with_deep_stack(|| analyse(&[(&parse_library(Extent::Everything), Origin::Library)]))
}

/// Runs work that recurses over a tree, on a stack that holds the deepest that is accepted.
pub fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let outcome = thread.expect("the compiler's thread should start").join();
        outcome.unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}

struct Parsed {
    files: Vec<File>,
    units: Vec<ast::Unit>,
    errors: Vec<errors::Error>,
}

fn parse_library(extent: Extent) -> Parsed {
    let files = LIBRARY.iter().map(|&(name, text)| File { name: name.into(), text: text.into() });
    parse(files.collect(), 0, extent)
}

fn parse(mut files: Vec<File>, first_id: usize, extent: Extent) -> Parsed {
    let errors = Errors::default();
    let mut units = Vec::new();
    for (file, id) in files.iter_mut().zip(first_id..) {
        file.text = syntax::clean(&file.text);
        units.push(syntax::parse(FileId(id), &file.text, extent, &errors));
    }
    Parsed { files, units, errors: errors.into_list() }
}

fn analyse(parts: &[(&Parsed, Origin)]) -> Result<Program, Vec<Diagnostic>> {
    let mut symbols = Symbols::default();
    for &(parsed, origin) in parts {
        symbols.errors.extend(&parsed.errors);
        for (file, unit) in parsed.files.iter().zip(&parsed.units) {
            symbols.add_file(file.clone(), unit, origin);
        }
    }
    // Without every class and its supertypes, most errors found later would be echoes.
    let is_whole = parts.iter().flat_map(|(parsed, _)| &parsed.units).all(|unit| unit.is_whole);
    if is_whole && symbols.declare_classes().is_ok() {
        symbols.declare_members();
        symbols.check_imports();
        symbols.check_inheritance();
        body::check_all(&mut symbols);
    }
    let Symbols { program, errors, .. } = symbols;
    let diagnostics = errors.into_diagnostics(&program.files);
    if diagnostics.is_empty() { Ok(program) } else { Err(diagnostics) }
}
