//! `this`, and the instances that enclose it (JLS 8.1.3 and 15.8.4).

use super::value::Value;
use super::{Checker, Context};
use crate::front::errors::Checked;
use crate::front::syntax::ast::Name;
use crate::front::unsupported::Feature;
use crate::tree::{ClassId, Expression, ExpressionKind, FieldId, Place, Span, Type};

/// This object, or one that encloses it.
pub struct Instance {
    pub object: Expression,
    /// Until it is, only its hidden fields may be used.
    is_constructed: bool,
}

impl Checker<'_> {
    pub(super) fn this(&self, span: &Span) -> Expression {
        Expression::new(ExpressionKind::This, Type::Class(self.class), span)
    }

    pub(super) fn read_hidden(&self, object: Expression, field: FieldId) -> Expression {
        let span = object.span.clone();
        let place = Place::Field(object.into(), field);
        Expression::new(ExpressionKind::Read(place), self.program[field].ty, &span)
    }

    /// That of a class round this code. There is none if anything static lies between.
    pub(super) fn instance(&self, class: ClassId, span: &Span) -> Option<Instance> {
        if self.context == Context::Static {
            return None;
        }
        let mut instance =
            Instance { object: self.this(span), is_constructed: self.context == Context::Instance };
        for inner in self.symbols.enclosing(self.scope).take_while(|&inner| inner != class) {
            instance = Instance {
                object: self.read_hidden(instance.object, self.symbols.class(inner).outer_field?),
                is_constructed: self
                    .symbols
                    .surroundings(inner)
                    .is_none_or(|it| !it.is_unconstructed),
            };
        }
        Some(instance)
    }

    fn constructed(&self, instance: Instance) -> Checked<Expression> {
        if !instance.is_constructed {
            let message = "the object cannot be used before its superclass's constructor has run";
            return Err(self.errors.report(&instance.object.span, message));
        }
        Ok(instance.object)
    }

    /// The object of an instance member that was found by its simple name, in this enclosing class.
    pub(super) fn implicit_this(&self, class: ClassId, name: &Name) -> Checked<Expression> {
        self.constructed(self.instance(class, &name.span).ok_or_else(|| self.needs_object(name))?)
    }

    pub(super) fn written_this(&self, qualifier: &[Name], span: &Span) -> Checked<Value> {
        let class = self.qualifying_class(qualifier, span)?;
        let instance = self.instance(class, span).ok_or_else(|| match class == self.class {
            true => self.errors.report(span, "static code has no `this` or `super`"),
            false => {
                let name = self.symbols.class_name(class);
                self.errors.report(span, format!("there is no enclosing instance of `{name}` here"))
            }
        })?;
        Ok(Value::new(self.constructed(instance)?.kind, Type::Class(class), span))
    }

    pub(super) fn written_super(&self, qualifier: &[Name], span: &Span) -> Checked<Value> {
        if self.qualifying_class(qualifier, span)? != self.class {
            return Err(self.errors.unsupported(span, Feature::OuterSuper));
        }
        self.written_this(&[], span)
    }

    fn qualifying_class(&self, qualifier: &[Name], span: &Span) -> Checked<ClassId> {
        if qualifier.is_empty() {
            return Ok(self.class);
        }
        let class = self.symbols.resolve_path(qualifier, self.scope)?;
        if !self.symbols.enclosing(self.scope).any(|outer| outer == class) {
            let message = format!("`{}` is not an enclosing class", self.symbols.class_name(class));
            return Err(self.errors.report(span, message));
        }
        Ok(class)
    }

    /// The enclosing instance for an object of a class, where the source gives none (JLS 15.9.2). A
    /// member class takes the innermost one that inherits it, from among the candidates.
    pub(super) fn implicit_outer(
        &self,
        class: ClassId,
        mut candidates: impl Iterator<Item = ClassId>,
        span: &Span,
    ) -> Checked<Option<Expression>> {
        let symbols = self.symbols;
        let Some(outer) = symbols.outer_instance_class(class) else { return Ok(None) };
        let found = match symbols.is_local(class) {
            true => Some(outer),
            false => candidates.find(|&candidate| symbols.is_subclass(candidate, outer)),
        };
        let Some(instance) = found.and_then(|found| self.instance(found, span)) else {
            let [class, outer] = [class, outer].map(|class| symbols.class_name(class));
            let message = format!(
                "`{class}` needs an enclosing instance of `{outer}`, and there is none here"
            );
            return Err(self.errors.report(span, message));
        };
        if symbols.is_anonymous(class) {
            return Ok(Some(instance.object));
        }
        self.constructed(instance).map(Some)
    }
}
