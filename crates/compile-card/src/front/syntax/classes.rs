//! Classes and interfaces, wherever they are declared.

use tree_sitter::Node;

use super::ast::{Class, LocalClass, Member, Modifiers, Name, Placement};
use super::{Reader, child, field, parts};
use crate::front::errors::Checked;
use crate::front::unsupported::Feature;

/// What a declaration is in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Container {
    File,
    Class,
    Interface,
    Block,
}

pub(super) fn declares_class(node: Node) -> bool {
    let kind = node.kind().strip_suffix("_declaration");
    matches!(kind, Some("class" | "interface" | "annotation_type" | "enum" | "record"))
}

impl Reader<'_> {
    pub(super) fn class(&mut self, node: Node, container: Container) -> Checked<Class> {
        let is_interface = match node.kind() {
            "enum_declaration" => return Err(self.unsupported_declaration(node, Feature::Enum)),
            "record_declaration" => return Err(self.unsupported_declaration(node, Feature::Record)),
            kind => kind != "class_declaration",
        };
        let name = self.name(field(node, "name"));
        if matches!(name.text.as_str(), "var" | "yield" | "record" | "sealed" | "permits") {
            self.errors.report(&name.span, format!("a class cannot be named `{}`", name.text));
        }
        self.refuse_type_parameters(node);
        let interfaces = child(node, "super_interfaces").or(child(node, "extends_interfaces"));
        let heading = Class {
            name,
            placement: Placement::Member,
            modifiers: self.class_modifiers(node, container, is_interface),
            is_interface,
            superclass: self.types_in(child(node, "superclass")).pop(),
            interfaces: self.types_in(interfaces.and_then(|list| child(list, "type_list"))),
            members: Vec::new(),
            locals: Vec::new(),
        };
        self.class_body(field(node, "body"), heading)
    }

    /// Its scope is the rest of the block, or of the arm of a `switch` (JLS 6.3).
    pub(super) fn local_class(&mut self, node: Node) -> Checked<LocalClass> {
        if node.kind() == "annotation_type_declaration" {
            self.error(field(node, "name"), "an annotation cannot be declared in a block");
        }
        let class = self.class(node, Container::Block)?;
        let block = node.parent().expect("a statement is in something");
        let scope = self.source.span(node.start_byte()..block.end_byte()).bytes;
        Ok(self.add_local(Class { placement: Placement::Local(scope), ..class }))
    }

    pub(super) fn anonymous_class(&mut self, supertype: Node, body: Node) -> Checked<LocalClass> {
        let heading = Class {
            name: Name { text: String::new(), span: self.span(supertype) },
            placement: Placement::Anonymous,
            modifiers: Modifiers::empty(),
            is_interface: false,
            superclass: Some(self.ty(supertype)),
            interfaces: Vec::new(),
            members: Vec::new(),
            locals: Vec::new(),
        };
        let class = self.class_body(body, heading)?;
        Ok(self.add_local(class))
    }

    fn add_local(&mut self, class: Class) -> LocalClass {
        self.local_classes.push(class);
        LocalClass(self.local_classes.len() - 1)
    }

    fn class_body(&mut self, body: Node, mut class: Class) -> Checked<Class> {
        self.nested(body, 1, |reader| {
            let of_outer = std::mem::take(&mut reader.local_classes);
            for member in parts(body) {
                let before = reader.local_classes.len();
                reader.member(member, &mut class);
                if class.members.last().is_some_and(Member::is_static) {
                    for local in &mut reader.local_classes[before..] {
                        local.modifiers |= Modifiers::STATIC;
                    }
                }
            }
            class.locals = std::mem::replace(&mut reader.local_classes, of_outer);
            Ok(class)
        })
    }

    fn class_modifiers(
        &mut self,
        node: Node,
        container: Container,
        is_interface: bool,
    ) -> Modifiers {
        let mut allowed = Modifiers::ABSTRACT | Modifiers::STRICTFP;
        allowed.set(Modifiers::FINAL, !is_interface);
        allowed |= match container {
            Container::File => Modifiers::PUBLIC,
            Container::Class => Modifiers::ACCESS | Modifiers::STATIC,
            Container::Interface => Modifiers::PUBLIC | Modifiers::STATIC,
            Container::Block => Modifiers::empty(),
        };
        let mut modifiers = self.modifiers(node, allowed);
        if is_interface {
            modifiers |= Modifiers::ABSTRACT | Modifiers::STATIC;
        }
        if container == Container::Interface {
            modifiers |= Modifiers::PUBLIC | Modifiers::STATIC;
        }
        if let Some(permits) = child(node, "permits") {
            self.unsupported(permits, Feature::Sealed);
        }
        modifiers
    }
}
