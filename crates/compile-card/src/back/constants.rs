//! The pool of constants that operands can name.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use mote_isa::card::Source;

use super::ir::{Function, Functions, Instruction, Operation, Value, is_small};

/// What an entry takes.
pub const ENTRY: usize = 2;
/// What it takes to load a constant into a register for one use.
pub const LOAD: usize = 4;

pub struct Constants(Vec<i16>);

impl Constants {
    /// Pools those that save the most.
    pub fn choose(functions: &Functions) -> Constants {
        let mut savings = BTreeMap::<i16, usize>::new();
        for instruction in functions.values().flat_map(Function::instructions) {
            // A `Move` is only one byte shorter than a `Load`.
            let saving = if instruction.operation == Operation::Move { 1 } else { LOAD };
            let operands = instruction.inputs.iter().filter_map(|&it| operands(instruction, it));
            for constant in operands.flatten().filter(|&it| !is_small(it)) {
                *savings.entry(constant).or_default() += saving;
            }
        }
        let mut best: Vec<_> = savings.into_iter().filter(|&(_, saving)| saving > ENTRY).collect();
        best.sort_by_key(|&(_, saving)| Reverse(saving));
        Constants(
            best.into_iter().take(Source::POOLED.into()).map(|(constant, _)| constant).collect(),
        )
    }

    pub fn source(&self, constant: i32) -> Option<Source> {
        match i16::try_from(constant).ok()? {
            small if is_small(small) => Some(Source::Small(small as i8)),
            other => self.0.iter().position(|&it| it == other).map(|it| Source::Pooled(it as u8)),
        }
    }

    /// Loads each constant that no operand can name into a register, just before its use.
    pub fn load_others(&self, function: &mut Function) {
        for id in function.block_ids() {
            for mut instruction in std::mem::take(&mut function[id].instructions) {
                while let Some(constant) = self.unnamed(&instruction) {
                    let register = function.add_register(function.type_of(constant));
                    let load = instruction.beside(Some(register), Operation::Move, &[constant]);
                    function[id].instructions.push(load);
                    let uses = instruction.inputs.iter_mut().filter(|it| **it == constant);
                    uses.for_each(|input| *input = register.into());
                }
                function[id].instructions.push(instruction);
            }
        }
    }

    fn unnamed(&self, instruction: &Instruction) -> Option<Value> {
        let is_named = |input| {
            operands(instruction, input)
                .is_some_and(|mut all| all.all(|it| self.source(it.into()).is_some()))
        };
        let mut inputs = instruction.inputs.iter().copied();
        inputs.find(|&input| instruction.operation != Operation::Move && !is_named(input))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|constant| constant.to_le_bytes()).collect()
    }
}

/// An `int` is passed as two arguments, the low half first.
pub fn halves(int: i32) -> [i16; 2] {
    [int as i16, (int >> i16::BITS) as i16]
}

/// The constants that would have to be named for an input, unless it is too wide for that.
fn operands(instruction: &Instruction, input: Value) -> Option<impl Iterator<Item = i16> + use<>> {
    let constants = match input {
        Value::Register(_) | Value::Null => [None; 2],
        Value::Number(number) => [Some(number), None],
        Value::Int(int) if matches!(instruction.operation, Operation::Call(..)) => {
            halves(int).map(Some)
        }
        Value::Int(int) => [Some(int.try_into().ok()?), None],
    };
    Some(constants.into_iter().flatten())
}
