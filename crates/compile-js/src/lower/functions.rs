//! Functions: their names, their parameters, and the closures that are made of them.

use mote_isa::js::Instruction::*;
use mote_isa::js::{Flags, FunctionKind, Helper, Prologue};
use mote_isa::well_known;
use oxc::ast::ast::*;
use oxc::span::Span;

use super::calls::Callee;
use super::exits::Returns;
use super::patterns::Pattern;
use super::{Lowering, Value};
use crate::Error;
use crate::constant::{Constant, Units, units};
use crate::ir::Register;
use crate::modules::DEFAULT_BINDING;
use crate::scopes::{
    BindingId, BindingKind, ScopeId, ScopeKind, Storage, Ties, has_simple_parameters, hidden,
};

/// Leaves room in the frame for the longest instruction's operands.
const MAX_PARAMETERS: usize = 192;

pub enum FunctionName {
    Known(Units),
    Computed { prefix: &'static str, key: Register },
}

impl FunctionName {
    pub fn of(name: &str) -> Self {
        FunctionName::Known(units(name))
    }

    pub fn of_key(prefix: &'static str, key: &Value) -> Self {
        let name = match *key {
            Value::Register(key) => return FunctionName::Computed { prefix, key },
            Value::Constant(Constant::Symbol(key)) => {
                let name = well_known::SYMBOL_NAMES[usize::from(key.0 - well_known::SYMBOLS.start)];
                units(&format!("[Symbol.{name}]"))
            }
            Value::Constant(ref constant) => constant.to_units().unwrap_or_default(),
        };
        FunctionName::Known([units(prefix), name].concat().into())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Ordinary,
    /// Anything that `new` refuses.
    Method,
    BaseConstructor,
    DerivedConstructor,
}

/// What functions and arrows have in common.
struct Definition<'a> {
    span: Span,
    parameters: &'a FormalParameters<'a>,
    body: Option<&'a FunctionBody<'a>>,
    /// The body of an arrow that has no braces.
    expression: Option<&'a Expression<'a>>,
    kind: FunctionKind,
    role: Role,
}

impl<'a> Lowering<'_, 'a> {
    /// Whether no program can get hold of the library function that has this name.
    pub(super) fn is_only_called(&self, name: &str) -> bool {
        self.is_library() && !self.scopes.bindings[self.binding(name)].escapes
    }

    pub(super) fn name_of_binding(&self, name: &str) -> FunctionName {
        FunctionName::of(match name {
            DEFAULT_BINDING => "default",
            _ if self.is_only_called(name) => "",
            _ => name,
        })
    }

    /// NamedEvaluation: the name goes to a function or class that has none of its own.
    pub(super) fn named_value(
        &mut self,
        expression: &'a Expression<'a>,
        name: &FunctionName,
    ) -> Value {
        let own = |id: &Option<BindingIdentifier>| id.as_ref().map(|id| FunctionName::of(&id.name));
        match expression.without_parentheses() {
            Expression::FunctionExpression(it) => {
                self.closure(it, Role::Ordinary, own(&it.id).as_ref().unwrap_or(name))
            }
            Expression::ClassExpression(it) => self.class(it, own(&it.id).as_ref().unwrap_or(name)),
            Expression::ArrowFunctionExpression(it) => {
                let definition = Definition {
                    span: it.span,
                    parameters: &it.params,
                    body: it.get_function_body(),
                    expression: it.get_expression(),
                    kind: if it.r#async { FunctionKind::Async } else { FunctionKind::Plain },
                    role: Role::Method,
                };
                self.define_function(&definition, name)
            }
            _ => return self.value(expression),
        }
        .into()
    }

    pub(super) fn closure(
        &mut self,
        it: &'a Function<'a>,
        role: Role,
        name: &FunctionName,
    ) -> Register {
        let (kind, role) = match (it.generator, it.r#async) {
            (true, true) => (FunctionKind::AsyncGenerator, Role::Method),
            (true, _) => (FunctionKind::Generator, Role::Method),
            (_, true) => (FunctionKind::Async, Role::Method),
            _ => (FunctionKind::Plain, role),
        };
        let (span, parameters, body) = (it.span, &it.params, it.body.as_deref());
        self.define_function(
            &Definition { span, parameters, body, expression: None, kind, role },
            name,
        )
    }

