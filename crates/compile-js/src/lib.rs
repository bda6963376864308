//! Compiles JavaScript and TypeScript to a Mote package.
//!
//! `modules` parses the files with oxc, has `typescript` strip their types, and links them.
//! `scopes` decides where each variable lives.
//! Then, a function at a time, `lower` turns syntax into instructions on virtual registers (`ir`),
//! `optimize` and `allocate` fit them to a frame, `encode` turns them into bytes, and `emit` gathers
//! those into a package.

mod allocate;
mod call_targets;
mod constant;
mod early_errors;
mod emit;
mod encode;
mod error;
mod guest;
mod ir;
mod line;
mod liveness;
mod lower;
mod modules;
mod nesting;
mod optimize;
mod regexp;
mod runtime;
mod scopes;
mod short;
mod typescript;

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use foldhash::fast::FixedState;
use mote_isa::js::GlobalKind;
use mote_package::{Engine, Key, Manifest};
use oxc::allocator::Allocator;

use emit::Writer;
pub use error::Error;
pub use guest::GuestCompiler;
pub use line::{Line, compile_line, is_incomplete};
pub use runtime::{Runtime, Warning};
use scopes::Storage;

type Map<K, V> = HashMap<K, V, FixedState>;
type Set<T> = HashSet<T, FixedState>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceKind {
    Script,
    Module,
}

#[derive(Clone, Debug)]
pub struct Source {
    /// Names it in errors and stack traces, and is where its imports are looked for.
    pub path: PathBuf,
    pub text: String,
    /// Without one, its extension and its syntax decide, and may also make it CommonJS.
    pub kind: Option<SourceKind>,
}

impl Source {
    /// Fails, naming the line, unless the bytes are UTF-8, or UTF-16 with its byte order mark.
    pub fn from_bytes(path: &Path, bytes: &[u8], kind: Option<SourceKind>) -> io::Result<Self> {
        let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed {
            let line = 1 + text.lines().take_while(|line| !line.contains('\u{fffd}')).count();
            return Err(io::Error::other(format!("line {line} is not {}", encoding.name())));
        }
        Ok(Source { path: path.to_owned(), text: text.into(), kind })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    pub manifest: Manifest<'a>,
    /// Leaves out the line table.
    pub strip: bool,
}

/// What the engine and its library know of each other.
#[derive(Clone, Copy)]
pub struct Library<'a> {
    /// The entry module's exports that take the first global slots, from the helpers on.
    pub exports: &'a [&'a str],
    /// How many slots after those are the engine's to fill.
    pub reserved: usize,
    /// Says what a name imported from `mote:natives` is.
    pub import: &'a dyn Fn(&str) -> Option<Import>,
    /// Gives the number for a `"shortcut NAME"` directive.
    pub shortcut: &'a dyn Fn(&str) -> Option<u8>,
    /// Whether to make a file's code small rather than fast, with constants for inputs.
    pub is_compact: &'a dyn Fn(&str) -> bool,
    /// The bindings whose functions are wanted for one call and nothing else.
    pub called_once: &'a [u16],
}

pub struct CompiledLibrary {
    pub package: Vec<u8>,
    /// For each function, whether its file [is compact](Library::is_compact).
    pub compact: Vec<bool>,
}

/// Something that the engine gives the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Import {
    Native(u8),
    Boolean(bool),
    Integer(i32),
    Key(Key),
    /// A global slot, counted from the first export's.
    Binding(u16),
}

/// Makes a package that runs the sources in order, in one global scope. Imports are read from disk.
pub fn compile(sources: &[Source], options: &Options) -> Result<Vec<u8>, Error> {
    compile_for(sources, options, &Runtime::FULL).map(|(package, _)| package)
}

/// Like [`compile`], for a runtime that may lack something.
pub fn compile_for(
    sources: &[Source],
    options: &Options,
    runtime: &Runtime,
) -> Result<(Vec<u8>, Vec<Warning>), Error> {
    if sources.is_empty() {
        return Err(Error::new("Error", "There is nothing to compile"));
    }
    nesting::with_large_stack(|| {
        let allocator = Allocator::default();
        let files = modules::load(&allocator, sources, false)?;
        let mut writer = Writer::default();
        if !options.strip {
            writer.record_lines(&files);
        }
        let mut scopes = scopes::collect(&files, false)?;
        let namespaces = modules::link(&files, &mut scopes, None)?;
        let warnings = runtime.warnings(&files, &scopes);
        scopes.resolve(&files, &mut writer)?;
        let program = lower::Program {
            files: &files,
            scopes: &scopes,
            namespaces,
            library: None,
            exports: &[],
        };
        let writer = lower::lower(&program, writer)?;
        runtime.provide(&files, &writer.needs)?;
        Ok((writer.finish(&options.manifest)?, warnings))
    })
}

/// Makes a package of the engine's own library, whose top-level code builds the ROM image.
pub fn compile_library(entry: &Path, library: &Library) -> Result<CompiledLibrary, Error> {
    let source = modules::read(entry).map_err(|cause| {
        Error::new("Error", format_args!("Cannot read {}: {cause}", entry.display()))
    })?;
    let allocator = Allocator::default();
    let files = modules::load(&allocator, &[source], true)?;
    let mut scopes = scopes::collect(&files, true)?;
    let namespaces = modules::link(&files, &mut scopes, Some(library))?;

    let mut writer = Writer::default();
    writer.record_lines(&files);
    let (mut exports, mut missing) = (Vec::new(), Vec::new());
    for &name in library.exports {
        let slot = writer.add_global("", GlobalKind::Private)?;
        let name = allocator.alloc_str(name);
        let Some(id) = modules::resolve_export(&files, &mut scopes, library, name) else {
            missing.push(name);
            continue;
        };
        scopes.share(id);
        if scopes.bindings[id].storage == Storage::Register {
            scopes.bindings[id].storage = Storage::Global(slot);
        }
        exports.push(id);
    }
    if !missing.is_empty() {
        let message = format!("{} does not export {}", entry.display(), missing.join(", "));
        return Err(Error::syntax(message));
    }
    for _ in 0..library.reserved {
        writer.add_global("", GlobalKind::Private)?;
    }
    scopes.resolve(&files, &mut writer)?;

    let (files, scopes, exports) = (&files, &scopes, &exports[..]);
    let program = lower::Program { files, scopes, namespaces, library: Some(library), exports };
    let mut writer = lower::lower(&program, writer)?;
    if !writer.pooled_names.is_empty() {
        let names = Vec::from_iter(writer.pooled_names).join(" ");
        return Err(Error::syntax(format_args!(
            "These property names are not well known: {names}"
        )));
    }
    let compact = std::mem::take(&mut writer.compact);
    let package = writer.finish(&Manifest::new("library", Engine::JavaScript))?;
    Ok(CompiledLibrary { package, compact })
}
