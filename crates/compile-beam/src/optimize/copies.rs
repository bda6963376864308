//! Removes moves. `erlc` makes many to put arguments in place for what are natives here.

use mote_isa::beam::{Instruction as I, OperandMut, Register};

use super::liveness::Liveness;
use crate::ir::{Body, Instruction, Item, MOST_LIST, Op, Size, Value};

/// How many instructions ahead a move's use is looked for.
const REACH: usize = 12;

/// Says whether it removed any.
pub fn remove(body: &mut Body) -> bool {
    let (liveness, length) = (Liveness::of(body), body.items.len());
    let items = body.items.drain(..).map(Some).collect();
    let mut copies = Copies { items, liveness, arity: body.arity };
    for place in 0..length {
        if copies.is_useless(place) || copies.write_directly(place) || copies.read_directly(place) {
            copies.items[place] = None;
        }
    }
    body.items.extend(copies.items.into_iter().flatten());
    body.items.len() < length
}

struct Copies {
    /// Those that are removed leave a gap, so that the rest keep their places.
    items: Vec<Option<Item>>,
    liveness: Liveness,
    arity: u8,
}

impl Copies {
    fn op(&self, place: usize) -> Option<&Op> {
        self.items.get(place)?.as_ref()?.op()
    }

    fn is_live_after(&self, place: usize, register: Register) -> bool {
        self.liveness.before[place + 1].contains(register)
    }

    fn is_useless(&self, place: usize) -> bool {
        self.op(place).is_some_and(|op| match op.instruction {
            I::Move { to, from } if to == from => true,
            I::Move { to, .. }
            | I::Load { to, .. }
            | I::Field { to, .. }
            | I::Head { to, .. }
            | I::Tail { to, .. }
            | I::Tell { to, .. } => !self.is_live_after(place, to),
            _ => false,
        })
    }

    /// Has the instruction before a move put its result where the move would.
    fn write_directly(&mut self, place: usize) -> bool {
        let Some(&I::Move { to, from }) = self.op(place).map(|op| &op.instruction) else {
            return false;
        };
        let is_needed = self.is_live_after(place, from);
        let Some(Some(Item::Op(before))) = self.items.get_mut(place.wrapping_sub(1)) else {
            return false;
        };
        let is_fixed = matches!(before.instruction, I::Swap { .. } | I::MoveFar { .. });
        if is_needed || is_fixed || !before.writes(from) || to != from && before.writes(to) {
            return false;
        }
        before.instruction.for_each_operand_mut(|operand| match operand {
            OperandMut::Out(register) if *register == from => *register = to,
            _ => {}
        });
        self.liveness.before[place] = self.liveness.before[place + 1];
        true
    }

    /// Has the only instruction that reads what a move wrote read the move's source instead.
    fn read_directly(&mut self, place: usize) -> bool {
        let (copy, source) = match self.op(place).map(|op| &op.instruction) {
            Some(&I::Move { to: to @ Register::X(_), from }) => (to, Value::Register(from)),
            Some(I::Load { to: to @ Register::X(_), value }) => (*to, value.clone().into()),
            _ => return false,
        };
        let Some((reader, op)) = self.only_reader(place, copy, &source) else { return false };
        let Some(instruction) = substitute(op.instruction.clone(), copy, &source) else {
            return false;
        };
        self.items[reader] = Some(Item::Op(Op { instruction, ..*op }));
        if let Value::Register(source) = source {
            self.liveness.before[place..=reader].iter_mut().for_each(|live| live.set(source, true));
        }
        true
    }

    fn only_reader(&self, place: usize, copy: Register, source: &Value) -> Option<(usize, &Op)> {
        for (next, item) in self.items.iter().enumerate().skip(place + 1).take(REACH) {
            let Some(item) = item else { continue };
            let op = item.op()?;
            let is_argument = matches!(copy, Register::X(x) if x < op.arguments(self.arity));
            if is_argument || self.liveness.on_branches(op).contains(copy) {
                return None;
            }
            let is_last = op.ends() || op.writes(copy) || !op.keeps_x_registers();
            if op.reads(copy) {
                return (is_last || !self.is_live_after(next, copy)).then_some((next, op));
            }
            let is_changed = match *source {
                Value::Register(from @ Register::X(_)) => op.writes(from),
                Value::Register(from) => op.writes(from) || op.moves_frame(),
                Value::Constant(_) => false,
            };
            if is_last || is_changed {
                return None;
            }
        }
        None
    }
}

/// The instruction, reading `source` in place of `copy`, if it can.
fn substitute(mut instruction: Instruction, copy: Register, source: &Value) -> Option<Instruction> {
    let (mut can_name, mut size) = (!matches!(instruction, I::Swap { .. } | I::MoveFar { .. }), 0);
    let mut in_register = |register: &mut Register| match source {
        _ if *register != copy => {}
        Value::Register(source) => *register = *source,
        Value::Constant(_) => can_name = false,
    };
    let mut in_list = |value: &mut Value, besides: usize| {
        if *value == copy.into() {
            *value = source.clone();
        }
        size += value.size() + besides;
    };
    instruction.for_each_operand_mut(|operand| match operand {
        OperandMut::In(register) => in_register(register),
        OperandMut::Sources(values) => values.iter_mut().for_each(|value| in_list(value, 0)),
        OperandMut::Pattern(segment) => {
            if let Size::Variable { register, .. } = &mut segment.size {
                in_register(register);
            }
        }
        OperandMut::Segments(segments) => segments.iter_mut().for_each(|(segment, value)| {
            if let Size::Variable { register, .. } = &mut segment.size {
                in_register(register);
            }
            in_list(value, 4);
        }),
        _ => {}
    });
    (can_name && size <= MOST_LIST).then_some(instruction)
}
