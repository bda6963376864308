//! Each operand is held to its kind, so that no number becomes a reference, nor the reverse.

use mote_isa::card::{Element, Handler, Kind, Opcode, Signature, Source, Type};
use mote_isa::verify::{Place, Rule, VerifyError, verify};

use super::assemble::*;
use crate::verdicts::Assemble;

/// What should be said of an operand in the usual frame. This is the specification, case by case.
fn expected(holds: Type, is_written: bool, operand: u8) -> Option<Rule> {
    match (holds, Source::from_byte(operand)) {
        (Type::Void, _) => Some(Rule::NoResult),
        (_, Source::Register(5..)) | (Type::Int, Source::Register(4)) => Some(Rule::Register),
        (Type::Reference, Source::Register(2..)) => Some(Rule::NumberAsReference),
        (Type::Number | Type::Int, Source::Register(..2)) => Some(Rule::ReferenceAsNumber),
        (_, Source::Register(_)) => None,
        _ if is_written => Some(Rule::ConstantWritten),
        (_, Source::Small(0)) => None,
        (Type::Reference, _) => Some(Rule::NumberAsReference),
        (_, Source::Pooled(1..)) => Some(Rule::Pool),
        _ => None,
    }
}

/// What an operand holds and whether it is written, if it is a register or a constant.
fn role(kind: Kind, value: Type) -> Option<(Type, bool)> {
    Some(match kind {
        Kind::Number => (Type::Number, false),
        Kind::Int => (Type::Int, false),
        Kind::Reference => (Type::Reference, false),
        Kind::Value => (value, false),
        Kind::ToNumber => (Type::Number, true),
        Kind::ToInt => (Type::Int, true),
        Kind::ToReference => (Type::Reference, true),
        Kind::ToValue => (value, true),
        _ => return None,
    })
}

fn is_pooled_member(kind: Kind) -> bool {
    let name = format!("{kind:?}");
    name.ends_with("Field") || name.ends_with("Method")
}

/// Operands that pass, each with its role. Any field or callee has the type `TYPES[place]`.
fn sound_operands(opcode: Opcode, place: usize) -> Vec<(i32, Option<(Type, bool)>)> {
    let operand = |kind| match role(kind, TYPES[place]) {
        Some(role) => vec![(if role.0 == Type::Reference { R1 } else { N2 }, Some(role))],
        None if kind == Kind::Arguments => {
            vec![(R0, Some((Type::Reference, false))), (N2, Some((Type::Number, false)))]
        }
        None if matches!(kind, Kind::Cases | Kind::Bytes) => vec![],
        None => vec![(if is_pooled_member(kind) { place as i32 } else { 0 }, None)],
    };
    opcode.kinds().flat_map(operand).collect()
}

fn broken_rule(draft: &Draft) -> Option<Rule> {
    match verify(&draft.bytes(), &mut []) {
        Ok(_) => None,
        Err(VerifyError::Broken(rule, FIRST_INSTRUCTION)) => Some(rule),
        Err(other) => panic!("{other}"),
    }
}

/// Every register of the frame, and both sides of each edge in an operand's byte.
fn edges() -> impl Iterator<Item = u8> {
    let constants = [-1, 0, 1, 62].map(small).into_iter().chain([0, 1, 47].map(pooled));
    (0..=5).chain([Source::REGISTERS - 1]).chain(constants.map(|it| it as u8))
}

