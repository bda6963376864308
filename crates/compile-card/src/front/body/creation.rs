//! `new`, and the calls of one constructor by another (JLS 8.8.7 and 15.9).

use super::Checker;
use super::calls::Resolved;
use super::value::Value;
use super::variables::null_check;
use crate::front::errors::Checked;
use crate::front::symbols::{Member, Site};
use crate::front::syntax::ast::{self, LocalClass, Name};
use crate::tree::{Access, ClassId, Expression, ExpressionKind, Place, Span, Type};

impl<'a> Checker<'a> {
    pub(super) fn new_object(
        &mut self,
        ty: &ast::Type,
        arguments: &'a [ast::Expression],
        span: &Span,
    ) -> Checked<Value> {
        let (class, arguments) =
            (self.symbols.resolve_class(ty, self.scope), self.values(arguments));
        let resolved = self.constructor_for_new(class?, arguments, &ty.span)?;
        self.create(resolved, None, span)
    }

    pub(super) fn new_inner(
        &mut self,
        outer: &'a ast::Expression,
        name: &Name,
        arguments: &'a [ast::Expression],
        span: &Span,
    ) -> Checked<Value> {
        let (value, arguments) = (self.value(outer), self.values(arguments));
        let value = value?;
        let Type::Class(site) = value.ty else {
            return Err(self.expected("an object", value.ty, &outer.span));
        };
        let class = self.symbols.member_class(site, name, self.scope)?;
        let outer = self.written_outer(class, value)?;
        let resolved = self.constructor_for_new(class, arguments, &name.span)?;
        self.create(resolved, Some(outer), span)
    }

    pub(super) fn new_anonymous(
        &mut self,
        class: LocalClass,
        arguments: &'a [ast::Expression],
        span: &Span,
    ) -> Checked<Value> {
        let (symbols, arguments) = (self.symbols, self.values(arguments)?);
        let class = symbols.class(self.class).locals[class.0];
        let (declared, name) = (&self.program[class], &self.program[class].span);
        if !declared.interfaces.is_empty() && !arguments.is_empty() {
            return Err(self
                .errors
                .report(name, "an interface has no constructor to take arguments"));
        }
        let site = Site { class: declared.superclass.unwrap_or(symbols.object()), is_super: true };
        let is_accessible =
            |method| symbols.can_access(symbols.inside(class), symbols.method_member(method), site);
        let choice =
            self.choose(symbols.constructors(site.class), is_accessible, &arguments, name)?;
        let (super_constructor, arguments) = self.pass(choice, arguments, name);
        let throws = self.place_class(class, Some(super_constructor)).throws.get();
        self.may_throw(throws.cloned().unwrap_or_default(), name);
        self.create((symbols.constructors(class)[0], arguments), None, span)
    }

    fn constructor_for_new(
        &mut self,
        class: ClassId,
        arguments: Checked<Vec<Value>>,
        span: &Span,
    ) -> Checked<Resolved> {
        if self.program[class].is_abstract {
            let name = self.symbols.class_name(class);
            let message = format!("`{name}` is abstract, so `new` cannot make one");
            return Err(self.errors.report(span, message));
        }
        // To `new`, a protected constructor is one of its package (JLS 6.6.2.2).
        let is_accessible = |method| {
            let member = self.symbols.method_member(method);
            let access =
                if member.access == Access::Protected { Access::Package } else { member.access };
            self.symbols.can_access(self.scope, Member { access, ..member }, Site::of(class))
        };
        let arguments = arguments?;
        let choice =
            self.choose(self.symbols.constructors(class), is_accessible, &arguments, span)?;
        Ok(self.pass(choice, arguments, span))
    }

    fn create(
        &mut self,
        (constructor, arguments): Resolved,
        outer: Option<Expression>,
        span: &Span,
    ) -> Checked<Value> {
        let class = self.program[constructor].class;
        let outer = match outer {
            None => self.implicit_outer(class, self.symbols.enclosing(self.scope), span)?,
            written => written,
        };
        let captured = self.captured_values(class, span)?;
        let arguments = outer.into_iter().chain(arguments).chain(captured).collect();
        Ok(Value::new(ExpressionKind::New { constructor, arguments }, Type::Class(class), span))
    }

    /// `this(...)` or `super(...)`, or if neither is written, `super()` at the constructor's name.
    pub(super) fn constructor_call(
        &mut self,
        class: ClassId,
        call: Option<&'a ast::ConstructorCall>,
        name: &Span,
    ) -> Checked<Expression> {
        let (arguments, span) = call.map_or((&[][..], name), |call| (&call.arguments, &call.span));
        let outer = call.and_then(|call| call.outer.as_ref()).map(|outer| {
            let value = self.value(outer)?;
            self.written_outer(class, value)
        });
        let (arguments, site) = (self.values(arguments)?, Site { class, is_super: true });
        let resolved = self.resolve(self.symbols.constructors(class), &[site], arguments, span)?;
        self.chain(resolved, outer.transpose()?, span)
    }

    /// Calls another constructor on this object.
    pub(super) fn chain(
        &mut self,
        (constructor, arguments): Resolved,
        outer: Option<Expression>,
        span: &Span,
    ) -> Checked<Expression> {
        let class = self.program[constructor].class;
        let outer = match outer {
            None if class == self.class => {
                let field = self.symbols.class(class).outer_field;
                field.map(|field| self.read_hidden(self.this(span), field))
            }
            None => self.implicit_outer(class, self.symbols.enclosing(self.scope).skip(1), span)?,
            written => written,
        };
        let captured = self.captured_values(class, span)?;
        let arguments = outer.into_iter().chain(arguments).chain(captured).collect();
        Ok(self.invoke((constructor, arguments), Some(self.this(span)), false, span).expression)
    }

    /// What stands before `.new` or `.super`. If it is null, it throws before the arguments are evaluated.
    fn written_outer(&mut self, class: ClassId, outer: Value) -> Checked<Expression> {
        let span = &outer.span().clone();
        let Some(wanted) = self.symbols.outer_instance_class(class) else {
            let name = self.symbols.class_name(class);
            return Err(self.errors.report(span, format!("`{name}` has no enclosing instance")));
        };
        let ty = Type::Class(wanted);
        let (outer, saved) = (self.assign_to(outer, ty, span)?, self.temporary(Ok(ty), span));
        let save = ExpressionKind::Assign(Place::Local(saved), outer.into());
        let check = null_check(Expression::new(save, ty, span));
        let kind = ExpressionKind::Then(check.into(), Expression::local(saved, ty, span).into());
        Ok(Expression::new(kind, ty, span))
    }
}
