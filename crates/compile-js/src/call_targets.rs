//! Lets sloppy code assign to a call, as in `f() = 1`, which fails only when it is reached.
//!
//! oxc has no syntax for that, so the text gains a property after the call, and is parsed again.

use oxc::allocator::Allocator;
use oxc::ast::ast::{Expression, SimpleAssignmentTarget};
use oxc::parser::{Parser, ParserReturn};
use oxc::span::SourceType;

/// What the parser says of a target that it does not take.
pub const REFUSAL: &str = "Cannot assign to this expression";
/// A name of invisible characters.
const MARK: &str = "\u{3164}\u{200d}\u{200c}";
/// Each costs another parse.
const MAX_TARGETS: usize = 100;

pub fn parse<'a>(allocator: &'a Allocator, text: &'a str, kind: SourceType) -> ParserReturn<'a> {
    let mut parsed = Parser::new(allocator, text, kind).parse();
    let mut text = text;
    for _ in 0..if kind.is_module() { 0 } else { MAX_TARGETS } {
        let Some(end) = end_of_refused_call(&parsed, text) else { break };
        text = allocator.alloc_concat_strs_array([&text[..end], ".", MARK, &text[end..]]);
        parsed = Parser::new(allocator, text, kind).parse();
    }
    parsed
}

fn end_of_refused_call(parsed: &ParserReturn, text: &str) -> Option<usize> {
    let span = parsed.diagnostics.errors().find(|it| it.message == REFUSAL)?.labels.last()?.span();
    let allocator = Allocator::default();
    let target =
        Parser::new(&allocator, span.source_text(text), SourceType::script()).parse_expression();
    matches!(target, Ok(Expression::CallExpression(call)) if !call.callee.is_super())
        .then_some(span.end as usize)
}

/// The call that a target stands for.
pub fn call_of<'t, 'a>(target: &'t SimpleAssignmentTarget<'a>) -> Option<&'t Expression<'a>> {
    let SimpleAssignmentTarget::StaticMemberExpression(it) = target else { return None };
    (it.property.name == MARK).then_some(&it.object)
}
