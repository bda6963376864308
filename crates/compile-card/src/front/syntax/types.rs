//! Types, and the variables that are declared with them.

use tree_sitter::Node;

use super::ast::{BaseType, Modifiers, Type, Variable};
use super::{Reader, field, fields, parts, tokens};
use crate::front::errors::Checked;
use crate::front::unsupported::Feature;
use crate::tree::Primitive;

impl Reader<'_> {
    pub(super) fn ty(&mut self, node: Node) -> Type {
        match (node.kind(), &parts(node)[..]) {
            ("annotated_type", &[ref annotations @ .., ty]) => {
                for &annotation in annotations {
                    self.annotation(annotation);
                }
                self.ty(ty)
            }
            ("array_type", _) => {
                let element = self.ty(field(node, "element"));
                Type { span: self.span(node), ..self.with_dimensions(element, node) }
            }
            _ => Type { base: self.base_type(node), is_array: false, span: self.span(node) },
        }
    }

    fn base_type(&mut self, node: Node) -> Checked<BaseType> {
        Ok(match self.text(node) {
            "void" => BaseType::Void,
            "boolean" => BaseType::Primitive(Primitive::Boolean),
            "byte" => BaseType::Primitive(Primitive::Byte),
            "short" => BaseType::Primitive(Primitive::Short),
            "int" => BaseType::Primitive(Primitive::Int),
            "var" => BaseType::Inferred,
            "long" => return Err(self.unsupported(node, Feature::Long)),
            "char" => return Err(self.unsupported(node, Feature::Char)),
            "float" | "double" => return Err(self.unsupported(node, Feature::Float)),
            _ => BaseType::Named(self.path(node)?),
        })
    }

    /// Adds to a type the brackets that a node has.
    pub(super) fn with_dimensions(&mut self, mut ty: Type, node: Node) -> Type {
        for token in fields(node, "dimensions").into_iter().flat_map(tokens) {
            if token.kind().ends_with("annotation") {
                self.annotation(token);
            } else if token.kind() == "[" {
                if ty.is_array && ty.base.is_ok() {
                    ty.base = Err(self.unsupported(node, Feature::MultiArray));
                }
                ty.is_array = true;
            }
        }
        ty
    }

    /// The variables of a declaration that may have several.
    pub(super) fn variables(&mut self, node: Node, modifiers: Modifiers) -> Vec<Variable> {
        let ty = self.ty(field(node, "type"));
        let declarators = fields(node, "declarator");
        if let (Ok(BaseType::Inferred), Some(&second)) = (&ty.base, declarators.get(1)) {
            self.error(second, "`var` declares only one variable at a time");
        }
        let variable = |declarator: Node| Variable {
            name: self.name(field(declarator, "name")),
            modifiers,
            ty: self.with_dimensions(ty.clone(), declarator),
            value: declarator.child_by_field_name("value").map(|value| self.expression(value)),
        };
        declarators.into_iter().map(variable).collect()
    }

    /// That of a method, or of a `for` over an array.
    pub(super) fn parameter(&mut self, node: Node) -> Variable {
        let ty = self.ty(field(node, "type"));
        Variable {
            name: self.name(field(node, "name")),
            modifiers: self.modifiers(node, Modifiers::FINAL),
            ty: self.with_dimensions(ty, node),
            value: None,
        }
    }
}
