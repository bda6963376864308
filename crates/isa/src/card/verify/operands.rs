//! Holds each operand to its kind.

use super::Candidate;
use super::frame::Frame;
use crate::card::{Case, Decoded, Element, Kind, Native, Opcode, Signature, Type};
use crate::verify::Rule;

/// Checks all but labels, which need to know where the other instructions start.
pub(super) fn check(
    Candidate { unit, is_library }: Candidate<'_, '_>,
    instruction: Decoded<'_>,
    frame: Frame,
) -> Result<(), Rule> {
    let Decoded { opcode, list, .. } = instruction;
    let pools = &unit.pools;
    let input = |operand, holds| frame.input(operand, holds, unit.numbers.len());
    let call = |signature: Signature| {
        let references = usize::from(signature.references());
        Rule::ArgumentCount.require(list.len() == references + usize::from(signature.numbers()))?;
        for (position, &argument) in list.iter().enumerate() {
            input(argument, if position < references { Type::Reference } else { Type::Number })?;
        }
        Ok(signature.result())
    };

    // A value may come before the field or the method that gives it its type, so it is judged last.
    let (mut value, mut holds) = (None, frame.result);
    let mut names_class = true;
    for (kind, operand) in instruction.operands() {
        let (byte, place) = (operand as u8, operand as usize);
        match kind {
            Kind::Number => input(byte, Type::Number)?,
            Kind::Int => input(byte, Type::Int)?,
            Kind::Reference => input(byte, Type::Reference)?,
            Kind::ToNumber => frame.output(byte, Type::Number)?,
            Kind::ToInt => frame.output(byte, Type::Int)?,
            Kind::ToReference => frame.output(byte, Type::Reference)?,
            Kind::Value | Kind::ToValue => value = Some((kind, byte)),
            Kind::Element => {
                names_class = Element::from_byte(byte).ok_or(Rule::Types)? == Element::Reference;
                Rule::Types.require(!(names_class && opcode == Opcode::NewArray))?;
            }
            Kind::Class => Rule::Pool.require(!names_class || place < pools.classes.len())?,
            Kind::InstanceField | Kind::FarInstanceField => {
                holds = Type::from_bits(pooled(pools.instance_fields, place)?.kind);
            }
            Kind::StaticField | Kind::FarStaticField => {
                holds = Type::from_bits(pooled(pools.static_fields, place)?.kind);
            }
            Kind::StaticMethod | Kind::FarStaticMethod => {
                holds = call(pooled(pools.static_methods, place)?.signature)?;
            }
            Kind::VirtualMethod | Kind::FarVirtualMethod => {
                holds = call(pooled(pools.virtual_methods, place)?.signature)?;
            }
            Kind::SuperMethod => holds = call(pooled(pools.super_methods, place)?.signature)?,
            Kind::Native => Rule::Privilege.require(is_library && place < Native::ALL.len())?,
            Kind::Cases => Rule::Cases.require(list.len() % Case::SIZE == 0)?,
            Kind::Short => Rule::Fill.require(opcode != Opcode::Fill || operand >= 0)?,
            Kind::Word | Kind::Label | Kind::FarLabel | Kind::Arguments | Kind::Bytes => {}
        }
    }
    match opcode {
        Opcode::GetOwn | Opcode::PutOwn => input(0, Type::Reference)?,
        Opcode::Return => Rule::Result.require(frame.result == Type::Void)?,
        _ => {}
    }
    match value {
        Some((Kind::Value, operand)) => input(operand, holds),
        Some((_, operand)) => frame.output(operand, holds),
        None => Ok(()),
    }
}

fn pooled<Entry>(pool: &[Entry], place: usize) -> Result<&Entry, Rule> {
    pool.get(place).ok_or(Rule::Pool)
}
