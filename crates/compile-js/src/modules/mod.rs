//! The files of a program: reading them, putting them in order, and matching imports to exports.

mod link;
mod load;
mod record;

use oxc::ast::ast::Program;
use oxc::span::Span;

pub use link::{Namespace, link, resolve_export};
pub use load::{Files, load, read};
pub use record::{DEFAULT_BINDING, Record};

use crate::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileId(pub u32);

pub struct File<'a> {
    /// As errors and stack traces show it.
    pub name: String,
    pub program: &'a Program<'a>,
    /// Empty for a script.
    pub record: Record<'a>,
    /// What each of the record's requests led to. None is the engine's natives.
    pub dependencies: Vec<Option<FileId>>,
}

impl File<'_> {
    pub fn is_module(&self) -> bool {
        self.program.source_type.is_module()
    }

    pub fn locate(&self, error: Error, span: Span) -> Error {
        error.at(&self.name, self.program.source_text, span)
    }
}
