//! Local variables and parameters.

use super::Checker;
use super::value::{Java, Value};
use super::variables::Variable;
use crate::front::errors::Checked;
use crate::front::syntax::ast::{self, BaseType, Modifiers, Name};
use crate::front::unsupported::Feature;
use crate::tree::{ClassId, Expression, LocalId, Place, Span, Statement, Type};

pub struct Local<'a> {
    /// Empty for one that the compiler made.
    pub name: &'a str,
    /// `Void` while the initialiser of a `var` is being checked.
    pub ty: Checked<Type>,
    /// The other types of a `var`, as in [`Value`].
    pub also: Vec<Type>,
    pub finality: Finality,
    pub constant: Checked<Option<i32>>,
    /// What it may hold, if it is the parameter of a `catch` and is never assigned (JLS 11.2.2).
    pub caught: Option<Vec<ClassId>>,
    /// Where a class first uses it, which makes it effectively final.
    pub captured_at: Option<Span>,
    /// Where it is declared in the file.
    pub offset: usize,
    /// How many loops its declaration is in.
    pub loops: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Finality {
    Variable,
    /// Final, and declared without a value.
    Blank,
    /// Final, and given its value where it is declared.
    Assigned,
}

impl Finality {
    pub fn of_assigned(modifiers: Modifiers) -> Self {
        if modifiers.contains(Modifiers::FINAL) { Finality::Assigned } else { Finality::Variable }
    }
}

impl ast::Type {
    pub(super) fn is_inferred(&self) -> bool {
        matches!(self.base, Ok(BaseType::Inferred)) && !self.is_array
    }
}

impl<'a> Checker<'a> {
    pub(super) fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.visible.len();
        let result = check(self);
        self.visible.truncate(outer);
        result
    }

    pub(super) fn find_local(&self, name: &str) -> Option<LocalId> {
        self.visible.iter().rev().copied().find(|local| self.locals[local.0].name == name)
    }

    pub(super) fn temporary(&mut self, ty: Checked<Type>, span: &Span) -> LocalId {
        self.locals.push(Local {
            name: "",
            ty,
            also: Vec::new(),
            finality: Finality::Variable,
            constant: Ok(None),
            caught: None,
            captured_at: None,
            offset: span.bytes.start,
            loops: self.loops_open(),
        });
        LocalId(self.locals.len() - 1)
    }

    pub(super) fn declare(
        &mut self,
        name: &'a Name,
        ty: Checked<Type>,
        finality: Finality,
    ) -> LocalId {
        if self.find_local(&name.text).is_some() {
            self.errors.report(&name.span, format!("`{}` is already declared", name.text));
        }
        let id = self.temporary(ty, &name.span);
        let local = &mut self.locals[id.0];
        (local.name, local.finality) = (&name.text, finality);
        self.visible.push(id);
        id
    }

    pub(super) fn local_variable(&self, id: LocalId, name: &Name) -> Checked<Variable> {
        let local = &self.locals[id.0];
        let ty = self.declared_type(local.ty, name)?;
        Ok(Variable { also: local.also.clone(), ..Variable::new(Place::Local(id), ty, &name.span) })
    }

    pub(super) fn declared_type(&self, ty: Checked<Type>, name: &Name) -> Checked<Type> {
        match ty? {
            Type::Void => {
                Err(self.errors.report(&name.span, "a `var` cannot be used in its own initialiser"))
            }
            ty => Ok(ty),
        }
    }

    /// There is no statement for a constant, or for a variable without a value.
    pub(super) fn local_declaration(
        &mut self,
        syntax: &'a ast::Variable,
    ) -> Checked<Option<Statement>> {
        let finality = Finality::of_assigned(syntax.modifiers);
        let Some(value) = &syntax.value else {
            let ty = self.symbols.resolve_type(&syntax.ty, self.scope);
            self.declare(
                &syntax.name,
                ty,
                if finality == Finality::Assigned { Finality::Blank } else { finality },
            );
            return Ok(None);
        };
        let is_inferred = syntax.ty.is_inferred();
        let ty = if is_inferred {
            Ok(Type::Void)
        } else {
            self.symbols.resolve_type(&syntax.ty, self.scope)
        };
        let id = self.declare(&syntax.name, ty, finality);
        let value = if is_inferred { self.infer(id, value) } else { self.converted(value, ty) };
        let local = &mut self.locals[id.0];
        if finality == Finality::Assigned {
            local.constant =
                value.as_ref().map(Expression::as_constant).map_err(|&reported| reported);
        }
        let (ty, value) = (local.ty?, value?);
        Ok(local
            .constant?
            .is_none()
            .then(|| Statement::assign(Place::Local(id), ty, value, &syntax.name.span)))
    }

    fn infer(&mut self, id: LocalId, syntax: &'a ast::Expression) -> Checked<Expression> {
        let value = self.value(syntax).and_then(|value| match value {
            Value { ty: Type::Null, .. } => {
                Err(self.errors.report(&syntax.span, "`null` gives `var` no type"))
            }
            Value { java: Java::Char, .. } => {
                Err(self.errors.unsupported(&syntax.span, Feature::Char))
            }
            value => Ok(value),
        });
        let local = &mut self.locals[id.0];
        local.ty = value.as_ref().map(Value::java_type).map_err(|&reported| reported);
        let Value { expression, also, .. } = value?;
        local.also = also;
        Ok(expression)
    }
}
