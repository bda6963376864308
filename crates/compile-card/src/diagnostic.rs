//! Errors and warnings that point at the source.

use std::fmt;

use miette::{LabeledSpan, NamedSource, Severity, SourceCode};

use crate::tree::{File, Span};

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Diagnostic {
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    pub is_warning: bool,
    place: Option<Box<(NamedSource<String>, LabeledSpan)>>,
}

impl Diagnostic {
    /// An error of the program as a whole.
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Diagnostic { message: message.into(), help: None, is_warning: false, place: None }
    }

    pub(crate) fn at(files: &[File], span: &Span, message: impl Into<String>) -> Self {
        let file = &files[span.file.0];
        let source = NamedSource::new(&file.name, file.text.clone());
        let place = Some(Box::new((source, LabeledSpan::underline(span.bytes.clone()))));
        Diagnostic { place, ..Diagnostic::new(message) }
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Self {
        Diagnostic { help: Some(help.into()), ..self }
    }

    pub(crate) fn into_warning(self) -> Self {
        Diagnostic { is_warning: true, ..self }
    }

    /// The file's name, and the line from one.
    pub fn location(&self) -> Option<(&str, usize)> {
        let (source, label) = self.place.as_deref()?;
        Some((source.name(), source.read_span(label.inner(), 0, 0).ok()?.line() + 1))
    }
}

impl miette::Diagnostic for Diagnostic {
    fn severity(&self) -> Option<Severity> {
        self.is_warning.then_some(Severity::Warning)
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        self.help.as_ref().map(|help| Box::new(help) as _)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.place.as_deref().map(|(source, _)| source as _)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        self.place.as_deref().map(|(_, label)| Box::new([label.clone()].into_iter()) as _)
    }
}
