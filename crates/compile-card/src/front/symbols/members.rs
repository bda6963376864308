//! Declares fields, methods and constructors.

use super::{FieldSource, MethodSource, OnDemand, Origin, Symbols};
use crate::front::errors::Checked;
use crate::front::syntax::ast::{self, BaseType, Modifiers};
use crate::front::unsupported::Feature;
use crate::tree::{Access, Body, ClassId, Field, FieldId, Method, MethodId, MethodKind, Type};

pub(super) const CONSTRUCTOR: &str = "<init>";

impl<'a> Symbols<'a> {
    pub fn declare_members(&mut self) {
        for class in self.program.class_ids() {
            let syntax = self.class(class).syntax;
            for member in &syntax.members {
                match member {
                    ast::Member::Field(field) => self.declare_field(class, field),
                    ast::Member::Method(method) => self.declare_method(class, method),
                    ast::Member::Class(_) | ast::Member::Initialiser { .. } => {}
                }
            }
            self.declare_outer_field(class);
            if !syntax.is_interface && self.constructors(class).is_empty() {
                let access = self.program[class].access;
                let constructor = self.implicit_method(class, CONSTRUCTOR, MethodKind::Constructor);
                self.add_method(
                    CONSTRUCTOR,
                    Method { access, ..constructor },
                    MethodSource::IMPLICIT,
                );
            }
        }
        self.has_members = true;
    }

    pub fn add_static_initialiser(&mut self, class: ClassId, body: Body) {
        let method = self.implicit_method(class, "<clinit>", MethodKind::Initialiser);
        self.add_method("<clinit>", Method { body: Some(body), ..method }, MethodSource::IMPLICIT);
    }

    fn declare_field(&mut self, class: ClassId, syntax: &'a ast::Variable) {
        let ast::Name { text: name, span } = &syntax.name;
        let id = FieldId(self.fields.len());
        if *self.classes[class.0].fields.entry(name).or_insert(id) != id {
            self.errors.report(span, format!("the field `{name}` is already declared"));
            return;
        }
        let ty = self.resolve_type(&syntax.ty, self.inside(class));
        let field = Field {
            class,
            name: name.clone(),
            span: span.clone(),
            access: syntax.modifiers.access(),
            is_static: syntax.modifiers.contains(Modifiers::STATIC),
            is_final: syntax.modifiers.contains(Modifiers::FINAL),
            ty: ty.unwrap_or(Type::Void),
            constant: None,
        };
        self.add_field(field, ty, syntax.value.as_ref());
    }

    /// No name in the source finds it.
    pub(super) fn add_hidden_field(
        &mut self,
        class: ClassId,
        name: String,
        ty: Checked<Type>,
    ) -> FieldId {
        let field = Field {
            class,
            name,
            span: self.program[class].span.clone(),
            access: Access::Private,
            is_static: false,
            is_final: false,
            ty: ty.unwrap_or(Type::Void),
            constant: None,
        };
        self.add_field(field, ty, None)
    }

    fn add_field(
        &mut self,
        field: Field,
        ty: Checked<Type>,
        value: Option<&'a ast::Expression>,
    ) -> FieldId {
        let id = FieldId(self.fields.len());
        self.program.classes[field.class.0].fields.push(id);
        self.program.fields.push(field);
        self.fields.push(FieldSource { value, ty, constant: OnDemand::new() });
        id
    }

    fn declare_method(&mut self, class: ClassId, syntax: &'a ast::Method) {
        let scope = self.inside(class);
        let (name, kind) = match syntax.result {
            None => (CONSTRUCTOR, MethodKind::Constructor),
            _ if syntax.modifiers.contains(Modifiers::STATIC) => {
                (&*syntax.name.text, MethodKind::Static)
            }
            _ => (&*syntax.name.text, MethodKind::Instance),
        };
        let result = match &syntax.result {
            None | Some(ast::Type { base: Ok(BaseType::Void), is_array: false, .. }) => {
                Ok(Type::Void)
            }
            Some(result) => self.resolve_type(result, scope),
        };
        let parameters =
            Vec::from_iter(syntax.parameters.iter().map(|it| self.resolve_type(&it.ty, scope)));
        let throws =
            Vec::from_iter(syntax.throws.iter().map(|it| self.resolve_exception(it, scope)));
        let is_faulty = result.is_err()
            || parameters.iter().any(Result::is_err)
            || throws.iter().any(Result::is_err);
        let method = Method {
            span: syntax.name.span.clone(),
            access: syntax.modifiers.access(),
            is_abstract: syntax.modifiers.contains(Modifiers::ABSTRACT),
            is_final: syntax.modifiers.contains(Modifiers::FINAL),
            is_native: syntax.modifiers.contains(Modifiers::NATIVE),
            parameters: parameters.iter().map(|ty| ty.unwrap_or(Type::Void)).collect(),
            result: result.unwrap_or(Type::Void),
            throws: throws.into_iter().flatten().filter(|&class| self.is_checked(class)).collect(),
            ..self.implicit_method(class, name, kind)
        };
        if method.is_native && self.origin(scope.file) == Origin::App {
            self.errors.unsupported(&method.span, Feature::Native);
        }
        let mut overloads = self.declared_methods(class, name).iter();
        let twin = overloads.find(|&&other| self.program[other].parameters == method.parameters);
        if let (Some(&twin), false) = (twin, is_faulty) {
            self.errors
                .report(&method.span, format!("`{}` is already declared", self.signature(twin)));
            return;
        }
        self.add_method(
            name,
            method,
            MethodSource { syntax: Some(syntax), parameters, result, is_faulty },
        );
    }

    fn implicit_method(&self, class: ClassId, name: &str, kind: MethodKind) -> Method {
        Method {
            class,
            name: name.into(),
            span: self.program[class].span.clone(),
            kind,
            access: Access::Private,
            is_abstract: false,
            is_final: false,
            is_native: false,
            parameters: Vec::new(),
            result: Type::Void,
            throws: Vec::new(),
            body: None,
        }
    }

    fn add_method(&mut self, name: &'a str, method: Method, source: MethodSource<'a>) {
        let id = MethodId(self.methods.len());
        self.classes[method.class.0].methods.entry(name).or_default().push(id);
        self.program.classes[method.class.0].methods.push(id);
        self.program.methods.push(method);
        self.methods.push(source);
    }
}

impl MethodSource<'_> {
    const IMPLICIT: Self = MethodSource {
        syntax: None,
        parameters: Vec::new(),
        result: Ok(Type::Void),
        is_faulty: false,
    };
}
