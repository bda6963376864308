//! Parses a file with tree-sitter, and reads the result into the [`ast`].
//!
//! The grammar is made for editors, and accepts more than Java does. The reader refuses the excess, and
//! whatever a card lacks.

pub mod ast;
mod classes;
mod declarations;
mod expressions;
mod faults;
mod literals;
mod modifiers;
mod operators;
mod statements;
mod text;
mod types;

use tree_sitter::{Node, Parser};

use self::ast::{Class, Name, Unit};
use self::text::Translation;
pub use self::text::clean;
use super::MAX_DEPTH;
use super::errors::{Checked, Errors, Reported};
use super::unsupported::Feature;
use crate::tree::{FileId, Span};

/// The grammar takes a keyword for a name wherever the keyword itself could not stand.
const KEYWORDS: &str = "_ abstract assert boolean break byte case catch char class const continue \
    default do double else enum extends false final finally float for goto if implements import \
    instanceof int interface long native new null package private protected public return short static \
    strictfp super switch synchronized this throw throws transient true try void volatile while";

/// How much of a file to read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Declarations,
    Everything,
}

pub fn parse(file: FileId, text: &str, extent: Extent, errors: &Errors) -> Unit {
    let source = Translation::new(file, text, errors);
    let parse = |text: &str| parser().parse(text, None).expect("nothing cancels the parser");
    let mut tree = parse(&source.text);
    if tree.root_node().has_error() {
        let second = parse(&source.without_contextual_keywords());
        tree = if second.root_node().has_error() { tree } else { second };
    }
    let root = tree.root_node();
    if root.has_error() {
        faults::report(root, &source, errors);
        return Unit::default();
    }
    let unit = Unit { is_whole: true, ..Unit::default() };
    let mut reader = Reader {
        source: &source,
        extent,
        errors,
        unit,
        depth: 0,
        assigned: Vec::new(),
        local_classes: Vec::new(),
    };
    reader.file(root);
    reader.unit
}

fn parser() -> Parser {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_java::LANGUAGE.into()).expect("the grammar suits the parser");
    parser
}

fn is_keyword(word: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == word)
}

struct Reader<'a> {
    source: &'a Translation,
    extent: Extent,
    errors: &'a Errors,
    unit: Unit,
    depth: usize,
    /// The simple names that have been assigned to so far.
    assigned: Vec<String>,
    /// Those that the code of the current class has declared so far.
    local_classes: Vec<Class>,
}

impl<'a> Reader<'a> {
    fn text(&self, node: Node) -> &'a str {
        &self.source.text[node.byte_range()]
    }

    fn span(&self, node: Node) -> Span {
        self.source.span(node.byte_range())
    }

    fn error(&self, node: Node, message: impl Into<String>) -> Reported {
        self.errors.report(&self.span(node), message)
    }

    fn unsupported(&self, node: Node, feature: Feature) -> Reported {
        self.errors.unsupported(&self.span(node), feature)
    }

    /// Refuses something that declares names, which the rest of the program would miss.
    fn unsupported_declaration(&mut self, node: Node, feature: Feature) -> Reported {
        self.unit.is_whole = false;
        self.unsupported(node.child_by_field_name("name").unwrap_or(node), feature)
    }

    /// Reads something that lies this many levels further down.
    fn nested<T>(
        &mut self,
        node: Node,
        levels: usize,
        read: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        if self.depth + levels > MAX_DEPTH {
            // Its neighbours are as deep, and one error does for them all.
            let is_first = std::mem::replace(&mut self.unit.is_whole, false);
            return Err(if is_first { self.errors.too_deep(&self.span(node)) } else { Reported });
        }
        self.depth += levels;
        let result = read(self);
        self.depth -= levels;
        result
    }

    fn name(&self, node: Node) -> Name {
        let text = self.text(node);
        if is_keyword(text) {
            self.error(node, format!("expected a name, but `{text}` is a keyword"));
        }
        Name { text: text.into(), span: self.span(node) }
    }

    /// The parts of a dotted name.
    fn path(&mut self, mut node: Node) -> Checked<Vec<Name>> {
        let mut path = Vec::new();
        loop {
            match (node.kind(), &parts(node)[..]) {
                ("identifier" | "type_identifier", _) => break,
                (
                    "scoped_identifier" | "scoped_type_identifier" | "field_access",
                    &[first, .., last],
                ) => {
                    path.push(self.name(last));
                    node = first;
                }
                ("generic_type", _) => return Err(self.unsupported(node, Feature::Generics)),
                _ => return Err(self.error(node, "expected the name of a class")),
            }
        }
        path.push(self.name(node));
        path.reverse();
        Ok(path)
    }
}

/// A node's children, punctuation included, without the comments.
fn tokens(node: Node) -> Vec<Node> {
    node.children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

/// Likewise, without the punctuation and keywords.
fn parts(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

fn child<'t>(node: Node<'t>, kind: &str) -> Option<Node<'t>> {
    node.children(&mut node.walk()).find(|child| child.kind() == kind)
}

fn field<'t>(node: Node<'t>, name: &str) -> Node<'t> {
    node.child_by_field_name(name).expect("the grammar requires the field")
}

fn fields<'t>(node: Node<'t>, name: &str) -> Vec<Node<'t>> {
    let mut cursor = node.walk();
    node.children_by_field_name(name, &mut cursor).filter(|child| !child.is_extra()).collect()
}

/// A node's tokens, in order.
fn leaves(node: Node) -> impl Iterator<Item = Node> {
    let mut pending = vec![node];
    std::iter::from_fn(move || {
        loop {
            let node = pending.pop()?;
            if node.child_count() == 0 {
                return Some(node);
            }
            let start = pending.len();
            pending.extend(node.children(&mut node.walk()));
            pending[start..].reverse();
        }
    })
    .filter(|leaf| !leaf.kind().ends_with("comment"))
}
