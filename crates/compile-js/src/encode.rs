//! Turns a function's steps into bytes, and works out how far each jump goes.

use mote_isa::js::{Opcode, Operand, op};
use smallvec::SmallVec;

use crate::ir::{Code, Instruction, Step};

/// Where each step goes in the code section.
pub struct Layout {
    /// With one more for the end.
    pub offsets: Vec<usize>,
    /// Whether each step is a jump that 16 bits do not reach.
    pub is_far: Vec<bool>,
    pub places: Vec<usize>,
}

impl Layout {
    pub fn new(code: &Code, start: usize) -> Self {
        let mut sizes: Vec<_> =
            code.steps.iter().map(|it| it.instruction().map_or(0, size)).collect();
        let is_far = vec![false; sizes.len()];
        let mut layout = Layout { offsets: vec![start], is_far, places: code.label_places() };
        loop {
            layout.offsets.truncate(1);
            layout.offsets.extend(sizes.iter().scan(start, |end, size| {
                *end += size;
                Some(*end)
            }));
            let mut has_grown = false;
            for (index, step) in code.steps.iter().enumerate() {
                if !layout.is_far[index] && i16::try_from(layout.distance(index, step)).is_err() {
                    let hops = if step.continues() { sizes[index] + op::Jump::SIZE } else { 0 };
                    sizes[index] = hops + op::JumpFar::SIZE;
                    (layout.is_far[index], has_grown) = (true, true);
                }
            }
            if !has_grown {
                return layout;
            }
        }
    }

    /// From the end of a step to its target. Zero if it has none.
    pub fn distance(&self, index: usize, step: &Step) -> i32 {
        let target = step.target().map(|label| self.offsets[self.places[label]]);
        target.map_or(0, |target| target as i32 - self.offsets[index + 1] as i32)
    }
}

fn size(instruction: &Instruction) -> usize {
    let opcode = instruction.opcode();
    let mut size = opcode.size() + opcode.kinds().map(|kind| kind.width().size()).sum::<usize>();
    instruction.for_each_operand(|operand| {
        if let Operand::Arguments(list) = operand {
            size += list.len();
        }
    });
    size
}

pub fn encode(instruction: &Instruction, distance: i32, out: &mut Vec<u8>) {
    use Operand::*;
    let mut operands = SmallVec::<[i32; 8]>::new();
    instruction.for_each_operand(|operand| match operand {
        Out(register) | In(register) => operands.push(register.0 as i32),
        Arguments(list) => operands.extend(list.iter().map(|register| register.0 as i32)),
        Label(_) | FarLabel(_) => operands.push(distance),
        Byte(&value) | Native(&value) => operands.push(value.into()),
        Int(&value) | WideInt(&value) => operands.push(value),
        Number(&index) | Function(&index) | Global(&index) | Slot(&index) | Library(&index) => {
            operands.push(index.into());
        }
        LowFunction(&index) | LowGlobal(&index) | Captured(&index) => operands.push(index.into()),
        Key(key) => operands.push(key.0.into()),
        Types(types) => operands.push(types.bits().into()),
    });
    put(instruction.opcode(), &operands, out);
}

pub fn put(opcode: Opcode, operands: &[i32], out: &mut Vec<u8>) {
    opcode.encode(operands, out).expect("lowering and allocation keep every operand in range");
}
