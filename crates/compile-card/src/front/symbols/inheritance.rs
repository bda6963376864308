//! The rules for overriding, hiding and implementing methods (JLS 8.4.8 and 9.4.1).

use super::Symbols;
use crate::front::syntax::ast::Modifiers;
use crate::tree::{Access, ClassId, MethodId, MethodKind, Span, Type};

impl Symbols<'_> {
    pub fn check_inheritance(&self) {
        for class in self.program.class_ids().filter(|&class| !self.program[class].is_external) {
            for &method in &self.program[class].methods {
                if self.program[method].kind != MethodKind::Constructor {
                    self.check_declared(method);
                }
            }
            self.check_abstract_methods(class);
        }
    }

    /// The methods of a class, inherited or not, with the name and parameters of this one. There is no
    /// answer if one of that name is faulty.
    fn namesakes(&self, class: ClassId, method: MethodId) -> Option<Vec<MethodId>> {
        let mut methods = self.methods_named(class, &self.program[method].name);
        if methods.iter().any(|&other| self.method(other).is_faulty) {
            return None;
        }
        methods.retain(|&other| self.program[other].parameters == self.program[method].parameters);
        Some(methods)
    }

    /// Whether a namesake that is declared in this class would override or hide the method.
    fn is_replaceable(&self, method: MethodId, class: ClassId) -> bool {
        let method = &self.program[method];
        match method.access {
            Access::Private => false,
            Access::Package => self.share_package(self.file_of(class), self.file_of(method.class)),
            Access::Protected | Access::Public => true,
        }
    }

    fn check_declared(&self, method: MethodId) {
        let (class, span) = (self.program[method].class, &self.program[method].span);
        let Some(mut replaced) = self.namesakes(class, method) else { return };
        replaced.retain(|&other| other != method && self.is_replaceable(other, class));
        if replaced.iter().any(|&other| !self.check_replacement(method, other, span)) {
            return;
        }
        let claims =
            self.method(method).syntax.is_some_and(|it| it.modifiers.contains(Modifiers::OVERRIDE));
        if claims && (replaced.is_empty() || self.program[method].kind == MethodKind::Static) {
            let message =
                format!("`{}` has `@Override`, but overrides nothing", self.signature(method));
            self.errors.report(span, message);
        }
    }

    /// Whether one method may take the place of another.
    fn check_replacement(&self, new_id: MethodId, old_id: MethodId, span: &Span) -> bool {
        let (new, old) = (&self.program[new_id], &self.program[old_id]);
        let undeclared = new.throws.iter().find(|&&class| !self.is_among(class, &old.throws));
        let fault = if new.kind != old.kind {
            "only one of them is static".into()
        } else if old.is_final {
            "that is final".into()
        } else if new.access < old.access {
            "its access is weaker".into()
        } else if !self.result_suits(new.result, old.result) {
            format!("its result is not `{}`", self.type_name(old.result))
        } else if let Some(&class) = undeclared {
            format!("that does not throw `{}`", self.class_name(class))
        } else {
            return true;
        };
        let verb = if old.kind == MethodKind::Static && new.kind == old.kind {
            "hide"
        } else {
            "override"
        };
        let (new, old) = (self.signature(new_id), self.signature(old_id));
        self.errors.report(span, format!("`{new}` cannot {verb} `{old}`: {fault}"));
        false
    }

    pub fn result_suits(&self, result: Type, promised: Type) -> bool {
        result == promised || result.is_reference() && self.is_subtype(result, promised)
    }

    fn check_abstract_methods(&self, class: ClassId) {
        let methods =
            self.ancestors(class).iter().flat_map(|&ancestor| &self.program[ancestor].methods);
        let mut missing: Vec<MethodId> = Vec::new();
        for &method in methods.filter(|&&method| self.program[method].is_abstract) {
            let Some(namesakes) = self.namesakes(class, method) else { continue };
            if !self.check_implementation(class, method, &namesakes)
                && !namesakes.iter().any(|other| missing.contains(other))
            {
                missing.push(method);
            }
        }
        if !missing.is_empty() && !self.program[class].is_abstract {
            let list =
                Vec::from_iter(missing.iter().map(|&it| format!("`{}`", self.signature(it))));
            let (name, list) = (self.class_name(class), list.join(", "));
            let message = format!("`{name}` is not abstract, and does not implement {list}");
            self.errors.report(&self.program[class].span, message);
        }
    }

    /// Checks what a class inherits for an abstract method, and says whether something takes its place.
    fn check_implementation(
        &self,
        class: ClassId,
        method: MethodId,
        namesakes: &[MethodId],
    ) -> bool {
        let span = &self.program[class].span;
        let owner = self.program[method].class;
        let is_of_interface = self.program[owner].is_interface;
        let replaces = |&other: &MethodId| {
            let home = self.program[other].class;
            let is_inherited = home == class || self.is_replaceable(other, class);
            other != method
                && self.is_replaceable(method, home)
                && (self.is_subclass(home, owner)
                    || is_of_interface && is_inherited && !self.program[other].is_abstract)
        };
        if let Some(other) = namesakes.iter().copied().find(replaces) {
            // Any other pair was checked where it was declared.
            if !self.is_subclass(self.program[other].class, owner) {
                self.check_replacement(other, method, span);
            }
            return true;
        }
        let result = self.program[method].result;
        let clashes = |&&other: &&MethodId| {
            let rival = &self.program[other];
            other < method
                && rival.is_abstract
                && self.is_replaceable(other, class)
                && !self.result_suits(result, rival.result)
                && !self.result_suits(rival.result, result)
        };
        if let Some(&other) = namesakes.iter().find(clashes) {
            let (one, other) = (self.signature(other), self.signature(method));
            self.errors.report(span, format!("the results of `{one}` and `{other}` do not agree"));
        }
        false
    }
}
