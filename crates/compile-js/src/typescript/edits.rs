//! Changes to a text that keep its line breaks.

use oxc::ast::ast::{Comment, Program};
use oxc::span::Span;
use oxc::syntax::identifier::is_identifier_part;
use oxc::syntax::line_terminator::is_line_terminator;

pub struct Edits<'s> {
    pub text: &'s str,
    comments: &'s [Comment],
    /// They do not overlap. Insertions at one place stay in the order that they were made.
    replacements: Vec<(Span, String)>,
}

impl<'s> Edits<'s> {
    pub fn new(program: &'s Program) -> Self {
        Edits { text: program.source_text, comments: &program.comments, replacements: Vec::new() }
    }

    pub fn replace(&mut self, span: Span, text: impl Into<String>) {
        self.replacements.push((span, text.into()));
    }

    pub fn insert(&mut self, offset: u32, text: impl Into<String>) {
        self.replace(Span::empty(offset), text);
    }

    pub fn erase(&mut self, span: Span) {
        self.replace(span, "");
    }

    /// Erases the token after `offset`, if it is the wanted one.
    pub fn erase_next(&mut self, offset: u32, wanted: &str) {
        let token = self.token_after(offset);
        if &self.text[token] == wanted {
            self.erase(token);
        }
    }

    /// Erases an item of a list, and the comma after it.
    pub fn erase_item(&mut self, span: Span) {
        self.erase(span);
        self.erase_next(span.end, ",");
    }

    pub fn terminate(&mut self, statement: Span) {
        if !self.text[statement].ends_with(';') {
            self.insert(statement.end, ";");
        }
    }

    /// The next word or single character, past any space and comments.
    pub fn token_after(&self, mut offset: u32) -> Span {
        loop {
            let rest = self.text[offset as usize..].trim_start();
            offset = (self.text.len() - rest.len()) as u32;
            if let Ok(found) = self.comments.binary_search_by_key(&offset, |it| it.span.start) {
                offset = self.comments[found].span.end;
                continue;
            }
            let word = rest.find(|it| !is_identifier_part(it)).unwrap_or(rest.len());
            return Span::sized(offset, rest.ceil_char_boundary(word.max(1)) as u32);
        }
    }

    pub fn tokens_in(&self, span: Span) -> Vec<Span> {
        let next = |last: &Span| Some(self.token_after(last.end));
        let tokens = std::iter::successors(Some(self.token_after(span.start)), next);
        tokens.take_while(|token| token.start < span.end).collect()
    }

    pub fn apply(mut self) -> String {
        self.replacements.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut result, mut copied) = (String::with_capacity(self.text.len()), 0);
        for (span, replacement) in &self.replacements {
            result += &self.text[copied..span.start as usize];
            result += replacement;
            for (column, old) in self.text[*span].chars().enumerate() {
                if is_line_terminator(old) {
                    result.push(old);
                } else if column >= replacement.len() {
                    result.push(' ');
                }
            }
            copied = span.end as usize;
        }
        result + &self.text[copied..]
    }
}