    fn define_function(&mut self, it: &Definition<'a>, name: &FunctionName) -> Register {
        let items = &it.parameters.items;
        if items.len() > MAX_PARAMETERS {
            let message = format!("A function has at most {MAX_PARAMETERS} parameters");
            self.fail(Error::limit(message), Span::empty(it.parameters.span.start));
            return Register::CALLEE;
        }
        let mut prologue = prologue(it.role, items.len(), it.parameters.rest.is_some());
        let directives = it.body.map_or(&[][..], |body| &body.directives);
        self.apply_directives(directives, &mut prologue);
        self.nested(it.span, ScopeKind::Function, prologue, name, |this| {
            this.note_rarity(directives);
            this.code.kind = it.kind;
            this.code.length = items.iter().take_while(|it| it.initializer.is_none()).count() as u8;
            match it.role {
                Role::BaseConstructor => this.define_fields(this.scope, Register::THIS),
                Role::DerivedConstructor => this.returns = Returns::FromDerivedConstructor,
                Role::Ordinary | Role::Method => {}
            }
            if it.kind == FunctionKind::Async {
                this.asynchronously(this.function().awaits, |this| this.function_body(it));
            } else {
                this.function_body(it);
            }
        })
    }

    /// Makes a closure of the function that the syntax at `span` stands for. `body` gets the
    /// function with its scope entered and its context bound, and must end by returning.
    pub(super) fn nested(
        &mut self,
        span: Span,
        kind: ScopeKind,
        prologue: Prologue,
        name: &FunctionName,
        body: impl FnOnce(&mut Lowering<'_, 'a>),
    ) -> Register {
        let scopes = self.scopes;
        let scope =
            scopes.of_node(self.position.file, span, kind).expect("every function has a scope");
        let index = self.function_of_scope(scope, span, prologue, name, body);
        let closure = self.new_closure(index, scopes.function_of(scope).is_closure);
        if let FunctionName::Computed { prefix, key } = *name {
            let prefix = self.copy(Constant::text(prefix));
            self.call_helper(Helper::NameFunction, &[closure, key, prefix]);
        }
        closure
    }

    pub(super) fn function_of_scope(
        &mut self,
        scope: ScopeId,
        span: Span,
        mut prologue: Prologue,
        name: &FunctionName,
        body: impl FnOnce(&mut Lowering<'_, 'a>),
    ) -> u16 {
        let scopes = self.scopes;
        let function = scopes.function_of(scope);
        let used = |name| scopes.own(scope, name).filter(|&id| scopes.bindings[id].is_used);
        prologue.flags.set(Flags::SLOPPY_THIS, !function.is_strict && used(hidden::THIS).is_some());
        prologue.flags.set(Flags::ARGUMENTS, function.arguments.is_some());
        prologue.flags.set(Flags::NEW_TARGET, used(hidden::NEW_TARGET).is_some());

        let mut inner = Lowering::new(self.program, self.output, scope, prologue);
        inner.at(span);
        if let FunctionName::Known(name) = name {
            inner.code.name = inner.key(name);
        }
        inner.enter(scope);
        inner.bind_context();
        body(&mut inner);
        inner.finish()
    }

    pub(super) fn new_closure(&mut self, function: u16, captures: bool) -> Register {
        let scope = if captures { self.innermost_scope() } else { None }.unwrap_or(self.no_scope());
        self.compute(|to| NewClosure { to, function, scope })
    }

    /// Gives `this`, `new.target`, `arguments` and the function's own name their values.
    pub(super) fn bind_context(&mut self) {
        let Prologue { parameters, flags, .. } = self.code.prologue;
        let after = |extras: Flags| {
            Register::incoming(usize::from(parameters) + flags.intersection(extras).iter().count())
        };
        for &id in &self.scopes.scopes[self.scope].bindings {
            let binding = &self.scopes.bindings[id];
            let value = match (binding.kind, binding.name) {
                _ if !binding.is_used => continue,
                (BindingKind::Hidden, hidden::THIS) if !binding.is_checked => Register::THIS,
                (BindingKind::Hidden, hidden::NEW_TARGET) => after(Flags::REST | Flags::ARGUMENTS),
                (BindingKind::Hidden, hidden::OWN_CLASS) | (BindingKind::Callee, _) => {
                    Register::CALLEE
                }
                _ if self.function().arguments == Some(id) => {
                    self.arguments_object(id, after(Flags::REST))
                }
                _ => continue,
            };
            self.initialize(id, value);
        }
    }

