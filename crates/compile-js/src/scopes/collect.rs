//! Walks each file for its scopes and its uses of names, and refuses what is not supported.

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::span::{GetSpan, Span};
use oxc::syntax::scope::ScopeFlags;

use super::hidden::{self, HOME, NEW_TARGET, OWN_CLASS, OWN_FIELDS, THIS};
use super::{
    Access, BindingId, BindingKind, FunctionId, Reference, Scope, ScopeId, ScopeKind, Scopes,
    has_simple_parameters,
};
use crate::Error;
use crate::modules::{DEFAULT_BINDING, FileId, Files};

pub fn collect<'a>(files: &Files<'a>, is_library: bool) -> Result<Scopes<'a>, Error> {
    let mut scopes = Scopes { is_library, has_cycles: files.has_cycles, ..Scopes::default() };
    scopes.scopes.push(Scope::new(ScopeKind::Global, None, FunctionId(0), 0));
    for &id in &files.order {
        let file = &files.all[id];
        let mut collector = Collector {
            scopes: &mut scopes,
            file: id,
            scope: ScopeId::GLOBAL,
            depth: 0,
            is_strict: file.is_module() || file.program.has_use_strict_directive(),
            case: None,
            block_functions: Vec::new(),
            error: None,
        };
        let kind = if file.is_module() { ScopeKind::Module } else { ScopeKind::Script };
        collector.function(file.program.span, kind, 0, false, |this| {
            this.scopes.tops.insert(id, this.scope);
            this.declare_hidden(THIS);
            this.statements(&file.program.body);
        });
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
    error: Option<(Error, Span)>,
}

/// What a method knows of the class or object around it.
#[derive(Clone, Copy, Default)]
struct Method {
    home: Option<BindingId>,
    /// For a constructor: the function that defines the fields.
    fields: Option<BindingId>,
    is_derived: bool,
}

