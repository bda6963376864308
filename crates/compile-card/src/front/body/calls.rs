//! Calls of methods (JLS 15.12).

use super::Checker;
use super::conversions::widen;
use super::names::Qualifier;
use super::overloads::Choice;
use super::value::Value;
use crate::front::errors::Checked;
use crate::front::symbols::Site;
use crate::front::syntax::ast::{self, Name};
use crate::tree::{Access, Dispatch, Expression, ExpressionKind, MethodId, MethodKind, Span, Type};

/// The method that a call means, and its arguments.
pub type Resolved = (MethodId, Vec<Expression>);

impl<'a> Checker<'a> {
    pub(super) fn call(
        &mut self,
        object: Option<&'a ast::Expression>,
        name: &Name,
        arguments: &'a [ast::Expression],
    ) -> Checked<Value> {
        let qualifier = object.map(|object| self.qualifier(object)).transpose();
        let arguments = self.values(arguments);
        match qualifier? {
            Some(qualifier) => self.qualified_call(qualifier, name, arguments),
            None => self.simple_call(name, arguments),
        }
    }

    fn can_call(&self, method: MethodId, site: Site) -> bool {
        self.symbols.can_access(self.scope, self.symbols.method_member(method), site)
    }

    /// The innermost class that has a method of the name shadows all others, whatever their parameters.
    fn simple_call(&mut self, name: &Name, arguments: Checked<Vec<Value>>) -> Checked<Value> {
        let (symbols, file) = (self.symbols, self.scope.file);
        let mut denied = None;
        for class in symbols.enclosing(self.scope) {
            let (candidates, site) = (symbols.methods_named(class, &name.text), Site::of(class));
            if candidates.iter().any(|&method| self.can_call(method, site)) {
                let (method, arguments) =
                    self.resolve(&candidates, &[site], arguments?, &name.span)?;
                let is_static = self.program[method].kind == MethodKind::Static;
                let receiver = (!is_static).then(|| self.implicit_this(class, name)).transpose()?;
                return Ok(self.invoke((method, arguments), receiver, false, &name.span));
            }
            denied = denied.or(candidates.first().copied());
        }
        let imported = |on_demand| {
            let sources = symbols.static_sources(name, file, on_demand).into_iter();
            Vec::from_iter(sources.flat_map(|class| symbols.imported_methods(class, name, file)))
        };
        let candidates = Some(imported(false))
            .filter(|named| !named.is_empty())
            .unwrap_or_else(|| imported(true));
        if !candidates.is_empty() {
            let sites = Vec::from_iter(
                candidates.iter().map(|&method| Site::of(self.program[method].class)),
            );
            let resolved = self.resolve(&candidates, &sites, arguments?, &name.span)?;
            return Ok(self.invoke(resolved, None, false, &name.span));
        }
        Err(match denied {
            Some(method) => {
                symbols.deny(&name.span, &symbols.signature(method), self.program[method].access)
            }
            None => symbols.blame_import(name, file).unwrap_or_else(|| {
                self.errors.report(&name.span, format!("cannot find the method `{}`", name.text))
            }),
        })
    }

    fn qualified_call(
        &mut self,
        qualifier: Qualifier,
        name: &Name,
        arguments: Checked<Vec<Value>>,
    ) -> Checked<Value> {
        let (symbols, sites) = (self.symbols, &qualifier.sites);
        let candidates = Vec::from_iter(
            sites.iter().flat_map(|site| symbols.methods_named(site.class, &name.text)),
        );
        if candidates.is_empty() {
            return Err(self.no_member(&qualifier, "method", name));
        }
        let resolved = self.resolve(&candidates, sites, arguments?, &name.span)?;
        let (method, is_super) = (&self.program[resolved.0], sites[0].is_super);
        let refuse = |fault| {
            Err(self
                .errors
                .report(&name.span, format!("`{}` {fault}", symbols.signature(resolved.0))))
        };
        match (method.kind, qualifier.object) {
            (MethodKind::Static, Some(_)) if self.program[method.class].is_interface => {
                refuse("is static, and must be called through the name of its interface")
            }
            (MethodKind::Static, effect) => {
                Ok(self.invoke(resolved, None, false, &name.span).after(effect))
            }
            (_, None) => Err(self.needs_object(name)),
            _ if is_super && method.is_abstract => refuse("is abstract, so `super` cannot call it"),
            (_, Some(mut receiver)) => {
                // Of the several types of a conditional, the first may not be the one with the method.
                if !symbols.is_subtype(receiver.ty, Type::Class(method.class)) {
                    receiver = widen(receiver, Type::Class(method.class));
                }
                Ok(self.invoke(resolved, Some(receiver), is_super, &name.span))
            }
        }
    }

    pub(super) fn resolve(
        &mut self,
        candidates: &[MethodId],
        sites: &[Site],
        arguments: Vec<Value>,
        span: &Span,
    ) -> Checked<Resolved> {
        let is_accessible = |method| sites.iter().any(|&site| self.can_call(method, site));
        let choice = self.choose(candidates, is_accessible, &arguments, span)?;
        Ok(self.pass(choice, arguments, span))
    }

    pub(super) fn pass(
        &mut self,
        Choice { method, throws }: Choice,
        arguments: Vec<Value>,
        span: &Span,
    ) -> Resolved {
        self.may_throw(throws, span);
        let pairs = arguments.into_iter().zip(&self.program[method].parameters);
        (method, pairs.map(|(value, &ty)| self.narrow(value, ty)).collect())
    }

    pub(super) fn invoke(
        &self,
        (method, arguments): Resolved,
        receiver: Option<Expression>,
        is_super: bool,
        span: &Span,
    ) -> Value {
        let callee = &self.program[method];
        let dispatch = match callee.kind {
            MethodKind::Instance if callee.access == Access::Private => Dispatch::Direct,
            MethodKind::Instance if is_super => Dispatch::Super,
            MethodKind::Instance => Dispatch::Virtual,
            _ => Dispatch::Direct,
        };
        let kind =
            ExpressionKind::Call { method, dispatch, receiver: receiver.map(Box::new), arguments };
        Value::new(kind, callee.result, span)
    }
}
