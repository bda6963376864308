//! The range of each kind of operand, and what some instructions ask beyond that.

use mote_package::Key;

use super::code::Frame;
use crate::beam::{Case, Constant, Decoded, Function, Kind, Native, Opcode, Register};
use crate::beam::{MOST_UNSIGNED_BITS, Segment, SegmentKind, Size, Source, Types, Unit};
use crate::verify::Rule;

/// Checks all but labels, which need to know where the other instructions start.
pub(super) fn check(unit: &Unit<'_>, instruction: Decoded<'_>, frame: Frame) -> Result<(), Rule> {
    let Decoded { opcode, list, .. } = instruction;
    let operands = Operands { unit, frame };
    // That of the function which the instruction names, which comes before its list.
    let mut arity = 0;
    for (kind, value) in instruction.operands() {
        match kind {
            Kind::Out if opcode == Opcode::Try => {
                operands.near(value as u8)?;
                Rule::TrySlot.require(value as u8 >= Register::FIRST_Y)?;
            }
            Kind::Out | Kind::In => operands.near(value as u8)?,
            Kind::Far => operands.register(Register::from_far(value as u16))?,
            Kind::Slots => Rule::Slots.require(value <= frame.slots.into())?,
            Kind::Atom => atom(unit, Key(value as u16))?,
            Kind::Constant => operands.constant(value as u16)?,
            Kind::Types => Rule::Types.require(Types::from_bits(value as u16).is_some())?,
            Kind::Function => arity = unit.function(value as usize).ok_or(Rule::Function)?.arity,
            Kind::Native => arity = Native::ALL.get(value as usize).ok_or(Rule::Native)?.arity(),
            Kind::Sources => {
                let count = operands.sources(list)?;
                match opcode {
                    Opcode::CallKeeping | Opcode::CallNative => {
                        Rule::Arguments.require(count == arity)?
                    }
                    Opcode::Fun => Rule::Arguments.require(count <= arity)?,
                    Opcode::MapPut | Opcode::MapUpdate => Rule::List.require(count % 2 == 0)?,
                    _ => {}
                }
            }
            Kind::Cases => operands.cases(list, opcode == Opcode::SelectAtom)?,
            Kind::Segments => {
                Rule::List.require(opcode != Opcode::Append || !list.is_empty())?;
                operands.segments(list)?;
            }
            Kind::Pattern => {
                let rest = &mut { list };
                operands.segment(rest)?;
                Rule::List.require(rest.is_empty())?;
            }
            Kind::Byte => match opcode {
                Opcode::CallFun | Opcode::TailCallFun => {
                    Rule::Arity.require(value <= Function::MOST_ARITY.into())?
                }
                Opcode::TakeUnsigned => Rule::Width.require(value <= MOST_UNSIGNED_BITS.into())?,
                _ => {}
            },
            Kind::Label | Kind::Jump | Kind::FarJump | Kind::Count | Kind::Int => {}
        }
    }
    Ok(())
}

pub(super) fn atom(unit: &Unit<'_>, key: Key) -> Result<(), Rule> {
    Rule::Key.require(unit.atom_text(key).is_some())
}

struct Operands<'u, 'a> {
    unit: &'u Unit<'a>,
    frame: Frame,
}

impl Operands<'_, '_> {
    fn register(&self, register: Register) -> Result<(), Rule> {
        Rule::Register.require(match register {
            Register::X(x) => x < self.frame.registers,
            Register::Y(y) => y < self.frame.slots,
        })
    }

    fn near(&self, byte: u8) -> Result<(), Rule> {
        Rule::Register.require(byte != Source::ESCAPE)?;
        self.register(Register::from_byte(byte))
    }

    fn constant(&self, operand: u16) -> Result<(), Rule> {
        match Constant::from_operand(operand) {
            Constant::Atom(key) => atom(self.unit, key),
            Constant::Pooled(place) => {
                Rule::Constant.require(usize::from(place) < self.unit.literals.constants.len())
            }
        }
    }

    fn source(&self, list: &mut &[u8]) -> Result<(), Rule> {
        match Source::take(list).ok_or(Rule::List)? {
            Source::Register(byte) => self.near(byte),
            Source::Constant(operand) => self.constant(operand),
        }
    }

    /// Says how many there are.
    fn sources(&self, mut list: &[u8]) -> Result<u8, Rule> {
        let mut count = 0;
        while !list.is_empty() {
            self.source(&mut list)?;
            count += 1;
        }
        Ok(count)
    }

    fn cases(&self, list: &[u8], are_atoms: bool) -> Result<(), Rule> {
        let (cases, []) = list.as_chunks() else { return Err(Rule::List) };
        let mut previous = None;
        cases.iter().map(|&case| Case::from_bytes(case).value).try_for_each(|value| {
            Rule::CaseOrder.require(previous.replace(value) < Some(value))?;
            if are_atoms { atom(self.unit, Key(value)) } else { Ok(()) }
        })
    }

    fn segment(&self, list: &mut &[u8]) -> Result<SegmentKind, Rule> {
        let Segment { kind, size, .. } = Segment::take(list).ok_or(Rule::List)?;
        if let Size::Variable { register, .. } = size {
            self.near(register)?;
        }
        Ok(kind)
    }

    fn segments(&self, mut list: &[u8]) -> Result<(), Rule> {
        while !list.is_empty() {
            Rule::List.require(self.segment(&mut list)? != SegmentKind::Skip)?;
            self.source(&mut list)?;
        }
        Ok(())
    }
}
