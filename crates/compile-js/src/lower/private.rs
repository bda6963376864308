//! Private members. A field is a property under a key that its class makes each time it is defined.
//! A method is a variable of the class's scope, which may be used on objects that have the class's brand.

use mote_isa::js::Helper;
use mote_isa::js::Instruction::*;
use oxc::ast::ast::*;

use super::functions::{FunctionName, Role};
use super::{Lowering, Value};
use crate::Set;
use crate::constant::{Constant, units};
use crate::ir::Register;
use crate::scopes::{BindingId, Private, PrivateKind, private_name};

pub fn spelling(name: &PrivateIdentifier) -> String {
    format!("#{}", name.name)
}

impl<'a> Lowering<'_, 'a> {
    fn private(&self, name: &PrivateIdentifier) -> Private {
        self.scopes.private(self.position.file, name.span)
    }

    pub(super) fn private_key(&mut self, name: &PrivateIdentifier) -> Register {
        self.load(self.private(name).key)
    }

    fn captured_field(&mut self, name: &PrivateIdentifier) -> Option<u16> {
        let Private { key, kind, .. } = self.private(name);
        self.captured_slot(key).filter(|_| matches!(kind, PrivateKind::Field))
    }

    /// A brand is described by the first method that has it.
    pub(super) fn create_private_names(&mut self, class: &Class) {
        let mut created = Set::default();
        for name in class.body.body.iter().filter_map(private_name) {
            let key = self.private(name).key;
            if created.insert(key) {
                let description = self.copy(Constant::text(&spelling(name)));
                let value = self.call_helper(Helper::PrivateName, &[description]);
                self.initialize(key, value);
            }
        }
    }

    /// One that nothing refers to is left out of the package.
    pub(super) fn private_method(
        &mut self,
        it: &'a MethodDefinition<'a>,
        name: &PrivateIdentifier,
    ) {
        let (prefix, binding) = match (self.private(name).kind, it.kind) {
            (PrivateKind::Accessor { getter, .. }, MethodDefinitionKind::Get) => ("get ", getter),
            (PrivateKind::Accessor { setter, .. }, _) => ("set ", setter),
            (PrivateKind::Method(method), _) => ("", Some(method)),
            (PrivateKind::Field, _) => ("", None),
        };
        if let Some(binding) = binding.filter(|&id| self.scopes.bindings[id].is_used) {
            let name = FunctionName::of(&format!("{prefix}{}", spelling(name)));
            let closure = self.closure(&it.value, Role::Method, &name);
            self.initialize(binding, closure);
        }
    }

    /// Lets the class's private methods, either the static ones or the others, be used on `object`.
    pub(super) fn add_brand(&mut self, class: &Class, statics: bool, object: Register) {
        let methods = class.body.body.iter().filter(
            |it| matches!(it, ClassElement::MethodDefinition(it) if it.r#static == statics),
        );
        if let Some(name) = methods.filter_map(private_name).next() {
            let key = self.private_key(name);
            self.emit(DefineKeyed { object, key, value: key });
        }
    }

    pub(super) fn has_private(&mut self, it: &'a PrivateInExpression<'a>) -> Register {
        let object = self.register(&it.right);
        let key = self.private_key(&it.left);
        self.at(it.span);
        self.compute(|to| HasProperty { to, key, object })
    }

    pub(super) fn get_private(&mut self, object: Register, name: &PrivateIdentifier) -> Register {
        self.at(name.span);
        if let Some(name) = self.captured_field(name) {
            return self.compute(|to| GetPrivate { to, object, name });
        }
        let key = self.private_key(name);
        match self.private(name).kind {
            PrivateKind::Field => self.compute(|to| GetKeyed { to, object, key }),
            PrivateKind::Method(method) => {
                self.check_brand(object, key, name);
                self.load(method)
            }
            PrivateKind::Accessor { getter, .. } => {
                self.call_accessor(object, key, name, getter, None)
            }
        }
    }

    pub(super) fn set_private(&mut self, object: Register, name: &PrivateIdentifier, value: Value) {
        let value = self.in_register(value);
        self.at(name.span);
        if let Some(name) = self.captured_field(name) {
            return self.emit(SetPrivate { object, name, value });
        }
        let key = self.private_key(name);
        let setter = match self.private(name).kind {
            PrivateKind::Field => return self.emit(SetKeyed { object, key, value }),
            PrivateKind::Method(_) => None,
            PrivateKind::Accessor { setter, .. } => setter,
        };
        self.call_accessor(object, key, name, setter, Some(value));
    }

    fn check_brand(&mut self, object: Register, brand: Register, name: &PrivateIdentifier) {
        let name = self.key(&units(&spelling(name)));
        self.emit(CheckBrand { object, brand, name });
    }

    /// Calls a getter, or with `value` a setter. Throws if the member has none.
    fn call_accessor(
        &mut self,
        this: Register,
        brand: Register,
        name: &PrivateIdentifier,
        accessor: Option<BindingId>,
        value: Option<Register>,
    ) -> Register {
        self.check_brand(this, brand, name);
        let Some(accessor) = accessor else {
            let action = if value.is_some() { "assign to" } else { "read" };
            let texts = [action, &spelling(name)].map(|text| self.copy(Constant::text(text)));
            return self.call_helper(Helper::RefuseProperty, &texts);
        };
        let (callee, arguments) = (self.load(accessor), Vec::from_iter(value));
        self.compute(|to| CallWith { to, callee, this, arguments })
    }
}