impl<'a> Collector<'_, 'a> {
    pub fn fail(&mut self, error: Error, span: Span) {
        self.error.get_or_insert((error, span));
    }

    pub fn refer(&mut self, name: &'a str, span: Span, access: Access) {
        self.scopes.references.push(Reference { scope: self.scope, name, span, access });
    }

    fn current_function(&mut self) -> &mut super::Function {
        &mut self.scopes.functions[self.scopes.scopes[self.scope].function]
    }

    fn function(
        &mut self,
        span: Span,
        kind: ScopeKind,
        created_at: u32,
        uses_strict: bool,
        visit: impl FnOnce(&mut Self),
    ) {
        let id = FunctionId(self.scopes.functions.len() as u32);
        let was_strict = self.is_strict;
        self.is_strict |= uses_strict;
        self.scopes.functions.push(super::Function {
            file: self.file,
            parent: (self.scope != ScopeId::GLOBAL)
                .then(|| self.scopes.scopes[self.scope].function),
            is_strict: self.is_strict,
            is_closure: false,
            awaits: false,
            arguments: None,
            maps_arguments: false,
            mappable: Vec::new(),
            created_at,
        });
        self.within_scope_of(id, span, kind, visit);
        self.is_strict = was_strict;
    }

    /// Declares what every function but an arrow has.
    fn declare_context(&mut self, method: Method, span: Span) {
        let this = self.declare_hidden(THIS);
        self.declare_hidden(NEW_TARGET);
        if let Some(home) = method.home {
            self.alias(HOME, home);
        }
        if let Some(fields) = method.fields {
            self.alias(OWN_FIELDS, fields);
            self.refer(OWN_FIELDS, span, Access::Read);
        }
        if method.is_derived {
            self.declare_hidden(OWN_CLASS);
            let this = &mut self.scopes.bindings[this];
            (this.has_dead_zone, this.is_checked, this.is_assigned) = (true, true, true);
            this.initialized = u32::MAX..u32::MAX;
        }
    }

    fn ordinary_function(&mut self, it: &Function<'a>, method: Method) {
        if it.r#async && it.generator {
            return self.fail(Error::unsupported("Async generators"), it.span);
        }
        let scope_start = self.scopes.scopes[self.scope].start;
        let created_at = if it.is_expression() { it.span.start } else { scope_start };
        let uses_strict = it.has_use_strict_directive();
        self.function(it.span, ScopeKind::Function, created_at, uses_strict, |this| {
            this.declare_context(method, it.span);
            this.parameters_and_body(&it.params, it.body.as_deref());
            let scope = this.scope;
            let arguments = this.declare(scope, "arguments", it.span, BindingKind::Var);
            if this.scopes.bindings[arguments].kind == BindingKind::Var {
                this.scopes.bindings[arguments].writes += 1;
                this.current_function().arguments = Some(arguments);
            }
            if let Some(name) = it.id.as_ref().filter(|_| it.is_expression()) {
                this.declare(scope, name.name.as_str(), name.span, BindingKind::Callee);
            }
        });
    }

    fn parameters_and_body(
        &mut self,
        list: &FormalParameters<'a>,
        body: Option<&FunctionBody<'a>>,
    ) {
        let statements = body.map_or(&[][..], |body| &body.statements);
        if has_simple_parameters(list) {
            let names = list.items.iter().filter_map(|it| it.pattern.get_binding_identifier());
            let parameters = names
                .map(|it| {
                    self.declare(self.scope, it.name.as_str(), it.span, BindingKind::Parameter)
                })
                .collect();
            if !self.is_strict {
                self.current_function().mappable = parameters;
            }
            return self.statements(statements);
        }
        for item in &list.items {
            self.declare_pattern(&item.pattern, BindingKind::Parameter, item.span.end);
        }
        if let Some(rest) = &list.rest {
            self.declare_pattern(&rest.rest.argument, BindingKind::Parameter, rest.span.end);
        }
        self.visit_formal_parameters(list);
        let Some(body) = body else { return };
        let mut vars = Vec::new();
        self.within(body.span, ScopeKind::Body, |this| {
            this.statements(statements);
            vars.clone_from(&this.scopes.scopes[this.scope].bindings);
        });
        // A `var arguments` starts with the value that it hides.
        if vars.into_iter().any(|var| self.scopes.bindings[var].name == "arguments") {
            self.refer("arguments", body.span, Access::Read);
        }
    }

    fn class_members(&mut self, class: &Class<'a>) {
        if let Some(name) = &class.id {
            // Only the heritage and the computed keys run before the name is initialised.
            let computed = class.body.body.iter().rfind(|element| element.computed());
            let start = computed.map_or(class.body.span.start, |element| element.span().end);
            self.declare_lexical(name.name.as_str(), name.span, BindingKind::Const, start);
        }
        let [prototype, constructor] =
            [hidden::PROTOTYPE, hidden::CLASS].map(|name| self.declare_hidden(name));
        self.declare_hidden(hidden::KEYS);
        let elements = || class.body.body.iter();
        let is_field = |it: &&ClassElement| !matches!(it, ClassElement::MethodDefinition(_));
        let is_static = |it: &ClassElement| it.r#static() || it.is_static_block();
        let has_fields = elements().filter(is_field).any(|it| !is_static(it));
        let fields = has_fields.then(|| self.declare_hidden(hidden::FIELDS));
        let home = |is_static| Some(if is_static { constructor } else { prototype });
        let is_derived = class.heritage.is_some();
        let constructs = Method { home: home(false), fields, is_derived };

        if let Some(heritage) = class.heritage_expression() {
            self.visit_expression(heritage);
        }
        let mut has_constructor = false;
        for element in elements() {
            if let Some(key) = element.property_key() {
                self.visit_property_key(key);
            }
            match element {
                ClassElement::MethodDefinition(it) if it.kind.is_constructor() => {
                    has_constructor = true;
                    self.ordinary_function(&it.value, constructs);
                }
                ClassElement::MethodDefinition(it) => {
                    self.visit_decorators(&it.decorators);
                    let method = Method { home: home(it.r#static), ..Method::default() };
                    self.ordinary_function(&it.value, method);
                }
                ClassElement::PropertyDefinition(it) => self.visit_decorators(&it.decorators),
                ClassElement::StaticBlock(_) => {}
                _ => self.fail(Error::unsupported("Auto-accessors"), element.span()),
            }
        }
        let (span, end) = (class.span, class.span.end - 1);
        if !has_constructor {
            self.function(span, ScopeKind::Function, end, true, |this| {
                this.declare_context(constructs, span);
                if is_derived {
                    this.refer(NEW_TARGET, span, Access::Read);
                }
            });
        }
        for (kind, statics) in [(ScopeKind::InstanceFields, false), (ScopeKind::StaticFields, true)]
        {
            let mut members =
                elements().filter(is_field).filter(|it| is_static(it) == statics).peekable();
            if members.peek().is_some() {
                self.function(span, kind, end, true, |this| {
                    this.declare_context(Method { home: home(statics), ..Method::default() }, span);
                    members.for_each(|member| this.field(member));
                });
            }
        }
    }

    fn field(&mut self, element: &ClassElement<'a>) {
        match element {
            ClassElement::PropertyDefinition(it) => {
                if it.computed {
                    self.refer(hidden::KEYS, it.span, Access::Read);
                }
                it.value.iter().for_each(|value| self.visit_expression(value));
            }
            ClassElement::StaticBlock(it) => {
                self.within(it.span, ScopeKind::Body, |this| this.statements(&it.body));
            }
            _ => {}
        }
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
                self.peek(&it.object);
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
                self.visit_tagged_template_expression(it);
            }
            Expression::BigIntLiteral(it) => self.fail(Error::unsupported("BigInts"), it.span),
            Expression::ImportExpression(it) => {
                self.fail(Error::unsupported("Calls to `import()`"), it.span);
            }
            Expression::ImportMeta(it) => {
                self.fail(Error::unsupported("Uses of `import.meta`"), it.span);
            }
            _ => walk::walk_expression(self, it),
        }
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        if it.callee.is_super() {
            for name in [OWN_CLASS, OWN_FIELDS, NEW_TARGET, THIS] {
                self.refer(name, it.span, Access::Read);
            }
        } else {
            self.peek(&it.callee);
        }
        let is_apply = matches!(&it.callee, Expression::StaticMemberExpression(it) if it.property.name == "apply");
        for (position, argument) in it.arguments.iter().enumerate() {
            match argument.as_expression() {
                Some(list) if is_apply && position == 1 && is_arguments(list) => self.peek(list),
                _ => self.visit_argument(argument),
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
            self.fail(Error::unsupported("`for await` loops"), Span::empty(it.span.start));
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
        self.fail(Error::unsupported("Private members"), it.span);
    }

    fn visit_decorator(&mut self, it: &Decorator<'a>) {
        self.fail(Error::unsupported("Decorators"), it.span);
    }

    fn visit_big_int_literal(&mut self, it: &BigIntLiteral<'a>) {
        self.fail(Error::unsupported("BigInts"), it.span);
    }
}
