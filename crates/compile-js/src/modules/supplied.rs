//! The modules that are in no file: the library's own, and the firmware's.

use mote_isa::js::BuiltinModule;

use super::Format;
use crate::Error;

pub const NATIVE_SCHEME: &str = "native:";

/// The one built-in module that has a source, so that only the packages which use it pay for it.
pub const SUPERVISOR: &str = "mote:supervisor";
pub const SUPERVISOR_TEXT: &str = include_str!("supervisor.js");

/// None if the specifier is for the resolver. `importer` is the name of a file.
pub fn format_of(specifier: &str, importer: &str) -> Result<Option<Format>, Error> {
    let refuse = |reason: &str| {
        let asked = format!("'{specifier}', imported by {importer}");
        Error::new("Error", format_args!("Cannot find the module {asked}: {reason}"))
    };
    if let Some(name) = specifier.strip_prefix(NATIVE_SCHEME) {
        let is_allowed = |it: char| it.is_ascii_alphanumeric() || "-_./".contains(it);
        if name.is_empty() || !name.chars().all(is_allowed) {
            return Err(refuse("a native module's name is letters, digits and `-_./`"));
        }
        return Ok(Some(Format::Native));
    }
    if !specifier.starts_with("mote:") && !specifier.starts_with("embedded:") {
        return Ok(None);
    }
    if specifier == SUPERVISOR {
        return Ok(Some(Format::Module));
    }
    match BuiltinModule::ALL.iter().position(|it| it.specifier == specifier) {
        Some(number) => Ok(Some(Format::Builtin(number as u8))),
        None => Err(refuse(&format!("the built-in modules are {}", builtin_list()))),
    }
}

/// The built-in modules that are meant for programs.
pub fn builtin_list() -> String {
    let names = BuiltinModule::ALL.iter().map(|it| it.specifier.trim_end_matches("/core"));
    Vec::from_iter(names).join(", ")
}

impl Format {
    pub fn builtin(self) -> Option<&'static BuiltinModule> {
        let Format::Builtin(number) = self else { return None };
        BuiltinModule::ALL.get(usize::from(number))
    }
}
