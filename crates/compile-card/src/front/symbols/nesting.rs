//! What a class has of the code round it (JLS 8.1.3), and the hidden fields and parameters that carry it.
//!
//! As under javac, a constructor takes the enclosing instance first and the captured variables last, and
//! stores them before it calls another. Unlike javac's, a class captures only from the body that declares
//! it: the classes within it reach those fields through their enclosing instances.

use std::cell::OnceCell;

use super::Symbols;
use crate::front::errors::Checked;
use crate::front::syntax::ast::{Modifiers, Name, Placement};
use crate::tree::{ClassId, FieldId, MethodId, Span, Type};

/// The place where a local or anonymous class is declared, as the check of that code found it.
pub struct Surroundings {
    pub variables: Vec<OuterVariable>,
    /// In the arguments of `this(...)` or `super(...)`, the enclosing instance serves only as the way
    /// to what lies beyond it.
    pub is_unconstructed: bool,
    /// What the constructor of an anonymous class passes its arguments to.
    pub super_constructor: Option<MethodId>,
    /// The checked exceptions of that call, and of the initialisers.
    pub throws: OnceCell<Vec<ClassId>>,
}

/// A local variable or a parameter that a class can see.
pub struct OuterVariable {
    pub name: String,
    pub ty: Checked<Type>,
    pub also: Vec<Type>,
    pub constant: Checked<Option<i32>>,
    /// The first use that needs its value.
    pub captured_at: OnceCell<Span>,
}

impl Symbols<'_> {
    pub fn is_local(&self, class: ClassId) -> bool {
        self.class(class).syntax.placement != Placement::Member
    }

    pub fn is_anonymous(&self, class: ClassId) -> bool {
        self.class(class).syntax.placement == Placement::Anonymous
    }

    pub fn member_classes(&self, class: ClassId) -> Vec<ClassId> {
        let mut members = Vec::from_iter(self.class(class).nested.values().copied());
        members.sort();
        members
    }

    /// The class of its enclosing instance, if it has one.
    pub fn outer_instance_class(&self, class: ClassId) -> Option<ClassId> {
        let source = self.class(class);
        source.outer.filter(|_| !source.syntax.modifiers.contains(Modifiers::STATIC))
    }

    /// False if it lies in code that an error has kept from being checked.
    pub fn is_placed(&self, class: ClassId) -> bool {
        self.enclosing(self.inside(class))
            .all(|class| !self.is_local(class) || self.surroundings(class).is_some())
    }

    pub fn surroundings(&self, class: ClassId) -> Option<&Surroundings> {
        self.class(class).surroundings.get()
    }

    pub fn outer_variable(&self, class: ClassId, name: &str) -> Option<&OuterVariable> {
        self.surroundings(class)?.variables.iter().rfind(|variable| variable.name == name)
    }

    /// The variables that a class captures, each named where it is first used.
    pub fn captures(&self, class: ClassId) -> Vec<(Name, Checked<Type>)> {
        let variables = self.surroundings(class).into_iter().flat_map(|it| &it.variables);
        let capture = |it: &OuterVariable| {
            Some((Name { text: it.name.clone(), span: it.captured_at.get()?.clone() }, it.ty))
        };
        variables.filter_map(capture).collect()
    }

    pub fn captured_field(&self, class: ClassId, name: &str) -> Option<FieldId> {
        let mut fields = self.class(class).captured_fields.iter().copied();
        fields.find(|&field| self.program[field].name.strip_prefix("val$") == Some(name))
    }

    pub(super) fn declare_outer_field(&mut self, class: ClassId) {
        if let Some(outer) = self.outer_instance_class(class) {
            let field = self.add_hidden_field(class, "this$0".into(), Ok(Type::Class(outer)));
            self.classes[class.0].outer_field = Some(field);
        }
    }

    pub fn declare_captured_fields(&mut self, class: ClassId) {
        for (name, ty) in self.captures(class) {
            let field = self.add_hidden_field(class, format!("val${}", name.text), ty);
            self.classes[class.0].captured_fields.push(field);
        }
    }

    /// The parameters that the constructor of an anonymous class only passes on.
    pub fn forwarded_parameters(&self, class: ClassId) -> Vec<Type> {
        let constructor = self.surroundings(class).and_then(|it| it.super_constructor);
        let parameters = constructor.iter().flat_map(|&it| &self.method(it).parameters);
        parameters.map(|ty| ty.unwrap_or(Type::Void)).collect()
    }

    /// This comes last, since calls are resolved by the parameters that are written.
    pub fn declare_hidden_parameters(&mut self) {
        for class in self.program.class_ids() {
            let source = self.class(class);
            let type_of = |&field: &FieldId| self.program[field].ty;
            let first = Vec::from_iter(source.outer_field.iter().map(type_of));
            let mut last = self.forwarded_parameters(class);
            last.extend(source.captured_fields.iter().map(type_of));
            for constructor in self.constructors(class).to_vec() {
                let parameters = &mut self.program.methods[constructor.0].parameters;
                *parameters = [&first[..], parameters, &last].concat();
            }
        }
    }
}
