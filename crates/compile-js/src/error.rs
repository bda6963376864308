//! Why a program was refused.

use std::fmt::Display;
use std::sync::Arc;

use miette::{MietteError, MietteSpanContents, NamedSource, SourceCode, SourceSpan, SpanContents};
use oxc::span::Span;

/// How many bytes of a very long line are shown on each side of an error.
const MARGIN: usize = 60;

/// Its message begins with the class that JavaScript would throw, as in `SyntaxError: ...`.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("{message}")]
pub struct Error {
    message: String,
    #[source_code]
    file: Option<Arc<NamedSource<Excerpts>>>,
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

    /// `what` is syntax from beyond the language, in the plural.
    pub(crate) fn unsupported(what: &str) -> Self {
        Self::syntax(format_args!(
            "{what} are not supported: Mote compiles ES2025 and TypeScript's types"
        ))
    }

    pub(crate) fn limit(message: impl Display) -> Self {
        Self::new("RangeError", message)
    }

    pub(crate) fn at(self, name: &str, text: &str, span: Span) -> Self {
        let file = Some(Arc::new(NamedSource::new(name, Excerpts(text.to_owned()))));
        // The place of a call is its callee's last byte, which may be inside a character.
        let [start, end] = [span.start, span.end].map(|at| text.floor_char_boundary(at as usize));
        // The start of a long stretch of code says where it is well enough.
        let line_end = text[start..end].find('\n').map_or(end, |length| start + length);
        let end = text.floor_char_boundary(line_end.min(start + MARGIN));
        Error { file, span: Some((start..end).into()), ..self }
    }

    pub(crate) fn without_class(&self) -> &str {
        self.message.split_once(": ").map_or(&self.message, |(_, rest)| rest)
    }

    pub(crate) fn has_place(&self) -> bool {
        self.span.is_some()
    }

    /// Whether it is a `SyntaxError`, and its message without the class.
    pub(crate) fn for_run_time(&self) -> (bool, String) {
        let (class, message) = self.message.split_once(": ").unwrap_or_default();
        let place = self.file.as_ref().zip(self.span).filter(|_| class == "SyntaxError");
        let Some((file, span)) = place else { return (false, message.to_owned()) };
        let line = file.inner().0[..span.offset()].matches('\n').count() + 1;
        (true, format!("{message} ({}:{line})", file.name()))
    }

    pub(crate) fn with_help(self, help: Option<impl Display>) -> Self {
        Error { help: help.map(|help| help.to_string()), ..self }
    }
}

/// A source that shows only a part of a very long line, as minified code has.
#[derive(Debug)]
struct Excerpts(String);

impl SourceCode for Excerpts {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        lines_before: usize,
        lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (text, at) = (&self.0, span.offset());
        let whole = text.read_span(span, lines_before, lines_after)?;
        if whole.data().len() <= 10 * MARGIN {
            return Ok(whole);
        }
        let line_start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        let line_end = text[at..].find('\n').map_or(text.len(), |length| at + length);
        let start = text.ceil_char_boundary(line_start.max(at.saturating_sub(MARGIN)));
        let end = text.floor_char_boundary(line_end.min(at + MARGIN));
        let (shown, line) = (&text.as_bytes()[start..end], text[..at].matches('\n').count());
        Ok(Box::new(MietteSpanContents::new(shown, (start..end).into(), line, at - line_start, 1)))
    }
}
