//! Statements.

use tree_sitter::Node;

use super::ast::{
    Arm, Catch, Expression, ExpressionKind, Loop, Modifiers, Statement, StatementKind,
};
use super::classes::declares_class;
use super::{Reader, child, field, fields, parts, tokens};
use crate::front::errors::{Checked, Reported};
use crate::front::unsupported::Feature;

impl Reader<'_> {
    /// The statements among some tokens. A lone `;` is one, since it can be unreachable.
    pub(super) fn statements<'t>(
        &mut self,
        tokens: impl IntoIterator<Item = Node<'t>>,
    ) -> Vec<Statement> {
        let nodes = tokens.into_iter().filter(|node| node.is_named() || node.kind() == ";");
        nodes.map(|node| self.statement(node)).collect()
    }

    pub(super) fn statement(&mut self, node: Node) -> Statement {
        let kind = self.nested(node, 1, |reader| reader.statement_kind(node));
        Statement { kind, span: self.span(node) }
    }

    /// One that is a part of another, and not of a block.
    fn substatement(&mut self, node: Node) -> Box<Statement> {
        if node.kind() == "local_variable_declaration" || declares_class(node) {
            let help = "put braces round it";
            self.errors.advise(&self.span(node), "a declaration is not allowed here", help);
        }
        Box::new(self.statement(node))
    }

    fn statement_kind(&mut self, node: Node) -> Checked<StatementKind> {
        let first = || parts(node).first().copied();
        Ok(match node.kind() {
            ";" => StatementKind::Block(Vec::new()),
            "block" => StatementKind::Block(self.statements(tokens(node))),
            "local_variable_declaration" => {
                let modifiers = self.modifiers(node, Modifiers::FINAL);
                StatementKind::Locals(self.variables(node, modifiers))
            }
            "expression_statement" => match parts(node)[0] {
                // The `;` after a `switch` is an empty statement, which the grammar may take for its end.
                switch if switch.kind() == "switch_expression" => self.switch(switch),
                expression => StatementKind::Expression(self.effect(expression)),
            },
            "if_statement" => StatementKind::If(
                self.expression(field(node, "condition")),
                self.substatement(field(node, "consequence")),
                node.child_by_field_name("alternative").map(|other| self.substatement(other)),
            ),
            "while_statement" | "do_statement" | "for_statement" => self.repetition(node),
            "enhanced_for_statement" => StatementKind::ForEach(
                Box::new(self.parameter(node)),
                self.expression(field(node, "value")),
                self.substatement(field(node, "body")),
            ),
            "switch_expression" => self.switch(node),
            "labeled_statement" => {
                let tokens = tokens(node);
                StatementKind::Labelled(self.name(tokens[0]), self.substatement(tokens[2]))
            }
            "break_statement" => StatementKind::Break(first().map(|label| self.name(label))),
            "continue_statement" => StatementKind::Continue(first().map(|label| self.name(label))),
            "return_statement" => {
                StatementKind::Return(first().map(|value| self.expression(value)))
            }
            "throw_statement" => StatementKind::Throw(self.expression(parts(node)[0])),
            "try_statement" => self.attempt(node),
            _ if declares_class(node) => StatementKind::Class(self.local_class(node)?),
            _ => return Err(self.refuse_statement(node)),
        })
    }

    fn refuse_statement(&self, node: Node) -> Reported {
        let keyword = tokens(node).first().copied().unwrap_or(node);
        match node.kind() {
            "assert_statement" => self.unsupported(keyword, Feature::Assert),
            "synchronized_statement" => self.unsupported(keyword, Feature::Synchronized),
            "try_with_resources_statement" => self.unsupported(keyword, Feature::Resources),
            "yield_statement" => self.unsupported(keyword, Feature::SwitchExpression),
            _ => self.error(node, "expected a statement"),
        }
    }

    /// An expression that may stand as a statement (JLS 14.8).
    fn effect(&mut self, node: Node) -> Expression {
        use ExpressionKind::{Assign, Call, New, NewAnonymous, NewInner, Step};
        let mut expression = self.expression(node);
        let is_new = matches!(expression.kind, Ok(New(..) | NewInner(..) | NewAnonymous(..)));
        if !is_new && !matches!(expression.kind, Ok(Assign(..) | Step { .. } | Call(..)) | Err(_)) {
            let help = "only an assignment, `++`, `--`, a call or `new` can stand alone";
            let error = self.errors.advise(&expression.span, "this is not a statement", help);
            expression.kind = Err(error);
        }
        expression
    }

    fn repetition(&mut self, node: Node) -> StatementKind {
        let start = fields(node, "init").into_iter().map(|part| {
            if part.kind() == "local_variable_declaration" {
                return self.statement(part);
            }
            let kind = Ok(StatementKind::Expression(self.effect(part)));
            Statement { kind, span: self.span(part) }
        });
        StatementKind::Loop(Box::new(Loop {
            start: start.collect(),
            tests_first: node.kind() != "do_statement",
            condition: node.child_by_field_name("condition").map(|test| self.expression(test)),
            step: fields(node, "update").into_iter().map(|step| self.effect(step)).collect(),
            body: *self.substatement(field(node, "body")),
        }))
    }

    fn switch(&mut self, node: Node) -> StatementKind {
        let value = self.expression(field(node, "condition"));
        let mut arms: Vec<Arm> = Vec::new();
        for group in parts(field(node, "body")) {
            // Labels with nothing between them share an arm.
            let mut arm = arms.pop_if(|last| last.body.is_empty()).unwrap_or_default();
            arm.falls_through = group.kind() != "switch_rule";
            let (labels, body): (Vec<_>, Vec<_>) =
                tokens(group).into_iter().partition(|token| token.kind() == "switch_label");
            for label in labels {
                self.switch_label(label, &mut arm);
            }
            arm.body = self.statements(body);
            arms.push(arm);
        }
        StatementKind::Switch(value, arms)
    }

    fn switch_label(&mut self, label: Node, arm: &mut Arm) {
        if child(label, "default").is_some() {
            arm.defaults.push(self.span(label));
        }
        for value in parts(label) {
            match value.kind() {
                "pattern" | "guard" => _ = self.unsupported_declaration(value, Feature::Pattern),
                _ => arm.values.push(self.expression(value)),
            }
        }
    }

    fn attempt(&mut self, node: Node) -> StatementKind {
        let body = self.substatement(field(node, "body"));
        let catches = parts(node).into_iter().filter(|part| part.kind() == "catch_clause");
        let catches = catches.map(|catch| self.catch(catch)).collect();
        let finally =
            child(node, "finally_clause").map(|clause| self.substatement(parts(clause)[0]));
        StatementKind::Try(body, catches, finally)
    }

    fn catch(&mut self, node: Node) -> Catch {
        let parameter = parts(node)[0];
        let name = self.name(field(parameter, "name"));
        let is_final = !self.modifiers(parameter, Modifiers::FINAL).is_empty();
        let classes = child(parameter, "catch_type").into_iter().flat_map(parts).map(|class| {
            let class = self.ty(class);
            self.with_dimensions(class, parameter)
        });
        let classes = classes.collect();
        let before = self.assigned.len();
        let body = self.statement(field(node, "body"));
        let is_reassigned = self.assigned[before..].contains(&name.text);
        Catch { classes, name, is_final, is_reassigned, body }
    }
}