#[test]
fn every_operand_of_every_instruction_is_held_to_its_kind() {
    for &opcode in Opcode::ALL.iter().filter(|&&it| it != Opcode::Native) {
        for (place, &value) in TYPES.iter().enumerate() {
            let (sound, roles): (Vec<_>, Vec<_>) =
                sound_operands(opcode, place).into_iter().unzip();
            // Only a `ReturnValue` may take its type from the method's own result.
            let result = if opcode == Opcode::ReturnValue { value } else { Type::Void };
            doing(opcode, &sound).giving(result).passes();
            for (position, role) in roles.into_iter().enumerate() {
                let Some((holds, is_written)) = role else { continue };
                for operand in edges() {
                    let mut operands = sound.clone();
                    operands[position] = operand.into();
                    let verdict = broken_rule(&doing(opcode, &operands).giving(result));
                    let expected = expected(holds, is_written, operand);
                    assert_eq!(verdict, expected, "{opcode:?} {operands:?}");
                }
            }
        }
    }
}

#[test]
fn a_number_never_becomes_a_reference() {
    let attempts: Code<'_> = &[
        (Opcode::MoveReference, &[R0, N2]),
        (Opcode::MoveReference, &[R0, small(1)]),
        (Opcode::MoveReference, &[R0, pooled(0)]),
        (Opcode::GetElement, &[N2, N3, small(0)]),
        (Opcode::PutReferenceElement, &[R0, N2, N3]),
        (Opcode::PutField, &[R0, 2, N2]),
        (Opcode::PutStatic, &[2, small(5)]),
        (Opcode::CallStatic, &[VOID, N2, N2]),
        (Opcode::Throw, &[N2]),
    ];
    for &(opcode, operands) in attempts {
        doing(opcode, operands).breaks(Rule::NumberAsReference, FIRST_INSTRUCTION);
    }
    let returning = doing(Opcode::ReturnValue, &[N2]).giving(Type::Reference);
    returning.breaks(Rule::NumberAsReference, FIRST_INSTRUCTION);
}

#[test]
fn a_reference_register_never_takes_or_gives_a_number() {
    let attempts: Code<'_> = &[
        (Opcode::Load, &[R0, 1234]),
        (Opcode::Move, &[N2, R0]),
        (Opcode::Increase, &[R0, small(1)]),
        (Opcode::GetField, &[R1, R0, 0]),
        (Opcode::PutOwn, &[0, R0]),
        (Opcode::CallVirtual, &[VOID, R0, R1]),
        (Opcode::CallSuperInto, &[R0, 0, R0, N2]),
        // These would straddle the line.
        (Opcode::LoadInt, &[R1, 7]),
        (Opcode::Saturate, &[N4, R1]),
    ];
    for &(opcode, operands) in attempts {
        doing(opcode, operands).breaks(Rule::ReferenceAsNumber, FIRST_INSTRUCTION);
    }
    let returning = doing(Opcode::ReturnValue, &[R0]).giving(Type::Number);
    returning.breaks(Rule::ReferenceAsNumber, FIRST_INSTRUCTION);
}

#[test]
fn an_int_s_high_half_never_reaches_the_next_frame_or_the_constants() {
    doing(Opcode::LoadInt, &[N3, 7]).passes();
    doing(Opcode::LoadInt, &[N4, 7]).breaks(Rule::Register, FIRST_INSTRUCTION);
    let largest = |first: u8| {
        doing(Opcode::MoveInt, &[N2, first.into()])
            .with(|it| it.methods[0].numbers = Source::REGISTERS - 2)
    };
    largest(Source::REGISTERS - 2).passes();
    largest(Source::REGISTERS - 1).breaks(Rule::Register, FIRST_INSTRUCTION);
}

#[test]
fn a_handler_puts_its_exception_in_a_reference() {
    for register in edges() {
        let handler = Handler { start: 0, end: 3, target: 0, class: 1, register };
        let draft = changed(|it| it.handlers.push(handler));
        match expected(Type::Reference, true, register) {
            Some(rule) => draft.breaks(rule, Place::Handler(0)),
            None => draft.passes(),
        }
    }
}

#[test]
fn own_fields_need_a_reference_in_register_zero() {
    for (opcode, operands) in [(Opcode::GetOwn, [0, 0]), (Opcode::PutOwn, [0, 0])] {
        let draft = doing(opcode, &operands).with(|it| {
            it.methods[0].references = 0;
            it.methods[0].signature = INITIALISER;
        });
        draft.breaks(Rule::NumberAsReference, FIRST_INSTRUCTION);
    }
}

