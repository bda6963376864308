//! Keeps the recursion of the parser, and of the passes after it, within the native stack.
//!
//! The parser has no limit of its own, so the compiler runs on a stack that is large enough for any
//! text that passes [`check`]. Only the pages that a program's nesting reaches are ever touched.

use std::{panic, thread};

use oxc::span::Span;

use crate::Error;

/// The most that [`check`] lets its estimate of the depth reach.
const MAX_DEPTH: usize = 100_000;
const STACK_PER_LEVEL: usize = 8 << 10;

pub fn with_large_stack<T: Send>(
    work: impl FnOnce() -> Result<T, Error> + Send,
) -> Result<T, Error> {
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(MAX_DEPTH * STACK_PER_LEVEL);
        let worker = builder.spawn_scoped(scope, work).map_err(|cause| {
            Error::new("Error", format_args!("Cannot reserve the compiler's stack: {cause}"))
        })?;
        worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}

/// Estimates the depth as the number of tokens in the unfinished statements and list items around
/// each point. Telling a regular expression from a division takes a parser, so that is a guess.
pub fn check(text: &str) -> Result<(), (Error, Span)> {
    let bytes = text.as_bytes();
    // The depth just inside each open bracket.
    let mut brackets = Vec::new();
    let (mut at, mut depth, mut after_operand) = (0, 0, false);
    while let Some(&byte) = bytes.get(at) {
        let rest = &bytes[at..];
        let floor = brackets.last().copied().unwrap_or(0);
        let is_word =
            |byte: &u8| byte.is_ascii_alphanumeric() || b"_$".contains(byte) || *byte > 127;
        let mut length = 1;
        match rest {
            [b'/', b'/', ..] => length = rest.iter().take_while(|&&it| it != b'\n').count(),
            [b'/', b'*', ..] => length = text[at + 2..].find("*/").map_or(2, |end| end + 4),
            [b' ' | b'\t' | b'\r', ..] => {}
            [b'\n', ..] => {
                // Two operands in a row are two statements.
                let next = rest.iter().take(256).find(|it| !it.is_ascii_whitespace());
                if after_operand && next.is_some_and(is_word) && !continues_statement(rest) {
                    depth = floor;
                }
            }
            _ => {
                depth += 1;
                match byte {
                    b'"' | b'\'' => length = quoted_length(rest),
                    b'/' if !after_operand => length = quoted_length(rest),
                    b'(' | b'[' | b'{' => brackets.push(depth),
                    b')' | b']' | b'}' => depth = brackets.pop().unwrap_or(depth),
                    _ if is_word(&byte) => {
                        length = rest.iter().take_while(|it| is_word(it)).count()
                    }
                    _ => {}
                }
                after_operand = is_word(&byte) || b")]}\"'`".contains(&byte);
                let next = &rest[length..];
                let ends_item = match byte {
                    b'}' => next.trim_ascii_start().first().is_some_and(is_word),
                    _ => b",;".contains(&byte),
                };
                if ends_item && !continues_statement(next) {
                    depth = brackets.last().copied().unwrap_or(0);
                }
            }
        }
        if depth > MAX_DEPTH {
            let message = format!("Nesting is limited to about {MAX_DEPTH} tokens deep");
            let span = Span::empty(text.floor_char_boundary(at) as u32);
            return Err((Error::limit(message), span));
        }
        at += length;
    }
    Ok(())
}

fn continues_statement(rest: &[u8]) -> bool {
    rest.trim_ascii_start().starts_with(b"else")
}

/// Of the string or regular expression at the start. One if it does not end on its line.
fn quoted_length(rest: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = rest.get(at).filter(|&&byte| byte != b'\n') {
        at += 1 + usize::from(byte == b'\\');
        if byte == rest[0] {
            return at;
        }
    }
    1
}
