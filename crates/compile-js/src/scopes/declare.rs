//! Opens scopes and puts declarations in them.

use oxc::ast::ast::*;
use oxc::ast_visit::Visit;
use oxc::span::{GetSpan, Span};

use super::collect::Collector;
use super::inert::is_inert;
use super::{Access, BindingId, BindingKind, FunctionId, Scope, ScopeId, ScopeKind};
use crate::Error;
use crate::modules::DEFAULT_BINDING;

/// The time that these take to compile grows with the square of their depth.
const MAX_DEPTH: usize = 2000;

pub(super) fn as_declaration<'s, 'a>(statement: &'s Statement<'a>) -> Option<&'s Declaration<'a>> {
    match statement {
        Statement::ExportDeclaration(it) => Some(&it.declaration),
        _ => statement.as_declaration(),
    }
}

/// The function that a statement declares, and the name of its binding.
pub fn declared_function<'s, 'a>(
    statement: &'s Statement<'a>,
) -> Option<(&'s Function<'a>, &'a str)> {
    let function = match (statement, as_declaration(statement)) {
        (_, Some(Declaration::FunctionDeclaration(function))) => function,
        (Statement::LabeledStatement(it), _) => return declared_function(&it.body),
        (Statement::ExportDefaultDeclaration(it), _) => match &it.declaration {
            ExportDefaultDeclarationKind::FunctionDeclaration(function) => function,
            _ => return None,
        },
        _ => return None,
    };
    Some((function, function.name().map_or(DEFAULT_BINDING, |name| name.as_str())))
}

pub fn has_simple_parameters(parameters: &FormalParameters) -> bool {
    let is_simple =
        |it: &FormalParameter| it.pattern.is_binding_identifier() && it.initializer.is_none();
    parameters.rest.is_none() && parameters.items.iter().all(is_simple)
}

