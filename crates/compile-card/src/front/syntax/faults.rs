//! Turns the marks that the parser leaves in a faulty tree into errors.

use tree_sitter::Node;

use super::leaves;
use super::text::Translation;
use crate::front::errors::Errors;

pub fn report(root: Node, source: &Translation, errors: &Errors) {
    let mut node = root;
    while let Some(child) = node.children(&mut node.walk()).find(Node::has_error) {
        node = child;
    }
    let message = match leaves(node).next() {
        Some(leaf) if !node.is_missing() => {
            format!("unexpected `{}`", &source.text[leaf.byte_range()])
        }
        _ => format!("expected `{}`", node.kind()),
    };
    errors.report(&source.span(node.byte_range()), message);
}
