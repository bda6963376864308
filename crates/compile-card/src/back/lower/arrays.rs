//! Making arrays.

use mote_isa::card::{Element, Type};

use super::Lowering;
use super::arithmetic::{SHORT_BITS, Term};
use super::range::Range;
use crate::back::ir::{Callee, Elements, Operation, Value};
use crate::tree::{self, Comparison, Expression, ExpressionKind, Primitive};

/// `SystemException.NO_RESOURCE`
const NO_RESOURCE: i16 = 5;
/// The most bytes in one `Fill`.
const LONGEST_FILL: usize = u8::MAX as usize;
/// What a `Fill` takes beside those. It is worth starting another to skip more zeros than this.
const FILL_OVERHEAD: usize = 5;

pub fn elements(array: tree::Type) -> Elements {
    match array {
        tree::Type::PrimitiveArray(Primitive::Boolean) => Elements::Numbers(Element::Boolean),
        tree::Type::PrimitiveArray(Primitive::Byte) => Elements::Numbers(Element::Byte),
        tree::Type::PrimitiveArray(Primitive::Short) => Elements::Numbers(Element::Short),
        tree::Type::PrimitiveArray(Primitive::Int) => Elements::Numbers(Element::Int),
        tree::Type::ClassArray(class) => Elements::References(class),
        other => unreachable!("{other:?} is not an array"),
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn new_array(&mut self, whole: &Expression, length: Term<'a>) -> Value {
        let range = self.range(length);
        let length = if range.is_within(Range::SHORT) {
            self.low(length, SHORT_BITS)
        } else {
            let length = self.wide(length);
            if range.most > Range::SHORT.most {
                self.at(&whole.span).refuse_if_too_long(length);
            }
            self.compute(Type::Number, Operation::Saturate, &[length])
        };
        self.at(&whole.span).compute(
            Type::Reference,
            Operation::NewArray(elements(whole.ty)),
            &[length],
        )
    }

    fn refuse_if_too_long(&mut self, length: Value) {
        let throw_it = self.hierarchy.find_static("javacard.framework.SystemException", "throwIt");
        let throw_it = Callee::Static(throw_it.expect("the library has SystemException.throwIt"));
        let [too_long, fits] = self.blocks();
        self.compare_ints(
            Comparison::Greater,
            [length, Value::Int(i16::MAX.into())],
            [too_long, fits],
        );
        self.start(too_long);
        self.perform(Operation::Call(throw_it, Type::Void), &[Value::Number(NO_RESOURCE)]);
        self.start(fits);
    }

    /// Nothing can see the array before it is complete, so its constants go in first.
    pub(super) fn array_of(&mut self, whole: &Expression, values: &'a [Expression]) -> Value {
        let array = self.new_array(whole, Term::Constant(values.len() as i32));
        let ty = match elements(whole.ty) {
            Elements::References(_) => Type::Reference,
            Elements::Numbers(element) => {
                self.fill(array, element, values);
                if element == Element::Int { Type::Int } else { Type::Number }
            }
        };
        for (index, value) in values.iter().enumerate() {
            if !matches!(value.kind, ExpressionKind::Constant(_) | ExpressionKind::Null) {
                let inputs = [array, Value::Number(index as i16), self.value(value, ty)];
                self.at(&value.span).perform(Operation::PutElement, &inputs);
            }
        }
        array
    }

    fn fill(&mut self, array: Value, element: Element, values: &[Expression]) {
        let size = element.size();
        let mut runs: Vec<(usize, Vec<u8>)> = Vec::new();
        for (index, value) in values.iter().enumerate() {
            let constant = match value.kind {
                ExpressionKind::Constant(constant) if constant != 0 => {
                    &constant.to_le_bytes()[..size]
                }
                _ => continue,
            };
            match runs.last_mut().map(|(start, bytes)| ((index - *start) * size, bytes)) {
                Some((at, bytes))
                    if at - bytes.len() <= FILL_OVERHEAD && at + size <= LONGEST_FILL =>
                {
                    bytes.resize(at, 0);
                    bytes.extend(constant);
                }
                _ => runs.push((index, constant.to_vec())),
            }
        }
        for (start, bytes) in runs {
            self.perform(Operation::Fill { start: start as i16, bytes }, &[array]);
        }
    }
}
