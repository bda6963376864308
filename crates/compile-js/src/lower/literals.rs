//! Array, object, BigInt, template and regular expression literals.

use std::collections::VecDeque;

use mote_isa::js::Instruction::*;
use mote_isa::js::{Helper, Part};
use mote_number::{integer, natural};
use oxc::ast::ast::*;
use oxc::span::{GetSpan, Span};

use super::calls::call_site;
use super::functions::{FunctionName, Role};
use super::{Lowering, Value};
use crate::constant::{Constant, Units, widen};
use crate::ir::Register;
use crate::runtime::Need;
use crate::scopes::{ScopeKind, hidden};
use crate::{Error, regexp};

/// Each item that an array starts with takes a register of the frame. The rest are appended.
const MAX_FIRST_ITEMS: usize = 12;

/// So many small integers in a row go in a string, where each takes one or two bytes and not seven.
/// Unpacking them is slower, so fewer will do only in code that runs once.
const LEAST_PACKED: usize = 64;
const LEAST_PACKED_ONCE: usize = 16;

/// An element of an array, or an argument.
pub enum Item<'a> {
    Expression(&'a Expression<'a>),
    Spread(&'a Expression<'a>),
    Ready(Value),
}

impl Item<'_> {
    pub fn is_spread(&self) -> bool {
        matches!(self, Item::Spread(_))
    }

    /// A literal number that a string's code unit can hold.
    fn as_unit(&self) -> Option<u16> {
        let Item::Expression(Expression::NumericLiteral(it)) = self else { return None };
        Constant::Number(it.value).integer()?.try_into().ok()
    }
}

impl<'a> From<&'a Argument<'a>> for Item<'a> {
    fn from(argument: &'a Argument<'a>) -> Self {
        match argument {
            Argument::SpreadElement(it) => Item::Spread(&it.argument),
            _ => Item::Expression(argument.to_expression()),
        }
    }
}

impl From<Constant> for Item<'_> {
    fn from(constant: Constant) -> Self {
        Item::Ready(constant.into())
    }
}