#[test]
fn results_are_neither_made_up_nor_left_out() {
    for &opcode in Opcode::ALL.iter().filter(|it| it.name().contains("Into")) {
        doing(opcode, &[N2, VOID, R0, N2]).breaks(Rule::NoResult, FIRST_INSTRUCTION);
    }
    for operand in [R0, N2, small(0)] {
        doing(Opcode::ReturnValue, &[operand]).breaks(Rule::NoResult, FIRST_INSTRUCTION);
    }
    for result in TYPES {
        doing(Opcode::Return, &[]).giving(result).breaks(Rule::Result, FIRST_INSTRUCTION);
    }
}

#[test]
fn a_call_has_an_argument_for_each_parameter() {
    for opcode in [Opcode::CallStatic, Opcode::CallVirtual, Opcode::CallSuper] {
        doing(opcode, &[VOID, R0, N2]).passes();
        doing(opcode, &[VOID, R0]).breaks(Rule::ArgumentCount, FIRST_INSTRUCTION);
        doing(opcode, &[VOID, R0, N2, N2]).breaks(Rule::ArgumentCount, FIRST_INSTRUCTION);
    }
    let most = usize::from(Signature::MOST);
    let longest = doing(Opcode::CallStatic, &[vec![0], vec![R1; most], vec![N4; most]].concat());
    let signature = Signature::new(Signature::MOST, Signature::MOST, Type::Void);
    longest.with(|it| it.static_methods[0].signature = signature).passes();
}

#[test]
fn indices_stay_in_their_pools() {
    for &opcode in Opcode::ALL {
        let Some(position) = opcode.kinds().position(is_pooled_member) else { continue };
        let mut operands = Vec::from_iter(sound_operands(opcode, 0).iter().map(|it| it.0));
        operands[position] = if opcode.name().starts_with("Call") { VOID + 1 } else { 3 };
        doing(opcode, &operands).breaks(Rule::Pool, FIRST_INSTRUCTION);
    }
    doing(Opcode::New, &[R0, 1]).passes();
    doing(Opcode::New, &[R0, 2]).breaks(Rule::Pool, FIRST_INSTRUCTION);

    // A far index is not cut down to its low byte.
    let far = doing(Opcode::GetStaticFar, &[N2, 256]);
    far.breaks(Rule::Pool, FIRST_INSTRUCTION);
    let with_last =
        |like: usize| far.clone().with(|it| it.static_fields.resize(257, it.static_fields[like]));
    with_last(0).passes();
    with_last(2).breaks(Rule::NumberAsReference, FIRST_INSTRUCTION);
}

#[test]
fn arrays_have_known_elements() {
    let [int, reference] = [Element::Int, Element::Reference].map(|it| it as i32);
    doing(Opcode::NewArray, &[R0, N2, int]).passes();
    doing(Opcode::NewArray, &[R0, N2, reference]).breaks(Rule::Types, FIRST_INSTRUCTION);
    doing(Opcode::CastToArray, &[R0, reference + 1, 0]).breaks(Rule::Types, FIRST_INSTRUCTION);
    doing(Opcode::CastToArray, &[R0, reference, 1]).passes();
    doing(Opcode::CastToArray, &[R0, reference, 2]).breaks(Rule::Pool, FIRST_INSTRUCTION);
    doing(Opcode::CastToArray, &[R0, int, 2]).passes();

    doing(Opcode::Fill, &[R0, 0, 1, 2, 3]).passes();
    doing(Opcode::Fill, &[R0, -1, 1, 2, 3]).breaks(Rule::Fill, FIRST_INSTRUCTION);
    doing(Opcode::Load, &[N2, -1]).passes();
}
