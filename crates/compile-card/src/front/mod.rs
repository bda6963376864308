//! From source text to the typed tree.

use crate::Diagnostic;
use crate::tree::{File, Program};

/// Checks an app's sources against the library's declarations.
pub fn check(_sources: Vec<File>) -> Result<Program, Vec<Diagnostic>> {
    todo!()
}

/// Checks the library itself.
pub fn check_library() -> Result<Program, Vec<Diagnostic>> {
    todo!()
}
