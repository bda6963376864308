//! Modifiers, members that are only declared, and parameter properties.

use oxc::ast::ast::*;
use oxc::ast_visit::walk;
use oxc::span::{GetSpan, Span};

use super::Stripper;

const MODIFIERS: [&str; 6] = ["abstract", "override", "private", "protected", "public", "readonly"];

impl<'a> Stripper<'_, 'a> {
    pub(super) fn erase_modifiers(&mut self, before_name: Span) {
        for token in self.edits.tokens_in(before_name) {
            if MODIFIERS.contains(&&self.edits.text[token]) {
                self.edits.erase(token);
            }
        }
    }

    pub(super) fn class(&mut self, class: &Class<'a>) {
        if class.r#abstract {
            self.edits.erase_next(class.span.start, "abstract");
        }
        if let (Some(first), Some(last)) = (class.implements.first(), class.implements.last()) {
            let head = self.edits.tokens_in(Span::new(class.span.start, first.span.start));
            let keyword = head.last().map_or(first.span.start, |token| token.start);
            self.edits.erase(Span::new(keyword, last.span.end));
        }
        for element in &class.body.body {
            if let ClassElement::MethodDefinition(method) = element {
                let fields = parameter_properties(&method.value).map(|name| format!("{name};"));
                self.edits.insert(class.body.span.start + 1, String::from_iter(fields));
            }
        }
        walk::walk_class(self, class);
    }

    pub(super) fn class_element(&mut self, element: &ClassElement<'a>) {
        let (is_only_type, mark) = match element {
            ClassElement::MethodDefinition(it) => {
                (it.value.body.is_none(), it.optional.then_some("?"))
            }
            ClassElement::PropertyDefinition(it) => (
                it.declare || it.r#type.is_abstract(),
                it.optional.then_some("?").or(it.definite.then_some("!")),
            ),
            ClassElement::AccessorProperty(it) => (it.r#type.is_abstract(), None),
            ClassElement::TSIndexSignature(_) => (true, None),
            ClassElement::StaticBlock(_) => (false, None),
        };
        if is_only_type {
            return self.edits.erase(element.span());
        }
        if let Some(key) = element.property_key().map(GetSpan::span) {
            self.erase_modifiers(Span::new(element.span().start, key.start));
            if let Some(mark) = mark {
                let bracket = element.computed().then(|| self.edits.token_after(key.end));
                self.edits.erase_next(bracket.unwrap_or(key).end, mark);
            }
        }
        walk::walk_class_element(self, element);
        if matches!(element, ClassElement::PropertyDefinition(_)) {
            self.edits.terminate(element.span());
        }
    }

    pub(super) fn assign_parameter_properties(&mut self, function: &Function<'a>) {
        let assign = |name| format!(";this.{name} = {name};");
        let assignments = String::from_iter(parameter_properties(function).map(assign));
        let Some(body) = function.body.as_ref().filter(|_| !assignments.is_empty()) else { return };
        let super_call = body.statements.iter().find(|statement| {
            matches!(statement, Statement::ExpressionStatement(it)
                if it.expression.without_parentheses().is_super_call_expression())
        });
        let offset = super_call.map_or(body.span.start + 1, |call| call.span().end);
        self.edits.insert(offset, assignments);
    }
}

fn parameter_properties<'a>(function: &Function<'a>) -> impl Iterator<Item = &'a str> {
    let properties = function.params.items.iter().filter(|it| it.has_modifier());
    properties.filter_map(|it| Some(it.pattern.get_binding_identifier()?.name.as_str()))
}
