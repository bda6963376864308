//! Access control (JLS 6.6).

use super::{Origin, Scope, Symbols};
use crate::front::errors::Reported;
use crate::front::syntax::ast;
use crate::tree::{Access, ClassId, FieldId, FileId, MethodId, MethodKind, Span};

/// What access control needs to know of a field, a method or a nested class.
#[derive(Clone, Copy)]
pub struct Member {
    pub class: ClassId,
    pub access: Access,
    pub is_static: bool,
}

/// What a member is reached through.
#[derive(Clone, Copy)]
pub struct Site {
    pub class: ClassId,
    /// Whether the source says `super`.
    pub is_super: bool,
}

impl Site {
    pub fn of(class: ClassId) -> Self {
        Site { class, is_super: false }
    }
}

impl Symbols<'_> {
    pub fn field_member(&self, field: FieldId) -> Member {
        let field = &self.program[field];
        Member { class: field.class, access: field.access, is_static: field.is_static }
    }

    pub fn method_member(&self, method: MethodId) -> Member {
        let method = &self.program[method];
        let is_static = method.kind == MethodKind::Static;
        Member { class: method.class, access: method.access, is_static }
    }

    pub fn can_access(&self, scope: Scope, member: Member, site: Site) -> bool {
        let home = self.file_of(member.class);
        match member.access {
            Access::Public => true,
            // A subclass does not inherit it, even one in the same nest.
            Access::Private => {
                site.class == member.class
                    && self.enclosing(scope).last()
                        == self.enclosing(self.inside(member.class)).last()
            }
            Access::Package => {
                let mut heirs =
                    self.program.lineage(site.class).take_while(|&heir| heir != member.class);
                self.share_package(scope.file, home)
                    && heirs.all(|heir| self.share_package(self.file_of(heir), home))
            }
            Access::Protected => {
                let is_responsible = |class| {
                    self.inherits(class, member.class)
                        && (member.is_static || site.is_super || self.inherits(site.class, class))
                };
                self.share_package(scope.file, home) || self.enclosing(scope).any(is_responsible)
            }
        }
    }

    /// Unlike [`Self::is_subclass`], this may be asked before all supertypes are known.
    fn inherits(&self, class: ClassId, ancestor: ClassId) -> bool {
        !self.nearest(class, |class| (class == ancestor).then_some(())).is_empty()
    }

    pub fn can_access_class(&self, scope: Scope, class: ClassId) -> bool {
        let access = self.program[class].access;
        match self.class(class).outer {
            Some(outer) => self.can_access(
                scope,
                Member { class: outer, access, is_static: true },
                Site::of(outer),
            ),
            None => access == Access::Public || self.share_package(scope.file, self.file_of(class)),
        }
    }

    /// An app's package is never one of the library's, even if it has the same name.
    pub(super) fn share_package(&self, one: FileId, other: FileId) -> bool {
        let package = |file| self.unit(file).package.iter().map(|name: &ast::Name| &name.text);
        self.origin(one) == self.origin(other) && package(one).eq(package(other))
    }

    /// Whether it is one of the library's own, which apps do not see.
    pub(super) fn is_hidden(&self, class: ClassId, from: FileId) -> bool {
        let class = &self.program[class];
        class.is_external
            && self.origin(from) == Origin::App
            && class.package.split('.').next() == Some("mote")
    }

    pub fn deny(&self, span: &Span, name: &str, access: Access) -> Reported {
        let fault = match access {
            Access::Private => "is private",
            Access::Protected => "is protected",
            Access::Package | Access::Public => "is not public",
        };
        self.errors.report(span, format!("`{name}` {fault}, and cannot be used from here"))
    }
}
