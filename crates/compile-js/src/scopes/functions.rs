//! The scopes of functions and classes, and the hidden bindings in them.

use oxc::ast::ast::*;
use oxc::ast_visit::Visit;
use oxc::span::{GetSpan, Span};

use super::collect::Collector;
use super::hidden::{self, HOME, NEW_TARGET, OWN_CLASS, OWN_FIELDS, THIS};
use super::{
    Access, BindingId, BindingKind, FunctionId, ScopeId, ScopeKind, Storage, Ties,
    has_simple_parameters, private_name,
};
use crate::Error;
use crate::modules::{File, FileId, Format};

/// What a CommonJS module is given.
pub const COMMONJS_NAMES: [&str; 5] = ["exports", "module", "require", "__filename", "__dirname"];

/// What a method knows of the class or object around it.
#[derive(Clone, Copy, Default)]
pub(super) struct Method {
    pub home: Option<BindingId>,
    /// For a constructor: the function that defines the fields.
    pub fields: Option<BindingId>,
    pub is_derived: bool,
}

impl super::Function {
    pub(super) fn new(
        file: FileId,
        parent: Option<FunctionId>,
        is_strict: bool,
        created_at: u32,
    ) -> Self {
        super::Function {
            file,
            parent,
            is_strict,
            is_closure: false,
            awaits: false,
            arguments: None,
            ties: Ties::Never,
            mappable: Vec::new(),
            created_at,
            parameters_end: 0,
        }
    }
}

