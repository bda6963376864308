//! Encodes a function. A label that an instruction cannot reach is reached through a far jump.

use mote_isa::beam::{self, Case, Instruction as I, Opcode, Operand, Register, Source};

use super::pools::Pools;
use crate::Error;
use crate::ir::{Body, Ir, Item, Label, Op, Segment, Size, Value};
use crate::term::Term;

/// Gives the offset and the line of each instruction that a stack trace can show.
pub fn assemble(
    body: &mut Body,
    pools: &mut Pools,
    code: &mut Vec<u8>,
) -> Result<Vec<(u32, usize)>, Error> {
    let layout = loop {
        let layout = Layout::of(body, pools)?;
        if !relax(body, &layout) {
            break layout;
        }
    };
    let mut marks = Vec::new();
    for (place, item) in body.items.iter().enumerate() {
        let Item::Op(op) = item else { continue };
        if op.is_traced() {
            marks.push((code.len() as u32, op.line));
        }
        encode(op, pools, |label| layout.distance(place, label), code)?;
    }
    Ok(marks)
}

struct Layout {
    /// The offset after each item.
    ends: Vec<usize>,
    places: Vec<usize>,
}

impl Layout {
    fn of(body: &Body, pools: &mut Pools) -> Result<Layout, Error> {
        let (mut ends, mut code) = (Vec::new(), Vec::new());
        for item in &body.items {
            item.op().map_or(Ok(()), |op| encode(op, pools, |_| 0, &mut code))?;
            ends.push(code.len());
        }
        Ok(Layout { ends, places: body.places() })
    }

    /// An instruction that has a label of its own is never followed by `OnFail`.
    fn distance(&self, place: usize, label: Label) -> i32 {
        self.ends[self.places[label.0]] as i32 - self.ends[place] as i32
    }
}

/// Says whether any label was too far.
fn relax(body: &mut Body, layout: &Layout) -> bool {
    let mut has_changed = false;
    for (place, item) in std::mem::take(&mut body.items).into_iter().enumerate() {
        let Item::Op(mut op) = item else {
            body.items.push(item);
            continue;
        };
        let is_too_far = match op.instruction {
            I::JumpFar { .. } => |_| false,
            I::Jump { .. } | I::Pass { .. } | I::Wait { .. } | I::WaitFor { .. } => {
                |distance| i16::try_from(distance).is_err()
            }
            _ => |distance| u16::try_from(distance).is_err(),
        };
        if let I::Jump { to } = op.instruction
            && is_too_far(layout.distance(place, to))
        {
            body.items.push(I::JumpFar { to }.into());
            has_changed = true;
            continue;
        }
        let mut relays = Vec::new();
        op.for_each_label_mut(|label| {
            if is_too_far(layout.distance(place, *label)) {
                let to = std::mem::replace(label, body.new_label());
                relays.extend([Item::Label(*label), I::JumpFar { to }.into()]);
            }
        });
        has_changed |= !relays.is_empty();
        if !relays.is_empty() && !op.ends() {
            let to = body.new_label();
            relays.insert(0, I::Jump { to }.into());
            relays.push(Item::Label(to));
        }
        body.items.push(Item::Op(op));
        body.items.append(&mut relays);
    }
    has_changed
}

fn encode(
    op: &Op,
    pools: &mut Pools,
    distance: impl Fn(Label) -> i32,
    code: &mut Vec<u8>,
) -> Result<(), Error> {
    let (mut operands, mut result) = (Vec::new(), Ok(()));
    op.instruction.for_each_operand(|operand| {
        if result.is_ok() {
            result = push_operand(operand, pools, &distance, &mut operands);
        }
    });
    result?;
    let mut write = |opcode: Opcode, operands: &[i32]| {
        opcode.encode(operands, code).expect("lowering keeps each operand within its width");
    };
    write(op.instruction.opcode(), &operands);
    op.on_fail.into_iter().for_each(|label| write(Opcode::OnFail, &[distance(label)]));
    Ok(())
}

fn push_operand(
    operand: Operand<Ir>,
    pools: &mut Pools,
    distance: impl Fn(Label) -> i32,
    operands: &mut Vec<i32>,
) -> Result<(), Error> {
    let mut list = Vec::new();
    match operand {
        Operand::Out(register) | Operand::In(register) => operands.push(near(*register).into()),
        Operand::Far(register) => operands.extend(register.to_far().map(i32::from)),
        Operand::Label(it) | Operand::Jump(it) | Operand::FarJump(it) => {
            operands.push(distance(*it))
        }
        Operand::Slots(&number) | Operand::Byte(&number) => operands.push(number.into()),
        Operand::Count(&count) => operands.push(count.into()),
        Operand::Int(&int) => operands.push(int.into()),
        Operand::Atom(atom) => operands.push(pools.key(atom)?.0.into()),
        Operand::Constant(term) => operands.push(pools.constant(term)?.into()),
        Operand::Function(callee) => operands.push(pools.function(callee.id) as i32),
        Operand::Types(types) => operands.push(types.bits().into()),
        Operand::Native(&native) => operands.push(native as i32),
        Operand::Sources(values) => {
            values.iter().try_for_each(|it| source(it, pools).map(|it| it.write(&mut list)))?;
        }
        Operand::Pattern(pattern) => segment(pattern).write(&mut list),
        Operand::Segments(segments) => {
            for (part, value) in segments {
                segment(part).write(&mut list);
                source(value, pools)?.write(&mut list);
            }
        }
        Operand::Cases(cases) => {
            let mut sorted = Vec::new();
            for (key, label) in cases {
                let value = match key {
                    Term::Atom(atom) => pools.key(atom)?.0,
                    Term::Small(number) => *number as u16,
                    _ => unreachable!("lowering compares any other case by itself"),
                };
                sorted.push(Case { value, label: distance(*label) as u16 });
            }
            sorted.sort_by_key(|case| case.value);
            list.extend(sorted.into_iter().flat_map(Case::to_bytes));
        }
    }
    operands.extend(list.into_iter().map(i32::from));
    Ok(())
}

fn near(register: Register) -> u8 {
    register.to_byte().expect("lowering moves far registers to near ones")
}

fn source(value: &Value, pools: &mut Pools) -> Result<Source, Error> {
    match value {
        Value::Register(register) => Ok(Source::Register(near(*register))),
        Value::Constant(term) => pools.constant(term).map(Source::Constant),
    }
}

fn segment(&Segment { kind, is_little, is_signed, size }: &Segment) -> beam::Segment {
    let size = match size {
        Size::Fixed(bits) => beam::Size::Fixed(bits),
        Size::Variable { register, unit } => {
            beam::Size::Variable { register: near(register), unit }
        }
        Size::Whole { unit } => beam::Size::Whole { unit },
    };
    beam::Segment { kind, is_little, is_signed, size }
}
