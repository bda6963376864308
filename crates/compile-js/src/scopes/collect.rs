//! Walks each file for its scopes and its uses of names, and refuses what is not supported.

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::span::{GetSpan, Span};
use oxc::syntax::scope::ScopeFlags;

use super::functions::Method;
use super::hidden::{self, HOME, NEW_TARGET, OWN_CLASS, OWN_FIELDS, THIS};
use super::{Access, BindingKind, FunctionId, Reference, Scope, ScopeId, ScopeKind, Scopes};
use crate::ir::MAX_LIST;
use crate::modules::{DEFAULT_BINDING, FileId, Files};
use crate::{Error, call_targets, regexp};

pub fn collect<'a>(files: &Files<'a>, is_library: bool) -> Result<Scopes<'a>, Error> {
    let mut scopes = Scopes { is_library, has_cycles: files.has_cycles, ..Scopes::default() };
    scopes.scopes.push(Scope::new(ScopeKind::Global, None, FunctionId(0), 0));
    for &id in &files.order {
        let file = &files.all[id];
        let mut collector = Collector::new(&mut scopes, files, id, ScopeId::GLOBAL);
        collector.top_level(file);
        collector.hoist_block_functions();
        if let Some((error, span)) = collector.error {
            return Err(file.locate(error, span));
        }
    }
    Ok(scopes)
}

pub(super) struct Collector<'c, 'a> {
    pub scopes: &'c mut Scopes<'a>,
    pub file: FileId,
    pub scope: ScopeId,
    pub depth: usize,
    pub is_strict: bool,
    /// The scope of the innermost `switch`, and the end of the case in hand.
    pub case: Option<(ScopeId, u32)>,
    pub block_functions: Vec<(ScopeId, &'a str, Span)>,
    pub error: Option<(Error, Span)>,
}

impl<'c, 'a> Collector<'c, 'a> {
    pub fn new(scopes: &'c mut Scopes<'a>, files: &Files, file: FileId, scope: ScopeId) -> Self {
        let source = &files.all[file];
        Collector {
            scopes,
            file,
            scope,
            depth: 0,
            is_strict: source.is_module() || source.program.has_use_strict_directive(),
            case: None,
            block_functions: Vec::new(),
            error: None,
        }
    }

    pub fn fail(&mut self, error: Error, span: Span) {
        self.error.get_or_insert((error, span));
    }

    pub fn refer(&mut self, name: &'a str, span: Span, access: Access) {
        self.scopes.references.push(Reference { scope: self.scope, name, span, access });
    }

    fn for_each(
        &mut self,
        span: Span,
        left: &ForStatementLeft<'a>,
        right: &Expression<'a>,
        body: &Statement<'a>,
    ) {
        let declaration = match left {
            ForStatementLeft::VariableDeclaration(it) => Some(it),
            _ => None,
        };
        self.within(span, ScopeKind::LoopHead, |this| {
            for it in declaration.iter().filter(|it| !it.kind.is_var()) {
                this.declare_pattern(&it.declarations[0].id, BindingKind::Let, u32::MAX);
            }
            this.visit_expression(right);
        });
        self.within(span, ScopeKind::Block, |this| {
            match declaration {
                Some(it) => this.variables(it, true),
                None if let Some(target) = left.as_simple_assignment_target() => {
                    this.target(target)
                }
                None => this.visit_for_statement_left(left),
            }
            this.visit_statement(body);
        });
    }

    /// Visits an expression whose value is looked at and handed to no one.
    fn peek(&mut self, expression: &Expression<'a>) {
        match expression {
            Expression::Identifier(it) => self.refer(it.name.as_str(), it.span, Access::Peek),
            _ => self.visit_expression(expression),
        }
    }

    /// A method is handed its object.
    fn callee(&mut self, expression: &Expression<'a>) {
        match expression.without_parentheses().as_member_expression() {
            Some(member) => self.visit_member_expression(member),
            None => self.peek(expression),
        }
    }

    /// Visits what a plain or arithmetic assignment, an update or a loop writes to.
    fn target(&mut self, target: &SimpleAssignmentTarget<'a>) {
        match call_targets::call_of(target) {
            Some(call) if !self.is_strict => self.visit_expression(call),
            _ => self.visit_simple_assignment_target(target),
        }
    }
}

/// The position of `arguments` in `f.apply(self, arguments)` or `[].slice.call(arguments)`.
pub fn lent_arguments(call: &CallExpression) -> Option<usize> {
    let Expression::StaticMemberExpression(callee) = &call.callee else { return None };
    let position = match (&callee.object, callee.property.name.as_str()) {
        (_, "apply") => 1,
        (Expression::StaticMemberExpression(it), "call") if it.property.name == "slice" => 0,
        _ => return None,
    };
    let is_listed =
        call.arguments.len() <= MAX_LIST && !call.arguments.iter().any(Argument::is_spread);
    (is_listed && is_arguments(call.arguments.get(position)?.as_expression()?)).then_some(position)
}

fn is_arguments(expression: &Expression) -> bool {
    matches!(expression, Expression::Identifier(it) if it.name == "arguments")
}

impl<'a> Visit<'a> for Collector<'_, 'a> {
    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.refer(it.name.as_str(), it.span, Access::Read);
    }

