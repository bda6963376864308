//! Declares the classes, and joins each to its supertypes.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::{ClassSource, OnDemand, Origin, Scope, Symbols};
use crate::front::errors::{Checked, Reported};
use crate::front::syntax::ast::{self, Modifiers, Placement};
use crate::tree::{Access, Class, ClassId, FileId};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    NotYet,
    Under,
    Done,
}

impl<'a> Symbols<'a> {
    pub fn declare_classes(&mut self) -> Checked<()> {
        let errors_before = self.errors.count();
        for file in (0..self.units.len()).map(FileId) {
            self.check_package(file);
            for class in &self.unit(file).classes {
                self.declare_class(class, Scope { file, class: None });
            }
        }
        if self.errors.count() > errors_before {
            return Err(Reported);
        }
        self.check_binary_names();
        let mut visits = vec![Visit::NotYet; self.classes.len()];
        let mut outcome = Ok(());
        for class in self.program.class_ids() {
            outcome = outcome.and(self.join_supertypes(class));
            outcome = outcome.and(self.refuse_cycle(class, &mut visits));
        }
        if outcome.is_err() {
            // A faulty import may be the cause.
            self.check_imports();
        }
        self.check_file_names();
        outcome
    }

    fn check_package(&self, file: FileId) {
        if let Some(root) = self.unit(file).package.first()
            && matches!(root.text.as_str(), "java" | "javacard" | "javacardx")
            && self.origin(file) == Origin::App
            && !self.unit(file).classes.is_empty()
        {
            let message = format!("an app cannot add classes to `{}` or its packages", root.text);
            self.errors.advise(&root.span, message, "Mote supplies the API: leave its sources out");
        }
    }

    fn check_file_names(&self) {
        for class in self.program.class_ids().filter(|&class| self.class(class).outer.is_none()) {
            let Class { name, span, access, .. } = &self.program[class];
            let path = Path::new(&self.program[span.file].name);
            if *access == Access::Public
                && path.extension().is_some_and(|extension| extension == "java")
                && path.file_stem().is_some_and(|stem| stem != name.as_str())
            {
                self.errors.report(span, format!("the public `{name}` must be in `{name}.java`"));
            }
        }
    }

    fn declare_class(&mut self, syntax: &'a ast::Class, scope: Scope) {
        let id = ClassId(self.classes.len());
        let ast::Name { text: name, span } = &syntax.name;
        let package = ast::dotted(&self.unit(scope.file).package);
        let is_namesake = |outer| self.class(outer).syntax.name.text == *name;
        if syntax.placement != Placement::Anonymous && self.enclosing(scope).any(is_namesake) {
            self.errors.report(span, format!("`{name}` has the name of a class that it is in"));
        }
        if let Some(first) = self.enter(id, syntax, scope) {
            let place = match self.program[first].is_external {
                true => "Mote's library",
                false => &self.program[self.file_of(first)].name,
            };
            let name = match self.is_local(first) {
                true => name.clone(),
                false => self.program[first].qualified_name(),
            };
            self.errors.report(span, format!("`{name}` is already declared in {place}"));
        }
        self.program.classes.push(Class {
            package,
            name: self.binary_name(syntax, scope.class),
            span: span.clone(),
            is_external: self.origin(scope.file) == Origin::External,
            access: syntax.modifiers.access(),
            is_interface: syntax.is_interface,
            is_abstract: syntax.modifiers.contains(Modifiers::ABSTRACT),
            is_final: syntax.modifiers.contains(Modifiers::FINAL),
            superclass: None,
            interfaces: Vec::new(),
            fields: Vec::new(),
            methods: Vec::new(),
        });
        self.classes.push(ClassSource {
            syntax,
            outer: scope.class,
            nested: HashMap::new(),
            locals: Vec::new(),
            surroundings: OnceCell::new(),
            outer_field: None,
            captured_fields: Vec::new(),
            fields: HashMap::new(),
            methods: HashMap::new(),
            supertypes: OnDemand::new(),
            ancestors: OnceCell::new(),
        });
        for member in &syntax.members {
            if let ast::Member::Class(nested) = member {
                self.declare_class(nested, self.inside(id));
            }
        }
        for local in &syntax.locals {
            let next = ClassId(self.classes.len());
            self.declare_class(local, self.inside(id));
            self.classes[id.0].locals.push(next);
        }
    }

