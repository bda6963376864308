//! Collects errors, so that one run reports many.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use crate::Diagnostic;
use crate::tree::{File, FileId, Span};

const MAX_SHOWN: usize = 100;

/// Stands for what is faulty and has had its error. Whatever depends on it fails without another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reported;

pub type Checked<T> = Result<T, Reported>;

#[derive(Clone, Debug)]
pub struct Error {
    span: Span,
    message: String,
    help: Option<String>,
}

#[derive(Default)]
pub struct Errors {
    /// In source order, and without repeats: an initialiser is checked once for each constructor.
    found: RefCell<BTreeMap<(FileId, usize, String), Error>>,
    count: Cell<usize>,
}

impl Errors {
    pub fn report(&self, span: &Span, message: impl Into<String>) -> Reported {
        self.add(Error { span: span.clone(), message: message.into(), help: None })
    }

    pub fn advise(&self, span: &Span, message: impl Into<String>, help: &str) -> Reported {
        self.add(Error { span: span.clone(), message: message.into(), help: Some(help.into()) })
    }

    pub fn extend(&self, errors: &[Error]) {
        for error in errors {
            self.add(error.clone());
        }
    }

    fn add(&self, error: Error) -> Reported {
        self.count.set(self.count.get() + 1);
        let key = (error.span.file, error.span.bytes.start, error.message.clone());
        self.found.borrow_mut().insert(key, error);
        Reported
    }

    /// It grows with every report, a repeated one included.
    pub fn count(&self) -> usize {
        self.count.get()
    }

    pub fn into_list(self) -> Vec<Error> {
        self.found.into_inner().into_values().collect()
    }

    pub fn into_diagnostics(self, files: &[File]) -> Vec<Diagnostic> {
        let errors = self.into_list();
        let hidden = errors.len().saturating_sub(MAX_SHOWN);
        let shown = errors.into_iter().take(MAX_SHOWN).map(|Error { span, message, help }| {
            help.into_iter().fold(Diagnostic::at(files, &span, message), Diagnostic::with_help)
        });
        let rest = (hidden > 0).then(|| Diagnostic::new(format!("and {hidden} more errors")));
        shown.chain(rest).collect()
    }
}
