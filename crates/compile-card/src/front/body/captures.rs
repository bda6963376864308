//! Local and anonymous classes, and the variables that they capture.
//!
//! To make an object of one, code must know what the class captures, which shows only once the class has
//! been checked. So it is checked twice. A survey, where it is declared, notes each variable that it
//! uses and drops the trees. Its own turn comes later, when it has a hidden field for each.

use std::cell::OnceCell;

use super::locals::Local;
use super::value::Value;
use super::{Checker, Context, methods};
use crate::front::errors::Checked;
use crate::front::symbols::{OuterVariable, Surroundings, Symbols};
use crate::front::syntax::ast::{LocalClass, Name};
use crate::tree::{ClassId, Expression, ExpressionKind, MethodId, Span, Statement, Type};

pub const REMEDY: &str = "use a copy that never changes, or keep the value in a field or an array";

const IN_SCOPE: &str = "a variable is in scope wherever a class that captures it is";

fn survey(symbols: &Symbols, class: ClassId) {
    for &field in &symbols.program[class].fields {
        _ = methods::constant(symbols, field, 0);
    }
    for &method in &symbols.program[class].methods {
        methods::body(symbols, method);
    }
    methods::static_initialiser(symbols, class);
    for member in symbols.member_classes(class) {
        survey(symbols, member);
    }
}

impl<'a> Checker<'a> {
    /// It reads what the class captures, since each must have its value by here (JLS 8.1.3).
    pub(super) fn local_class(&mut self, class: LocalClass) -> Checked<Statement> {
        let class = self.symbols.class(self.class).locals[class.0];
        self.place_class(class, None);
        let reads = self.captured_values(class, &self.program[class].span)?;
        Ok(Statement::Block(reads.into_iter().map(Statement::Expression).collect()))
    }

    /// Notes what a class that is declared here can see, and surveys it.
    pub(super) fn place_class(
        &self,
        class: ClassId,
        super_constructor: Option<MethodId>,
    ) -> &'a Surroundings {
        // An initialiser is checked once for each constructor.
        if let Some(surroundings) = self.symbols.surroundings(class) {
            return surroundings;
        }
        let variable = |local: &Local| OuterVariable {
            name: local.name.into(),
            ty: local.ty,
            also: local.also.clone(),
            constant: local.constant,
            captured_at: OnceCell::new(),
        };
        let surroundings = self.symbols.class(class).surroundings.get_or_init(|| Surroundings {
            variables: self.visible.iter().map(|local| variable(&self.locals[local.0])).collect(),
            is_unconstructed: self.context == Context::Unconstructed,
            super_constructor,
            throws: OnceCell::new(),
        });
        survey(self.symbols, class);
        surroundings
    }

    /// The value of a variable that an enclosing class, the holder, can see.
    pub(super) fn capture(
        &self,
        holder: ClassId,
        variable: &OuterVariable,
        name: &Name,
    ) -> Checked<Value> {
        let (ty, span) = (self.declared_type(variable.ty, name)?, &name.span);
        let Some(holding) = self.instance(holder, span) else {
            let message = format!("static code cannot use the local variable `{}`", name.text);
            return Err(self.errors.report(span, message));
        };
        if let Some(constant) = variable.constant? {
            return Ok(Value::constant(constant, ty, span));
        }
        variable.captured_at.get_or_init(|| span.clone());
        let kind = match self.symbols.captured_field(holder, &name.text) {
            Some(field) => self.read_hidden(holding.object, field).kind,
            // This is the survey, whose trees are dropped.
            None => ExpressionKind::Null,
        };
        Ok(Value { also: variable.also.clone(), ..Value::new(kind, ty, span) })
    }

    /// The last arguments of a constructor of this class.
    pub(super) fn captured_values(
        &mut self,
        class: ClassId,
        span: &Span,
    ) -> Checked<Vec<Expression>> {
        let symbols = self.symbols;
        let home = symbols.class(class).outer;
        // In another class than its home, the variables are those that this side has captured.
        let holder = symbols.enclosing(self.scope).find(|&it| symbols.class(it).outer == home);
        let value = |(name, ty): (Name, Checked<Type>)| match holder {
            Some(holder) => {
                let variable = symbols.outer_variable(holder, &name.text).expect(IN_SCOPE);
                let name = Name { span: span.clone(), ..name };
                Ok(self.capture(holder, variable, &name)?.expression)
            }
            None => {
                let local = self.find_local(&name.text).expect(IN_SCOPE);
                self.locals[local.0].captured_at.get_or_insert_with(|| name.span.clone());
                Ok(Expression::local(local, ty?, &name.span))
            }
        };
        symbols.captures(class).into_iter().map(value).collect()
    }
}
