//! What the specification calls references: things that are evaluated once, then read or written.

use mote_isa::js::Helper;
use mote_isa::js::Instruction::*;
use mote_isa::well_known;
use mote_package::Key;
use oxc::ast::ast::*;
use oxc::span::{GetSpan, Span};

use super::names::Name;
use super::{Lowering, Value};
use crate::call_targets;
use crate::constant::{Constant, units};
use crate::ir::Register;
use crate::scopes::{BindingId, hidden};

const LENGTH: Key = well_known::name("length");

#[derive(Clone, Copy)]
pub enum Member {
    Named(Key),
    Keyed(Register),
}

pub enum Place<'a> {
    Name(Name<'a>),
    /// A binding at its declaration.
    Declared(BindingId),
    Property {
        object: Register,
        member: Member,
        span: Span,
    },
    Private {
        object: Register,
        name: &'a PrivateIdentifier<'a>,
    },
    Super {
        base: Register,
        member: Member,
        this: Register,
        span: Span,
    },
}

impl<'a> Lowering<'_, 'a> {
    pub(super) fn member(&mut self, key: Value) -> Member {
        match key {
            Value::Constant(Constant::Symbol(key)) => Member::Named(key),
            // A typed array answers for every numeric key, index or not.
            Value::Constant(Constant::String(units))
                if !units
                    .first()
                    .is_some_and(|&it| it == u16::from(b'-') || (0x30..=0x39).contains(&it)) =>
            {
                let key = self.key(&units);
                if !key.is_well_known() && self.is_library() {
                    self.output.writer.pooled_names.insert(String::from_utf16_lossy(&units));
                }
                if !key.is_well_known() && self.is_guest() {
                    return Member::Keyed(self.compute(|to| LoadKey { to, key }));
                }
                Member::Named(key)
            }
            Value::Constant(constant) => {
                let index = constant.array_index().map(|index| Constant::Number(index.into()));
                Member::Keyed(self.copy(index.unwrap_or(constant)))
            }
            Value::Register(register) => Member::Keyed(register),
        }
    }

    pub(super) fn get(&mut self, object: Register, member: Member) -> Register {
        self.compute(|to| match member {
            Member::Named(LENGTH) => GetLength { to, object },
            Member::Named(key) => GetNamed { to, object, key },
            Member::Keyed(key) => GetKeyed { to, object, key },
        })
    }

    pub(super) fn set(&mut self, object: Register, member: Member, value: Value) {
        let value = self.in_register(value);
        self.emit(match member {
            Member::Named(key) => SetNamed { object, key, value },
            Member::Keyed(key) => SetKeyed { object, key, value },
        });
    }

    pub(super) fn define(&mut self, object: Register, key: Value, value: Value) {
        let (value, member) = (self.in_register(value), self.member(key));
        self.emit(match member {
            Member::Named(key) => DefineNamed { object, key, value },
            Member::Keyed(key) => DefineKeyed { object, key, value },
        });
    }

    /// The key, and where an error in using it is reported.
    fn member_key(&mut self, member: &'a MemberExpression<'a>) -> (Value, Span) {
        match member {
            MemberExpression::StaticMemberExpression(it) => {
                (Constant::String(units(&it.property.name)).into(), it.property.span)
            }
            MemberExpression::ComputedMemberExpression(it) => {
                (self.value(&it.expression), it.expression.span())
            }
            MemberExpression::PrivateFieldExpression(it) => (self.unsupported(it.span), it.span),
        }
    }

    fn member_object(&mut self, member: &'a MemberExpression<'a>) -> Register {
        let object = self.register(member.object());
        self.leave_chain_if(member.optional(), object);
        object
    }

    pub(super) fn member_place(&mut self, member: &'a MemberExpression<'a>) -> Place<'a> {
        if let Expression::Super(it) = member.object() {
            let this = self.read_hidden(hidden::THIS, it.span);
            let (key, span) = self.member_key(member);
            let (member, home) = (self.member(key), self.read_hidden(hidden::HOME, it.span));
            let base = self.compute(|to| SuperOf { to, home });
            return Place::Super { base, member, this, span };
        }
        let object = self.member_object(member);
        if let MemberExpression::PrivateFieldExpression(it) = member {
            return Place::Private { object, name: &it.field };
        }
        let (key, span) = self.member_key(member);
        Place::Property { object, member: self.member(key), span }
    }

    pub(super) fn place(&mut self, target: &'a SimpleAssignmentTarget<'a>) -> Place<'a> {
        if let Some(call) = call_targets::call_of(target) {
            self.effect(call);
            let (object, span) = (self.call_helper(Helper::ThrowCallTarget, &[]), call.span());
            return Place::Property { object, member: Member::Named(well_known::EMPTY), span };
        }
        match (target, target.as_member_expression()) {
            (SimpleAssignmentTarget::AssignmentTargetIdentifier(it), _) => {
                Place::Name(self.name(it.name.as_str(), it.span))
            }
            (_, Some(member)) => self.member_place(member),
            _ => {
                self.unsupported(target.span());
                Place::Declared(self.binding(hidden::THIS))
            }
        }
    }

    /// A place that is both read and written, whose key must be converted only once.
    pub(super) fn place_to_update(&mut self, target: &'a SimpleAssignmentTarget<'a>) -> Place<'a> {
        let mut place = self.place(target);
        if let Place::Property { object: value, member: Member::Keyed(key), span } = place {
            // Reading from null or undefined throws before the key is converted.
            self.at(span);
            self.skipping(
                |target| JumpUnlessNullish { value, target },
                |this| {
                    let value = this.get(value, Member::Keyed(key));
                    this.emit(Throw { value });
                },
            );
        }
        if let Place::Property { member: Member::Keyed(key), .. }
        | Place::Super { member: Member::Keyed(key), .. } = &mut place
        {
            let value = *key;
            *key = self.compute(|to| ToKey { to, value });
        }
        place
    }

    pub(super) fn read(&mut self, place: &Place) -> Value {
        match *place {
            Place::Name(ref name) => self.read_identifier(name),
            Place::Declared(binding) => self.load(binding).into(),
            Place::Property { object, member, span } => {
                self.at(span);
                self.get(object, member).into()
            }
            Place::Private { object, name } => self.get_private(object, name).into(),
            Place::Super { base, member, this, span } => {
                self.at(span);
                Value::from(match member {
                    Member::Named(key) => self.compute(|to| GetSuper { to, base, key, this }),
                    Member::Keyed(key) => self.call_helper(Helper::GetSuper, &[base, key, this]),
                })
            }
        }
    }

    /// Gives the value again, from wherever it is cheapest to keep.
    pub(super) fn write(&mut self, place: &Place, value: Value) -> Value {
        match *place {
            Place::Name(ref name) => return self.write_identifier(name, value),
            Place::Declared(binding) => self.initialize(binding, value.clone()),
            Place::Property { object, member, span } => {
                self.at(span);
                self.set(object, member, value.clone());
            }
            Place::Private { object, name } => self.set_private(object, name, value.clone()),
            Place::Super { base, member, this, span } => {
                let key = match member {
                    Member::Named(key) => self.compute(|to| LoadKey { to, key }),
                    Member::Keyed(key) => key,
                };
                let value = self.in_register(value.clone());
                let strict = self.copy(Constant::Boolean(self.is_strict()));
                self.at(span);
                self.call_helper(Helper::SetSuper, &[base, key, value, this, strict]);
            }
        }
        value
    }

    pub(super) fn delete(&mut self, operand: &'a Expression<'a>) -> Value {
        let operand = operand.without_parentheses();
        if let Some(member) = operand.as_member_expression() {
            return self.delete_member(member);
        }
        match operand {
            Expression::Identifier(it) => self.delete_identifier(it),
            Expression::ChainExpression(it)
                if let Some(member) = it.expression.as_member_expression() =>
            {
                self.chain(Constant::Boolean(true), |this| this.delete_member(member)).into()
            }
            _ => {
                self.effect(operand);
                Constant::Boolean(true).into()
            }
        }
    }

    fn delete_member(&mut self, member: &'a MemberExpression<'a>) -> Value {
        if member.object().is_super() {
            self.member_place(member);
            return self.call_helper(Helper::ThrowSuperDelete, &[]).into();
        }
        let object = self.member_object(member);
        let (key, span) = self.member_key(member);
        let key = self.in_register(key);
        self.at(span);
        self.compute(|to| Delete { to, object, key }).into()
    }
}
