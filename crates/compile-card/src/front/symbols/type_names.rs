//! What the name of a type means (JLS 6.5.4 and 6.5.5).

use super::{Scope, Symbols};
use crate::front::errors::{Checked, Reported};
use crate::front::syntax::ast::{self, BaseType, Name};
use crate::tree::{ClassId, FileId, Span, Type};

/// Whether it is, or is in, this package.
pub(super) fn is_under(name: &str, package: &str) -> bool {
    name.strip_prefix(package).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

impl Symbols<'_> {
    /// The type of a variable.
    pub fn resolve_type(&self, ty: &ast::Type, scope: Scope) -> Checked<Type> {
        Ok(match (ty.base.as_ref().map_err(|_| Reported)?, ty.is_array) {
            (&BaseType::Primitive(primitive), false) => Type::Primitive(primitive),
            (&BaseType::Primitive(primitive), true) => Type::PrimitiveArray(primitive),
            (BaseType::Named(path), false) => Type::Class(self.resolve_path(path, scope)?),
            (BaseType::Named(path), true) => Type::ClassArray(self.resolve_path(path, scope)?),
            (BaseType::Void, _) => {
                return Err(self.errors.report(&ty.span, "`void` is not allowed here"));
            }
            (BaseType::Inferred, _) => {
                return Err(self.errors.report(&ty.span, "`var` is not allowed here"));
            }
        })
    }

    pub fn resolve_class(&self, ty: &ast::Type, scope: Scope) -> Checked<ClassId> {
        match self.resolve_type(ty, scope)? {
            Type::Class(class) => Ok(class),
            other => {
                let message = format!("expected a class, found `{}`", self.type_name(other));
                Err(self.errors.report(&ty.span, message))
            }
        }
    }

    pub fn resolve_exception(&self, ty: &ast::Type, scope: Scope) -> Checked<ClassId> {
        let class = self.resolve_class(ty, scope)?;
        if !self.is_subclass(class, self.language_class("Throwable")) {
            let message = format!("`{}` is not a `Throwable`", self.class_name(class));
            return Err(self.errors.report(&ty.span, message));
        }
        Ok(class)
    }

    pub fn resolve_path(&self, path: &[Name], scope: Scope) -> Checked<ClassId> {
        let (mut class, rest) = match self.class_in_scope(&path[0], scope)? {
            Some(class) => (class, &path[1..]),
            None => self
                .leading_class(path, scope.file)
                .ok_or_else(|| self.unknown_class(path, scope.file))?,
        };
        if rest.len() + 1 < path.len() {
            self.require_class_access(class, &path[path.len() - rest.len() - 1].span, scope)?;
        }
        for name in rest {
            class = self.member_class(class, name, scope)?;
        }
        Ok(class)
    }

    pub fn member_class(&self, outer: ClassId, name: &Name, scope: Scope) -> Checked<ClassId> {
        self.nested_class(outer, name, scope)?.ok_or_else(|| {
            let message = format!("`{}` has no class `{}`", self.class_name(outer), name.text);
            self.errors.report(&name.span, message)
        })
    }

    /// The top-level class that a fully qualified name starts with, and the rest of the name.
    pub(super) fn leading_class<'n>(
        &self,
        path: &'n [Name],
        from: FileId,
    ) -> Option<(ClassId, &'n [Name])> {
        let mut package = path[0].text.clone();
        for (index, name) in path.iter().enumerate().skip(1) {
            if let Some(class) = self.class_in_package(&package, &name.text, from) {
                return Some((class, &path[index + 1..]));
            }
            package.extend([".", &name.text]);
        }
        None
    }

    pub fn class_in_package(&self, package: &str, name: &str, from: FileId) -> Option<ClassId> {
        self.packages.get(package)?.get(name).copied().filter(|&class| !self.is_hidden(class, from))
    }

    /// Whether the name of some package starts with this word.
    pub fn is_package_root(&self, word: &str) -> bool {
        self.packages.keys().any(|package| is_under(package, word))
    }

    pub fn require_class_access(&self, class: ClassId, span: &Span, scope: Scope) -> Checked<()> {
        if self.can_access_class(scope, class) {
            return Ok(());
        }
        Err(self.deny(span, &self.class_name(class), self.program[class].access))
    }

    pub fn nested_class(
        &self,
        outer: ClassId,
        name: &Name,
        scope: Scope,
    ) -> Checked<Option<ClassId>> {
        let found = self.nested_classes(outer, &name.text);
        let accessible =
            found.iter().copied().filter(|&class| self.can_access_nested(scope, class, outer));
        match (self.only_class(accessible, name)?, found.first()) {
            (None, Some(&class)) => {
                Err(self.deny(&name.span, &self.class_name(class), self.program[class].access))
            }
            (class, _) => Ok(class),
        }
    }

    /// The class that a simple name means, by the rules of shadowing (JLS 6.4.1).
    pub fn class_in_scope(&self, name: &Name, scope: Scope) -> Checked<Option<ClassId>> {
        for outer in self.enclosing(scope) {
            if let Some(class) = self.local_class(outer, name) {
                return Ok(Some(class));
            }
            let found = self.nested_classes(outer, &name.text).into_iter();
            let members = found.filter(|&class| self.can_access_nested(scope, class, outer));
            if let Some(class) = self.only_class(members, name)? {
                return Ok(Some(class));
            }
        }
        if let Some(class) =
            self.only_class(self.imported_classes(name, scope.file, false), name)?
        {
            return Ok(Some(class));
        }
        let package = ast::dotted(&self.unit(scope.file).package);
        match self.class_in_package(&package, &name.text, scope.file) {
            Some(class) => Ok(Some(class)),
            None => self.only_class(self.imported_classes(name, scope.file, true), name),
        }
    }

    fn only_class(
        &self,
        found: impl IntoIterator<Item = ClassId>,
        name: &Name,
    ) -> Checked<Option<ClassId>> {
        let mut found = found.into_iter();
        let Some(first) = found.next() else { return Ok(None) };
        let Some(second) = found.find(|&other| other != first) else { return Ok(Some(first)) };
        let [first, second] =
            [first, second].map(|class| self.program[class].qualified_name().replace('$', "."));
        let message = format!("`{}` is ambiguous: it may be `{first}` or `{second}`", name.text);
        Err(self.errors.report(&name.span, message))
    }
}
