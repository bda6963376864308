//! Calls, `new` and `super()`.

use mote_isa::js::Helper;
use mote_isa::js::Instruction::*;
use oxc::ast::ast::*;
use oxc::span::{GetSpan, Span};

use super::literals::Item;
use super::places::{Member, Place};
use super::{Lowering, Value};
use crate::constant::Constant;
use crate::ir::{MAX_LIST, Register};
use crate::modules::FileId;
use crate::scopes::{Storage, Ties, hidden, lent_arguments};

pub enum Arguments {
    Listed(Vec<Register>),
    InArray(Register),
}

#[derive(Clone, Copy)]
pub struct Callee {
    pub function: Register,
    pub this: Option<Register>,
}

impl<'a> Lowering<'_, 'a> {
    pub(super) fn call(&mut self, it: &'a CallExpression<'a>) -> Value {
        if it.callee.is_super() {
            return self.super_call(it).into();
        }
        if let Some(site) = self.scopes.eval_site(self.position.file, it.span) {
            return self.direct_eval(it, site).into();
        }
        if let Some(spawn) = self.file().spawns.iter().find(|spawn| spawn.span == it.span) {
            return self.spawn(it, spawn.worker).into();
        }
        if let Some(result) = self.library_call(it) {
            return result;
        }
        let callee = match it.callee.without_parentheses().as_member_expression() {
            Some(member) => match self.member_place(member) {
                Place::Property { object, member: Member::Named(key), span }
                    if !it.optional
                        && self.are_plain(&it.arguments)
                        && (self.function().ties != Ties::OnDemand
                            || lent_arguments(it).is_none()) =>
                {
                    let values: Vec<_> =
                        it.arguments.iter().map(|it| self.value(it.to_expression())).collect();
                    let arguments = self.in_registers(values);
                    self.at(span);
                    return self.compute(|to| CallMethod { to, object, key, arguments }).into();
                }
                place => self.method(&place),
            },
            None => self.callee(&it.callee),
        };
        self.leave_chain_if(it.optional, callee.function);
        let arguments = self.arguments(it.arguments.iter().map(Item::from));
        if let (Some(position), Arguments::Listed(list)) = (lent_arguments(it), &arguments) {
            self.lend_arguments(callee, list[position]);
        }
        self.at(call_site(&it.callee));
        self.invoke(callee, arguments).into()
    }

    /// The worker's entry function takes the place of its path.
    fn spawn(&mut self, it: &'a CallExpression<'a>, worker: FileId) -> Register {
        let callee = self.callee(&it.callee);
        self.leave_chain_if(it.optional, callee.function);
        let (function, scope) =
            (self.output.linkage.workers[&worker], self.copy(Constant::Undefined));
        let entry = Value::from(self.compute(|to| NewClosure { to, function, scope }));
        let others = it.arguments.iter().skip(1).map(Item::from);
        let arguments = self.arguments([Item::Ready(entry)].into_iter().chain(others));
        self.at(call_site(&it.callee));
        self.invoke(callee, arguments)
    }

    /// Whether no getter could tell if these were evaluated before or after it.
    fn are_plain(&self, arguments: &[Argument]) -> bool {
        let is_plain =
            |argument: &Argument| argument.as_expression().is_some_and(|it| self.is_plain(it));
        arguments.len() <= MAX_LIST && arguments.iter().all(is_plain)
    }

    fn is_plain(&self, expression: &Expression) -> bool {
        let is_plain_name = |name: &str, span: Span| {
            let lookup = self.scopes.lookup(self.scope, name);
            lookup.withs.is_empty()
                && lookup.binding.map_or(Constant::of_global(name).is_some(), |id| {
                    let binding = &self.scopes.bindings[id];
                    let is_fixed =
                        binding.kind.is_lexical() && !binding.is_assigned || name == hidden::THIS;
                    !self.scopes.needs_check(id, self.scope, span.start)
                        && (binding.storage == Storage::Register
                            || is_fixed
                            || binding.constant.is_some())
                })
        };
        match expression {
            Expression::Identifier(it) => is_plain_name(&it.name, it.span),
            Expression::ThisExpression(it) => is_plain_name(hidden::THIS, it.span),
            Expression::UnaryExpression(it) => matches!(it.argument, Expression::NumericLiteral(_)),
            other => other.is_literal() || other.is_function(),
        }
    }

    fn method(&mut self, place: &Place) -> Callee {
        let this = match *place {
            Place::Property { object: this, .. }
            | Place::Private { object: this, .. }
            | Place::Super { this, .. } => Some(this),
            Place::Name(ref name) => name.holder.map(|it| self.this_of_holder(it, &name.lookup)),
            Place::Declared(_) => None,
        };
        let function = self.read(place);
        Callee { function: self.in_register(function), this }
    }

    pub(super) fn callee(&mut self, expression: &'a Expression<'a>) -> Callee {
        let place = match expression.without_parentheses() {
            Expression::Identifier(it) => Place::Name(self.name(it.name.as_str(), it.span)),
            // `(a?.b)()` still passes `a`.
            Expression::ChainExpression(it)
                if let Some(member) = it.expression.as_member_expression() =>
            {
                let object = self.copy(Constant::Undefined);
                let function = self.chain(Constant::Undefined, |this| {
                    let place = this.member_place(member);
                    let method = this.method(&place);
                    this.move_to(object, method.this.unwrap_or(object));
                    method.function.into()
                });
                return Callee { function, this: Some(object) };
            }
            other => match other.as_member_expression() {
                Some(member) => self.member_place(member),
                None => return Callee { function: self.register(other), this: None },
            },
        };
        self.method(&place)
    }

    pub(super) fn arguments(&mut self, items: impl IntoIterator<Item = Item<'a>>) -> Arguments {
        let items: Vec<_> = items.into_iter().collect();
        if items.len() > MAX_LIST || items.iter().any(Item::is_spread) {
            return Arguments::InArray(self.array(items));
        }
        Arguments::Listed(self.list(items))
    }

    pub(super) fn invoke(
        &mut self,
        Callee { function: callee, this }: Callee,
        arguments: Arguments,
    ) -> Register {
        match (arguments, this) {
            (Arguments::Listed(arguments), None) => {
                self.compute(|to| Call { to, callee, arguments })
            }
            (Arguments::Listed(arguments), Some(this)) => {
                self.compute(|to| CallWith { to, callee, this, arguments })
            }
            (Arguments::InArray(array), this) => {
                let this = this.unwrap_or_else(|| self.copy(Constant::Undefined));
                self.compute(|to| Apply { to, callee, this, array })
            }
        }
    }

    pub(super) fn construct(
        &mut self,
        callee: Register,
        new_target: Register,
        arguments: Arguments,
    ) -> Register {
        self.compute(|to| match arguments {
            Arguments::Listed(arguments) if new_target == callee => New { to, callee, arguments },
            Arguments::Listed(arguments) => NewWith { to, callee, new_target, arguments },
            Arguments::InArray(array) => Construct { to, callee, new_target, array },
        })
    }

    pub(super) fn new_expression(&mut self, it: &'a NewExpression<'a>) -> Register {
        let callee = self.register(&it.callee);
        let arguments = self.arguments(it.arguments.iter().map(Item::from));
        self.at(it.span);
        self.construct(callee, callee, arguments)
    }

    fn super_call(&mut self, it: &'a CallExpression<'a>) -> Register {
        let class = self.read_hidden(hidden::OWN_CLASS, it.span);
        let parent = self.compute(|to| SuperOf { to, home: class });
        let arguments = self.arguments(it.arguments.iter().map(Item::from));
        let new_target = self.read_hidden(hidden::NEW_TARGET, it.span);
        let object = self.construct(parent, new_target, arguments);

        let binding = self.binding(hidden::THIS);
        let value = self.load(binding);
        self.skipping(
            |target| JumpIfHole { value, target },
            |this| {
                this.call_helper(Helper::ThrowSecondSuper, &[]);
            },
        );
        self.initialize(binding, object);
        self.define_fields(self.scopes.bindings[binding].scope, object);
        object
    }
}

/// In a chain of calls over several lines, each is on the line of its method's name.
pub fn call_site(callee: &Expression) -> Span {
    match callee {
        Expression::StaticMemberExpression(it) => it.property.span,
        _ => Span::empty(callee.span().end - 1),
    }
}
