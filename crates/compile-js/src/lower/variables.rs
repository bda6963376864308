//! Scopes at run time, and reading and writing the bindings in them.

use mote_isa::js::Helper;
use mote_isa::js::Instruction::*;
use oxc::span::Span;

use super::{Lowering, Value};
use crate::Error;
use crate::constant::{Constant, units};
use crate::ir::Register;
use crate::scopes::{BindingId, BindingKind, Lookup, ScopeId, ScopeKind, Storage, hidden};

/// How to reach a scope from the code in hand.
enum Path {
    Own(Register),
    Outer { depth: u8 },
}

impl Lowering<'_, '_> {
    /// Runs `body` in the scope that the syntax at `span` opens, if it opens one.
    pub(super) fn within<T>(
        &mut self,
        span: Span,
        kind: ScopeKind,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.scope;
        if let Some(scope) = self.scopes.of_node(self.position.file, span, kind) {
            self.enter(scope);
        }
        let result = body(self);
        self.scope = outer;
        result
    }

    pub(super) fn enter(&mut self, id: ScopeId) {
        let scope = &self.scopes.scopes[id];
        if scope.slots > 0 {
            let parent = self.innermost_scope().unwrap_or_else(|| self.no_scope());
            let (size, holes) = (scope.slots, scope.holes);
            let register = self.compute(|to| NewScope { to, parent, size, holes });
            self.scope_registers.insert(id, register);
        }
        self.scope = id;
        for &id in &scope.bindings {
            let binding = &self.scopes.bindings[id];
            if binding.is_checked && binding.storage == Storage::Register {
                self.initialize(id, Constant::Hole);
            }
        }
        scope.variables.into_iter().for_each(|variables| self.create_variables(variables));
        for name in &scope.match_properties {
            let name = self.copy(Constant::text(name));
            self.call_helper(Helper::DefineMatchProperty, &[name]);
        }
    }

    /// Where any value will do, these two cost no instruction and keep little alive.
    pub(super) fn no_scope(&self) -> Register {
        if self.function().parent.is_none() { Register::THIS } else { Register::CALLEE }
    }

    /// Whether the function that owns a captured variable may read it from a register.
    fn keeps_copy(&self, id: BindingId) -> bool {
        let binding = &self.scopes.bindings[id];
        let is_fixed = !binding.is_assigned && binding.kind != BindingKind::Var;
        self.is_library() && is_fixed && self.scope_registers.contains_key(&binding.scope)
    }

    fn is_in_register(&self, id: BindingId) -> bool {
        self.scopes.bindings[id].storage == Storage::Register || self.keeps_copy(id)
    }

    /// The binding's slot, if an operand can name it.
    pub(super) fn captured_slot(&mut self, id: BindingId) -> Option<u16> {
        let binding = &self.scopes.bindings[id];
        let Storage::Slot(slot @ ..256) = binding.storage else { return None };
        matches!(self.path_to(binding.scope), Path::Outer { depth: 0 }).then_some(slot)
    }

    /// What a closure made here would see, unless it could need nothing of it.
    pub(super) fn innermost_scope(&mut self) -> Option<Register> {
        let mut chain = self.scopes.chain(self.scope);
        let own = chain.find_map(|scope| self.scope_registers.get(&scope).copied());
        own.or_else(|| self.function().is_closure.then(|| self.compute(|to| LoadOuterScope { to })))
    }

    fn path_to(&mut self, target: ScopeId) -> Path {
        if let Some(&register) = self.scope_registers.get(&target) {
            return Path::Own(register);
        }
        let scopes = self.scopes;
        let function = scopes.scopes[self.scope].function;
        let between = scopes.chain(self.scope).take_while(|&scope| scope != target);
        let depth = between
            .map(|scope| &scopes.scopes[scope])
            .filter(|it| it.function != function && it.slots > 0);
        let depth = u8::try_from(depth.count()).map_err(|_| {
            Error::limit(
                "A closure reaches through at most 255 scopes that have captured variables",
            )
        });
        Path::Outer { depth: self.or_fail(depth, 0) }
    }

    pub(super) fn variable(&mut self, id: BindingId) -> Register {
        *self.variables.entry(id).or_insert_with(|| self.code.new_register())
    }

    /// The binding of a name that is sure to have one.
    pub(super) fn binding(&self, name: &str) -> BindingId {
        let mut chain = self.scopes.chain(self.scope);
        chain
            .find_map(|scope| self.scopes.own(scope, name))
            .expect("the name was declared while collecting")
    }

