//! Reads and writes variables: locals, fields and elements.

use super::conversions::Leniency;
use super::locals::Finality;
use super::names::Meaning;
use super::operators::accepts;
use super::value::{BOOLEAN, SHORT, Value};
use super::{Checker, Context, captures, methods};
use crate::front::errors::Checked;
use crate::front::syntax::ast;
use crate::tree::{
    Comparison, Expression, ExpressionKind, FieldId, Operator, Place, Primitive, Span, Type,
};

pub struct Variable {
    pub place: Place,
    pub ty: Type,
    pub also: Vec<Type>,
    pub naming: Naming,
    /// The object through which a static field was named, which is evaluated and dropped.
    pub effect: Option<Expression>,
    pub span: Span,
}

/// How a field was named. The rules for initialisers cover only the plain ways.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    Simple,
    ThroughThis,
    Qualified,
}

impl Variable {
    pub fn new(place: Place, ty: Type, span: &Span) -> Self {
        Variable {
            place,
            ty,
            also: Vec::new(),
            naming: Naming::Qualified,
            effect: None,
            span: span.clone(),
        }
    }
}

impl Place {
    pub(super) fn field(&self) -> Option<FieldId> {
        match *self {
            Place::Static(field) | Place::Field(_, field) => Some(field),
            Place::Local(_) | Place::Element { .. } => None,
        }
    }
}

impl<'a> Checker<'a> {
    pub(super) fn field_variable(
        &mut self,
        field: FieldId,
        object: Option<Expression>,
        naming: Naming,
        span: &Span,
    ) -> Checked<Variable> {
        let (place, effect) = match object {
            Some(object) if !self.program[field].is_static => {
                (Place::Field(object.into(), field), None)
            }
            object => (Place::Static(field), object),
        };
        if naming != Naming::Qualified && self.blank_finals.contains(&field) {
            self.direct_uses.insert(span.bytes.clone());
        }
        Ok(Variable { naming, effect, ..Variable::new(place, self.symbols.field(field).ty?, span) })
    }

    pub(super) fn read(&self, meaning: Meaning, span: &Span) -> Checked<Value> {
        match meaning {
            Meaning::Variable(variable) => self.read_variable(variable),
            Meaning::Value(value) | Meaning::Captured(value) => Ok(value),
            Meaning::Class(class) => {
                let message = format!(
                    "expected a value, found the class `{}`",
                    self.symbols.class_name(class)
                );
                Err(self.errors.report(span, message))
            }
            // The last part of a longer name was meant as a field.
            Meaning::Package(path) => {
                Err(self.symbols.unknown_class(&path[..(path.len() - 1).max(1)], self.scope.file))
            }
        }
    }

    fn read_variable(&self, variable: Variable) -> Checked<Value> {
        self.refuse_forward_reference(&variable)?;
        let Variable { place, ty, also, naming, effect, span } = variable;
        let constant = match (&place, place.field()) {
            (Place::Local(local), _) => self.locals[local.0].constant?,
            (_, Some(field)) => methods::constant(self.symbols, field, self.depth)?,
            _ => None,
        };
        let Some(constant) = constant else {
            return Ok(
                Value { also, ..Value::new(ExpressionKind::Read(place), ty, &span) }.after(effect)
            );
        };
        let effect = match place {
            Place::Field(object, _) if naming != Naming::Simple => Some(null_check(*object)),
            _ => effect,
        };
        Ok(Value::constant(constant, ty, &span).after(effect))
    }

    /// An initialiser may not read, by its simple name, a field that comes later (JLS 8.3.3).
    fn refuse_forward_reference(&self, variable: &Variable) -> Checked<()> {
        if let (Some(start), Some(field)) = (self.initialiser, variable.place.field())
            && let field = &self.program[field]
            && variable.naming == Naming::Simple
            && field.class == self.class
            && field.is_static == (self.context == Context::Static)
            && field.span.bytes.start >= start
        {
            return Err(self.errors.report(
                &variable.span,
                format!("`{}` is used before it is declared", field.name),
            ));
        }
        Ok(())
    }

    /// The left side of an assignment.
    fn writable(&mut self, syntax: &'a ast::Expression) -> Checked<Variable> {
        let variable = match self.meaning(syntax.without_parentheses())? {
            Meaning::Variable(variable) => variable,
            Meaning::Captured(_) => {
                let message = "a class cannot assign a local variable of the code round it";
                return Err(self.errors.advise(&syntax.span, message, captures::REMEDY));
            }
            other => {
                self.read(other, &syntax.span)?;
                return Err(self.errors.report(&syntax.span, "expected a variable"));
            }
        };
        let fixed = match (&variable.place, variable.place.field()) {
            (Place::Local(local), _) => {
                let local = &self.locals[local.0];
                (local.finality == Finality::Assigned).then_some(local.name)
            }
            (_, Some(field)) => {
                let is_plain = variable.naming != Naming::Qualified;
                let is_open =
                    !self.program[field].is_final || is_plain && self.blank_finals.contains(&field);
                (!is_open).then_some(self.program[field].name.as_str())
            }
            _ => None,
        };
        match fixed {
            Some(name) => Err(self
                .errors
                .report(&syntax.span, format!("`{name}` is final, and cannot be assigned"))),
            None => Ok(variable),
        }
    }

    pub(super) fn assignment(
        &mut self,
        left: &'a ast::Expression,
        right: &'a ast::Expression,
        span: &Span,
    ) -> Checked<Value> {
        let (variable, value) = (self.writable(left), self.value(right));
        let (Variable { place, ty, also, effect, .. }, value) = (variable?, value?);
        if let Some(&lacking) =
            also.iter().find(|&&ty| !self.is_convertible(&value, ty, Leniency::Java))
        {
            return Err(self.expected(
                &format!("`{}`", self.symbols.type_name(lacking)),
                value.ty,
                &right.span,
            ));
        }
        let kind = ExpressionKind::Assign(place, self.assign_to(value, ty, &right.span)?.into());
        Ok(Value { also, ..Value::new(kind, ty, span) }.after(effect))
    }

    /// A compound assignment, `++` or `--`.
    pub(super) fn update(
        &mut self,
        left: &'a ast::Expression,
        operator: Operator,
        operand: Checked<Value>,
        gives_old: bool,
        span: &Span,
    ) -> Checked<Value> {
        let (variable, operand) = (self.writable(left)?, operand?);
        self.refuse_forward_reference(&variable)?;
        let Variable { place, ty, effect, .. } = variable;
        if !accepts(operator, ty, operand.ty) {
            return Err(self.refuse_operands(ty, operand.ty, span));
        }
        let kind = ExpressionKind::Update { place, operator, operand: operand.boxed(), gives_old };
        Ok(Value::new(kind, ty, span).after(effect))
    }
}

/// Throws if an object is null, where nothing of it is read: a constant field takes no room.
pub fn null_check(object: Expression) -> Expression {
    if matches!(object.kind, ExpressionKind::This) {
        return object;
    }
    let span = object.span.clone();
    let node = |kind, ty| Box::new(Expression::new(kind, ty, &span));
    let null = || node(ExpressionKind::Null, Type::PrimitiveArray(Primitive::Byte));
    let kind = ExpressionKind::Conditional {
        condition: node(ExpressionKind::Compare(Comparison::Equal, object.into(), null()), BOOLEAN),
        then: node(ExpressionKind::Length(null()), SHORT),
        otherwise: node(ExpressionKind::Constant(0), SHORT),
    };
    *node(kind, SHORT)
}
