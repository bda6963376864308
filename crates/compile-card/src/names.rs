//! The way back from the hashes in a package to the library's own words, for listings.

use std::collections::BTreeMap;

use mote_isa::card::Name;

use crate::{Diagnostic, back, front};

/// The text behind the [`Name`] of each of the library's classes and methods.
pub fn library_names() -> Result<BTreeMap<Name, String>, Vec<Diagnostic>> {
    let program = front::check_library()?;
    let classes = program.classes.iter().map(|class| class.qualified_name());
    let methods = program.methods.iter().map(|method| back::method_text(&program, method));
    Ok(classes.chain(methods).map(|text| (Name::of(&text), text)).collect())
}
