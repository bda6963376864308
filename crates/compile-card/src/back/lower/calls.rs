//! Calls, each as direct as the hierarchy allows.

use mote_isa::card::Type;

use super::Lowering;
use crate::back::ir::{Callee, Operation, Value, machine_type};
use crate::back::names;
use crate::tree::{self, Dispatch, Expression, MethodId, MethodKind, Span};

impl<'a> Lowering<'a> {
    pub(super) fn call(
        &mut self,
        span: &Span,
        method: MethodId,
        dispatch: Dispatch,
        receiver: Option<&'a Expression>,
        arguments: &'a [Expression],
    ) -> Value {
        let object = receiver.map(|receiver| self.reference(receiver));
        let object = object.filter(|_| self.program[method].kind != MethodKind::Static);
        let inputs = self.arguments(method, object, arguments);
        let callee = match (dispatch, receiver) {
            (Dispatch::Virtual, Some(receiver)) => self.virtual_callee(method, receiver.ty),
            (Dispatch::Super, _) => self.super_callee(method),
            _ => Callee::Static(method),
        };
        self.at(span);
        if let (Callee::Static(_), Some(object)) = (callee, object) {
            self.perform(Operation::Touch, &[object]);
        }
        self.invoke(method, callee, &inputs)
    }

    pub(super) fn construct(
        &mut self,
        span: &Span,
        constructor: MethodId,
        arguments: &'a [Expression],
    ) -> Value {
        let class = self.program[constructor].class;
        let object = self.at(span).compute(Type::Reference, Operation::New(class), &[]);
        let inputs = self.arguments(constructor, Some(object), arguments);
        self.at(span).invoke(constructor, Callee::Static(constructor), &inputs);
        object
    }

    fn arguments(
        &mut self,
        method: MethodId,
        object: Option<Value>,
        arguments: &'a [Expression],
    ) -> Vec<Value> {
        let arguments = arguments.iter().zip(&self.program[method].parameters);
        object
            .into_iter()
            .chain(arguments.map(|(it, &ty)| self.value(it, machine_type(ty))))
            .collect()
    }

    fn invoke(&mut self, method: MethodId, callee: Callee, inputs: &[Value]) -> Value {
        let result = machine_type(self.program[method].result);
        if result != Type::Void {
            return self.compute(result, Operation::Call(callee, result), inputs);
        }
        if !self.does_nothing(method) {
            self.perform(Operation::Call(callee, result), inputs);
        }
        Value::Null
    }

    /// The constructors that the library promises to leave empty.
    fn does_nothing(&self, method: MethodId) -> bool {
        let method = &self.program[method];
        let class = &self.program[method.class];
        method.kind == MethodKind::Constructor
            && method.parameters.is_empty()
            && class.is_external
            && (class.superclass.is_none()
                || class.qualified_name() == "javacard.framework.Applet"
                || self.hierarchy.is_subtype(method.class, self.hierarchy.throwable))
    }

    fn virtual_callee(&self, method: MethodId, receiver: tree::Type) -> Callee {
        let name = names::of_method(self.program, method);
        let tree::Type::Class(class) = receiver else {
            return Callee::Virtual { name, is_shared: false };
        };
        // `Object`'s methods are not shared by being called through an interface.
        let is_shared = self.hierarchy.is_shareable_interface(class)
            && self.program[self.program[method].class].is_interface;
        match self.hierarchy.sole_target(class, name) {
            Some(target) if !is_shared => Callee::Static(target),
            _ => Callee::Virtual { name, is_shared },
        }
    }

    /// A later library may move its method to another class, so the engine looks that up.
    fn super_callee(&self, method: MethodId) -> Callee {
        let (program, name) = (self.program, names::of_method(self.program, method));
        let mut superclasses = program.lineage(self.method.class).skip(1).peekable();
        let inherited = superclasses.peek().and_then(|&class| self.hierarchy.resolve(class, name));
        let method = inherited.unwrap_or(method);
        match superclasses.find(|&class| program[class].is_external) {
            Some(class) if !self.hierarchy.is_own(method) => Callee::Super { name, class },
            _ => Callee::Static(method),
        }
    }
}
