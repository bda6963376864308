//! The scopes around a direct `eval`, as a string that the call hands to the next compilation.
//!
//! ```text
//! description = ("strict" | "sloppy") (";" scope)*      outermost first
//! scope       = kind slots ("," entry)*
//! entry       = kind state place ":" (name | "#" part name)
//! place       = "g" global | level "." slot             the level counts from the outermost scope
//! ```
//!
//! A description comes from a package, so reading one trusts nothing. The engine checks the slots.

use std::fmt::Write;

use super::{
    BindingId, BindingKind, EvalSite, FunctionId, Scope, ScopeId, ScopeKind, Scopes, Storage,
    hidden,
};

/// The first stands for all the kinds that are not listed.
const SCOPE_KINDS: [(char, ScopeKind); 7] = [
    ('b', ScopeKind::Block),
    ('m', ScopeKind::Module),
    ('f', ScopeKind::Function),
    ('v', ScopeKind::Body),
    ('w', ScopeKind::With),
    ('i', ScopeKind::InstanceFields),
    ('s', ScopeKind::StaticFields),
];
const BINDING_KINDS: [(char, BindingKind); 8] = [
    ('h', BindingKind::Hidden),
    ('v', BindingKind::Var),
    ('f', BindingKind::Function),
    ('p', BindingKind::Parameter),
    ('l', BindingKind::Let),
    ('c', BindingKind::Const),
    ('e', BindingKind::Caught),
    ('n', BindingKind::Callee),
];

// The states of a binding.
const READY: char = '=';
const MAYBE_UNINITIALIZED: char = '?';
const IMPORTED: char = '<';

pub fn describes_strict_code(description: &str) -> bool {
    description.starts_with("strict")
}

fn letter<Kind: PartialEq>(kinds: &[(char, Kind)], kind: Kind) -> char {
    kinds.iter().find(|it| it.1 == kind).unwrap_or(&kinds[0]).0
}

/// The kind that `text` starts with, and the rest.
fn take_kind<'t, Kind: Copy>(kinds: &[(char, Kind)], text: &'t str) -> Option<(Kind, &'t str)> {
    kinds.iter().find_map(|&(letter, kind)| Some((kind, text.strip_prefix(letter)?)))
}

impl<'a> Scopes<'a> {
    pub fn describe(&self, site: EvalSite) -> String {
        let mut levels = Vec::from_iter(self.scopes_around(site));
        levels.reverse();
        let mut text = String::from(if site.is_strict { "strict" } else { "sloppy" });
        for &id in &levels {
            let scope = &self.scopes[id];
            _ = write!(text, ";{}{}", letter(&SCOPE_KINDS, scope.kind), scope.slots);
            let mut names =
                Vec::from_iter(scope.names.iter().map(|(&name, &binding)| (name, binding)));
            names.sort_by_key(|&(name, _)| name);
            for (name, binding) in names {
                let Some(place) = self.describe_place(binding, &levels) else { continue };
                let kind = match self.bindings[binding].kind {
                    BindingKind::Parameter | BindingKind::Var if site.parameters == Some(id) => {
                        BindingKind::Let
                    }
                    kind => kind,
                };
                let state = match () {
                    _ if self.imports.contains(&(id, name)) => IMPORTED,
                    _ if self.needs_check(binding, site.scope, site.offset) => MAYBE_UNINITIALIZED,
                    _ => READY,
                };
                _ = write!(text, ",{}{state}{place}:{name}", letter(&BINDING_KINDS, kind));
            }
            let mut privates = Vec::from_iter(&scope.privates);
            privates.sort_by_key(|&(name, _)| name);
            for (name, private) in privates {
                for (part, binding) in private.parts() {
                    let Some(place) = self.describe_place(binding, &levels) else { continue };
                    _ = write!(text, ",h{READY}{place}:#{part}{name}");
                }
            }
        }
        text
    }

    fn describe_place(&self, id: BindingId, levels: &[ScopeId]) -> Option<String> {
        let binding = &self.bindings[id];
        match binding.storage {
            Storage::Global(global) => Some(format!("g{global}")),
            Storage::Builtin { module, export } => Some(format!("b{module}/{export}")),
            Storage::Slot(slot) => {
                Some(format!("{}.{slot}", levels.iter().position(|&it| it == binding.scope)?))
            }
            _ => None,
        }
    }

    /// Adds the scopes after the global one, all as those of one function, and gives the innermost.
    pub(super) fn add_described(&mut self, description: &'a str) -> Option<ScopeId> {
        let mut id = ScopeId::GLOBAL;
        for text in description.split(';').skip(1) {
            let mut entries = text.split(',');
            let (kind, slots) = take_kind(&SCOPE_KINDS, entries.next()?)?;
            let scope = Scope::new(kind, Some(id), FunctionId(0), 0);
            self.scopes.push(Scope { slots: slots.parse().ok()?, ..scope });
            id = ScopeId(id.0 + 1);
            entries.try_for_each(|entry| self.add_entry(id, entry))?;
            self.scopes[id].variables = self.own(id, hidden::VARIABLES);
            if kind == ScopeKind::With {
                self.own(id, hidden::WITH).filter(|&object| self.bindings[object].scope == id)?;
            }
        }
        self.lookup(id, hidden::THIS).binding.and(Some(id))
    }

    fn add_entry(&mut self, scope: ScopeId, entry: &'a str) -> Option<()> {
        let (kind, rest) = take_kind(&BINDING_KINDS, entry)?;
        let (state, rest) = rest.split_at_checked(1)?;
        let (place, name) = rest.split_once(':')?;
        let id = self.add_placed(scope, name, kind, place)?;
        if let Some(mut private) = name.strip_prefix('#').map(str::chars) {
            let part = private.next()?;
            self.add_private_part(scope, private.as_str(), part, id);
            return Some(());
        }
        self.bindings[id].has_dead_zone = state.starts_with(MAYBE_UNINITIALIZED);
        self.scopes[scope].names.insert(name, id);
        if state.starts_with(IMPORTED) {
            self.imports.insert((scope, name));
        }
        Some(())
    }

    fn add_placed(
        &mut self,
        scope: ScopeId,
        name: &'a str,
        kind: BindingKind,
        place: &str,
    ) -> Option<BindingId> {
        let (home, storage) = match place.split_once('.') {
            Some((level, slot)) => {
                let level = level.parse().ok().filter(|&level: &u32| level < scope.0)?;
                (ScopeId(level + 1), Storage::Slot(slot.parse().ok()?))
            }
            None if let Some((module, export)) = place.split_once('/') => {
                let module = module.strip_prefix('b')?.parse().ok()?;
                (scope, Storage::Builtin { module, export: export.parse().ok()? })
            }
            None => (scope, Storage::Global(place.strip_prefix('g')?.parse().ok()?)),
        };
        let id = self.add_binding(home, name, kind);
        self.bindings[id].storage = storage;
        Some(id)
    }
}
