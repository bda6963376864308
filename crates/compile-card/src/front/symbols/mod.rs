//! The program's classes and their members, and the rules for finding them.

mod access;
mod classes;
mod imports;
mod inheritance;
mod lookup;
mod members;
mod nesting;
mod subtyping;
mod type_names;
mod unknown;

use std::cell::{Cell, OnceCell};
use std::collections::HashMap;

pub use self::access::{Member, Site};
pub use self::nesting::{OuterVariable, Surroundings};
use super::errors::{Checked, Errors};
use super::syntax::ast::{self, Placement};
use crate::tree::{ClassId, FieldId, File, FileId, MethodId, MethodKind, Program, Type};

/// Whose a file is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    App,
    /// The library's, while that is being compiled.
    Library,
    /// The library's, while an app is.
    External,
}

/// The program as it is being made, and beside each part of it, what only the front end needs.
#[derive(Default)]
pub struct Symbols<'a> {
    pub program: Program,
    pub errors: Errors,
    units: Vec<(&'a ast::Unit, Origin)>,
    classes: Vec<ClassSource<'a>>,
    fields: Vec<FieldSource<'a>>,
    methods: Vec<MethodSource<'a>>,
    /// The top-level classes of each package.
    packages: HashMap<String, HashMap<&'a str, ClassId>>,
    /// Whether fields and methods have been declared yet.
    has_members: bool,
}

pub struct ClassSource<'a> {
    pub syntax: &'a ast::Class,
    pub outer: Option<ClassId>,
    /// Its member classes.
    nested: HashMap<&'a str, ClassId>,
    /// In step with [`ast::Class::locals`].
    pub locals: Vec<ClassId>,
    pub surroundings: OnceCell<Surroundings>,
    /// The hidden field for its enclosing instance.
    pub outer_field: Option<FieldId>,
    pub captured_fields: Vec<FieldId>,
    fields: HashMap<&'a str, FieldId>,
    methods: HashMap<&'a str, Vec<MethodId>>,
    supertypes: OnDemand<Vec<ClassId>>,
    /// Itself, its superclasses, and then all their interfaces.
    ancestors: OnceCell<Vec<ClassId>>,
}

pub struct FieldSource<'a> {
    pub value: Option<&'a ast::Expression>,
    pub ty: Checked<Type>,
    pub constant: OnDemand<Checked<Option<i32>>>,
}

pub struct MethodSource<'a> {
    /// A default constructor has none.
    pub syntax: Option<&'a ast::Method>,
    pub parameters: Vec<Checked<Type>>,
    pub result: Checked<Type>,
    /// Whether some type in its declaration is.
    pub is_faulty: bool,
}

/// Worked out when first needed, since declarations refer to each other in any order.
pub struct OnDemand<T> {
    is_started: Cell<bool>,
    value: OnceCell<T>,
}

impl<T> OnDemand<T> {
    fn new() -> Self {
        OnDemand { is_started: Cell::new(false), value: OnceCell::new() }
    }

    /// There is none for whoever asks while it is being worked out.
    pub fn get(&self, work_out: impl FnOnce() -> T) -> Option<&T> {
        if self.is_started.replace(true) {
            self.value.get()
        } else {
            Some(self.value.get_or_init(work_out))
        }
    }
}

/// Where a name is written.
#[derive(Clone, Copy)]
pub struct Scope {
    pub file: FileId,
    /// There is none in an import, or in the heading of a top-level class.
    pub class: Option<ClassId>,
}

impl<'a> Symbols<'a> {
    pub fn add_file(&mut self, file: File, unit: &'a ast::Unit, origin: Origin) {
        self.program.files.push(file);
        self.units.push((unit, origin));
    }

    pub fn class(&self, class: ClassId) -> &ClassSource<'a> {
        &self.classes[class.0]
    }

    pub fn field(&self, field: FieldId) -> &FieldSource<'a> {
        &self.fields[field.0]
    }

    pub fn method(&self, method: MethodId) -> &MethodSource<'a> {
        &self.methods[method.0]
    }

    fn unit(&self, file: FileId) -> &'a ast::Unit {
        self.units[file.0].0
    }

    fn origin(&self, file: FileId) -> Origin {
        self.units[file.0].1
    }

    fn file_of(&self, class: ClassId) -> FileId {
        self.program[class].span.file
    }

    pub fn inside(&self, class: ClassId) -> Scope {
        Scope { file: self.file_of(class), class: Some(class) }
    }

    /// The classes round a place, from the innermost.
    pub fn enclosing(&self, scope: Scope) -> impl Iterator<Item = ClassId> {
        std::iter::successors(scope.class, |&class| self.class(class).outer)
    }

    /// A class of `java.lang` that the language itself relies on.
    pub fn language_class(&self, name: &str) -> ClassId {
        self.packages["java.lang"][name]
    }

    pub fn object(&self) -> ClassId {
        self.language_class("Object")
    }

    pub fn class_name(&self, class: ClassId) -> String {
        let ClassSource { syntax, outer, .. } = self.class(class);
        match (&syntax.placement, *outer) {
            (Placement::Member, Some(outer)) => {
                format!("{}.{}", self.class_name(outer), syntax.name.text)
            }
            (Placement::Anonymous, _) => {
                let supertype = self.supertypes(class).iter().map(|&it| Type::Class(it));
                format!("<anonymous {}>", self.type_names(supertype))
            }
            _ => syntax.name.text.clone(),
        }
    }

    pub fn type_name(&self, ty: Type) -> String {
        ty.text(|class| self.class_name(class))
    }

    pub fn type_names(&self, types: impl IntoIterator<Item = Type>) -> String {
        Vec::from_iter(types.into_iter().map(|ty| self.type_name(ty))).join(", ")
    }

    /// As `Class.method(byte, short)`.
    pub fn signature(&self, method: MethodId) -> String {
        let method = &self.program[method];
        let class = self.class_name(method.class);
        let parameters = self.type_names(method.parameters.iter().copied());
        match method.kind {
            MethodKind::Constructor => format!("{class}({parameters})"),
            _ => format!("{class}.{}({parameters})", method.name),
        }
    }
}
