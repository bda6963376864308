//! Finds and explains syntax errors.
//!
//! A faulty tree shows only what the parser dropped in order to carry on, which may be far from the fault.
//! So the text is parsed again, with the parser's log watched for the place where it is first stuck.

use std::ops::Range;
use std::sync::mpsc;

use tree_sitter::{InputEdit, LogType, Node, Point, Tree};

use super::text::Translation;
use super::{is_keyword, leaves, parser};
use crate::front::errors::Errors;

/// Each costs several more parses of the file.
const MAX_FAULTS: usize = 8;

pub fn report(root: Node, source: &Translation, errors: &Errors) {
    let tokens = Vec::from_iter(leaves(root).filter(|leaf| !leaf.byte_range().is_empty()));
    let count = |brace| tokens.iter().filter(|token| token.kind() == brace).count();
    let help = match count("{").cmp(&count("}")) {
        std::cmp::Ordering::Less => Some("the file has more `}` than `{`"),
        std::cmp::Ordering::Equal => None,
        std::cmp::Ordering::Greater => Some("the file has more `{` than `}`"),
    };
    let mut text = source.text.clone();
    let mut stuck = Some(stuck_at(&text, None).unwrap_or(text.len()));
    for _ in 0..MAX_FAULTS {
        let Some(offset) = stuck else { return };
        let (before, after) =
            tokens.split_at(tokens.partition_point(|token| token.start_byte() < offset));
        let (place, message) = explain(&text, before, after.first());
        let span = source.span(place);
        match help {
            Some(help) => errors.advise(&span, message, help),
            None => errors.report(&span, message),
        };
        // With the faulty block emptied, whatever else is found is no echo.
        let (Some(open), Some(close), None) =
            (unpaired(before.iter().rev(), "{", "}"), unpaired(after.iter(), "}", "{"), help)
        else {
            return;
        };
        let block = open.end_byte()..close.start_byte();
        text.replace_range(block.clone(), &" ".repeat(block.len()));
        stuck = stuck_at(&text, None).filter(|&offset| offset > block.end);
    }
}

/// The first of these brackets that has no partner before it.
fn unpaired<'t>(
    mut tokens: impl Iterator<Item = &'t Node<'t>>,
    bracket: &str,
    partner: &str,
) -> Option<&'t Node<'t>> {
    let mut depth = 0;
    tokens.find(|token| {
        depth += i32::from(token.kind() == partner) - i32::from(token.kind() == bracket);
        depth < 0
    })
}

/// The end of the last token that the parser can take, unless it takes the whole text.
fn stuck_at(text: &str, earlier: Option<&Tree>) -> Option<usize> {
    let (sender, receiver) = mpsc::channel();
    let mut furthest = (0, 0);
    let mut parser = parser();
    parser.set_logger(Some(Box::new(move |kind, line| {
        // It tries readings side by side, and "resumes" one to recover only when all have failed.
        if kind == LogType::Parse && line.starts_with("resume version") {
            _ = sender.send(furthest);
        } else if let Some(position) = logged_position(line) {
            furthest = furthest.max(position);
        }
    })));
    parser.parse(text, earlier);
    let (row, column) = receiver.try_recv().ok()?;
    Some(text.split_inclusive('\n').take(row).map(str::len).sum::<usize>() + column)
}

fn logged_position(line: &str) -> Option<(usize, usize)> {
    let (_, position) = line.strip_prefix("process version")?.split_once("row:")?;
    let (row, column) = position.split_once(", col:")?;
    Some((row.parse().ok()?, column.parse().ok()?))
}

/// Where to point and what to say, when a token cannot follow those before it.
fn explain(text: &str, before: &[Node], next: Option<&Node>) -> (Range<usize>, String) {
    let spelling = |token: &Node| &text[token.byte_range()];
    let is_open_string =
        |token: &&Node| token.kind() == "string_fragment" && spelling(token).contains('\n');
    if let Some(string) = before.iter().find(is_open_string) {
        return (string.start_byte() - 1..string.start_byte(), "this string is not closed".into());
    }
    let last = before.last();
    if let Some(slash) =
        last.into_iter().chain(next).find(|token| text[token.start_byte()..].starts_with("/*"))
    {
        return (slash.byte_range(), "this comment is not closed".into());
    }
    if let Some(word) =
        last.filter(|last| last.kind().ends_with("identifier") && is_keyword(spelling(last)))
    {
        return (word.byte_range(), format!("unexpected `{}`", spelling(word)));
    }
    if let (Some(call), Some("(")) = (last, next.map(Node::kind))
        && matches!(spelling(call), "this" | "super")
    {
        return (
            call.byte_range(),
            "only a constructor's first statement can call a constructor".into(),
        );
    }
    let end = last.map_or(0, Node::end_byte);
    let expected = expected_after(&text[..end]);
    let is_next_line = |next: &&Node| text[end..next.start_byte()].contains('\n');
    match (last, next, expected) {
        (Some(last), None, _) => (last.byte_range(), "the file ends too soon, after this".into()),
        (Some(last), Some(next), Some(expected))
            if is_next_line(&next) && !matches!(last.kind(), ";" | "{" | "}") =>
        {
            (last.byte_range(), format!("expected {expected} after this"))
        }
        (_, Some(next), Some(expected)) => (
            next.byte_range(),
            format!("expected {expected}, found `{}`", printable(spelling(next))),
        ),
        (_, Some(next), None) => {
            (next.byte_range(), format!("unexpected `{}`", printable(spelling(next))))
        }
        (None, None, _) => (0..0, "this is not Java".into()),
    }
}

/// Tries the likely tokens after a text, and names those that the parser takes.
fn expected_after(text: &str) -> Option<String> {
    // A logged parse is slow, so each reuses what it can of this one.
    let start = parser().parse(format!("{text} "), None)?;
    let (end, position) = (text.len() + 1, start.root_node().end_position());
    let takes = |token: &str| {
        let mut earlier = start.clone();
        earlier.edit(&InputEdit {
            start_byte: end,
            old_end_byte: end,
            new_end_byte: end + token.len(),
            start_position: position,
            old_end_position: position,
            new_end_position: Point::new(position.row, position.column + token.len()),
        });
        let text = format!("{text} {token}");
        stuck_at(&text, Some(&earlier)).is_none_or(|offset| offset == text.len())
    };
    let marks = |marks: &[&str]| {
        let taken = marks.iter().filter(|mark| takes(mark)).map(|mark| format!("`{mark}`"));
        taken.reduce(|all, next| format!("{all} or {next}"))
    };
    if takes("0") {
        // Where a statement may start, too much could.
        return (!takes(";")).then(|| "an expression".into());
    }
    marks(&[";", ")", "]", ":"])
        .or_else(|| takes("x x;").then(|| "a declaration".into()))
        .or_else(|| takes("x").then(|| "a name".into()))
        .or_else(|| marks(&["{", "}", "catch", "finally", "case", "while"]))
        .or_else(|| marks(&["(", "["]))
}

/// The start of a token, with what would not show spelled out.
fn printable(token: &str) -> String {
    let shown = token.chars().take_while(|&character| character != '\n').take(32);
    let spell = |character: char| match character {
        ' '..='~' => character.to_string(),
        _ if character.is_alphanumeric() => character.to_string(),
        _ => character.escape_unicode().to_string(),
    };
    shown.map(spell).collect()
}
