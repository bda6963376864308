//! The scopes of a guest: code that is compiled while the program that asked for it runs.

use oxc::span::Span;

use super::collect::Collector;
use super::hidden::{HOME, NEW_TARGET, OWN_CLASS, THIS};
use super::{
    BindingId, BindingKind, Function, FunctionId, Reference, Scope, ScopeId, ScopeKind, Scopes,
    Storage,
};
use crate::guest::Goal;
use crate::modules::{FileId, Files};
use crate::{Error, Map};

#[derive(Debug, Default)]
pub struct Declarations {
    /// The function's scope that takes the guest's variables. Without one they are global.
    pub var_scope: Option<ScopeId>,
    /// The variables that only functions in blocks have declared.
    pub hoisted: Vec<BindingId>,
    /// Where each tagged template keeps its strings, since a guest has no global slots.
    pub templates: Map<Span, BindingId>,
    pub is_line: bool,
    /// Whether its variables are declared outside it.
    adds_variables: bool,
}

pub fn collect_guest<'a>(files: &Files<'a>, goal: &'a Goal) -> Result<Scopes<'a>, Error> {
    let (file, mut scopes) = (files.order[0], Scopes::default());
    let program = files.all[file].program;
    scopes.scopes.push(Scope::new(ScopeKind::Global, None, FunctionId(0), 0));
    let mut outer = ScopeId::GLOBAL;
    if let Goal::DirectEval { description, .. } = goal {
        scopes.functions.push(Function::new(file, None, false, 0));
        let damaged = || Error::syntax("The description of the scope around this eval is damaged");
        outer = scopes.add_described(description).ok_or_else(damaged)?;
    }
    let takes_vars =
        |&id: &ScopeId| matches!(scopes.scopes[id].kind, ScopeKind::Function | ScopeKind::Body);
    let var_scope = scopes.chain(outer).find(takes_vars);
    let adds_variables = goal.is_script() || !program.has_use_strict_directive();
    let is_line = matches!(goal, Goal::Line { .. });
    scopes.guest =
        Some(Declarations { var_scope, is_line, adds_variables, ..Declarations::default() });

    let mut collector = Collector::new(&mut scopes, files, file, outer);
    collector.function(program.span, ScopeKind::Guest, 0, false, |this| {
        this.scopes.tops.insert(file, this.scope);
        if outer == ScopeId::GLOBAL {
            this.declare_hidden(THIS);
        } else {
            this.current_function().is_closure = true;
        }
        this.statements(&program.body);
    });
    let top = collector.scopes.top(file);
    let declared = collector.scopes.scopes[top].bindings.len();
    collector.hoist_block_functions();
    if let Some((error, _)) = collector.error {
        return Err(error);
    }
    scopes.declare_outward(file, goal, declared)?;
    scopes.references.iter().try_for_each(|reference| scopes.check_context(reference))?;
    Ok(scopes)
}

impl Collector<'_, '_> {
    pub(super) fn note_guest_template(&mut self, span: Span) {
        let Some(mut guest) = self.scopes.guest.take() else { return };
        let strings = self.scopes.add_binding(self.scopes.top(self.file), "", BindingKind::Hidden);
        self.scopes.use_from(self.scope, strings);
        self.scopes.share(strings);
        guest.templates.insert(span, strings);
        self.scopes.guest = Some(guest);
    }
}

impl Scopes<'_> {
    /// The top level's bindings past the first `declared` are those of functions in blocks.
    fn declare_outward(&mut self, file: FileId, goal: &Goal, declared: usize) -> Result<(), Error> {
        let top = self.top(file);
        let bindings = self.scopes[top].bindings.clone();
        let Some(guest) = self.guest.as_mut().filter(|it| it.adds_variables) else { return Ok(()) };
        guest.hoisted = bindings[declared..].to_vec();
        for id in bindings {
            let (name, kind) = (self.bindings[id].name, self.bindings[id].kind);
            if kind == BindingKind::Hidden || kind.is_lexical() && !goal.is_script() {
                continue;
            } else if self.clashes_outside(top, name) {
                return Err(Error::syntax(format_args!(
                    "Identifier '{name}' has already been declared"
                )));
            }
            self.bindings[id].storage = Storage::Outward;
        }
        Ok(())
    }

    /// Whether a `var` that leaves `scope` would pass a lexical declaration of its name.
    pub(super) fn clashes_outside(&self, scope: ScopeId, name: &str) -> bool {
        let Some(guest) =
            self.guest.as_ref().filter(|_| self.scopes[scope].kind == ScopeKind::Guest)
        else {
            return false;
        };
        for scope in self.chain(scope).skip(1) {
            let kind = self.own(scope, name).map(|id| self.bindings[id].kind);
            if guest.var_scope == Some(scope) {
                return kind.is_some_and(BindingKind::is_lexical);
            } else if kind.is_some_and(|kind| kind != BindingKind::Caught) {
                return true;
            }
        }
        false
    }

    /// The early errors that depend on the function around a direct `eval`.
    fn check_context(&self, &Reference { scope, name, .. }: &Reference) -> Result<(), Error> {
        let context = || self.chain(scope).find(|&scope| self.own(scope, THIS).is_some());
        let is_allowed = match name {
            HOME | OWN_CLASS | NEW_TARGET => context().and_then(|it| self.own(it, name)).is_some(),
            "arguments" => context().is_none_or(|it| {
                !matches!(self.scopes[it].kind, ScopeKind::InstanceFields | ScopeKind::StaticFields)
            }),
            _ => true,
        };
        is_allowed
            .then_some(())
            .ok_or_else(|| Error::syntax(format_args!("'{name}' is not allowed here")))
    }
}
