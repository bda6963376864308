//! Why a program was refused.

use std::fmt::Display;
use std::sync::Arc;

use miette::{NamedSource, SourceSpan};
use oxc::span::Span;

/// Its message begins with the class that JavaScript would throw, as in `SyntaxError: ...`.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("{message}")]
pub struct Error {
    message: String,
    #[source_code]
    file: Option<Arc<NamedSource<String>>>,
    #[label]
    span: Option<SourceSpan>,
    #[help]
    help: Option<String>,
}

impl Error {
    pub(crate) fn new(class: &str, message: impl Display) -> Self {
        Error { message: format!("{class}: {message}"), file: None, span: None, help: None }
    }

    pub(crate) fn syntax(message: impl Display) -> Self {
        Self::new("SyntaxError", message)
    }

    /// `what` is a part of the language, in the plural.
    pub(crate) fn unsupported(what: &str) -> Self {
        Self::syntax(format_args!("{what} are not supported yet"))
    }

    pub(crate) fn limit(message: impl Display) -> Self {
        Self::new("RangeError", message)
    }

    pub(crate) fn at(self, name: &str, text: &str, span: Span) -> Self {
        let file = Some(Arc::new(NamedSource::new(name, text.to_owned())));
        Error { file, span: Some((span.start as usize..span.end as usize).into()), ..self }
    }

    pub(crate) fn with_help(self, help: Option<impl Display>) -> Self {
        Error { help: help.map(|help| help.to_string()), ..self }
    }
}
