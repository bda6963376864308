//! Modifiers, and the annotations among them.

use tree_sitter::Node;

use super::ast::Modifiers;
use super::{Reader, child, field, leaves, tokens};
use crate::front::unsupported::Feature;

/// Each modifier, and those that it excludes.
const CONFLICTS: [(Modifiers, Modifiers); 6] = [
    (Modifiers::PUBLIC, Modifiers::PROTECTED.union(Modifiers::PRIVATE)),
    (Modifiers::PROTECTED, Modifiers::PRIVATE),
    (Modifiers::ABSTRACT, Modifiers::FINAL),
    (Modifiers::ABSTRACT, Modifiers::NATIVE),
    (Modifiers::FINAL, Modifiers::VOLATILE),
    (Modifiers::NATIVE, Modifiers::STRICTFP),
];

impl Reader<'_> {
    /// Those that are written on a declaration.
    pub(super) fn modifiers(&mut self, declaration: Node, allowed: Modifiers) -> Modifiers {
        let mut modifiers = Modifiers::empty();
        let Some(list) = child(declaration, "modifiers") else { return modifiers };
        for node in tokens(list) {
            let modifier = match node.kind() {
                "annotation" | "marker_annotation" => self.annotation(node),
                "synchronized" => self.refuse(node, Feature::Synchronized),
                "sealed" | "non-sealed" => self.refuse(node, Feature::Sealed),
                word => Modifiers::from_name(&word.to_uppercase()).or_else(|| {
                    self.error(node, format!("`{word}` is not allowed here"));
                    None
                }),
            };
            let Some(modifier) = modifier else { continue };
            if modifiers.contains(modifier) {
                self.error(node, format!("`{}` is repeated", self.text(node)));
            } else if !allowed.contains(modifier) {
                self.error(node, format!("`{}` is not allowed here", self.text(node)));
            } else {
                modifiers |= modifier;
            }
        }
        for (modifier, excluded) in CONFLICTS {
            self.exclude(list, modifiers, modifier, excluded);
        }
        modifiers
    }

    pub(super) fn exclude(&self, node: Node, all: Modifiers, one: Modifiers, excluded: Modifiers) {
        let word = |set: Modifiers| set.iter_names().next().map(|(name, _)| name.to_lowercase());
        if let (Some(first), Some(second)) = (word(all & one), word(all & excluded)) {
            self.error(node, format!("`{first}` and `{second}` cannot be combined"));
        }
    }

    fn refuse(&self, node: Node, feature: Feature) -> Option<Modifiers> {
        self.unsupported(node, feature);
        None
    }

    /// Only `@Override` means anything.
    pub(super) fn annotation(&mut self, node: Node) -> Option<Modifiers> {
        let name = self.text(field(node, "name"));
        self.unit.annotations.insert(name.into());
        self.note_annotation_words(node);
        matches!(name, "Override" | "java.lang.Override").then_some(Modifiers::OVERRIDE)
    }

    pub(super) fn note_annotation_words(&mut self, node: Node) {
        for word in leaves(node).filter(|leaf| leaf.kind().ends_with("identifier")) {
            self.unit.annotation_words.insert(self.text(word).into());
        }
    }
}