impl<'a> Collector<'_, 'a> {
    pub(super) fn current_function(&mut self) -> &mut super::Function {
        &mut self.scopes.functions[self.scopes.scopes[self.scope].function]
    }

    pub(super) fn function(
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
        let parent =
            (self.scope != ScopeId::GLOBAL).then(|| self.scopes.scopes[self.scope].function);
        self.scopes.functions.push(super::Function::new(
            self.file,
            parent,
            self.is_strict,
            created_at,
        ));
        self.within_scope_of(id, span, kind, visit);
        self.is_strict = was_strict;
    }

    pub(super) fn top_level(&mut self, file: &File<'a>) {
        let (span, kind) = match file.format {
            Format::Script => (file.program.span, ScopeKind::Script),
            Format::Module | Format::Facade(_) | Format::Builtin(_) | Format::Native => {
                (file.program.span, ScopeKind::Module)
            }
            // No function in the file can have this span.
            Format::CommonJs | Format::Json => (Span::empty(0), ScopeKind::Function),
        };
        self.function(span, kind, 0, false, |this| {
            this.scopes.tops.insert(this.file, this.scope);
            match file.format {
                Format::Script | Format::Module => _ = this.declare_hidden(THIS),
                Format::Builtin(module) => {
                    for (export, name) in (0..).zip(file.record.exports.keys()) {
                        let id = this.declare(this.scope, name, span, BindingKind::Const);
                        this.scopes.bindings[id].storage = Storage::Builtin { module, export };
                    }
                }
                Format::Facade(_) | Format::Native => {
                    for name in file.record.exports.keys() {
                        this.declare_lexical(name, span, BindingKind::Const, 0);
                    }
                }
                Format::CommonJs | Format::Json => {
                    this.declare_context(Method::default(), span);
                    for name in COMMONJS_NAMES {
                        this.declare(this.scope, name, span, BindingKind::Parameter);
                    }
                }
            }
            this.statements(&file.program.body);
        });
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

    pub(super) fn ordinary_function(&mut self, it: &Function<'a>, method: Method) {
        let scope_start = self.scopes.scopes[self.scope].start;
        let created_at = if it.is_expression() { it.span.start } else { scope_start };
        let uses_strict = it.has_use_strict_directive();
        self.function(it.span, ScopeKind::Function, created_at, uses_strict, |this| {
            this.declare_context(method, it.span);
            // Past `super()`, `this` needs no more checks.
            if let Some(end) = end_of_super_call(it).filter(|_| method.is_derived) {
                let id = this.scopes.own(this.scope, THIS).expect("it has just been declared");
                this.scopes.bindings[id].initialized = end..u32::MAX;
            }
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

    pub(super) fn parameters_and_body(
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
        self.current_function().parameters_end = list.span.end;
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

    pub(super) fn class_members(&mut self, class: &Class<'a>) {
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
        // An instance gets the brand for its private methods along with its fields.
        let is_field = |it: &&ClassElement| match it {
            ClassElement::MethodDefinition(it) => it.key.is_private_identifier() && !it.r#static,
            _ => true,
        };
        let is_static = |it: &ClassElement| it.r#static() || it.is_static_block();
        let instance_fields = || elements().filter(is_field).filter(|it| !is_static(it));
        let is_derived = class.heritage.is_some();
        let written_constructor = elements().find_map(|element| match element {
            ClassElement::MethodDefinition(it) if it.kind.is_constructor() => Some(it.value.span),
            _ => None,
        });
        // A written `super()` may be in an arrow or an `eval`, which need a function to call.
        let are_inline =
            !(is_derived && written_constructor.is_some()) && instance_fields().all(is_plain_field);
        let has_function = !are_inline && instance_fields().next().is_some();
        let fields = has_function.then(|| self.declare_hidden(hidden::FIELDS));
        let home = |is_static| Some(if is_static { constructor } else { prototype });
        let constructs = Method { home: home(false), fields, is_derived };

        if let Some(heritage) = class.heritage_expression() {
            self.visit_expression(heritage);
        }
        self.declare_privates(class);
        for element in elements() {
            if let Some(key) = element.property_key().filter(|it| !it.is_private_identifier()) {
                self.visit_property_key(key);
            }
            match element {
                ClassElement::MethodDefinition(it) if it.kind.is_constructor() => {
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
        if written_constructor.is_none() {
            self.function(span, ScopeKind::Function, end, true, |this| {
                this.declare_context(constructs, span);
                if is_derived {
                    this.refer(NEW_TARGET, span, Access::Read);
                }
            });
        }
        if are_inline {
            let span = written_constructor.unwrap_or(span);
            let scope = self.scopes.by_node[&(self.file, span, ScopeKind::Function)];
            self.scopes.inline_fields.insert(scope, self.alloc(class));
            for name in instance_fields().filter_map(private_name) {
                self.scopes.use_from(scope, self.scopes.private(self.file, name.span).key);
            }
        }
        for (kind, statics) in [(ScopeKind::InstanceFields, false), (ScopeKind::StaticFields, true)]
        {
            let mut members =
                elements().filter(is_field).filter(|it| is_static(it) == statics).peekable();
            if members.peek().is_some() && (statics || has_function) {
                self.function(span, kind, end, true, |this| {
                    this.declare_context(Method { home: home(statics), ..Method::default() }, span);
                    members.for_each(|member| this.field(member));
                });
            }
        }
    }

    fn field(&mut self, element: &ClassElement<'a>) {
        private_name(element).into_iter().for_each(|name| self.use_private_key(name));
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
}

/// Whether defining it names nothing, so that it means the same among a constructor's parameters.
fn is_plain_field(element: &ClassElement) -> bool {
    let ClassElement::PropertyDefinition(it) = element else { return true };
    !it.computed && it.value.as_ref().is_none_or(is_data)
}

fn is_data(expression: &Expression) -> bool {
    match expression {
        Expression::UnaryExpression(it) => it.argument.is_number_literal(),
        Expression::ArrayExpression(it) => {
            it.elements.iter().all(|it| it.as_expression().is_some_and(is_data))
        }
        Expression::ObjectExpression(it) => it.properties.is_empty(),
        other => other.is_literal(),
    }
}

/// Where the first `super()` ends that is a statement of the constructor's own body.
fn end_of_super_call(constructor: &Function) -> Option<u32> {
    constructor.body.as_ref()?.statements.iter().find_map(|statement| match statement {
        Statement::ExpressionStatement(it) if it.expression.is_super_call_expression() => {
            Some(it.span.end)
        }
        _ => None,
    })
}
