//! Matches the uses of names to their bindings, and from that decides where each binding lives.

use mote_isa::js::GlobalKind;
use oxc::ast::ast::Expression;
use oxc::span::Span;

use super::{
    Access, BindingId, BindingKind, Lookup, Reference, ScopeId, ScopeKind, Scopes, Storage, Ties,
    hidden,
};
use crate::Error;
use crate::constant::Constant;
use crate::emit::Writer;
use crate::modules::{FileId, Files};

impl Scopes<'_> {
    pub fn resolve(&mut self, files: &Files, writer: &mut Writer) -> Result<(), Error> {
        let references = std::mem::take(&mut self.references);
        let lookups: Vec<_> = references.iter().map(|it| self.lookup(it.scope, it.name)).collect();
        for (reference, lookup) in references.iter().zip(&lookups) {
            if let Some(id) = lookup.binding.filter(|_| !lookup.is_import) {
                let binding = &mut self.bindings[id];
                binding.is_assigned |= reference.access == Access::Assign;
                binding.writes += u32::from(reference.access == Access::Declare);
            }
        }
        self.expose_to_evals();
        for id in 0..self.bindings.len() {
            self.find_constant(BindingId(id as u32));
        }
        for (reference, lookup) in references.iter().zip(&lookups) {
            self.note_use(reference, lookup);
        }
        self.map_arguments();
        (0..self.scopes.len()).try_for_each(|id| {
            let id = ScopeId(id as u32);
            self.place(id, files, writer).map_err(|(error, binding)| {
                let binding = &self.bindings[binding];
                files.all[self.functions[binding.owner].file].locate(error, binding.span)
            })
        })
    }

    /// Where any of `names` is used and not declared. Resolving uses the references up.
    pub fn uses_of_globals(&self, names: &[&str]) -> impl Iterator<Item = (&str, FileId, Span)> {
        let is_global = |it: &&Reference| {
            names.contains(&it.name) && self.lookup(it.scope, it.name).binding.is_none()
        };
        let file = |scope| self.function_of(scope).file;
        self.references.iter().filter(is_global).map(move |it| (it.name, file(it.scope), it.span))
    }

    fn find_constant(&mut self, id: BindingId) {
        let binding = &mut self.bindings[id];
        // Taking it ends a cycle of constants.
        let Some(initializer) = binding.initializer.take() else { return };
        let is_fixed = binding.kind == BindingKind::Const
            || binding.scope != ScopeId::GLOBAL && !binding.is_assigned && binding.writes <= 1;
        if is_fixed {
            let scope = match binding.scope {
                ScopeId::GLOBAL => self.tops[&self.functions[binding.owner].file],
                scope => scope,
            };
            self.bindings[id].constant = self.evaluate(initializer, scope);
        }
    }

    fn evaluate(&mut self, expression: &Expression, scope: ScopeId) -> Option<Constant> {
        match expression.without_parentheses() {
            Expression::Identifier(it) => {
                let lookup = Some(self.lookup(scope, &it.name)).filter(|it| it.withs.is_empty())?;
                let Some(binding) = lookup.binding else { return Constant::of_global(&it.name) };
                self.find_constant(binding);
                self.constant(binding, scope, it.span.start)
            }
            Expression::UnaryExpression(it) => {
                self.evaluate(&it.argument, scope)?.unary(it.operator)
            }
            Expression::BinaryExpression(it) => self
                .evaluate(&it.left, scope)?
                .binary(it.operator, &self.evaluate(&it.right, scope)?),
            other => Constant::of_literal(other),
        }
    }

    fn note_use(&mut self, reference: &Reference, lookup: &Lookup) {
        let Reference { scope, span, access, .. } = *reference;
        let is_hidden =
            lookup.binding.is_some_and(|id| self.bindings[id].kind == BindingKind::Hidden);
        if !is_hidden {
            lookup.withs.iter().for_each(|&object| self.use_from(scope, object));
        }
        let Some(id) = lookup.binding else { return };
        let binding = &self.bindings[id];
        let is_modules_this =
            binding.name == hidden::THIS && self.scopes[binding.scope].kind == ScopeKind::Module;
        if is_modules_this || self.constant(id, scope, span.start).is_some() {
            return;
        }
        self.bindings[id].is_checked |= self.needs_check(id, scope, span.start);
        self.bindings[id].escapes |= !matches!(access, Access::Peek | Access::Lend | Access::Count);
        self.bindings[id].is_peeked_at |= matches!(access, Access::Peek | Access::Lend);
        self.bindings[id].is_lent |= access == Access::Lend;
        self.bindings[id].escapes |= access == Access::Lend && !lookup.withs.is_empty();
        self.use_from(scope, id);
    }

    pub(super) fn use_from(&mut self, scope: ScopeId, id: BindingId) {
        let binding = &mut self.bindings[id];
        let mut function = self.scopes[scope].function;
        binding.is_used = true;
        binding.is_captured |= function != binding.owner;
        if matches!(self.scopes[binding.scope].kind, ScopeKind::Global | ScopeKind::Module) {
            return;
        }
        while function != binding.owner
            && let Some(parent) = self.functions[function].parent
        {
            self.functions[function].is_closure = true;
            function = parent;
        }
    }

    /// Ties `arguments` to the parameters only where a program could tell the difference.
    fn map_arguments(&mut self) {
        for function in &mut self.functions {
            function.arguments.take_if(|id| !self.bindings[*id].is_used);
            let Some(arguments) = function.arguments else { continue };
            let is_written =
                |&id: &BindingId| self.bindings[id].is_assigned || self.bindings[id].writes > 0;
            let object = &self.bindings[arguments];
            let reads_parameters = function.mappable.iter().any(|&id| self.bindings[id].is_used);
            // Only the function itself can put a tied object in the place of its own.
            let is_replaceable = !object.is_captured && !object.is_assigned && object.writes == 1;
            function.ties = match () {
                _ if object.is_peeked_at && function.mappable.iter().any(is_written) => {
                    Ties::Always
                }
                _ if !reads_parameters || !object.escapes && !object.is_lent => continue,
                _ if !object.escapes && is_replaceable => Ties::OnDemand,
                _ => Ties::Always,
            };
            function.mappable.iter().for_each(|&id| self.bindings[id].is_captured = true);
            self.bindings[arguments].is_assigned |= function.ties == Ties::OnDemand;
        }
    }

    fn place(
        &mut self,
        id: ScopeId,
        files: &Files,
        writer: &mut Writer,
    ) -> Result<(), (Error, BindingId)> {
        let scope = &mut self.scopes[id];
        let mut unplaced = scope.bindings.clone();
        unplaced.retain(|&id| self.bindings[id].storage == Storage::Register);
        unplaced.sort_by_key(|&id| !self.bindings[id].is_checked);
        for id in unplaced {
            let binding = &mut self.bindings[id];
            let global = match (scope.kind, binding.kind) {
                (ScopeKind::Global, BindingKind::Var) => GlobalKind::Var,
                (ScopeKind::Global, BindingKind::Function) => GlobalKind::Function,
                (ScopeKind::Global, BindingKind::Let) => GlobalKind::Let,
                (ScopeKind::Global, BindingKind::Const) => GlobalKind::Const,
                (ScopeKind::Global, _) => continue,
                // A slot is half the size of the register that would hold it from the start.
                (ScopeKind::Module, BindingKind::Function) if binding.is_used => {
                    GlobalKind::Private
                }
                _ if !binding.is_captured => continue,
                (ScopeKind::Module, _) => GlobalKind::Private,
                _ => {
                    binding.storage = Storage::Slot(scope.slots);
                    let too_many =
                        || Error::limit("Closures capture at most 65535 variables of one scope");
                    scope.slots = scope.slots.checked_add(1).ok_or_else(|| (too_many(), id))?;
                    scope.holes += u16::from(binding.is_checked);
                    continue;
                }
            };
            let is_named =
                !self.is_library && (global != GlobalKind::Private || binding.has_dead_zone);
            // The name is only for the error of a use that comes too early.
            let may_be_early = binding.is_checked || binding.has_dead_zone && self.has_cycles;
            let slot = if files.entries.len() > 1 && global == GlobalKind::Private && !may_be_early
            {
                writer.add_global_for(files.all[self.functions[binding.owner].file].run_by)
            } else {
                writer.add_global(if is_named { binding.name } else { "" }, global)
            };
            binding.storage = Storage::Global(slot.map_err(|error| (error, id))?);
        }
        Ok(())
    }
}