    fn arguments_object(&mut self, id: BindingId, unmapped: Register) -> Register {
        let (function, binding) = (self.function(), &self.scopes.bindings[id]);
        // The engine gives a `callee` to the object of every sloppy function.
        let hides_callee = !function.is_strict && function.parameters_end > 0;
        match function.ties {
            Ties::Always => self.tie_arguments(id, unmapped),
            _ if hides_callee && (binding.escapes || binding.is_peeked_at) => {
                self.call_helper(Helper::StrictArguments, &[unmapped])
            }
            _ => unmapped,
        }
    }

    /// Ties the object that is about to be passed, unless the callee is known only to copy it.
    pub(super) fn lend_arguments(&mut self, Callee { function, this }: Callee, object: Register) {
        let (Some(id), Some(this)) = (self.function().arguments, this) else { return };
        if self.function().ties != Ties::OnDemand || self.binding("arguments") != id {
            return;
        }
        // An argument after it may have tied it.
        let latest = self.load(id);
        self.move_to(object, latest);
        let value = self.call_helper(Helper::NeedsNoTies, &[function, this, object]);
        self.skipping(
            |target| JumpIf { value, target },
            |this| {
                let tied = this.tie_arguments(id, object);
                this.initialize(id, tied);
                this.move_to(object, tied);
            },
        );
    }

    fn tie_arguments(&mut self, id: BindingId, unmapped: Register) -> Register {
        let (function, scope) = (self.function(), self.scopes.bindings[id].scope);
        let slot_of = |(position, id): (usize, &BindingId)| match self.scopes.bindings[*id].storage
        {
            // Of two parameters with one name, the later is tied.
            Storage::Slot(slot) if !function.mappable[position + 1..].contains(id) => {
                Constant::Number(slot.into()).into()
            }
            _ => Constant::Number(-1.0).into(),
        };
        let slots = self.array(function.mappable.iter().enumerate().map(slot_of).collect());
        self.call_helper(Helper::MapArguments, &[unmapped, self.scope_registers[&scope], slots])
    }

    fn function_body(&mut self, it: &Definition<'a>) {
        let items = it
            .parameters
            .items
            .iter()
            .map(|it| Pattern::of_binding(&it.pattern, true).or(it.initializer.as_deref()));
        let rest = it.parameters.rest.iter().map(|it| Pattern::of_binding(&it.rest.argument, true));
        for (position, pattern) in items.chain(rest).enumerate() {
            self.assign_pattern(&pattern, |_| Register::incoming(position).into());
        }
        let Some(body) = it.body else {
            return it.expression.into_iter().for_each(|it| self.return_expression(it));
        };
        let outer = self.scope;
        self.within(body.span, ScopeKind::Body, |this| {
            if !has_simple_parameters(it.parameters) {
                this.copy_parameters_to_vars(outer);
            }
            this.hoist_functions(&body.statements);
            if matches!(it.kind, FunctionKind::Generator | FunctionKind::AsyncGenerator) {
                this.start_generator();
            }
            this.statements(&body.statements);
            this.at(Span::empty(body.span.end));
            this.return_value(Value::UNDEFINED);
        });
    }

    /// A `var` that hides a parameter starts with its value.
    fn copy_parameters_to_vars(&mut self, parameters: ScopeId) {
        let scopes = self.scopes;
        for &var in &scopes.scopes[self.scope].bindings {
            if scopes.bindings[var].kind == BindingKind::Var
                && let Some(outer) = scopes.own(parameters, scopes.bindings[var].name)
                && scopes.bindings[outer].kind != BindingKind::Callee
            {
                let value = self.load(outer);
                self.initialize(var, value);
            }
        }
    }
}

pub fn prologue(role: Role, parameters: usize, has_rest: bool) -> Prologue {
    let mut flags = match role {
        Role::Ordinary => Flags::CONSTRUCTOR,
        Role::Method => Flags::empty(),
        Role::BaseConstructor => Flags::CONSTRUCTOR | Flags::CLASS,
        Role::DerivedConstructor => Flags::CONSTRUCTOR | Flags::CLASS | Flags::DERIVED,
    };
    flags.set(Flags::REST, has_rest);
    Prologue { frame_size: 0, parameters: parameters as u8, flags, shortcut: 0 }
}
