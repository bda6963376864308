//! Gives each register its cells in the frame, by colouring.
//!
//! Nothing is ever spilled, and the frame has room to spare, so every copy that can be coalesced is.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use mote_isa::card::Type;

use super::cells::Cells;
use super::ir::{Function, Instruction, Operation, Register, Value};
use super::liveness::Liveness;
use crate::tree::Operator;

pub struct Frame {
    pub references: usize,
    pub numbers: usize,
    /// Each register's first cell, counted from the start of the frame.
    cells: Vec<usize>,
}

impl Frame {
    pub fn cell(&self, register: Register) -> usize {
        self.cells[register.0]
    }
}

/// Afterwards, registers of one type are in the same cells only if they are the same register.
pub fn allocate(function: &mut Function) -> Frame {
    function.compact();
    let mut graph = Graph::of(function);
    graph.coalesce(function);
    function.rename(|register| graph.leader(register));
    let colours = graph.colour(function);

    let (types, mut places) = (std::mem::take(&mut function.registers), BTreeMap::new());
    let mut registers = Vec::new();
    function.rename(|old| {
        let (ty, colour) =
            (types[old.0], colours[old.0].expect("every register in use has a colour"));
        *places.entry((ty as u8, colour)).or_insert_with(|| {
            registers.push((ty, colour));
            Register(registers.len() - 1)
        })
    });
    let size = |of_references: bool| {
        let side = registers.iter().filter(|it| (it.0 == Type::Reference) == of_references);
        side.map(|(ty, colour)| colour + ty.cells()).max().unwrap_or(0)
    };
    let (references, numbers) = (size(true), size(false));
    let cell = |&(ty, colour): &_| if ty == Type::Reference { colour } else { references + colour };
    let frame = Frame { references, numbers, cells: registers.iter().map(cell).collect() };
    function.registers = registers.into_iter().map(|(ty, _)| ty).collect();
    drop_idle(function, &frame);
    frame
}

/// Joins the registers that cannot share a cell.
struct Graph {
    neighbours: Vec<BTreeSet<Register>>,
    /// What each register has been merged into, or itself.
    leaders: Vec<Register>,
}

impl Graph {
    fn of(function: &Function) -> Graph {
        let count = function.registers.len();
        let (neighbours, leaders) =
            (vec![BTreeSet::new(); count], (0..count).map(Register).collect());
        let mut graph = Graph { neighbours, leaders };
        let mut join = |a: Register, b: Register| {
            let is_reference = |it: Register| function.registers[it.0] == Type::Reference;
            if a != b && is_reference(a) == is_reference(b) {
                graph.neighbours[a.0].insert(b);
                graph.neighbours[b.0].insert(a);
            }
        };
        for &a in &function.parameters {
            function.parameters.iter().for_each(|&b| join(a, b));
        }
        let liveness = Liveness::of(function);
        for block in &function.blocks {
            let mut cursor = liveness.at_end(block);
            for instruction in block.instructions.iter().rev() {
                if let Some(to) = instruction.to {
                    let original = instruction.as_copy().map(|(_, from)| from);
                    cursor.live().filter(|&it| Some(it) != original).for_each(|it| join(to, it));
                }
                cursor.step_over(instruction);
            }
        }
        graph
    }

    fn leader(&self, mut register: Register) -> Register {
        while self.leaders[register.0] != register {
            register = self.leaders[register.0];
        }
        register
    }

    /// Merges the two sides of each copy, and then of each addition that could be an `Increase`.
    fn coalesce(&mut self, function: &Function) {
        let increased = |it: &Instruction| match it.operation {
            Operation::Binary(Operator::Add | Operator::Subtract) => it.to.zip(it.reads().next()),
            _ => None,
        };
        let increases = function.instructions().filter_map(increased);
        let increases = increases.filter(|(to, _)| function.registers[to.0] == Type::Number);
        for (a, b) in function.instructions().filter_map(Instruction::as_copy).chain(increases) {
            let (a, b) = (self.leader(a), self.leader(b));
            let (kept, merged) = (a.min(b), a.max(b));
            if kept != merged && !self.neighbours[kept.0].contains(&merged) {
                self.leaders[merged.0] = kept;
                for neighbour in std::mem::take(&mut self.neighbours[merged.0]) {
                    self.neighbours[neighbour.0].remove(&merged);
                    self.neighbours[neighbour.0].insert(kept);
                    self.neighbours[kept.0].insert(neighbour);
                }
            }
        }
    }

    /// Each register's first cell among the references, or among the numbers.
    fn colour(&self, function: &Function) -> Vec<Option<usize>> {
        let types = &function.registers;
        let mut colours = vec![None; types.len()];
        let mut parameters = Cells::default();
        for parameter in &function.parameters {
            colours[parameter.0] = Some(parameters.take(types[parameter.0]));
        }
        let (mut accesses, mut narrowed_from) = (vec![0; types.len()], vec![None; types.len()]);
        for instruction in function.instructions() {
            match (&instruction.operation, instruction.inputs.first(), instruction.to) {
                (Operation::GetField(_) | Operation::PutField(_), Some(Value::Register(it)), _) => {
                    accesses[it.0] += 1;
                }
                (Operation::Narrow, Some(&Value::Register(int)), Some(to)) => {
                    narrowed_from[to.0] = Some(int)
                }
                _ => {}
            }
        }
        // The object whose fields are used most has the best chance of register 0, which has short forms.
        let mut order: Vec<_> = (0..types.len()).filter(|&it| self.leaders[it].0 == it).collect();
        order.retain(|&it| colours[it].is_none());
        order.sort_by_key(|&it| Reverse(accesses[it]));
        for register in order {
            let cells_of =
                |it: &Register| colours[it.0].map(|first| first..first + types[it.0].cells());
            let taken: BTreeSet<_> =
                self.neighbours[register].iter().filter_map(cells_of).flatten().collect();
            let is_free = |&first: &usize| {
                taken.range(first..first + types[register].cells()).next().is_none()
            };
            let low_half = narrowed_from[register].and_then(|int| colours[int.0]);
            colours[register] = low_half.into_iter().chain(0..).find(is_free);
        }
        colours
    }
}

/// Drops what changes no cell: a copy to itself, or a zero for one that has never been written.
fn drop_idle(function: &mut Function, frame: &Frame) {
    let cells_of = |it: Register| frame.cell(it)..frame.cell(it) + function.registers[it.0].cells();
    let mut written: BTreeSet<_> = function.parameters.iter().copied().flat_map(cells_of).collect();
    let mut is_start = function.entrances()[Function::ENTRY.0] == 1;
    for block in &mut function.blocks {
        block.instructions.retain(|instruction| {
            let Some(to) = instruction.to else { return true };
            let is_zero = is_start && written.range(cells_of(to)).next().is_none();
            written.extend(cells_of(to));
            match (&instruction.operation, &instruction.inputs[..]) {
                (Operation::Unset, _) => false,
                (Operation::Move | Operation::Narrow, &[Value::Register(from)]) => {
                    frame.cell(from) != frame.cell(to)
                }
                (Operation::Move, [constant]) => !(is_zero && constant.constant() == Some(0)),
                _ => true,
            }
        });
        is_start = false;
    }
}
