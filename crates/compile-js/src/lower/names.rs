//! Identifiers, which the object of a `with` or an `eval`'s variables may claim before any binding.

use mote_isa::js::Helper;
use mote_isa::js::Instruction::*;
use oxc::ast::ast::{Expression, IdentifierReference};
use oxc::span::Span;

use super::{Lowering, Value};
use crate::constant::Constant;
use crate::ir::Register;
use crate::scopes::{Lookup, ScopeId, Storage};

pub struct Name<'a> {
    name: &'a str,
    span: Span,
    pub lookup: Lookup,
    /// Inside `with`: the object that has the name, or undefined.
    pub holder: Option<Register>,
}

impl<'a> Lowering<'_, 'a> {
    pub(super) fn name(&mut self, name: &'a str, span: Span) -> Name<'a> {
        let lookup = self.scopes.lookup(self.scope, name);
        let holder = (!lookup.withs.is_empty()).then(|| {
            let (holder, target) = (self.code.new_register(), self.label());
            let key = self.copy(Constant::text(name));
            self.at(span);
            for &object in &lookup.withs {
                let object = self.load(object);
                self.move_to(holder, object);
                let value = self.call_helper(Helper::WithHas, &[holder, key]);
                self.emit(JumpIf { value, target });
            }
            self.move_to(holder, Constant::Undefined);
            self.bind(target);
            holder
        });
        Name { name, span, lookup, holder }
    }

    /// Does one thing if a `with` object has the name, and another if none has.
    fn by_holder(
        &mut self,
        name: &Name,
        held: impl FnOnce(&mut Self, Register) -> Value,
        otherwise: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let Some(holder) = name.holder else { return otherwise(self) };
        let (result, end) = (self.code.new_register(), self.label());
        self.skipping(
            |target| JumpIfUndefined { value: holder, target },
            |this| {
                let value = held(this, holder);
                this.move_to(result, value);
                this.jump(end);
            },
        );
        let value = otherwise(self);
        self.move_to(result, value);
        self.bind(end);
        result.into()
    }

    /// Whether the `with` object still has the name. Strict code may not use one that it has lost.
    fn still_holds(&mut self, object: Register, name: &Name) -> Register {
        let key = self.copy(Constant::text(name.name));
        let value = self.compute(|to| HasProperty { to, key, object });
        if self.is_strict() {
            self.skipping(
                |target| JumpIf { value, target },
                |this| {
                    this.call_helper(Helper::ThrowUndefined, &[key]);
                },
            );
        }
        value
    }

    fn get_held(&mut self, object: Register, name: &Name) -> Value {
        let (value, result) = (self.still_holds(object, name), self.copy(Constant::Undefined));
        self.skipping(
            |target| JumpUnless { value, target },
            |this| {
                let member = this.member(Constant::text(name.name).into());
                let value = this.get(object, member);
                this.move_to(result, value);
            },
        );
        result.into()
    }

    pub(super) fn read_identifier(&mut self, name: &Name) -> Value {
        let read = |this: &mut Self| this.read_name(&name.lookup, name.name, name.span);
        self.by_holder(name, |this, object| this.get_held(object, name), read)
    }

    /// The operand of `typeof`, which may be a name that does not exist.
    pub(super) fn value_if_defined(&mut self, expression: &'a Expression<'a>) -> Value {
        let Expression::Identifier(it) = expression.without_parentheses() else {
            return self.value(expression);
        };
        let name = &self.name(it.name.as_str(), it.span);
        self.by_holder(
            name,
            |this, object| this.get_held(object, name),
            |this| {
                if !this.is_global_property(&name.lookup) {
                    return this.read_name(&name.lookup, name.name, name.span);
                }
                let name = this.global_name(name.name, name.span);
                this.compute(|to| TryGetByName { to, name }).into()
            },
        )
    }

    fn is_global_property(&self, lookup: &Lookup) -> bool {
        let binding = lookup.binding.map(|id| &self.scopes.bindings[id]);
        binding.is_none_or(|it| {
            it.scope == ScopeId::GLOBAL && !it.kind.is_lexical() && !self.is_library()
        })
    }

    pub(super) fn write_identifier(&mut self, name: &Name, value: Value) -> Value {
        let held = |this: &mut Self, object| {
            this.still_holds(object, name);
            let member = this.member(Constant::text(name.name).into());
            this.set(object, member, value.clone());
            Value::UNDEFINED
        };
        self.by_holder(name, held, |this| {
            this.assign_name(&name.lookup, name.name, name.span, value.clone());
            Value::UNDEFINED
        });
        if let Some(variable) = self.plain_variable(name).filter(|_| value.constant().is_none()) {
            return self.copy(variable).into();
        }
        value
    }

    /// The register of a name that holds whatever is assigned to it.
    fn plain_variable(&mut self, name: &Name) -> Option<Register> {
        let id = name.lookup.binding.filter(|_| name.holder.is_none())?;
        let binding = &self.scopes.bindings[id];
        (binding.storage == Storage::Register && binding.kind.is_mutable())
            .then(|| self.variable(id))
    }

    pub(super) fn delete_identifier(&mut self, it: &IdentifierReference<'a>) -> Value {
        let name = self.name(it.name.as_str(), it.span);
        let key = Constant::text(name.name);
        let held = |this: &mut Self, object| {
            let key = this.copy(key.clone());
            this.compute(|to| Delete { to, object, key }).into()
        };
        self.by_holder(&name, held, |this| {
            if !this.is_global_property(&name.lookup) {
                return Constant::Boolean(false).into();
            }
            let key = this.copy(key.clone());
            this.call_helper(Helper::DeleteGlobal, &[key]).into()
        })
    }
}
