//! Destructuring, in declarations and in assignments alike.

use mote_isa::js::Helper;
use mote_isa::js::Instruction::*;
use oxc::ast::ast::*;
use oxc::span::{GetSpan, Span};

use super::functions::FunctionName;
use super::literals::Item;
use super::places::Place;
use super::{Lowering, Value};
use crate::constant::Constant;
use crate::ir::Register;

/// One shape for oxc's two families of patterns.
pub enum Pattern<'a> {
    /// A `var` is assigned to, as an assignment would, and any other declared name is initialised.
    Name {
        name: &'a str,
        span: Span,
        initializes: bool,
    },
    Target(&'a SimpleAssignmentTarget<'a>),
    Default(Box<Pattern<'a>>, &'a Expression<'a>),
    Array {
        elements: Vec<Option<Pattern<'a>>>,
        rest: Option<Box<Pattern<'a>>>,
        span: Span,
    },
    Object {
        properties: Vec<(Selector<'a>, Pattern<'a>)>,
        rest: Option<Box<Pattern<'a>>>,
        span: Span,
    },
}

pub enum Selector<'a> {
    Shorthand(&'a str),
    Key(&'a PropertyKey<'a>),
}

impl<'a> Pattern<'a> {
    pub fn of_binding(pattern: &'a BindingPattern<'a>, initializes: bool) -> Self {
        let inner = |pattern| Self::of_binding(pattern, initializes);
        match pattern {
            BindingPattern::BindingIdentifier(it) => {
                Pattern::Name { name: it.name.as_str(), span: it.span, initializes }
            }
            BindingPattern::AssignmentPattern(it) => inner(&it.left).or(Some(&it.right)),
            BindingPattern::ArrayPattern(it) => Pattern::Array {
                elements: it.elements.iter().map(|it| it.as_ref().map(inner)).collect(),
                rest: it.rest.as_ref().map(|it| Box::new(inner(&it.argument))),
                span: it.span,
            },
            BindingPattern::ObjectPattern(it) => Pattern::Object {
                properties: it
                    .properties
                    .iter()
                    .map(|it| (Selector::Key(&it.key), inner(&it.value)))
                    .collect(),
                rest: it.rest.as_ref().map(|it| Box::new(inner(&it.argument))),
                span: it.span,
            },
        }
    }

    pub fn of_target(target: &'a AssignmentTarget<'a>) -> Self {
        match target {
            AssignmentTarget::ArrayAssignmentTarget(it) => Pattern::Array {
                elements: it.elements.iter().map(|it| it.as_ref().map(Self::of_element)).collect(),
                rest: it.rest.as_ref().map(|it| Box::new(Self::of_target(&it.target))),
                span: it.span,
            },
            AssignmentTarget::ObjectAssignmentTarget(it) => Pattern::Object {
                properties: it.properties.iter().map(Self::of_property).collect(),
                rest: it.rest.as_ref().map(|it| Box::new(Self::of_target(&it.target))),
                span: it.span,
            },
            AssignmentTarget::AssignmentTargetIdentifier(it) => Self::of_reference(it),
            _ => Pattern::Target(target.to_simple_assignment_target()),
        }
    }

    fn of_reference(it: &IdentifierReference<'a>) -> Self {
        Pattern::Name { name: it.name.as_str(), span: it.span, initializes: false }
    }

    fn of_element(element: &'a AssignmentTargetMaybeDefault<'a>) -> Self {
        match element {
            AssignmentTargetMaybeDefault::AssignmentTargetWithDefault(it) => {
                Self::of_target(&it.binding).or(Some(&it.init))
            }
            _ => Self::of_target(element.to_assignment_target()),
        }
    }

    fn of_property(property: &'a AssignmentTargetProperty<'a>) -> (Selector<'a>, Self) {
        match property {
            AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(it) => (
                Selector::Shorthand(it.binding.name.as_str()),
                Self::of_reference(&it.binding).or(it.init.as_ref()),
            ),
            AssignmentTargetProperty::AssignmentTargetPropertyProperty(it) => {
                (Selector::Key(&it.name), Self::of_element(&it.binding))
            }
        }
    }

    pub fn or(self, default: Option<&'a Expression<'a>>) -> Self {
        match default {
            Some(default) => Pattern::Default(Box::new(self), default),
            None => self,
        }
    }
}

