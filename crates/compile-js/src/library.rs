//! Compiles the engine's own library, for the tool that makes the ROM image.

use std::path::Path;

use mote_isa::js::GlobalKind;
use mote_package::{Engine, Key, Manifest};
use oxc::allocator::Allocator;

use crate::emit::Writer;
use crate::scopes::{self, Storage};
use crate::{Error, lower, modules};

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
