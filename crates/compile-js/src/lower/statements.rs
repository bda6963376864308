//! Statements and declarations.

use mote_isa::js::Helper;
use mote_isa::js::Instruction::*;
use oxc::ast::ast::*;
use oxc::span::GetSpan;

use super::eval::always_has_value;
use super::exits::Leap;
use super::functions::{FunctionName, Role};
use super::patterns::Pattern;
use super::{Lowering, Value};
use crate::constant::Constant;
use crate::modules::DEFAULT_BINDING;
use crate::scopes::{ScopeKind, Storage, declared_function, hidden};

impl<'a> Lowering<'_, 'a> {
    pub(super) fn block(&mut self, it: &'a BlockStatement<'a>) {
        self.within(it.span, ScopeKind::Block, |this| this.body(&it.body));
    }

    /// The statements of a scope that has just been entered.
    pub(super) fn body(&mut self, statements: &'a [Statement<'a>]) {
        self.hoist_functions(statements);
        self.statements(statements);
    }

    pub(super) fn statements(&mut self, statements: &'a [Statement<'a>]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    /// A function that nothing refers to is left out of the package.
    pub(super) fn hoist_functions(&mut self, statements: &'a [Statement<'a>]) {
        for (function, name) in statements.iter().filter_map(declared_function) {
            let id = self.binding(name);
            let binding = &self.scopes.bindings[id];
            let has_var = self.scopes.hoisted_var(self.position.file, function.span).is_some();
            if binding.is_used || binding.storage != Storage::Register || has_var {
                let role = if self.is_only_called(name) { Role::Method } else { Role::Ordinary };
                let closure = self.closure(function, role, &self.name_of_binding(name));
                self.initialize(id, closure);
            }
        }
    }

    pub(super) fn statement(&mut self, statement: &'a Statement<'a>) {
        let (mut statement, mut labels) = (statement, Vec::new());
        while let Statement::LabeledStatement(it) = statement {
            labels.push(it.label.name.as_str());
            statement = &it.body;
        }
        self.labeled_statement(statement, &labels);
    }

    fn labeled_statement(&mut self, statement: &'a Statement<'a>, labels: &[&'a str]) {
        self.at(statement.span());
        if always_has_value(statement) {
            self.complete_with(Value::UNDEFINED);
        }
        match statement {
            Statement::WhileStatement(it) => self.repeat(labels, Some(&it.test), &it.body, |_| {}),
            Statement::DoWhileStatement(it) => self.do_while(labels, it),
            Statement::ForStatement(it) => self.for_statement(labels, it),
            Statement::ForInStatement(it) => self.for_in(labels, it),
            Statement::ForOfStatement(it) if it.r#await => self.for_await(labels, it),
            Statement::ForOfStatement(it) => self.for_of(labels, it),
            _ if !labels.is_empty() => {
                let end = self.label();
                self.with_target(Leap::Break, labels, false, end, |this| this.statement(statement));
                self.bind(end);
            }
            Statement::ExpressionStatement(it) if let Some(completion) = self.completion => {
                self.value_to(completion, &it.expression);
            }
            Statement::ExpressionStatement(it) => self.effect(&it.expression),
            Statement::BlockStatement(it) => self.block(it),
            Statement::IfStatement(it) => self.either(
                &it.test,
                |this| this.clause(&it.consequent),
                |this| it.alternate.iter().for_each(|it| this.clause(it)),
            ),
            Statement::SwitchStatement(it) => self.switch(it),
            Statement::BreakStatement(it) => self.leap(Leap::Break, it.label.as_ref()),
            Statement::ContinueStatement(it) => self.leap(Leap::Continue, it.label.as_ref()),
            Statement::ReturnStatement(it) => match &it.argument {
                Some(argument) => self.return_expression(argument),
                None => self.return_value(Value::UNDEFINED),
            },
            Statement::ThrowStatement(it) => {
                let value = self.register(&it.argument);
                self.at(it.span);
                self.emit(Throw { value });
            }
            Statement::TryStatement(it) => self.try_statement(it),
            Statement::WithStatement(it) => {
                let value = self.register(&it.object);
                let object = self.call_helper(Helper::ToObject, &[value]);
                self.within(it.span, ScopeKind::With, |this| {
                    this.initialize(this.binding(hidden::WITH), object);
                    this.statement(&it.body);
                });
            }
            Statement::ExportDeclaration(it) => self.declaration(&it.declaration),
            Statement::ExportDefaultDeclaration(it) => self.export_default(&it.declaration),
            _ => statement.as_declaration().into_iter().for_each(|it| self.declaration(it)),
        }
    }

    /// A branch of `if`, where a function declaration has a block of its own.
    fn clause(&mut self, statement: &'a Statement<'a>) {
        match statement {
            Statement::FunctionDeclaration(it) => {
                self.within(it.span, ScopeKind::Block, |this| {
                    this.body(std::slice::from_ref(statement))
                });
            }
            _ => self.statement(statement),
        }
    }

    pub(super) fn return_expression(&mut self, expression: &'a Expression<'a>) {
        match expression.without_parentheses() {
            Expression::ConditionalExpression(it) if self.returns_at_once() => self.either(
                &it.test,
                |this| this.return_expression(&it.consequent),
                |this| this.return_expression(&it.alternate),
            ),
            Expression::LogicalExpression(it)
                if self.returns_at_once()
                    && let Some(early) = self.early_result(it) =>
            {
                let decided = self.label();
                self.branch(&it.left, early, decided);
                self.return_expression(&it.right);
                self.bind(decided);
                self.return_value(Constant::Boolean(early).into());
            }
            Expression::BinaryExpression(it)
                if it.operator.is_compare() && self.returns_at_once() && !self.is_compact() =>
            {
                self.either(
                    expression,
                    |this| this.return_value(Constant::Boolean(true).into()),
                    |this| this.return_value(Constant::Boolean(false).into()),
                );
            }
            _ => {
                let mut value = self.value(expression);
                if self.is_async_generator() {
                    let returned = self.in_register(value);
                    value = self.await_value(returned).into();
                }
                self.return_value(value);
            }
        }
    }

    fn declaration(&mut self, declaration: &'a Declaration<'a>) {
        match declaration {
            Declaration::VariableDeclaration(it) => self.variables(it),
            Declaration::ClassDeclaration(it) => self.class_declaration(it),
            Declaration::FunctionDeclaration(it) => {
                if let Some(var) = self.scopes.hoisted_var(self.position.file, it.span) {
                    let function = self.load(self.binding(self.scopes.bindings[var].name));
                    self.initialize(var, function);
                }
            }
            _ => _ = self.unsupported(declaration.span()),
        }
    }

    pub(super) fn variables(&mut self, it: &'a VariableDeclaration<'a>) {
        for declarator in
            it.declarations.iter().filter(|each| each.init.is_some() || !it.kind.is_var())
        {
            let pattern = Pattern::of_binding(&declarator.id, !it.kind.is_var());
            self.assign_pattern(&pattern, |this| {
                declarator
                    .init
                    .as_ref()
                    .map_or(Value::UNDEFINED, |init| this.value_for(&pattern, init))
            });
        }
    }

    fn class_declaration(&mut self, class: &'a Class<'a>) {
        let name = class.name().map_or(DEFAULT_BINDING, |name| name.as_str());
        let constructor = self.class(class, &self.name_of_binding(name));
        self.initialize(self.binding(name), constructor);
    }

    fn export_default(&mut self, declaration: &'a ExportDefaultDeclarationKind<'a>) {
        if let ExportDefaultDeclarationKind::ClassDeclaration(class) = declaration {
            self.class_declaration(class);
        } else if let Some(expression) = declaration.as_expression() {
            let value = self.named_value(expression, &FunctionName::of("default"));
            self.initialize(self.binding(DEFAULT_BINDING), value);
        }
    }
}
