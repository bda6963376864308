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

/// Spares a very short text the cost of a thread.
pub fn with_stack_for<T: Send>(
    text: &str,
    work: impl FnOnce() -> Result<T, Error> + Send,
) -> Result<T, Error> {
    const ORDINARY_STACK: usize = 256 << 10;
    if text.len() <= ORDINARY_STACK / STACK_PER_LEVEL { work() } else { with_large_stack(work) }
}

/// Words after which the statement or expression must go on.
const OPENING_WORDS: [&str; 12] = [
    "await",
    "delete",
    "do",
    "else",
    "extends",
    "in",
    "instanceof",
    "new",
    "return",
    "typeof",
    "void",
    "yield",
];
/// Words whose parentheses are followed by a statement.
const HEAD_WORDS: [&str; 4] = ["for", "if", "while", "with"];

/// One that is still open.
struct Bracket {
    /// The depth just inside it.
    depth: usize,
    is_head_of_statement: bool,
    is_in_template: bool,
}

/// Estimates the depth as the number of tokens in the unfinished statements and list items around
/// each point. Telling a regular expression from a division takes a parser, so that is a guess.
pub fn check(text: &str) -> Result<(), (Error, Span)> {
    let mut brackets: Vec<Bracket> = Vec::new();
    let (mut rest, mut previous) = (text, "");
    let (mut depth, mut after_operand, mut after_line) = (0, false, false);
    while let Some(first) = rest.chars().next() {
        let token;
        let resumed = brackets.pop_if(|it| first == '}' && it.is_in_template);
        (token, rest) = if first == '`' || resumed.is_some() {
            skip_template_text(&rest[1..])
        } else {
            rest.split_at(token_length(rest, first, after_operand))
        };
        depth = resumed.map_or(depth, |it| it.depth);
        if first.is_whitespace() || token.starts_with("//") || token.starts_with("/*") {
            after_line |= first == '\n';
            continue;
        }
        let follows_statement = is_word(first) && after_operand && (after_line || previous == "}");
        if (follows_statement || matches!(previous, "," | ";")) && token != "else" {
            depth = brackets.last().map_or(0, |it| it.depth);
        }
        depth += 1;
        after_operand = match token {
            "(" | "[" | "{" | "${" => {
                let is_head_of_statement = HEAD_WORDS.contains(&previous);
                brackets.push(Bracket {
                    depth,
                    is_head_of_statement,
                    is_in_template: token == "${",
                });
                false
            }
            ")" | "]" | "}" => {
                let closed = brackets.pop();
                depth = closed.as_ref().map_or(depth, |it| it.depth);
                closed.is_none_or(|it| !it.is_head_of_statement)
            }
            "`" => true,
            "++" | "--" => after_operand,
            _ => (is_word(first) || token.len() > 1) && !OPENING_WORDS.contains(&token),
        };
        if depth > MAX_DEPTH {
            let message = format!("Nesting is limited to about {MAX_DEPTH} tokens deep");
            return Err((Error::limit(message), Span::empty((text.len() - rest.len()) as u32)));
        }
        (previous, after_line) = (token, false);
    }
    Ok(())
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

fn token_length(rest: &str, first: char, after_operand: bool) -> usize {
    match rest.as_bytes() {
        [b'/', b'/', ..] => rest.find(['\n', '\r', '\u{2028}', '\u{2029}']).unwrap_or(rest.len()),
        [b'/', b'*', ..] => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
        [b'+', b'+', ..] | [b'-', b'-', ..] => 2,
        bytes @ [b'"' | b'\'', ..] => quoted_length(bytes),
        bytes @ [b'/', ..] if !after_operand => quoted_length(bytes),
        _ if is_word(first) => rest.find(|it| !is_word(it)).unwrap_or(rest.len()),
        _ => first.len_utf8(),
    }
}

/// The token that ends a stretch of a template's text, and what follows that.
fn skip_template_text(text: &str) -> (&str, &str) {
    let mut at = 0;
    loop {
        match text.as_bytes().get(at..).unwrap_or_default() {
            [] => return ("`", ""),
            [b'`', ..] => return text[at..].split_at(1),
            [b'$', b'{', ..] => return text[at..].split_at(2),
            [byte, ..] => at += 1 + usize::from(*byte == b'\\'),
        }
    }
}

/// Of the string or regular expression at the start. One if it does not end on its line.
fn quoted_length(rest: &[u8]) -> usize {
    let (mut at, mut in_class) = (1, false);
    while let Some(&byte) = rest.get(at).filter(|&&byte| byte != b'\n') {
        at += 1 + usize::from(byte == b'\\');
        in_class = rest[0] == b'/' && (byte == b'[' || in_class && byte != b']');
        if byte == rest[0] && !in_class {
            return at;
        }
    }
    1
}
