//! Files, and the members of classes.

use tree_sitter::Node;

use super::ast::{Body, Class, ConstructorCall, Import, Member, Method, Modifiers, Type};
use super::classes::{Container, declares_class};
use super::{Extent, Reader, child, field, parts, tokens};
use crate::front::unsupported::Feature;

impl Reader<'_> {
    pub(super) fn file(&mut self, root: Node) {
        for (index, node) in parts(root).into_iter().enumerate() {
            match node.kind() {
                "package_declaration" if index == 0 => {
                    let name = *parts(node).last().expect("a package has a name");
                    self.unit.package = self.path(name).unwrap_or_default();
                }
                "import_declaration" if self.unit.classes.is_empty() => self.import(node),
                "module_declaration" => self.unit.imports.clear(),
                "package_declaration" => {
                    _ = self.error(node, "`package` must come first in a file")
                }
                "import_declaration" => _ = self.error(node, "imports must come before classes"),
                _ if declares_class(node) => {
                    let class = self.class(node, Container::File);
                    self.unit.classes.extend(class);
                }
                _ => {
                    self.unit.is_whole = false;
                    let (span, help) = (self.span(node), "check the braces before this");
                    self.errors.advise(&span, "expected a class or an interface", help);
                    return;
                }
            }
        }
        // As in `package-info.java`, where imports serve only annotations and comments.
        if self.unit.classes.is_empty() {
            self.unit.imports.clear();
        }
    }

    fn import(&mut self, node: Node) {
        let Ok(path) = self.path(parts(node)[0]) else { return };
        let is_static = child(node, "static").is_some();
        let on_demand = child(node, "asterisk").is_some();
        if path.len() == 1 && !on_demand {
            self.error(node, "an import needs a qualified name");
        } else {
            self.unit.imports.push(Import { path, is_static, on_demand, span: self.span(node) });
        }
    }

    pub(super) fn refuse_type_parameters(&mut self, node: Node) {
        if let Some(parameters) = child(node, "type_parameters") {
            self.unsupported_declaration(parameters, Feature::Generics);
        }
    }

    pub(super) fn types_in(&mut self, list: Option<Node>) -> Vec<Type> {
        list.into_iter().flat_map(parts).map(|ty| self.ty(ty)).collect()
    }

    pub(super) fn member(&mut self, node: Node, class: &mut Class) {
        let container = if class.is_interface { Container::Interface } else { Container::Class };
        match node.kind() {
            "field_declaration" | "constant_declaration" => {
                let modifiers = self.field_modifiers(node, container);
                for field in self.variables(node, modifiers) {
                    if class.is_interface && field.value.is_none() {
                        self.errors
                            .report(&field.name.span, "a field of an interface needs a value");
                    }
                    class.members.push(Member::Field(field));
                }
            }
            "method_declaration" => {
                let modifiers = self.method_modifiers(node, container);
                class.members.push(Member::Method(self.method(node, modifiers)));
            }
            "constructor_declaration" if self.text(field(node, "name")) == class.name.text => {
                let modifiers = self.modifiers(node, Modifiers::ACCESS);
                class.members.push(Member::Method(self.method(node, modifiers)));
            }
            "constructor_declaration" | "compact_constructor_declaration" => {
                self.unit.is_whole = false;
                let message =
                    "expected a method with a result type, or a constructor of this class";
                self.error(field(node, "name"), message);
            }
            "block" | "static_initializer" if self.extent == Extent::Declarations => {}
            "block" | "static_initializer" => {
                let is_static = node.kind() == "static_initializer";
                let block = self.statement(if is_static { parts(node)[0] } else { node });
                class.members.push(Member::Initialiser { is_static, block });
            }
            "annotation_type_element_declaration" => self.note_annotation_words(node),
            _ => class.members.extend(self.class(node, container).map(Member::Class)),
        }
    }

    fn field_modifiers(&mut self, node: Node, container: Container) -> Modifiers {
        let constant = Modifiers::PUBLIC | Modifiers::STATIC | Modifiers::FINAL;
        if container == Container::Interface {
            return self.modifiers(node, constant) | constant;
        }
        self.modifiers(
            node,
            constant | Modifiers::ACCESS | Modifiers::TRANSIENT | Modifiers::VOLATILE,
        )
    }

    fn method_modifiers(&mut self, node: Node, container: Container) -> Modifiers {
        let name = field(node, "name");
        let has_body = node.child_by_field_name("body").is_some();
        let is_written =
            |word| child(node, "modifiers").and_then(|list| child(list, word)).is_some();
        let mut allowed = Modifiers::all() - Modifiers::TRANSIENT - Modifiers::VOLATILE;
        if container == Container::Interface {
            if is_written("default") || is_written("private") && !is_written("static") {
                self.unsupported(name, Feature::DefaultMethod);
                return Modifiers::PUBLIC;
            }
            allowed -= Modifiers::PROTECTED | Modifiers::FINAL | Modifiers::NATIVE;
        }
        let mut modifiers = self.modifiers(node, allowed);
        if container == Container::Interface {
            modifiers.set(Modifiers::PUBLIC, !modifiers.contains(Modifiers::PRIVATE));
            if !modifiers.contains(Modifiers::STATIC) {
                modifiers |= Modifiers::ABSTRACT;
            }
        }
        let needs_body = Modifiers::PRIVATE | Modifiers::STATIC | Modifiers::STRICTFP;
        self.exclude(name, modifiers, Modifiers::ABSTRACT, needs_body);
        match (has_body, modifiers.intersects(Modifiers::ABSTRACT | Modifiers::NATIVE)) {
            (true, true) => _ = self.error(name, "an abstract or native method cannot have a body"),
            (false, false) => _ = self.error(name, "this method needs a body, or to be `abstract`"),
            _ => {}
        }
        modifiers
    }

    fn method(&mut self, node: Node, modifiers: Modifiers) -> Method {
        self.refuse_type_parameters(node);
        let result = node.child_by_field_name("type").map(|ty| self.ty(ty));
        let mut parameters = Vec::new();
        for parameter in parts(field(node, "parameters")) {
            match parameter.kind() {
                "formal_parameter" => parameters.push(self.parameter(parameter)),
                "spread_parameter" => _ = self.unsupported_declaration(parameter, Feature::Varargs),
                // `Own this` is only somewhere to put annotations.
                _ if result.is_some() && !modifiers.contains(Modifiers::STATIC) => {}
                _ => _ = self.error(parameter, "only an instance method has `this` as a parameter"),
            }
        }
        let body = node.child_by_field_name("body").filter(|_| self.extent == Extent::Everything);
        Method {
            name: self.name(field(node, "name")),
            modifiers,
            result: result.map(|result| self.with_dimensions(result, node)),
            parameters,
            throws: self.types_in(child(node, "throws")),
            body: body.map(|body| self.body(body)),
        }
    }

    fn body(&mut self, node: Node) -> Body {
        let call = child(node, "explicit_constructor_invocation");
        let constructor_call = call.map(|call| self.constructor_call(call));
        let statements = tokens(node).into_iter().filter(|&token| Some(token) != call);
        let end = self.source.span(node.end_byte() - 1..node.end_byte());
        Body { constructor_call, statements: self.statements(statements), end }
    }

    fn constructor_call(&mut self, node: Node) -> ConstructorCall {
        let outer = node.child_by_field_name("object").map(|outer| self.expression(outer));
        let keyword = field(node, "constructor");
        let arguments = self.arguments(node);
        ConstructorCall {
            is_super: keyword.kind() == "super",
            outer,
            arguments,
            span: self.span(keyword),
        }
    }
}
