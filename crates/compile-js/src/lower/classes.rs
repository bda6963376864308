//! Classes. The instance fields make one more method, unless they are plain enough to go in the
//! constructor. The static fields and blocks make another.

use mote_isa::js::Instruction::*;
use mote_isa::js::{Flags, Helper};
use oxc::ast::ast::*;

use super::calls::Arguments;
use super::functions::{FunctionName, Role, prologue};
use super::places::Member;
use super::private::spelling;
use super::{Lowering, Value};
use crate::constant::Constant;
use crate::ir::{Action, Instruction, Register, Step};
use crate::scopes::{ScopeId, ScopeKind, hidden, private_name};

impl<'a> Lowering<'_, 'a> {
    pub(super) fn class(&mut self, class: &'a Class<'a>, name: &FunctionName) -> Register {
        let was_in_class = std::mem::replace(&mut self.in_class, true);
        let constructor = self.within(class.span, ScopeKind::Members, |this| {
            this.create_private_names(class);
            let parent =
                class.heritage_expression().map_or(Constant::Hole.into(), |it| this.value(it));
            let constructor = this.constructor(class, name);
            let parent = this.in_register(parent);
            this.at(class.span);
            let prototype = this.call_helper(Helper::DefineClass, &[constructor, parent]);
            this.initialize(this.binding(hidden::CLASS), constructor);
            this.initialize(this.binding(hidden::PROTOTYPE), prototype);
            this.class_members(class, constructor, prototype);
            this.add_brand(class, true, constructor);
            if let Some(name) = class.name() {
                this.initialize(this.binding(&name), constructor);
            }
            if let Some(fields) = this.fields_function(class, ScopeKind::InstanceFields) {
                this.initialize(this.binding(hidden::FIELDS), fields);
            }
            if let Some(callee) = this.fields_function(class, ScopeKind::StaticFields) {
                this.compute(|to| CallWith {
                    to,
                    callee,
                    this: constructor,
                    arguments: Vec::new(),
                });
            }
            constructor
        });
        self.in_class = was_in_class;
        constructor
    }

    /// The engine knows strictness only by function, so in a sloppy one, an instruction that depends
    /// on it becomes a call of a strict function that holds nothing else.
    pub(super) fn make_strict(&mut self, instruction: Instruction) -> Instruction {
        let depends = matches!(
            instruction,
            SetNamed { .. } | SetKeyed { .. } | SetByName { .. } | SetGlobal { .. } | Delete { .. }
        );
        if !depends || self.function().is_strict {
            return instruction;
        }
        let mut step =
            Step { action: Action::Run(instruction), handler: None, position: self.position };
        let (to, mut arguments) = (step.output(), Vec::new());
        step.map_inputs(|input| {
            arguments.push(input);
            Register::incoming(arguments.len() - 1)
        });
        let prologue = prologue(Role::Method, arguments.len(), false);
        let mut strict = Lowering::new(self.program, self.output, self.scope, prologue);
        strict.code.prologue.flags |= Flags::STRICT;
        let value = strict.copy(Constant::Undefined);
        step.map_output(|_| value);
        strict.code.steps.push(step);
        strict.emit(Return { value });
        let function = strict.finish();
        let callee = self.new_closure(function, false);
        Call { to: to.unwrap_or_else(|| self.code.new_register()), callee, arguments }
    }

    fn constructor(&mut self, class: &'a Class<'a>, name: &FunctionName) -> Register {
        let is_derived = class.heritage.is_some();
        let role = if is_derived { Role::DerivedConstructor } else { Role::BaseConstructor };
        for element in &class.body.body {
            if let ClassElement::MethodDefinition(it) = element
                && it.kind.is_constructor()
            {
                return self.closure(&it.value, role, name);
            }
        }
        self.nested(class.span, ScopeKind::Function, prologue(role, 0, is_derived), name, |this| {
            let mut value = Register::THIS;
            if is_derived {
                let parent = this.compute(|to| SuperOf { to, home: Register::CALLEE });
                let new_target = this.read_hidden(hidden::NEW_TARGET, class.span);
                value =
                    this.construct(parent, new_target, Arguments::InArray(Register::incoming(0)));
            }
            this.define_fields(this.scope, value);
            this.emit(Return { value });
        })
    }

    /// Defines the methods, and evaluates the computed keys of the fields.
    fn class_members(&mut self, class: &'a Class<'a>, constructor: Register, prototype: Register) {
        let mut keys = None;
        for element in &class.body.body {
            match element {
                ClassElement::MethodDefinition(it) if let Some(name) = private_name(element) => {
                    self.private_method(it, name);
                }
                ClassElement::MethodDefinition(it) if !it.kind.is_constructor() => {
                    let target = if it.r#static { constructor } else { prototype };
                    let key = self.property_key(&it.key);
                    if it.kind.is_accessor() {
                        self.define_accessor(
                            target,
                            key,
                            &it.value,
                            it.kind == MethodDefinitionKind::Get,
                            false,
                        );
                    } else {
                        let method =
                            self.closure(&it.value, Role::Method, &FunctionName::of_key("", &key));
                        let key = self.in_register(key);
                        self.call_helper(Helper::DefineMethod, &[target, key, method]);
                    }
                }
                ClassElement::PropertyDefinition(it) if it.computed => {
                    let array = *keys.get_or_insert_with(|| self.array(Vec::new()));
                    let key = self.property_key(&it.key);
                    let value = self.in_register(key);
                    self.emit(Append { array, value });
                }
                _ => {}
            }
        }
        if let Some(keys) = keys {
            self.initialize(self.binding(hidden::KEYS), keys);
        }
    }

    fn fields_function(&mut self, class: &'a Class<'a>, kind: ScopeKind) -> Option<Register> {
        self.scopes.of_node(self.position.file, class.span, kind)?;
        let statics = kind == ScopeKind::StaticFields;
        Some(self.nested(
            class.span,
            kind,
            prologue(Role::Method, 0, false),
            &FunctionName::of(""),
            |this| {
                let object = this.copy(Register::THIS);
                this.fields(class, statics, object);
                this.return_value(Value::UNDEFINED);
            },
        ))
    }

    fn fields(&mut self, class: &'a Class<'a>, statics: bool, object: Register) {
        if !statics {
            self.add_brand(class, false, object);
        }
        let mut computed_keys = 0..;
        for element in &class.body.body {
            match element {
                ClassElement::PropertyDefinition(it) => {
                    let position = it.computed.then(|| computed_keys.next()).flatten();
                    if it.r#static == statics {
                        self.field(object, it, position);
                    }
                }
                ClassElement::StaticBlock(it) if statics => {
                    self.within(it.span, ScopeKind::Body, |this| this.body(&it.body));
                }
                _ => {}
            }
        }
    }

    /// `position` is that of its key among the computed ones.
    fn field(&mut self, object: Register, it: &'a PropertyDefinition<'a>, position: Option<usize>) {
        let key = match (&it.key, position) {
            (PropertyKey::PrivateIdentifier(name), _) => Constant::text(&spelling(name)).into(),
            (_, Some(position)) => {
                let (keys, index) =
                    (self.read_hidden(hidden::KEYS, it.span), self.copy(Constant::count(position)));
                self.get(keys, Member::Keyed(index)).into()
            }
            (key, None) => self.property_key(key),
        };
        let name = FunctionName::of_key("", &key);
        let value =
            it.value.as_ref().map_or(Value::UNDEFINED, |value| self.named_value(value, &name));
        let key = match &it.key {
            PropertyKey::PrivateIdentifier(name) => self.private_key(name).into(),
            _ => key,
        };
        self.at(it.span);
        self.define(object, key, value);
    }

    /// Gives a new instance the fields of the class whose constructor has the scope `constructor`.
    pub(super) fn define_fields(&mut self, constructor: ScopeId, this: Register) {
        if let Some(class) = self.scopes.inline_fields.get(&constructor) {
            self.fields(class, false, this);
        } else if let Some(fields) = self.scopes.own(constructor, hidden::OWN_FIELDS) {
            let callee = self.load(fields);
            self.compute(|to| CallWith { to, callee, this, arguments: Vec::new() });
        }
    }
}