    /// Reads a binding's storage, hole or not.
    pub(super) fn load(&mut self, id: BindingId) -> Register {
        let binding = &self.scopes.bindings[id];
        match binding.storage {
            Storage::Register => {
                // The rest of the expression may assign to it, as in `a + (a = 1)`.
                let variable = self.variable(id);
                if binding.is_assigned { self.copy(variable) } else { variable }
            }
            Storage::Slot(_) if self.keeps_copy(id) => self.variable(id),
            Storage::Slot(slot) => match self.path_to(binding.scope) {
                Path::Own(scope) => self.compute(|to| GetScoped { to, scope, slot }),
                Path::Outer { depth } => self.compute(|to| GetOuter { to, depth, slot }),
            },
            Storage::Global(binding) if self.is_library() => {
                self.compute(|to| GetLibrary { to, binding })
            }
            Storage::Global(global) => self.compute(|to| GetGlobal { to, global }),
            Storage::Builtin { module, export } => {
                let numbers = [module, export].map(|it| self.copy(Constant::count(it.into())));
                self.call_helper(Helper::BuiltinExport, &numbers)
            }
            Storage::Outward => unreachable!("no use of a name leads to such a binding"),
            Storage::Native(_) | Storage::Intrinsic(_) => {
                let error =
                    Error::syntax(format_args!("The native `{}` can only be called", binding.name));
                self.or_fail(Err(error), Register::CALLEE)
            }
        }
    }

    pub(super) fn initialize(&mut self, id: BindingId, value: impl Into<Value>) {
        let binding = &self.scopes.bindings[id];
        if binding.storage == Storage::Register {
            if binding.is_used || binding.constant.is_none() {
                let variable = self.variable(id);
                self.move_to(variable, value);
            }
            return;
        }
        let value = self.in_register(value);
        if self.keeps_copy(id) {
            let variable = self.variable(id);
            self.move_to(variable, value);
        }
        let is_property = binding.scope == ScopeId::GLOBAL && !binding.kind.is_lexical();
        let instruction = match binding.storage {
            Storage::Slot(slot) => match self.path_to(binding.scope) {
                Path::Own(scope) => SetScoped { scope, slot, value },
                Path::Outer { depth } => SetOuter { depth, slot, value },
            },
            Storage::Global(global) if is_property => SetGlobal { global, value },
            Storage::Global(global) => InitGlobal { global, value },
            Storage::Outward => return self.initialize_outward(id, value),
            _ => return,
        };
        self.emit(instruction);
    }

    pub(super) fn read_binding(&mut self, id: BindingId, span: Span) -> Value {
        if let Some(constant) = self.scopes.constant(id, self.scope, span.start) {
            return constant.into();
        }
        self.at(span);
        let value = self.load(id);
        if self.scopes.is_settled(id, self.scope, span.start) && !self.is_in_register(id) {
            self.code.settled.push(value);
        }
        if self.needs_check(id, span) {
            let name = self.key(&units(self.scopes.bindings[id].name));
            self.emit(CheckInitialized { value, name });
        }
        value.into()
    }

    /// The instructions for globals check for themselves, and the library uses nothing too early.
    pub(super) fn needs_check(&self, id: BindingId, span: Span) -> bool {
        !matches!(self.scopes.bindings[id].storage, Storage::Global(_))
            && !self.is_library()
            && self.scopes.needs_check(id, self.scope, span.start)
    }

    pub(super) fn read_hidden(&mut self, name: &str, span: Span) -> Register {
        let id = self.binding(name);
        if name == hidden::THIS
            && self.scopes.scopes[self.scopes.bindings[id].scope].kind == ScopeKind::Module
        {
            return self.copy(Constant::Undefined);
        }
        let value = self.read_binding(id, span);
        self.in_register(value)
    }

    /// Reads a name that no `with` has claimed.
    pub(super) fn read_name(&mut self, lookup: &Lookup, name: &str, span: Span) -> Value {
        if let Some(binding) = lookup.binding {
            return self.read_binding(binding, span);
        }
        Constant::of_global(name).map(Value::from).unwrap_or_else(|| {
            let name = self.global_name(name, span);
            let is_guests = self.is_guest() && !name.is_well_known();
            self.compute(|to| {
                if is_guests { GetByGuestName { to, name } } else { GetByName { to, name } }
            })
            .into()
        })
    }

    /// Assigns to a name that no `with` has claimed.
    pub(super) fn assign_name(&mut self, lookup: &Lookup, name: &str, span: Span, value: Value) {
        self.at(span);
        let Some(id) = lookup.binding else {
            let (value, name) = (self.in_register(value), self.global_name(name, span));
            return self.emit(SetByName { name, value });
        };
        let binding = &self.scopes.bindings[id];
        if binding.kind == BindingKind::Const || self.needs_check(id, span) {
            self.read_binding(id, span);
        }
        match (binding.kind, binding.storage) {
            (BindingKind::Callee, _) if !self.is_strict() => {}
            (kind, _) if lookup.is_import || !kind.is_mutable() => {
                self.call_helper(Helper::ThrowConstant, &[]);
            }
            (_, Storage::Global(global)) if !self.is_library() => {
                let value = self.in_register(value);
                self.emit(SetGlobal { global, value });
            }
            (_, Storage::Global(_)) if self.function().parent.is_some() => {
                let message = format!("`{name}` is in ROM by the time that a function runs");
                self.fail(Error::syntax(message), span);
            }
            _ => self.initialize(id, value),
        }
    }

    pub(super) fn global_name(&mut self, name: &str, span: Span) -> mote_package::Key {
        if self.is_library() {
            let message = format!("`{name}` is neither declared nor imported");
            self.fail(Error::new("ReferenceError", message), span);
        }
        self.at(span);
        self.key(&units(name))
    }
}