    fn visit_simple_assignment_target(&mut self, it: &SimpleAssignmentTarget<'a>) {
        match it {
            SimpleAssignmentTarget::AssignmentTargetIdentifier(it) => {
                self.refer(it.name.as_str(), it.span, Access::Assign);
            }
            _ if let Some(call) = call_targets::call_of(it) => {
                self.fail(Error::syntax(call_targets::REFUSAL), call.span());
            }
            _ => walk::walk_simple_assignment_target(self, it),
        }
    }

    fn visit_assignment_target_property_identifier(
        &mut self,
        it: &AssignmentTargetPropertyIdentifier<'a>,
    ) {
        self.refer(it.binding.name.as_str(), it.binding.span, Access::Assign);
        it.init.iter().for_each(|init| self.visit_expression(init));
    }

    fn visit_expression(&mut self, it: &Expression<'a>) {
        match it {
            Expression::StaticMemberExpression(it)
                if is_arguments(&it.object) && it.property.name == "length" =>
            {
                self.refer("arguments", it.object.span(), Access::Count);
            }
            Expression::ComputedMemberExpression(it) if is_arguments(&it.object) => {
                self.peek(&it.object);
                self.visit_expression(&it.expression);
            }
            Expression::UnaryExpression(it) if it.operator.is_delete() => {
                match it.argument.without_parentheses().as_member_expression() {
                    Some(member) => self.visit_member_expression(member),
                    None => self.visit_expression(&it.argument),
                }
            }
            Expression::UpdateExpression(it) => self.target(&it.argument),
            Expression::AssignmentExpression(it)
                if let Some(target) = it.left.as_simple_assignment_target()
                    && !it.operator.is_logical() =>
            {
                self.target(target);
                self.visit_expression(&it.right);
            }
            Expression::ThisExpression(it) => self.refer(THIS, it.span, Access::Read),
            Expression::NewTarget(it) => self.refer(NEW_TARGET, it.span, Access::Read),
            Expression::Super(it) => {
                [HOME, THIS].into_iter().for_each(|name| self.refer(name, it.span, Access::Read));
            }
            Expression::AwaitExpression(it) => {
                self.current_function().awaits = true;
                self.visit_expression(&it.argument);
            }
            Expression::TaggedTemplateExpression(it) => {
                self.scopes.templates += 1;
                self.note_guest_template(it.span);
                self.visit_tagged_template_expression(it);
            }
            Expression::ImportExpression(it) if it.phase.is_some() => {
                self.fail(Error::unsupported("Import phases"), it.span);
            }
            _ => walk::walk_expression(self, it),
        }
    }

    fn visit_member_expression(&mut self, it: &MemberExpression<'a>) {
        self.note_last_match(it);
        walk::walk_member_expression(self, it);
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        if it.callee.is_super() {
            for name in [OWN_CLASS, OWN_FIELDS, NEW_TARGET, THIS] {
                self.refer(name, it.span, Access::Read);
            }
        } else {
            self.callee(&it.callee);
            self.note_direct_eval(it);
        }
        let lent = lent_arguments(it);
        for (position, argument) in it.arguments.iter().enumerate() {
            match lent == Some(position) {
                true => self.refer("arguments", argument.span(), Access::Lend),
                false => self.visit_argument(argument),
            }
        }
    }

    fn visit_function(&mut self, it: &Function<'a>, _: ScopeFlags) {
        if !it.is_expression() {
            self.declare_function(it);
        }
        self.ordinary_function(it, Method::default());
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        let uses_strict = it.has_use_strict_directive();
        self.function(it.span, ScopeKind::Function, it.span.start, uses_strict, |this| {
            this.parameters_and_body(&it.params, it.get_function_body());
            it.get_expression().into_iter().for_each(|body| this.visit_expression(body));
        });
    }

    fn visit_class(&mut self, it: &Class<'a>) {
        self.visit_decorators(&it.decorators);
        if let Some(name) = it.id.as_ref().filter(|_| !it.is_expression()) {
            self.declare_lexical(name.name.as_str(), name.span, BindingKind::Let, it.span.end);
        }
        let was_strict = std::mem::replace(&mut self.is_strict, true);
        self.within(it.span, ScopeKind::Members, |this| this.class_members(it));
        self.is_strict = was_strict;
    }

