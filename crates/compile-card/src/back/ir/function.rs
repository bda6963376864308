//! A method as a graph of blocks.

use std::ops::{Index, IndexMut};

use mote_isa::card::{Signature, Type};

use super::{Instruction, Operation, Register, Value};
use crate::back::cells::Cells;
use crate::tree::ClassId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockId(pub usize);

#[derive(Clone, Debug)]
pub struct Function {
    /// In the order of their code, which starts at the first.
    pub blocks: Vec<Block>,
    pub registers: Vec<Type>,
    pub parameters: Vec<Register>,
    /// The receiver. It is never written, and the caller has checked it.
    pub this: Option<Register>,
    pub result: Type,
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    /// The last is its exit, and no other is one.
    pub instructions: Vec<Instruction>,
    pub successors: Vec<BlockId>,
    /// The innermost first.
    pub catches: Vec<Catch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Catch {
    pub class: ClassId,
    /// It starts with [`Operation::Caught`], and nothing jumps to it.
    pub handler: BlockId,
}

impl Block {
    pub fn exit(&self) -> &Instruction {
        self.instructions.last().expect("every block has an exit")
    }

    /// All but its exit.
    pub fn body(&self) -> &[Instruction] {
        &self.instructions[..self.instructions.len() - 1]
    }

    /// Puts an exit in place of the instructions from `place` on.
    pub fn end_at(&mut self, place: usize, exit: Operation, successors: &[BlockId]) {
        let exit = self.instructions[place].beside(None, exit, &[]);
        self.instructions.splice(place.., [exit]);
        self.successors = successors.to_vec();
    }

    pub fn can_throw(&self) -> bool {
        self.instructions.iter().any(Instruction::can_throw)
    }

    pub fn handlers(&self) -> impl Iterator<Item = BlockId> {
        self.catches.iter().map(|catch| catch.handler)
    }

    /// Its successors, and its handlers.
    pub fn targets(&self) -> impl Iterator<Item = BlockId> {
        self.successors.iter().copied().chain(self.handlers())
    }

    pub fn targets_mut(&mut self) -> impl Iterator<Item = &mut BlockId> {
        self.successors.iter_mut().chain(self.catches.iter_mut().map(|catch| &mut catch.handler))
    }
}

impl Function {
    pub const ENTRY: BlockId = BlockId(0);

    pub fn add_register(&mut self, ty: Type) -> Register {
        self.registers.push(ty);
        Register(self.registers.len() - 1)
    }

    pub fn add_block(&mut self, block: Block) -> BlockId {
        self.blocks.push(block);
        BlockId(self.blocks.len() - 1)
    }

    pub fn block_ids(&self) -> impl DoubleEndedIterator<Item = BlockId> + use<> {
        (0..self.blocks.len()).map(BlockId)
    }

    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.blocks.iter().flat_map(|block| &block.instructions)
    }

    pub fn instructions_mut(&mut self) -> impl Iterator<Item = &mut Instruction> {
        self.blocks.iter_mut().flat_map(|block| &mut block.instructions)
    }

    pub fn type_of(&self, value: Value) -> Type {
        match value {
            Value::Register(register) => self.registers[register.0],
            Value::Number(_) => Type::Number,
            Value::Int(_) => Type::Int,
            Value::Null => Type::Reference,
        }
    }

    pub fn signature(&self) -> Signature {
        let parameters: Vec<Value> = self.parameters.iter().map(|&it| it.into()).collect();
        self.signature_of_call(&parameters, self.result)
    }

    pub fn signature_of_call(&self, arguments: &[Value], result: Type) -> Signature {
        let Cells { references, numbers } = Cells::of(arguments.iter().map(|&it| self.type_of(it)));
        Signature::new(references as u8, numbers as u8, result)
    }

    pub fn is_native(&self) -> bool {
        matches!(self[Self::ENTRY].exit().operation, Operation::Native(_))
    }

    /// About how many bytes its code takes.
    pub fn size(&self) -> usize {
        self.instructions().map(Instruction::size).sum()
    }

    /// About where each block starts, and then where the last ends.
    pub fn offsets(&self) -> Vec<usize> {
        let ends = self.blocks.iter().scan(0, |end, block| {
            *end += block.instructions.iter().map(Instruction::size).sum::<usize>();
            Some(*end)
        });
        [0].into_iter().chain(ends).collect()
    }

    /// For each block, how many ways lead into it.
    pub fn entrances(&self) -> Vec<usize> {
        let mut entrances = vec![0; self.blocks.len()];
        for target in self.blocks.iter().flat_map(Block::targets).chain([Self::ENTRY]) {
            entrances[target.0] += 1;
        }
        entrances
    }

    /// Keeps these blocks, in this order.
    pub fn reorder(&mut self, order: &[BlockId]) {
        let mut places = vec![None; self.blocks.len()];
        for (place, block) in order.iter().enumerate() {
            places[block.0] = Some(BlockId(place));
        }
        self.blocks = order.iter().map(|&block| std::mem::take(&mut self[block])).collect();
        for target in self.blocks.iter_mut().flat_map(Block::targets_mut) {
            *target = places[target.0].expect("a block that is kept leads only to others");
        }
    }

    /// Moves a block's instructions from `place` on into a new last block, to which it then jumps.
    pub fn split(&mut self, block: BlockId, place: usize) -> BlockId {
        let (rest, first) = (BlockId(self.blocks.len()), &mut self[block]);
        let jump = first.exit().beside(None, Operation::Jump, &[]);
        let instructions = first.instructions.splice(place.., [jump]).collect();
        first.instructions.shrink_to_fit();
        let successors = std::mem::replace(&mut first.successors, vec![rest]);
        let catches = first.catches.clone();
        self.add_block(Block { instructions, successors, catches })
    }

    pub fn rename(&mut self, mut new_name: impl FnMut(Register) -> Register) {
        for register in self.parameters.iter_mut().chain(&mut self.this) {
            *register = new_name(*register);
        }
        for instruction in self.instructions_mut() {
            instruction.to = instruction.to.map(&mut new_name);
            for input in &mut instruction.inputs {
                *input = input.register().map_or(*input, |it| new_name(it).into());
            }
        }
    }

    /// Forgets the registers that nothing names.
    pub fn compact(&mut self) {
        let (old, mut kept) = (std::mem::take(&mut self.registers), Vec::new());
        let mut names = vec![None; old.len()];
        self.rename(|register| {
            *names[register.0].get_or_insert_with(|| {
                kept.push(old[register.0]);
                Register(kept.len() - 1)
            })
        });
        self.registers = kept;
    }
}

impl Index<BlockId> for Function {
    type Output = Block;

    fn index(&self, block: BlockId) -> &Block {
        &self.blocks[block.0]
    }
}

impl IndexMut<BlockId> for Function {
    fn index_mut(&mut self, block: BlockId) -> &mut Block {
        &mut self.blocks[block.0]
    }
}
