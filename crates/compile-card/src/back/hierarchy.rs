//! What extends what, and which method a call can reach.

use std::collections::{BTreeMap, BTreeSet};

use mote_isa::card::Name;

use super::{Side, names};
use crate::Diagnostic;
use crate::tree::{Access, ClassId, MethodId, MethodKind, Program};

pub struct Hierarchy<'a> {
    pub program: &'a Program,
    pub side: Side,
    pub throwable: ClassId,
    shareable: Option<ClassId>,
    /// For each class: itself, and all that it extends or implements.
    supertypes: Vec<BTreeSet<ClassId>>,
    /// The virtual methods that answer to each name. One that overrides a method of package access
    /// answers to that method's name as well as to its own.
    answers: BTreeMap<Name, BTreeMap<ClassId, MethodId>>,
}

impl<'a> Hierarchy<'a> {
    pub fn new(program: &'a Program, side: Side) -> Result<Self, Diagnostic> {
        names::check(program, side)?;
        let mut answers = BTreeMap::<_, BTreeMap<_, _>>::new();
        for method in program.method_ids() {
            for overridden in overridden_by(program, method) {
                let name = names::of_method(program, overridden);
                answers.entry(name).or_default().insert(program[method].class, method);
            }
        }
        let throwable = program.find_class("java.lang.Throwable");
        Ok(Hierarchy {
            program,
            side,
            throwable: throwable.ok_or_else(|| Diagnostic::new("the library lacks `Throwable`"))?,
            shareable: program.find_class("javacard.framework.Shareable"),
            supertypes: program.class_ids().map(|class| supertypes(program, class)).collect(),
            answers,
        })
    }

    /// Those that are being compiled.
    pub fn own_classes(&self) -> impl Iterator<Item = ClassId> {
        self.program.class_ids().filter(|&class| !self.program[class].is_external)
    }

    pub fn is_own(&self, method: MethodId) -> bool {
        !self.program[self.program[method].class].is_external
    }

    pub fn is_of_library(&self, class: ClassId) -> bool {
        self.side == Side::Library || self.program[class].is_external
    }

    /// With the class itself.
    pub fn supertypes(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        self.supertypes[class.0].iter().copied()
    }

    /// With the class itself.
    pub fn subtypes(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        self.program.class_ids().filter(move |&it| self.is_subtype(it, class))
    }

    pub fn is_subtype(&self, class: ClassId, of: ClassId) -> bool {
        self.supertypes[class.0].contains(&of)
    }

    pub fn is_shareable_interface(&self, class: ClassId) -> bool {
        self.program[class].is_interface
            && self.shareable.is_some_and(|it| self.is_subtype(class, it))
    }

    /// Whether it is a class of the library that packages may name.
    pub fn is_exported(&self, class: ClassId) -> bool {
        let class = &self.program[class];
        self.side == Side::Library
            && class.access >= Access::Protected
            && !class.package.starts_with("mote.")
    }

    /// The names of the virtual methods that a class declares itself.
    pub fn virtual_names(&self, class: ClassId) -> impl Iterator<Item = Name> {
        let methods = self.program[class].methods.iter();
        let methods = methods.filter(|&&method| names::is_virtual(&self.program[method]));
        methods.map(|&method| names::of_method(self.program, method))
    }

    /// The names by which other contexts may call an object of this class.
    pub fn shared_names(&self, class: ClassId) -> BTreeSet<Name> {
        let shareable = self.supertypes(class).filter(|&it| self.is_shareable_interface(it));
        shareable.flat_map(|it| self.supertypes(it)).flat_map(|it| self.virtual_names(it)).collect()
    }

    /// The methods being compiled that answer to a name.
    pub fn implementations(&self, name: Name) -> impl Iterator<Item = MethodId> {
        let methods = self.answers.get(&name).into_iter().flat_map(BTreeMap::values).copied();
        methods.filter(|&method| self.is_own(method) && !self.program[method].is_abstract)
    }

    /// The method that a class has by this name.
    pub fn resolve(&self, class: ClassId, name: Name) -> Option<MethodId> {
        let answers = self.answers.get(&name)?;
        self.program.lineage(class).find_map(|class| answers.get(&class).copied())
    }

    /// The one method that every object of this type has by this name, if it is being compiled and no
    /// package that is built later could give another.
    pub fn sole_target(&self, receiver: ClassId, name: Name) -> Option<MethodId> {
        let program = self.program;
        if program[receiver].is_external
            || program[receiver].is_interface && self.side == Side::Library
        {
            return None;
        }
        let mut targets = BTreeSet::new();
        for class in self.subtypes(receiver).filter(|&it| !program[it].is_interface) {
            let is_open = self.is_exported(class) && !program[class].is_final;
            if is_open || !program[class].is_abstract {
                targets.insert(
                    self.resolve(class, name).filter(|&it| !is_open || program[it].is_final)?,
                );
            }
        }
        targets.pop_first().filter(|&target| targets.is_empty() && self.is_own(target))
    }

    /// A static method of the library, by its class's qualified name.
    pub fn find_static(&self, class: &str, name: &str) -> Option<MethodId> {
        let mut methods = self.program[self.program.find_class(class)?].methods.iter().copied();
        methods.find(|&it| {
            self.program[it].name == name && self.program[it].kind == MethodKind::Static
        })
    }
}

fn supertypes(program: &Program, class: ClassId) -> BTreeSet<ClassId> {
    let (mut found, mut pending) = (BTreeSet::new(), vec![class]);
    while let Some(class) = pending.pop() {
        if found.insert(class) {
            pending.extend(program[class].superclass.iter().chain(&program[class].interfaces));
        }
    }
    found
}

/// A virtual method itself, and those of its superclasses that it overrides (JLS 8.4.8.1).
fn overridden_by(program: &Program, method: MethodId) -> Vec<MethodId> {
    let declared = &program[method];
    if !names::is_virtual(declared) {
        return Vec::new();
    }
    let package = |method: MethodId| &program[program[method].class].package;
    let mut overridden = vec![method];
    for &other in program.lineage(declared.class).skip(1).flat_map(|it| &program[it].methods) {
        let it = &program[other];
        if names::is_virtual(it)
            && (&it.name, &it.parameters) == (&declared.name, &declared.parameters)
            && (it.access > Access::Package
                || overridden.iter().any(|&by| package(by) == package(other)))
        {
            overridden.push(other);
        }
    }
    overridden
}
