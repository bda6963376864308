//! What a direct `eval` does to the code around it: all that it can see must be in scopes or global
//! slots, and in sloppy code it may add variables.

use oxc::ast::ast::CallExpression;
use oxc::span::Span;

use super::collect::Collector;
use super::{BindingId, BindingKind, ScopeId, ScopeKind, Scopes, Storage, hidden};
use crate::modules::FileId;

#[derive(Clone, Copy, Debug)]
pub struct EvalSite {
    pub(super) scope: ScopeId,
    pub(super) offset: u32,
    pub(super) is_strict: bool,
    /// The scope of the function in whose parameters it is, where its variables clash with them.
    pub(super) parameters: Option<ScopeId>,
}

impl Collector<'_, '_> {
    pub(super) fn note_direct_eval(&mut self, call: &CallExpression) {
        if call.optional || !call.callee.without_parentheses().is_specific_id("eval") {
            return;
        }
        let (target, offset) = (self.var_scope(self.scope), call.span.start);
        let scope = &self.scopes.scopes[target];
        let in_parameters = offset < self.scopes.functions[scope.function].parameters_end;
        if !self.is_strict
            && scope.variables.is_none()
            && matches!(scope.kind, ScopeKind::Function | ScopeKind::Body)
        {
            let variables = self.scopes.add_binding(target, hidden::VARIABLES, BindingKind::Hidden);
            self.scopes.scopes[target].names.insert(hidden::VARIABLES, variables);
            self.scopes.scopes[target].variables = Some(variables);
        }
        let parameters = (in_parameters && !self.is_strict).then_some(target);
        let site = EvalSite { scope: self.scope, offset, is_strict: self.is_strict, parameters };
        self.scopes.eval_sites.insert((self.file, call.span), site);
    }
}

impl Scopes<'_> {
    pub fn eval_site(&self, file: FileId, call: Span) -> Option<EvalSite> {
        self.eval_sites.get(&(file, call)).copied()
    }

    /// From the site outwards. The global scope is left out, since its bindings are found by name.
    pub(super) fn scopes_around(&self, site: EvalSite) -> impl Iterator<Item = ScopeId> {
        self.chain(site.scope).filter(|&scope| scope != ScopeId::GLOBAL)
    }

    pub(super) fn expose_to_evals(&mut self) {
        for site in Vec::from_iter(self.eval_sites.values().copied()) {
            for scope in Vec::from_iter(self.scopes_around(site)) {
                for (name, id) in self.scopes[scope].names.clone() {
                    let kind = self.bindings[id].kind;
                    self.bindings[id].is_assigned |= kind.is_mutable()
                        && kind != BindingKind::Hidden
                        && !self.imports.contains(&(scope, name));
                    self.expose(id, site);
                }
                for private in Vec::from_iter(self.scopes[scope].privates.values().copied()) {
                    private.parts().for_each(|(_, id)| self.expose(id, site));
                }
            }
        }
    }

    fn expose(&mut self, id: BindingId, site: EvalSite) {
        if self.bindings[id].storage != Storage::Outward {
            self.bindings[id].is_checked |= self.needs_check(id, site.scope, site.offset);
            self.bindings[id].escapes = true;
            self.use_from(site.scope, id);
            self.share(id);
        }
    }
}
