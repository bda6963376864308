//! Chooses the machine's instruction for each of the intermediate form's that has no label.

use mote_isa::card::{Element, Opcode, Source, Type};

use super::pools::Pools;
use crate::back::constants::{Constants, halves};
use crate::back::ir::{Callee, Elements, Function, Instruction, Operation, Target, Value};
use crate::back::registers::Frame;
use crate::tree::Operator;

pub struct Selector<'a> {
    pub function: &'a Function,
    pub frame: &'a Frame,
    pub pools: &'a Pools,
    pub constants: &'a Constants,
}

type Selected = (Opcode, Vec<i32>);

impl Selector<'_> {
    pub fn operand(&self, value: Value) -> i32 {
        self.try_operand(value).expect("other constants have been loaded")
    }

    fn try_operand(&self, value: Value) -> Option<i32> {
        let source = match value {
            Value::Register(register) => Source::Register(self.frame.cell(register) as u8),
            constant => self.constants.source(constant.constant()?)?,
        };
        source.to_byte().map(i32::from)
    }

    pub fn select(&self, instruction: &Instruction) -> Selected {
        use Opcode as O;
        let (pools, inputs) = (self.pools, &instruction.inputs[..]);
        let to = instruction.to.map(Value::from);
        // Most have their output, their inputs, and then what else they need.
        let plain = |opcode, rest: &[i32]| {
            let operands = to.iter().chain(inputs).map(|&it| self.operand(it));
            (opcode, operands.chain(rest.iter().copied()).collect())
        };
        let by_type = |value: Option<Value>, [number, int, reference]: [Opcode; 3]| match value
            .map(|it| self.function.type_of(it))
        {
            Some(Type::Int) => int,
            Some(Type::Reference) => reference,
            _ => number,
        };
        let test = |target, [class, array]: [Opcode; 2]| match target {
            Target::Class(it) => plain(class, &[pools.classes.place(it)]),
            Target::Array(Elements::Numbers(element)) => plain(array, &[element as i32, 0]),
            Target::Array(Elements::References(it)) => {
                plain(array, &[Element::Reference as i32, pools.classes.place(it)])
            }
        };
        match instruction.operation {
            Operation::Move => match (to, inputs[0].constant()) {
                (Some(to), Some(constant)) if self.try_operand(inputs[0]).is_none() => (
                    by_type(Some(to), [O::Load, O::LoadInt, O::Load]),
                    vec![self.operand(to), constant],
                ),
                _ => plain(by_type(to, [O::Move, O::MoveInt, O::MoveReference]), &[]),
            },
            Operation::Narrow => plain(O::Move, &[]),
            Operation::ToByte => plain(O::ToByte, &[]),
            Operation::Widen => plain(O::Widen, &[]),
            Operation::WidenUnsigned => plain(O::WidenUnsigned, &[]),
            Operation::Saturate => plain(O::Saturate, &[]),
            Operation::Binary(operator) => {
                let [number, int] = arithmetic(operator);
                let general = || plain(by_type(to, [number, int, number]), &[]);
                to.and_then(|to| self.increase(to, operator, inputs)).unwrap_or_else(general)
            }
            Operation::CompareInt => plain(O::CompareInt, &[]),
            Operation::New(class) => plain(O::New, &[pools.classes.place(class)]),
            Operation::NewArray(Elements::Numbers(element)) => {
                plain(O::NewArray, &[element as i32])
            }
            Operation::NewArray(Elements::References(class)) => {
                plain(O::NewReferenceArray, &[pools.classes.place(class)])
            }
            Operation::InstanceOf(target) => test(target, [O::InstanceOf, O::InstanceOfArray]),
            Operation::Cast(target) => test(target, [O::Cast, O::CastToArray]),
            Operation::Touch => plain(O::Touch, &[]),
            Operation::Length => plain(O::Length, &[]),
            Operation::GetElement => {
                plain(by_type(to, [O::GetElement, O::GetIntElement, O::GetReferenceElement]), &[])
            }
            Operation::PutElement => {
                let forms = [O::PutElement, O::PutIntElement, O::PutReferenceElement];
                plain(by_type(inputs.last().copied(), forms), &[])
            }
            Operation::Fill { start, ref bytes } => {
                let rest: Vec<i32> =
                    [start.into()].into_iter().chain(bytes.iter().map(|&it| it.into())).collect();
                plain(O::Fill, &rest)
            }
            Operation::GetField(field) => match pools.instance_fields.place(field) {
                place if self.is_own(inputs[0], place) => {
                    (O::GetOwn, to.iter().map(|&to| self.operand(to)).chain([place]).collect())
                }
                place => plain(near_or_far(place, [O::GetField, O::GetFieldFar]), &[place]),
            },
            Operation::PutField(field) => {
                match (pools.instance_fields.place(field), self.operand(inputs[1])) {
                    (place, value) if self.is_own(inputs[0], place) => {
                        (O::PutOwn, vec![place, value])
                    }
                    (place, value) => (
                        near_or_far(place, [O::PutField, O::PutFieldFar]),
                        vec![self.operand(inputs[0]), place, value],
                    ),
                }
            }
            Operation::GetStatic(field) => {
                let place = pools.static_fields.place(field);
                plain(near_or_far(place, [O::GetStatic, O::GetStaticFar]), &[place])
            }
            Operation::PutStatic(field) => {
                let place = pools.static_fields.place(field);
                (
                    near_or_far(place, [O::PutStatic, O::PutStaticFar]),
                    vec![place, self.operand(inputs[0])],
                )
            }
            Operation::Call(callee, result) => self.call(to, callee, result, inputs),
            Operation::Return if inputs.is_empty() => plain(O::Return, &[]),
            Operation::Return => plain(O::ReturnValue, &[]),
            Operation::Throw => plain(O::Throw, &[]),
            Operation::Rethrow => plain(O::Rethrow, &[]),
            Operation::Refuse(status) => plain(O::Refuse, &[status.into()]),
            Operation::Native(native) => plain(O::Native, &[native as i32]),
            // Only the verifier needs it, which does not know that a call never returns.
            Operation::Unreachable => (O::Throw, vec![self.operand(Value::Null)]),
            Operation::Unset => unreachable!("the allocator has taken these out"),
            Operation::Caught | Operation::Jump | Operation::Branch(_) | Operation::Switch(_) => {
                unreachable!("the assembler deals with labels")
            }
        }
    }

    fn increase(&self, to: Value, operator: Operator, inputs: &[Value]) -> Option<Selected> {
        let by = match (operator, inputs) {
            _ if self.function.type_of(to) != Type::Number => return None,
            (Operator::Add, &[same, by]) | (Operator::Add, &[by, same]) if same == to => by,
            (Operator::Subtract, &[same, Value::Number(by)]) if same == to => {
                Value::Number(by.wrapping_neg())
            }
            _ => return None,
        };
        Some((Opcode::Increase, vec![self.operand(to), self.try_operand(by)?]))
    }

    fn is_own(&self, object: Value, field: i32) -> bool {
        is_near(field) && object.register().is_some_and(|it| self.frame.cell(it) == 0)
    }

    fn call(&self, to: Option<Value>, callee: Callee, result: Type, inputs: &[Value]) -> Selected {
        use Opcode::*;
        let signature = self.function.signature_of_call(inputs, result);
        let (place, dropping, keeping) = match callee {
            Callee::Static(method) => (
                self.pools.static_methods.place((method, signature)),
                [CallStatic, CallStaticFar],
                [CallStaticInto, CallStaticIntoFar],
            ),
            Callee::Virtual { name, is_shared } => (
                self.pools.virtual_methods.place((name, is_shared, signature)),
                [CallVirtual, CallVirtualFar],
                [CallVirtualInto, CallVirtualIntoFar],
            ),
            Callee::Super { name, class } => (
                self.pools.super_methods.place((name, class, signature)),
                [CallSuper; 2],
                [CallSuperInto; 2],
            ),
        };
        let mut operands: Vec<_> = to.iter().map(|&to| self.operand(to)).chain([place]).collect();
        let (references, numbers): (Vec<_>, Vec<_>) =
            inputs.iter().partition(|&&it| self.function.type_of(it) == Type::Reference);
        for argument in references.into_iter().chain(numbers) {
            match argument {
                Value::Int(int) => {
                    operands.extend(halves(int).map(|half| self.operand(Value::Number(half))))
                }
                _ => operands.extend(
                    (self.operand(argument)..).take(self.function.type_of(argument).cells()),
                ),
            }
        }
        (near_or_far(place, if to.is_some() { keeping } else { dropping }), operands)
    }
}

fn is_near(place: i32) -> bool {
    place <= u8::MAX.into()
}

fn near_or_far(place: i32, [near, far]: [Opcode; 2]) -> Opcode {
    if is_near(place) { near } else { far }
}

/// For numbers, and for `int`.
fn arithmetic(operator: Operator) -> [Opcode; 2] {
    use Opcode::*;
    match operator {
        Operator::Add => [Add, AddInt],
        Operator::Subtract => [Subtract, SubtractInt],
        Operator::Multiply => [Multiply, MultiplyInt],
        Operator::Divide => [Divide, DivideInt],
        Operator::Remainder => [Remainder, RemainderInt],
        Operator::And => [And, AndInt],
        Operator::Or => [Or, OrInt],
        Operator::Xor => [Xor, XorInt],
        Operator::ShiftLeft => [ShiftLeft, ShiftLeftInt],
        Operator::ShiftRight => [ShiftRight, ShiftRightInt],
        Operator::ShiftRightUnsigned => [ShiftRightUnsigned, ShiftRightUnsignedInt],
    }
}
