//! `process.env.NODE_ENV`, which packages expect a bundler to fill in.

use oxc::ast::ast::*;
use oxc::semantic::Scoping;
use oxc::span::Span;

use super::survey::{is_free, literal_text};

const VALUE: &str = "'production'";

pub fn is_node_env(expression: &Expression, scoping: &Scoping) -> bool {
    fn object_of<'e, 'a>(expression: &'e Expression<'a>, key: &str) -> Option<&'e Expression<'a>> {
        let member = expression.as_member_expression().filter(|it| !it.optional())?;
        (member.static_property_name()? == key).then(|| member.object())
    }
    let process = object_of(expression, "NODE_ENV").and_then(|env| object_of(env, "env"));
    matches!(process, Some(Expression::Identifier(it)) if it.name == "process" && is_free(it, scoping))
}

/// The text with the value in each of these places, which ascend. Every line stays where it was.
pub fn fill_in(text: &str, places: &[Span]) -> String {
    let (mut filled, mut copied) = (String::new(), 0);
    for place in places {
        filled += &text[copied..place.start as usize];
        filled += VALUE;
        filled.extend(place.source_text(text).matches(['\n', '\r']));
        copied = place.end as usize;
    }
    filled + &text[copied..]
}

/// The outcome of a test that compares two literal strings.
pub fn decide(test: &Expression) -> Option<bool> {
    let Expression::BinaryExpression(it) = test.without_parentheses() else { return None };
    let are_equal = literal_text(&it.left)? == literal_text(&it.right)?;
    match it.operator {
        BinaryOperator::Equality | BinaryOperator::StrictEquality => Some(are_equal),
        BinaryOperator::Inequality | BinaryOperator::StrictInequality => Some(!are_equal),
        _ => None,
    }
}
