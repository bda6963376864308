//! Private names. Each is one or more bindings of its class's scope, to which no identifier leads.

use oxc::ast::ast::*;
use oxc::span::Span;

use super::collect::Collector;
use super::{BindingId, BindingKind, ScopeId, Scopes};
use crate::Error;
use crate::modules::FileId;

// The letters for the parts of a private name, as the description of a scope spells them.
const KEY: char = 'k';
const METHOD: char = 'm';
const GETTER: char = 'g';
const SETTER: char = 's';

/// The bindings behind one private name.
#[derive(Clone, Copy, Debug)]
pub struct Private {
    /// What an object that has the member has for a key: a field's own name, or a method's brand.
    pub key: BindingId,
    pub kind: PrivateKind,
}

#[derive(Clone, Copy, Debug)]
pub enum PrivateKind {
    Field,
    Method(BindingId),
    Accessor { getter: Option<BindingId>, setter: Option<BindingId> },
}

impl Private {
    /// Its bindings, the key first, each with a letter for its part.
    pub(super) fn parts(self) -> impl Iterator<Item = (char, BindingId)> {
        let (method, getter, setter) = match self.kind {
            PrivateKind::Field => (None, None, None),
            PrivateKind::Method(method) => (Some(method), None, None),
            PrivateKind::Accessor { getter, setter } => (None, getter, setter),
        };
        let parts = [(KEY, Some(self.key)), (METHOD, method), (GETTER, getter), (SETTER, setter)];
        parts.into_iter().filter_map(|(letter, binding)| Some((letter, binding?)))
    }

    /// Adds one of [`Self::parts`] other than the key.
    fn add(&mut self, letter: char, binding: BindingId) {
        let (getter, setter) = match self.kind {
            PrivateKind::Accessor { getter, setter } => (getter, setter),
            _ => (None, None),
        };
        self.kind = match letter {
            GETTER => PrivateKind::Accessor { getter: Some(binding), setter },
            SETTER => PrivateKind::Accessor { getter, setter: Some(binding) },
            _ => PrivateKind::Method(binding),
        };
    }
}

impl<'a> Scopes<'a> {
    /// The first part that a name is given is its key.
    pub(super) fn add_private_part(
        &mut self,
        scope: ScopeId,
        name: &'a str,
        letter: char,
        binding: BindingId,
    ) {
        let privates = &mut self.scopes[scope].privates;
        let private =
            privates.entry(name).or_insert(Private { key: binding, kind: PrivateKind::Field });
        if letter != KEY {
            private.add(letter, binding);
        }
    }

    /// What the private identifier at `span` declares or refers to.
    pub fn private(&self, file: FileId, span: Span) -> Private {
        self.private_uses[&(file, span)]
    }

    fn find_private(&self, scope: ScopeId, name: &str) -> Option<Private> {
        self.chain(scope).find_map(|scope| self.scopes[scope].privates.get(name).copied())
    }
}

pub fn private_name<'s, 'a>(element: &'s ClassElement<'a>) -> Option<&'s PrivateIdentifier<'a>> {
    match element.property_key()? {
        PropertyKey::PrivateIdentifier(name) => Some(name),
        _ => None,
    }
}

impl<'a> Collector<'_, 'a> {
    /// Comes after the heritage, which sees only the names of the classes around this one.
    pub(super) fn declare_privates(&mut self, class: &Class<'a>) {
        let names = || class.body.body.iter().filter_map(|it| Some((it, private_name(it)?)));
        let (scope, mut brands) = (self.scope, [None; 2]);
        for (element, PrivateIdentifier { name, .. }) in names() {
            let own = self.scopes.add_binding(scope, "#", BindingKind::Hidden);
            let ClassElement::MethodDefinition(it) = element else {
                self.scopes.add_private_part(scope, name.as_str(), KEY, own);
                continue;
            };
            let brand = *brands[usize::from(it.r#static)]
                .get_or_insert_with(|| self.scopes.add_binding(scope, "#", BindingKind::Hidden));
            let part = match it.kind {
                MethodDefinitionKind::Get => GETTER,
                MethodDefinitionKind::Set => SETTER,
                _ => METHOD,
            };
            self.scopes.add_private_part(scope, name.as_str(), KEY, brand);
            self.scopes.add_private_part(scope, name.as_str(), part, own);
        }
        for (_, name) in names() {
            let private = self.scopes.scopes[scope].privates[name.name.as_str()];
            self.scopes.private_uses.insert((self.file, name.span), private);
        }
    }

    /// Notes that the code in hand gives the member to objects.
    pub(super) fn use_private_key(&mut self, declaration: &PrivateIdentifier) {
        self.scopes.use_from(self.scope, self.scopes.private(self.file, declaration.span).key);
    }

    pub(super) fn use_private(&mut self, it: &PrivateIdentifier) {
        let Some(private) = self.scopes.find_private(self.scope, &it.name) else {
            let message =
                format_args!("Private field '#{}' must be declared in an enclosing class", it.name);
            return self.fail(Error::syntax(message), it.span);
        };
        self.scopes.private_uses.insert((self.file, it.span), private);
        private.parts().for_each(|(_, binding)| self.scopes.use_from(self.scope, binding));
    }
}