impl<'a> Lowering<'_, 'a> {
    /// Evaluates the place, if the pattern is one, then the source, then any default.
    pub(super) fn assign_pattern(
        &mut self,
        pattern: &Pattern<'a>,
        source: impl FnOnce(&mut Self) -> Value,
    ) {
        let (pattern, default) = match pattern {
            Pattern::Default(pattern, default) => (&**pattern, Some(*default)),
            _ => (pattern, None),
        };
        let place = match *pattern {
            Pattern::Name { name, initializes: true, .. } => {
                Some(Place::Declared(self.binding(name)))
            }
            Pattern::Name { name, span, .. } => Some(Place::Name(self.name(name, span))),
            Pattern::Target(target) => Some(self.place(target)),
            _ => None,
        };
        let mut value = source(self);
        let changes_nothing = |it: &&Expression| self.is_library() && it.is_undefined();
        if let Some(default) = default.filter(|it| !changes_nothing(it)) {
            let given = self.copy(value);
            self.skipping(
                |target| JumpUnlessUndefined { value: given, target },
                |this| {
                    let default = this.value_for(pattern, default);
                    this.move_to(given, default);
                },
            );
            value = given.into();
        }
        match (pattern, place) {
            (_, Some(place)) => _ = self.write(&place, value),
            (Pattern::Array { elements, rest, span }, _) => {
                let iterable = self.in_register(value);
                self.at(*span);
                self.array_pattern(elements, rest.as_deref(), iterable);
            }
            (Pattern::Object { properties, rest, span }, _) => {
                // One of the targets may be the variable that the object came from.
                let object = self.copy(value);
                self.at(*span);
                self.object_pattern(properties, rest.as_deref(), object);
            }
            _ => {}
        }
    }

    /// A function without a name takes that of the pattern.
    pub(super) fn value_for(&mut self, pattern: &Pattern, expression: &'a Expression<'a>) -> Value {
        match pattern {
            Pattern::Name { name, .. } => self.named_value(expression, &self.name_of_binding(name)),
            _ => self.named_value(expression, &FunctionName::of("")),
        }
    }

    pub(super) fn open_iteration(&mut self, iterable: &'a Expression<'a>) -> Register {
        let value = self.register(iterable);
        self.at(iterable.span());
        self.call_helper(Helper::OpenIteration, &[value])
    }

    fn array_pattern(
        &mut self,
        elements: &[Option<Pattern<'a>>],
        rest: Option<&Pattern<'a>>,
        iterable: Register,
    ) {
        let iteration = self.call_helper(Helper::OpenIteration, &[iterable]);
        let end = self.label();
        let abandon = self.iterating(iteration, false, |this| {
            for element in elements {
                let next = |this: &mut Self| this.compute(|to| Next { to, iteration });
                let Some(element) = element else {
                    next(this);
                    continue;
                };
                this.assign_pattern(element, |this| {
                    let value = next(this);
                    this.skipping(
                        |target| JumpUnlessHole { value, target },
                        |this| {
                            this.move_to(value, Constant::Undefined);
                        },
                    );
                    value.into()
                });
            }
            if let Some(rest) = rest {
                this.assign_pattern(rest, |this| {
                    let array = this.array(Vec::new());
                    this.call_helper(Helper::AppendRest, &[array, iteration]).into()
                });
            }
        });
        if rest.is_none() {
            self.call_helper(Helper::CloseIteration, &[iteration]);
        }
        self.jump(end);
        self.abandon(abandon, iteration);
        self.bind(end);
    }

    fn object_pattern(
        &mut self,
        properties: &[(Selector<'a>, Pattern<'a>)],
        rest: Option<&Pattern<'a>>,
        object: Register,
    ) {
        // Where reading the first property is the first thing to happen, that is check enough.
        let reads_at_once = matches!(properties.first(),
            Some((Selector::Shorthand(_) | Selector::Key(PropertyKey::StaticIdentifier(_)), pattern))
                if !matches!(pattern, Pattern::Target(_)));
        if !reads_at_once {
            self.skipping(
                |target| JumpUnlessNullish { value: object, target },
                |this| {
                    this.call_helper(Helper::ThrowNotDestructurable, &[object]);
                },
            );
        }
        let mut taken = Vec::new();
        for (selector, pattern) in properties {
            let key = match selector {
                Selector::Shorthand(name) => Constant::text(name).into(),
                Selector::Key(key) => self.property_key(key),
            };
            taken.push(Item::Ready(key.clone()));
            self.assign_pattern(pattern, |this| {
                let member = this.member(key);
                this.get(object, member).into()
            });
        }
        if let Some(rest) = rest {
            self.assign_pattern(rest, |this| {
                let (copy, taken) =
                    (this.compute(|to| NewObject { to, capacity: 0 }), this.array(taken));
                this.call_helper(Helper::CopyProperties, &[copy, object, taken]).into()
            });
        }
    }
}