    fn visit_object_expression(&mut self, it: &ObjectExpression<'a>) {
        let as_method = |property: &'a ObjectPropertyKind<'a>| match property {
            ObjectPropertyKind::ObjectProperty(it)
                if it.method || it.kind != PropertyKind::Init =>
            {
                let Expression::FunctionExpression(function) = &it.value else { return None };
                Some((&it.key, &**function))
            }
            _ => None,
        };
        let properties = &self.alloc(it).properties;
        if !properties.iter().any(|property| as_method(property).is_some()) {
            return walk::walk_object_expression(self, it);
        }
        self.within(it.span, ScopeKind::Members, |this| {
            let home = Some(this.declare_hidden(hidden::PROTOTYPE));
            for property in properties {
                match as_method(property) {
                    Some((key, function)) => {
                        this.visit_property_key(key);
                        this.ordinary_function(function, Method { home, ..Method::default() });
                    }
                    None => this.visit_object_property_kind(property),
                }
            }
        });
    }

    fn visit_array_pattern(&mut self, it: &ArrayPattern<'a>) {
        self.deeper(it.span, |this| walk::walk_array_pattern(this, it));
    }

    fn visit_array_assignment_target(&mut self, it: &ArrayAssignmentTarget<'a>) {
        self.deeper(it.span, |this| walk::walk_array_assignment_target(this, it));
    }

    fn visit_variable_declaration(&mut self, it: &VariableDeclaration<'a>) {
        self.variables(it, false);
    }

    fn visit_block_statement(&mut self, it: &BlockStatement<'a>) {
        self.within(it.span, ScopeKind::Block, |this| this.statements(&it.body));
    }

    fn visit_if_statement(&mut self, it: &IfStatement<'a>) {
        self.visit_expression(&it.test);
        for branch in [&it.consequent].into_iter().chain(&it.alternate) {
            match branch {
                Statement::FunctionDeclaration(function) => {
                    self.within(function.span, ScopeKind::Block, |this| {
                        this.visit_statement(branch)
                    });
                }
                _ => self.visit_statement(branch),
            }
        }
    }

    fn visit_for_statement(&mut self, it: &ForStatement<'a>) {
        self.within(it.span, ScopeKind::Block, |this| walk::walk_for_statement(this, it));
    }

    fn visit_for_in_statement(&mut self, it: &ForInStatement<'a>) {
        self.for_each(it.span, &it.left, &it.right, &it.body);
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        if it.r#await {
            self.current_function().awaits = true;
        }
        self.for_each(it.span, &it.left, &it.right, &it.body);
    }

    fn visit_switch_statement(&mut self, it: &SwitchStatement<'a>) {
        self.visit_expression(&it.discriminant);
        let outer = self.case;
        self.within(it.span, ScopeKind::Block, |this| {
            for case in &it.cases {
                this.case = Some((this.scope, case.span.end));
                this.visit_switch_case(case);
            }
        });
        self.case = outer;
    }

    fn visit_catch_clause(&mut self, it: &CatchClause<'a>) {
        self.within(it.span, ScopeKind::Block, |this| {
            if let Some(CatchParameter { pattern, span, .. }) = &it.param {
                let is_name = pattern.is_binding_identifier();
                let kind = if is_name { BindingKind::Caught } else { BindingKind::Let };
                this.declare_pattern(pattern, kind, span.end);
            }
            walk::walk_catch_clause(this, it);
        });
    }

    fn visit_with_statement(&mut self, it: &WithStatement<'a>) {
        self.visit_expression(&it.object);
        self.within(it.span, ScopeKind::With, |this| {
            this.declare_hidden(hidden::WITH);
            this.visit_statement(&it.body);
        });
    }

    fn visit_export_default_declaration(&mut self, it: &ExportDefaultDeclaration<'a>) {
        let has_binding = match &it.declaration {
            ExportDefaultDeclarationKind::FunctionDeclaration(_) => true,
            ExportDefaultDeclarationKind::ClassDeclaration(class) => class.id.is_some(),
            _ => false,
        };
        if !has_binding {
            self.declare_lexical(DEFAULT_BINDING, it.span, BindingKind::Const, it.span.end);
        }
        self.visit_export_default_declaration_kind(&it.declaration);
    }

    /// Exporting a name does not use it: importing it does.
    fn visit_export_specifier(&mut self, _: &ExportSpecifier<'a>) {}

    fn visit_private_identifier(&mut self, it: &PrivateIdentifier<'a>) {
        self.use_private(it);
    }

    fn visit_decorator(&mut self, it: &Decorator<'a>) {
        self.fail(Error::unsupported("Decorators"), it.span);
    }

    /// Lowering would miss one in a function that is left out.
    fn visit_reg_exp_literal(&mut self, it: &RegExpLiteral<'a>) {
        if let Err(error) = regexp::compile(it) {
            self.fail(error, it.span);
        }
    }
}