impl<'a> Lowering<'_, 'a> {
    fn item(&mut self, item: Item<'a>) -> Value {
        match item {
            Item::Expression(expression) | Item::Spread(expression) => self.value(expression),
            Item::Ready(value) => value,
        }
    }

    /// Constants are loaded last, so that they take no register while the others are computed.
    pub(super) fn list(&mut self, items: impl IntoIterator<Item = Item<'a>>) -> Vec<Register> {
        let values: Vec<_> = items.into_iter().map(|item| self.item(item)).collect();
        self.in_registers(values)
    }

    pub(super) fn array(&mut self, items: Vec<Item<'a>>) -> Register {
        let mut items = VecDeque::from(items);
        let most = if self.packable(&items).is_some() { 0 } else { MAX_FIRST_ITEMS };
        let first = items.iter().take(most).take_while(|item| !item.is_spread()).count();
        let first = self.list(items.drain(..first));
        let array = self.compute(|to| NewArray { to, items: first });
        loop {
            if let Some(units) = self.packable(&items) {
                items.drain(..units.len());
                let text = self.copy(Constant::String(units));
                self.call_helper(Helper::AppendUnits, &[array, text]);
            }
            match items.pop_front() {
                None => return array,
                Some(Item::Spread(iterable)) => {
                    let iteration = self.open_iteration(iterable);
                    self.call_helper(Helper::AppendRest, &[array, iteration]);
                }
                Some(item) => {
                    let value = self.item(item);
                    let value = self.in_register(value);
                    self.emit(Append { array, value });
                }
            }
        }
    }

    /// The small integers that the items start with, if there are enough to pack.
    fn packable(&self, items: &VecDeque<Item>) -> Option<Units> {
        let least = if self.runs_once() { LEAST_PACKED_ONCE } else { LEAST_PACKED };
        let units = items.iter().map_while(Item::as_unit);
        (!self.is_library() && units.clone().nth(least - 1).is_some()).then(|| units.collect())
    }

    pub(super) fn array_literal(&mut self, it: &'a ArrayExpression<'a>) -> Register {
        let items = it.elements.iter().map(|element| match element {
            ArrayExpressionElement::SpreadElement(it) => Item::Spread(&it.argument),
            ArrayExpressionElement::Elision(_) => Constant::Hole.into(),
            _ => Item::Expression(element.to_expression()),
        });
        self.array(items.collect())
    }

    /// It is no [`Constant`], so nothing is folded or specialised as if it were a number.
    pub(super) fn bigint(&mut self, it: &BigIntLiteral) -> Register {
        self.at(it.span);
        let bytes = self.or_fail(bigint_bytes(&it.value), Vec::new());
        let bytes = self.key(&widen(&bytes));
        self.need(Part::BigInt, it.span);
        self.compute(|to| LoadBigInt { to, bytes })
    }

    /// A constant, or a register that holds a primitive.
    pub(super) fn property_key(&mut self, key: &'a PropertyKey<'a>) -> Value {
        let value = match (key, key.as_expression()) {
            (PropertyKey::StaticIdentifier(it), _) => Constant::text(&it.name).into(),
            (PropertyKey::BigIntLiteral(it), _) => Constant::text(&it.value).into(),
            (_, Some(expression)) => self.value(expression),
            _ => self.unsupported(key.span()),
        };
        let Value::Register(value) = value else { return value };
        self.at(key.span());
        self.compute(|to| ToKey { to, value }).into()
    }

    pub(super) fn object_literal(&mut self, it: &'a ObjectExpression<'a>) -> Register {
        let has_slot = |property: &&ObjectPropertyKind| {
            !matches!(property, ObjectPropertyKind::ObjectProperty(it)
                if sets_prototype(it) || matches!(it.key, PropertyKey::NumericLiteral(_)))
        };
        let capacity =
            u8::try_from(it.properties.iter().filter(has_slot).count()).unwrap_or(u8::MAX);
        let object = self.compute(|to| NewObject { to, capacity });
        let outer = self.scope;
        self.within(it.span, ScopeKind::Members, |this| {
            if this.scope != outer {
                this.initialize(this.binding(hidden::PROTOTYPE), object);
            }
            for property in &it.properties {
                match property {
                    ObjectPropertyKind::ObjectProperty(it) => this.object_property(object, it),
                    ObjectPropertyKind::SpreadProperty(it) => {
                        let source = this.register(&it.argument);
                        this.at(it.span);
                        this.call_helper(Helper::CopyProperties, &[object, source]);
                    }
                }
            }
        });
        object
    }

    fn object_property(&mut self, object: Register, it: &'a ObjectProperty<'a>) {
        if sets_prototype(it) {
            let prototype = self.register(&it.value);
            self.call_helper(Helper::SetLiteralPrototype, &[object, prototype]);
            return;
        }
        let key = self.property_key(&it.key);
        let value = match (&it.value, it.kind) {
            (Expression::FunctionExpression(accessor), PropertyKind::Get | PropertyKind::Set) => {
                return self.define_accessor(
                    object,
                    key,
                    accessor,
                    it.kind == PropertyKind::Get,
                    true,
                );
            }
            (Expression::FunctionExpression(method), _) if it.method => {
                self.closure(method, Role::Method, &FunctionName::of_key("", &key)).into()
            }
            (value, _) => self.named_value(value, &FunctionName::of_key("", &key)),
        };
        self.define(object, key, value);
    }

    pub(super) fn define_accessor(
        &mut self,
        object: Register,
        key: Value,
        function: &'a Function<'a>,
        is_getter: bool,
        is_enumerable: bool,
    ) {
        let (prefix, helper) =
            if is_getter { ("get ", Helper::DefineGetter) } else { ("set ", Helper::DefineSetter) };
        let accessor = self.closure(function, Role::Method, &FunctionName::of_key(prefix, &key));
        let (key, enumerable) =
            (self.in_register(key), self.copy(Constant::Boolean(is_enumerable)));
        self.call_helper(helper, &[object, key, accessor, enumerable]);
    }

    pub(super) fn template(&mut self, it: &'a TemplateLiteral<'a>) -> Value {
        let mut text = Constant::cooked(&it.quasis[0]).into();
        for (expression, after) in it.expressions.iter().zip(&it.quasis[1..]) {
            let value = self.value(expression);
            let piece =
                value.constant().and_then(Constant::to_units).map(|it| Constant::String(it).into());
            let piece = piece.unwrap_or_else(|| {
                let value = self.in_register(value);
                self.at(expression.span());
                self.compute(|to| ToString { to, value }).into()
            });
            text = self.concatenate(text, piece);
            text = self.concatenate(text, Constant::cooked(after).into());
        }
        text
    }

    /// Both are strings.
    fn concatenate(&mut self, left: Value, right: Value) -> Value {
        let is_empty = |value: &Value| value.constant().is_some_and(|it| !it.is_truthy());
        match (is_empty(&left), is_empty(&right)) {
            (true, _) => right,
            (_, true) => left,
            _ => self.operate(BinaryOperator::Addition, left, right),
        }
    }

    pub(super) fn tagged_template(&mut self, it: &'a TaggedTemplateExpression<'a>) -> Register {
        let callee = self.callee(&it.tag);
        let binding = self.scopes.guest.as_ref().map(|guest| guest.templates[&it.span]);
        let value = binding.map(|binding| self.load(binding));
        let global = self.output.template_slots.pop();
        let Some(value) =
            value.or_else(|| global.map(|global| self.compute(|to| GetGlobal { to, global })))
        else {
            self.fail(Error::syntax("The library has nowhere to keep a tagged template"), it.span);
            return callee.function;
        };
        // Each site passes the same object every time.
        self.skipping(
            |target| JumpUnlessUndefined { value, target },
            |this| {
                let pieces = it.quasi.quasis.iter();
                let cooked =
                    this.array(pieces.clone().map(|it| Constant::cooked(it).into()).collect());
                let raw =
                    this.array(pieces.map(|it| Constant::text(&it.value.raw).into()).collect());
                let strings = this.call_helper(Helper::NewTemplate, &[cooked, raw]);
                this.move_to(value, strings);
                binding.into_iter().for_each(|binding| this.initialize(binding, value));
                global.into_iter().for_each(|global| this.emit(InitGlobal { global, value }));
            },
        );
        let substitutions = it.quasi.expressions.iter().map(Item::Expression);
        let arguments =
            self.arguments([Item::Ready(value.into())].into_iter().chain(substitutions));
        self.at(call_site(&it.tag));
        self.invoke(callee, arguments)
    }

    fn need(&mut self, part: Part, span: Span) {
        self.output.writer.needs.push(Need { part, file: self.position.file, span });
    }

    pub(super) fn regular_expression(&mut self, it: &RegExpLiteral) -> Register {
        let pattern = Span::sized(it.span.start + 1, it.regex.pattern.text.len() as u32);
        let (source, letters) = (self.file().units(pattern), it.regex.flags.to_string());
        let program = self.or_fail(regexp::compile(it), Vec::new());
        if mote_regexp::Program::new(&program).is_some_and(|it| it.needs_case_tables()) {
            self.need(Part::Unicode, it.span);
        }
        let parts =
            [Constant::String(source), Constant::text(&letters), Constant::String(widen(&program))];
        let arguments = self.in_registers(parts.map(Value::from));
        self.at(it.span);
        self.call_helper(Helper::NewRegExp, &arguments)
    }
}

fn sets_prototype(it: &ObjectProperty) -> bool {
    let is_plain = it.kind == PropertyKind::Init && !(it.computed || it.shorthand || it.method);
    is_plain && it.key.is_specific_static_name("__proto__")
}

/// The lowest first, with no zeros at the end.
fn bigint_bytes(decimal: &str) -> Result<Vec<u8>, Error> {
    let mut limbs = Vec::new();
    for digits in decimal.as_bytes().chunks(9) {
        let value = digits.iter().fold(0, |value, digit| 10 * value + u32::from(digit - b'0'));
        let carry = natural::multiply_add(&mut limbs, 10_u32.pow(digits.len() as u32), value);
        limbs.extend(Some(carry).filter(|&carry| carry != 0));
        if limbs.len() + usize::from(integer::is_negative(&limbs)) > integer::MAX_LIMBS {
            let bits = integer::MAX_BITS;
            return Err(Error::limit(format_args!("A BigInt has at most {bits} bits")));
        }
    }
    let mut bytes: Vec<_> = limbs.into_iter().flat_map(u32::to_le_bytes).collect();
    while bytes.pop_if(|byte| *byte == 0).is_some() {}
    Ok(bytes)
}
