//! Expressions, apart from runs of [operators](super::operators).

use tree_sitter::Node;

use super::ast::{Expression, ExpressionKind};
use super::operators::{self, is_operation};
use super::{Reader, child, field, parts, tokens};
use crate::front::errors::{Checked, Reported};
use crate::front::unsupported::Feature;

impl Reader<'_> {
    pub(super) fn expression(&mut self, node: Node) -> Expression {
        let kind = if is_operation(node) {
            self.operations(node)
        } else {
            self.nested(node, 1, |reader| reader.expression_kind(node))
        };
        Expression { kind, span: self.span(node) }
    }

    fn boxed(&mut self, node: Node) -> Box<Expression> {
        Box::new(self.expression(node))
    }

    fn expressions(&mut self, list: Node) -> Vec<Expression> {
        parts(list).into_iter().map(|node| self.expression(node)).collect()
    }

    /// Those of a call of any kind.
    pub(super) fn arguments(&mut self, call: Node) -> Vec<Expression> {
        if let Some(types) = child(call, "type_arguments") {
            self.unsupported(types, Feature::Generics);
        }
        self.expressions(field(call, "arguments"))
    }

    fn expression_kind(&mut self, node: Node) -> Checked<ExpressionKind> {
        Ok(match node.kind() {
            kind if kind.ends_with("integer_literal") => {
                ExpressionKind::Integer(self.integer(node, false)?)
            }
            "character_literal" => ExpressionKind::Character(self.character(node)?),
            "true" => ExpressionKind::Boolean(true),
            "false" => ExpressionKind::Boolean(false),
            "null_literal" => ExpressionKind::Null,
            "this" => ExpressionKind::This(Vec::new()),
            "super" => ExpressionKind::Super(Vec::new()),
            "identifier" => ExpressionKind::Name(self.name(node)),
            "parenthesized_expression" => ExpressionKind::Parenthesised(self.boxed(parts(node)[0])),
            "field_access" => self.selection(node)?,
            "array_access" => ExpressionKind::Index(
                self.boxed(field(node, "array")),
                self.boxed(field(node, "index")),
            ),
            "method_invocation" => self.call(node)?,
            "object_creation_expression" => self.new_object(node)?,
            "array_creation_expression" => self.new_array(node)?,
            "array_initializer" => ExpressionKind::ArrayOf(None, self.expressions(node)),
            "ternary_expression" => ExpressionKind::Conditional(
                self.operand_without_assignment(field(node, "condition")),
                self.boxed(field(node, "consequence")),
                self.operand_without_assignment(field(node, "alternative")),
            ),
            "assignment_expression" => self.assignment(node),
            _ => return Err(self.refuse_expression(node)),
        })
    }

    fn refuse_expression(&self, node: Node) -> Reported {
        let feature = match node.kind() {
            "string_literal" | "template_expression" => Feature::String,
            "decimal_floating_point_literal" | "hex_floating_point_literal" => Feature::Float,
            "lambda_expression" | "method_reference" => Feature::Lambda,
            "class_literal" => Feature::ClassLiteral,
            "switch_expression" => {
                return self.unsupported(tokens(node)[0], Feature::SwitchExpression);
            }
            _ => return self.error(node, "expected an expression"),
        };
        self.unsupported(node, feature)
    }

    /// The grammar reads `a + b = c` as `a + (b = c)`. In Java it assigns to the sum.
    pub(super) fn operand_without_assignment(&mut self, node: Node) -> Box<Expression> {
        if node.kind() == "assignment_expression" {
            self.error(node, "an assignment needs parentheses here");
        }
        self.boxed(node)
    }

    fn assignment(&mut self, node: Node) -> ExpressionKind {
        let variable = self.boxed(field(node, "left"));
        if let Ok(ExpressionKind::Name(name)) = &variable.without_parentheses().kind {
            self.assigned.push(name.text.clone());
        }
        let operator =
            field(node, "operator").kind().strip_suffix('=').and_then(operators::arithmetic);
        ExpressionKind::Assign(variable, operator, self.boxed(field(node, "right")))
    }

    fn selection(&mut self, node: Node) -> Checked<ExpressionKind> {
        let (object, name) = (field(node, "object"), field(node, "field"));
        if name.kind() == "this" {
            Ok(ExpressionKind::This(self.path(object)?))
        } else if self.span(name).bytes.is_empty() {
            // The translation added it, to get `(a) = 1` past the grammar.
            self.expression_kind(object)
        } else {
            Ok(ExpressionKind::Select(self.qualifier(node, object)?, self.name(name)))
        }
    }

    /// What comes before the last dot of a selection or a call.
    fn qualifier(&mut self, node: Node, object: Node) -> Checked<Box<Expression>> {
        if parts(node).iter().skip(1).any(|part| part.kind() == "super") {
            let kind = Ok(ExpressionKind::Super(self.path(object)?));
            return Ok(Box::new(Expression { kind, span: self.span(object) }));
        }
        Ok(self.boxed(object))
    }

    fn call(&mut self, node: Node) -> Checked<ExpressionKind> {
        let name = field(node, "name");
        let object = node.child_by_field_name("object").map(|object| self.qualifier(node, object));
        Ok(ExpressionKind::Call(object.transpose()?, self.name(name), self.arguments(node)))
    }

    fn new_object(&mut self, node: Node) -> Checked<ExpressionKind> {
        let class = field(node, "type");
        let outer = child(node, ".").map(|_| self.boxed(parts(node)[0]));
        let arguments = self.arguments(node);
        Ok(match (outer, child(node, "class_body")) {
            (None, None) => ExpressionKind::New(Box::new(self.ty(class)), arguments),
            (None, Some(body)) => {
                ExpressionKind::NewAnonymous(self.anonymous_class(class, body)?, arguments)
            }
            (Some(outer), None) => match &self.path(class)?[..] {
                [name] => ExpressionKind::NewInner(outer, name.clone(), arguments),
                _ => return Err(self.error(class, "expected the simple name of an inner class")),
            },
            (Some(_), Some(_)) => return Err(self.unsupported(class, Feature::QualifiedAnonymous)),
        })
    }

    fn new_array(&mut self, node: Node) -> Checked<ExpressionKind> {
        let element = self.ty(field(node, "type"));
        let ty = Box::new(self.with_dimensions(element, node));
        ty.base.as_ref().map_err(|&reported| reported)?;
        Ok(match child(node, "dimensions_expr").and_then(|brackets| parts(brackets).pop()) {
            Some(length) => ExpressionKind::NewArray(ty, self.boxed(length)),
            None => ExpressionKind::ArrayOf(Some(ty), self.expressions(field(node, "value"))),
        })
    }
}