impl<'a> Collector<'_, 'a> {
    pub(super) fn within(&mut self, span: Span, kind: ScopeKind, visit: impl FnOnce(&mut Self)) {
        let function = self.scopes.scopes[self.scope].function;
        self.within_scope_of(function, span, kind, visit);
    }

    pub(super) fn within_scope_of(
        &mut self,
        function: FunctionId,
        span: Span,
        kind: ScopeKind,
        visit: impl FnOnce(&mut Self),
    ) {
        let (outer, id) = (self.scope, ScopeId(self.scopes.scopes.len() as u32));
        self.scopes.scopes.push(Scope::new(kind, Some(outer), function, span.start));
        self.scopes.by_node.insert((self.file, span, kind), id);
        self.scope = id;
        self.deeper(span, visit);
        self.scope = outer;
    }

    pub(super) fn deeper(&mut self, span: Span, visit: impl FnOnce(&mut Self)) {
        if self.depth == MAX_DEPTH {
            let message = format!("Blocks, functions and patterns nest at most {MAX_DEPTH} deep");
            return self.fail(Error::limit(message), Span::empty(span.start));
        }
        self.depth += 1;
        visit(self);
        self.depth -= 1;
    }

    /// The nearest scope that takes a `var`.
    pub(super) fn var_scope(&self, from: ScopeId) -> ScopeId {
        use ScopeKind::*;
        let takes_vars = |&id: &ScopeId| {
            matches!(self.scopes.scopes[id].kind, Script | Module | Guest | Function | Body)
        };
        self.scopes.chain(from).find(takes_vars).unwrap_or(from)
    }

    pub(super) fn declare_hidden(&mut self, name: &'a str) -> BindingId {
        let binding = self.scopes.add_binding(self.scope, name, BindingKind::Hidden);
        self.alias(name, binding);
        binding
    }

    pub(super) fn alias(&mut self, name: &'a str, binding: BindingId) {
        self.scopes.scopes[self.scope].names.insert(name, binding);
    }

    /// Gives the binding that is already there, if the name is declared twice.
    pub(super) fn declare(
        &mut self,
        scope: ScopeId,
        name: &'a str,
        span: Span,
        kind: BindingKind,
    ) -> BindingId {
        let Scope { function: owner, kind: scope_kind, .. } = self.scopes.scopes[scope];
        let scope = if scope_kind == ScopeKind::Script { ScopeId::GLOBAL } else { scope };
        let id = self.scopes.own(scope, name).unwrap_or_else(|| {
            let id = self.scopes.add_binding(scope, name, kind);
            self.scopes.scopes[scope].names.insert(name, id);
            (self.scopes.bindings[id].owner, self.scopes.bindings[id].span) = (owner, span);
            id
        });
        let binding = &mut self.scopes.bindings[id];
        if kind == BindingKind::Function {
            binding.writes += 1;
            if binding.kind == BindingKind::Var {
                binding.kind = kind;
            }
        }
        // oxc sees one file at a time.
        if binding.owner != owner && (kind.is_lexical() || binding.kind.is_lexical()) {
            let message =
                format!("Identifier `{name}` has already been declared by another script");
            self.fail(Error::syntax(message), span);
        }
        if scope == ScopeId::GLOBAL {
            self.scopes.script_globals.entry(self.file).or_default().push(id);
        }
        id
    }

    /// Declares a binding that may not be used before `initialized_at`.
    pub(super) fn declare_lexical(
        &mut self,
        name: &'a str,
        span: Span,
        kind: BindingKind,
        initialized_at: u32,
    ) -> BindingId {
        let id = self.declare(self.scope, name, span, kind);
        let until = self.case.filter(|&(scope, _)| scope == self.scope).map(|(_, end)| end);
        let binding = &mut self.scopes.bindings[id];
        binding.has_dead_zone = true;
        binding.initialized = initialized_at..until.unwrap_or(u32::MAX);
        id
    }

    pub(super) fn declare_pattern(
        &mut self,
        pattern: &BindingPattern<'a>,
        kind: BindingKind,
        initialized_at: u32,
    ) {
        for identifier in pattern.get_binding_identifiers() {
            self.declare_lexical(identifier.name.as_str(), identifier.span, kind, initialized_at);
        }
    }

    /// The head of a `for`-`in` or `for`-`of` loop assigns without an initialiser.
    pub(super) fn variables(&mut self, it: &VariableDeclaration<'a>, is_loop_head: bool) {
        let kind = match it.kind {
            VariableDeclarationKind::Var => BindingKind::Var,
            VariableDeclarationKind::Let => BindingKind::Let,
            VariableDeclarationKind::Const => BindingKind::Const,
            _ => return self.fail(Error::unsupported("`using` declarations"), it.span),
        };
        for declarator in &it.declarations {
            if kind == BindingKind::Var {
                for BindingIdentifier { name, span, .. } in declarator.id.get_binding_identifiers()
                {
                    self.declare(self.var_scope(self.scope), name.as_str(), *span, kind);
                    if declarator.init.is_some() || is_loop_head {
                        self.refer(name.as_str(), *span, Access::Declare);
                    }
                }
            } else {
                self.declare_pattern(&declarator.id, kind, initialized_at(declarator));
            }
            self.note_destructured_match(declarator);
            self.visit_variable_declarator(declarator);
        }
    }

    /// Visits the statements of a scope, which run in order from the first.
    pub(super) fn statements(&mut self, statements: &[Statement<'a>]) {
        let mut is_early = true;
        for statement in statements {
            self.visit_statement(statement);
            is_early = is_early && is_inert(statement);
            match as_declaration(statement) {
                Some(Declaration::VariableDeclaration(it)) => {
                    it.declarations.iter().for_each(|it| self.note_initializer(it, is_early));
                }
                Some(Declaration::ClassDeclaration(it)) => {
                    if let Some(id) = it.name().and_then(|name| self.declared(name.as_str())) {
                        self.scopes.bindings[id].is_early = is_early;
                    }
                }
                _ => {}
            }
        }
    }

    fn declared(&self, name: &str) -> Option<BindingId> {
        let is_script = self.scopes.scopes[self.scope].kind == ScopeKind::Script;
        self.scopes.own(if is_script { ScopeId::GLOBAL } else { self.scope }, name)
    }

    fn note_initializer(&mut self, declarator: &VariableDeclarator<'a>, is_early: bool) {
        let BindingPattern::BindingIdentifier(identifier) = &declarator.id else { return };
        let Some(id) = self.declared(identifier.name.as_str()) else { return };
        let initializer = declarator.init.as_ref().map(|it| self.alloc(it));
        let binding = &mut self.scopes.bindings[id];
        if binding.kind == BindingKind::Var && initializer.is_some() {
            binding.initialized = declarator.span.end..u32::MAX;
        } else if !binding.kind.is_lexical() {
            return;
        }
        (binding.initializer, binding.is_early) = (initializer, is_early);
    }

    pub(super) fn declare_function(&mut self, function: &Function<'a>) {
        let name = function.name().map_or(DEFAULT_BINDING, |name| name.as_str());
        self.declare(self.scope, name, function.span, BindingKind::Function);
        let is_plain = !function.r#async && !function.generator;
        if is_plain && !self.is_strict && self.var_scope(self.scope) != self.scope {
            self.block_functions.push((self.scope, name, function.span));
        }
    }

    /// Gives each sloppy block-level function a `var` too, unless that would clash with another name.
    /// <https://tc39.es/ecma262/#sec-block-level-function-declarations-web-legacy-compatibility-semantics>
    pub(super) fn hoist_block_functions(&mut self) {
        for (block, name, span) in std::mem::take(&mut self.block_functions) {
            let (scopes, target) = (&*self.scopes, self.var_scope(block));
            let kind_in = |scope| scopes.own(scope, name).map(|id| scopes.bindings[id].kind);
            let between = || scopes.chain(block).skip(1).take_while(|&scope| scope != target);
            let outer = match scopes.scopes[target].kind {
                ScopeKind::Script | ScopeKind::Body => scopes.scopes[target].parent,
                _ => None,
            };
            let clashes = |kind: BindingKind| kind.is_lexical() || kind == BindingKind::Parameter;
            if name == "arguments" && scopes.lookup(target, name).binding.is_some()
                || scopes.clashes_outside(target, name)
                || between()
                    .any(|scope| kind_in(scope).is_some_and(|kind| kind != BindingKind::Caught))
                || [target].into_iter().chain(outer).filter_map(kind_in).any(clashes)
            {
                continue;
            }
            if kind_in(target) == Some(BindingKind::Callee) {
                self.scopes.scopes[target].names.remove(name);
            }
            let var = self.declare(target, name, span, BindingKind::Var);
            self.scopes.bindings[var].writes += 1;
            self.scopes.hoisted.insert((self.file, span), var);
        }
    }
}

/// A function that is the whole initialiser cannot be called until it has been stored.
fn initialized_at(declarator: &VariableDeclarator) -> u32 {
    match &declarator.init {
        Some(function) if function.is_function() && declarator.id.is_binding_identifier() => {
            function.span().start
        }
        _ => declarator.span.end,
    }
}

impl BindingKind {
    pub fn is_mutable(self) -> bool {
        !matches!(self, BindingKind::Const | BindingKind::Callee)
    }

    pub fn is_lexical(self) -> bool {
        matches!(self, BindingKind::Let | BindingKind::Const)
    }
}

impl Scope<'_> {
    pub(super) fn new(
        kind: ScopeKind,
        parent: Option<ScopeId>,
        function: FunctionId,
        start: u32,
    ) -> Self {
        let (bindings, names, privates, match_properties) = Default::default();
        Scope {
            kind,
            parent,
            function,
            bindings,
            names,
            privates,
            match_properties,
            variables: None,
            slots: 0,
            holes: 0,
            start,
        }
    }
}
