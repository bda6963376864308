//! From the typed tree to a package.

use crate::tree::Program;
use crate::{Compiled, Diagnostic, Options};

pub fn package(_program: &Program, _options: &Options<'_>) -> Result<Compiled, Vec<Diagnostic>> {
    todo!()
}

pub fn library(_program: &Program) -> Result<Vec<u8>, Vec<Diagnostic>> {
    todo!()
}
