//! Compiles JavaScript to a Mote package.

#![allow(dead_code)]

mod error;

use std::path::{Path, PathBuf};

use mote_package::{Key, Manifest};

pub use error::Error;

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
    /// Without one, it is a module if it is an `.mjs` file or has syntax that only a module may.
    pub kind: Option<SourceKind>,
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
}

/// Something that the engine gives the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Import {
    Native(u8),
    Integer(i32),
    Key(Key),
    /// A global slot, counted from the first export's.
    Binding(u16),
}

/// Makes a package that runs the sources in order, in one global scope. Imports are read from disk.
pub fn compile(_sources: &[Source], _options: &Options) -> Result<Vec<u8>, Error> {
    Err(Error::unsupported("Programs"))
}

/// Makes a package of the engine's own library, whose top-level code builds the ROM image.
pub fn compile_library(_entry: &Path, _library: &Library) -> Result<Vec<u8>, Error> {
    Err(Error::unsupported("Libraries"))
}
