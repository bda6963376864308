//! Compiles Java Card applets from source to a package.
//!
//! The [front end](front) checks the sources and makes a typed [tree], and the [back end](back) makes the
//! package from that. The library, which is in `library/`, is compiled the same way.

mod back;
mod diagnostic;
mod front;
mod names;
mod plain_library;
pub mod tree;

pub use diagnostic::Diagnostic;
pub use front::check;
use mote_package::Manifest;
pub use names::library_names;
pub use tree::File;

#[derive(Clone, Debug)]
pub struct Options<'a> {
    pub manifest: Manifest<'a>,
    /// The applets to install when the app starts.
    pub instances: Vec<Instance>,
    /// Never widens to 32 bits, and warns where that differs from Java.
    pub short_arithmetic: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Instance {
    /// Its simple or qualified name. It may be left out if the sources have only one applet.
    pub class: Option<String>,
    /// 5 to 16 bytes.
    pub aid: Vec<u8>,
    pub parameters: Vec<u8>,
}

#[derive(Clone, Debug)]
pub struct Compiled {
    pub package: Vec<u8>,
    pub warnings: Vec<Diagnostic>,
}

pub fn compile(sources: Vec<File>, options: &Options<'_>) -> Result<Compiled, Vec<Diagnostic>> {
    front::with_deep_stack(|| back::package(&front::check(sources)?, options))
}

/// The image that the engine holds in ROM.
pub fn compile_library(has_cryptography: bool) -> Result<Vec<u8>, Vec<Diagnostic>> {
    let mut program = front::check_library()?;
    if !has_cryptography {
        plain_library::remove_cryptography(&mut program);
    }
    front::with_deep_stack(|| back::library(&program))
}

/// What `library/classes.txt` should hold for the library as it now is.
pub fn library_classes() -> Result<String, Vec<Diagnostic>> {
    back::library_classes(&front::check_library()?)
}
