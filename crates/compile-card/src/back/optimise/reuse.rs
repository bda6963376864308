//! Uses arithmetic that has just been done in place of doing it again.
//!
//! It follows a block into those that only it leads to.

use mote_isa::card::Type;

use crate::back::ir::{Function, Instruction, Operation, Register, Value, is_small};
use crate::tree::Operator;

/// Each result that is reused holds a register for longer.
const MOST_KEPT: usize = 12;

/// Instructions whose inputs and result are still in their registers.
#[derive(Clone, Default)]
struct Done(Vec<Instruction>);

pub fn run(function: &mut Function) -> bool {
    let (entrances, mut changed) = (function.entrances(), false);
    let mut at_start = vec![Done::default(); function.blocks.len()];
    for (place, block) in function.blocks.iter_mut().enumerate() {
        let mut done = std::mem::take(&mut at_start[place]);
        for instruction in &mut block.instructions {
            if let Some(better) = done.improve(instruction, &function.registers) {
                (*instruction, changed) = (better, true);
            }
            done.note(instruction);
        }
        for successor in block.successors.iter().filter(|it| entrances[it.0] == 1) {
            at_start[successor.0] = done.clone();
        }
    }
    changed
}

impl Done {
    fn note(&mut self, instruction: &Instruction) {
        if matches!(instruction.operation, Operation::Call(..)) {
            // An abort may have made an array null.
            self.0.retain(Instruction::is_pure);
        }
        let Some(to) = instruction.to else { return };
        self.0.retain(|it| it.to != Some(to) && !it.inputs.contains(&to.into()));
        let is_repeatable = match instruction.operation {
            Operation::Move | Operation::GetStatic(_) | Operation::Unset => false,
            Operation::Length => true,
            _ => instruction.is_pure(),
        };
        if is_repeatable && !instruction.inputs.contains(&to.into()) {
            self.0.drain(..self.0.len().saturating_sub(MOST_KEPT - 1));
            self.0.push(instruction.clone());
        }
    }

    fn improve(&self, instruction: &Instruction, types: &[Type]) -> Option<Instruction> {
        let (ty, Instruction { operation, inputs, .. }) = (types[instruction.to?.0], instruction);
        let copy = |value: Value| Some(instruction.replaced(Operation::Move, &[value]));
        let same = self.0.iter().filter(|it| (&it.operation, &it.inputs) == (operation, inputs));
        if let Some(earlier) = same.filter_map(|it| it.to).find(|it| types[it.0] == ty) {
            return copy(earlier.into());
        }
        let source = self.source_of(inputs.first()?.register()?)?;
        match (&source.operation, operation) {
            (Operation::Widen | Operation::WidenUnsigned, Operation::Narrow)
            | (Operation::Widen, Operation::Saturate) => copy(source.inputs[0]),
            (Operation::ToByte, Operation::ToByte) => copy(inputs[0]),
            _ => {
                let sum = offset(source)?.wrapping_add(offset(instruction)?);
                let inputs = [source.inputs[0], Value::Number(sum)];
                is_small(sum)
                    .then(|| instruction.replaced(Operation::Binary(Operator::Add), &inputs))
            }
        }
    }

    fn source_of(&self, register: Register) -> Option<&Instruction> {
        self.0.iter().find(|it| it.to == Some(register))
    }
}

/// The constant that it adds to a number.
fn offset(instruction: &Instruction) -> Option<i16> {
    match (&instruction.operation, &instruction.inputs[..]) {
        (Operation::Binary(Operator::Add), &[_, Value::Number(by)]) => Some(by),
        (Operation::Binary(Operator::Subtract), &[_, Value::Number(by)]) => Some(by.wrapping_neg()),
        _ => None,
    }
}