    /// Brings the name of a class into scope, and gives the class that already had it, if any.
    fn enter(&mut self, id: ClassId, syntax: &'a ast::Class, scope: Scope) -> Option<ClassId> {
        let siblings = match scope.class {
            Some(outer) if syntax.placement != Placement::Member => {
                return self.local_class(outer, &syntax.name);
            }
            Some(outer) => &mut self.classes[outer.0].nested,
            None => self.packages.entry(ast::dotted(&self.unit(scope.file).package)).or_default(),
        };
        Some(*siblings.entry(&syntax.name.text).or_insert(id)).filter(|&first| first != id)
    }

    /// `Outer$Inner`, `Outer$1` or `Outer$1Local`. The number counts the local classes of one name in
    /// one class, so that no other declaration changes it.
    fn binary_name(&self, syntax: &ast::Class, outer: Option<ClassId>) -> String {
        let name = &syntax.name.text;
        let Some(outer) = outer else { return name.clone() };
        let prefix = &self.program[outer].name;
        if syntax.placement == Placement::Member {
            return format!("{prefix}${name}");
        }
        let earlier = self.class(outer).locals.iter();
        let namesakes = earlier.filter(|&&local| self.class(local).syntax.name.text == *name);
        format!("{prefix}${}{name}", namesakes.count() + 1)
    }

    /// A `$` in the source can give two classes one name.
    fn check_binary_names(&self) {
        let mut seen = HashSet::new();
        for class in &self.program.classes {
            if !seen.insert((&class.package, &class.name)) {
                let message = format!("two classes would both be named `{}`", class.name);
                self.errors.advise(&class.span, message, "rename the one with a `$` in its name");
            }
        }
    }

    /// Those that a class names and that exist. To find them may need the supertypes of other classes,
    /// from which nested classes are inherited.
    pub(super) fn supertypes(&self, class: ClassId) -> &[ClassId] {
        let source = self.class(class);
        let supertypes = source.supertypes.get(|| {
            let scope = Scope { file: self.file_of(class), class: source.outer };
            let names = source.syntax.superclass.iter().chain(&source.syntax.interfaces);
            names.filter_map(|name| self.resolve_class(name, scope).ok()).collect()
        });
        supertypes.map_or(&[], Vec::as_slice)
    }

    fn join_supertypes(&mut self, class: ClassId) -> Checked<()> {
        let syntax = self.class(class).syntax;
        let mut supertypes = self.supertypes(class).to_vec();
        if supertypes.len() < syntax.superclass.iter().len() + syntax.interfaces.len() {
            return Err(Reported);
        }
        let mut outcome = Ok(());
        let mut refuse = |written: &ast::Type, supertype, fault: &str| {
            let message = format!("`{}` {fault}", self.class_name(supertype));
            outcome = Err(self.errors.report(&written.span, message));
        };
        let implements = self.is_anonymous(class) && self.program[supertypes[0]].is_interface;
        let superclass = syntax.superclass.as_ref().filter(|_| !implements).map(|written| {
            let superclass = supertypes.remove(0);
            if self.program[superclass].is_interface {
                refuse(written, superclass, "is an interface, so a class cannot extend it");
            } else if self.program[superclass].is_final {
                refuse(written, superclass, "is final, so it cannot be extended");
            }
            superclass
        });
        for (index, (written, &interface)) in syntax.interfaces.iter().zip(&supertypes).enumerate()
        {
            if !self.program[interface].is_interface {
                refuse(written, interface, "is not an interface");
            } else if supertypes[..index].contains(&interface) {
                refuse(written, interface, "is repeated");
            }
        }
        let root = Some(self.object()).filter(|&object| object != class && !syntax.is_interface);
        self.program.classes[class.0].superclass = superclass.or(root);
        self.program.classes[class.0].interfaces = supertypes;
        outcome
    }

    /// A class depends on its supertypes, and on the classes that those are in (JLS 8.1.4).
    fn refuse_cycle(&self, class: ClassId, visits: &mut [Visit]) -> Checked<()> {
        match visits[class.0] {
            Visit::Done => return Ok(()),
            Visit::NotYet => visits[class.0] = Visit::Under,
            Visit::Under => {
                let message = format!("the inheritance of `{}` is cyclic", self.class_name(class));
                return Err(self.errors.report(&self.program[class].span, message));
            }
        }
        let mut needs = self.supertypes(class).iter().copied().chain(self.class(class).outer);
        let outcome = needs.try_for_each(|need| self.refuse_cycle(need, visits));
        visits[class.0] = Visit::Done;
        outcome
    }
}
