//! The rules for instructions, from both sides: the nearest that keeps each, and one that breaks only it.

use mote_isa::beam::Opcode::{self, *};
use mote_isa::beam::{Constant, Function, Native, Register, Segment, SegmentKind, Size};
use mote_isa::beam::{Source, Types, atom};
use mote_isa::verify::{Place, Rule};
use mote_package::Key;

use super::assemble::{Draft, OWN, REGISTERS, RETURN, SLOTS};
use crate::verdicts::Assemble;

const LAST_X: i32 = REGISTERS as i32 - 1;
const Y0: i32 = Register::FIRST_Y as i32;
const LAST_Y: i32 = Y0 + SLOTS as i32 - 1;
const ESCAPE: i32 = Source::ESCAPE as i32;
const POOLED: i32 = Key::FIRST_POOLED.0 as i32;
const CONSTANT: i32 = Constant::FIRST_POOLED as i32;

/// So many bytes into the function under test.
fn at(offset: u32) -> Place {
    Place::Instruction { function: OWN, offset: Draft::least().functions[OWN].offset + offset }
}

fn instruction(opcode: Opcode, operands: &[i32]) -> Draft {
    Draft::of(&[(opcode, operands), RETURN, RETURN])
}

#[track_caller]
fn limit(opcode: Opcode, good: &[i32], bad: &[i32], rule: Rule) {
    instruction(opcode, good).passes();
    instruction(opcode, bad).breaks(rule, at(0));
}

/// The operands before a list, a segment, and what follows that.
fn with_segment(before: &[i32], kind: SegmentKind, size: Size, after: &[i32]) -> Vec<i32> {
    let mut bytes = Vec::new();
    Segment { kind, is_little: false, is_signed: false, size }.write(&mut bytes);
    [before, &bytes.into_iter().map(i32::from).collect::<Vec<_>>(), after].concat()
}

#[test]
fn opcodes_are_known() {
    let draft = Draft::least().with(|it| it.code.extend([Opcode::ONE_BYTE as u8, 0]));
    draft.breaks(Rule::Opcode, at(2));
}

#[test]
fn code_stays_in_its_function() {
    Draft::of(&[(Accept, &[])]).breaks(Rule::Overrun, at(0));
    Draft::least().with(|it| _ = it.code.pop()).breaks(Rule::Overrun, at(0));
    Draft::least().with(|it| it.code.extend([Tuple as u8, 0, 200])).breaks(Rule::Overrun, at(2));
}

#[test]
fn registers_are_in_the_frame() {
    limit(Move, &[LAST_X, 0], &[LAST_X + 1, 0], Rule::Register);
    limit(Move, &[0, LAST_Y], &[0, LAST_Y + 1], Rule::Register);
    limit(MoveFar, &[LAST_X, 0], &[LAST_X + 1, 0], Rule::Register);
    let last_far = i32::from(Register::FIRST_FAR_Y + SLOTS) - 1;
    limit(MoveFar, &[0, last_far], &[0, last_far + 1], Rule::Register);
    limit(Tuple, &[0, 0, LAST_Y], &[0, 0, LAST_Y + 1], Rule::Register);

    let deep = |from| instruction(Move, &[0, from]).with(|it| it.functions[OWN].slots = 500);
    deep(ESCAPE - 1).passes();
    deep(ESCAPE).breaks(Rule::Register, at(0));
}

#[test]
fn no_more_is_pushed_or_popped_than_the_frame_has() {
    for opcode in [Allocate, Free, Return] {
        limit(opcode, &[SLOTS.into()], &[i32::from(SLOTS) + 1], Rule::Slots);
    }
}

#[test]
fn operands_name_what_there_is() {
    let known = atom::WELL_KNOWN.len() as i32;
    limit(Refuse, &[known - 1], &[known], Rule::Key);
    limit(Refuse, &[POOLED], &[POOLED + 1], Rule::Key);
    limit(Load, &[0, POOLED], &[0, POOLED + 1], Rule::Key);
    limit(Load, &[0, CONSTANT], &[0, CONSTANT + 1], Rule::Constant);
    limit(Tuple, &[0, ESCAPE, 0, 0x80], &[0, ESCAPE, 1, 0x80], Rule::Constant);
    limit(Call, &[OWN as i32], &[OWN as i32 + 1], Rule::Function);
    let all = Types::all().bits().into();
    limit(IsType, &[0, all, 0], &[0, all + 1, 0], Rule::Types);
    limit(CallNative, &[0, Native::Myself as i32], &[0, Native::ALL.len() as i32], Rule::Native);
}

#[test]
fn calls_have_the_right_number_of_arguments() {
    let (abs, own) = (Native::Abs as i32, OWN as i32);
    limit(CallNative, &[0, abs, ESCAPE, 0, 0], &[0, abs, 0, 0], Rule::Arguments);
    limit(CallKeeping, &[0, own, 0, 1], &[0, own, 0], Rule::Arguments);
    limit(Fun, &[0, own, 0, 1], &[0, own, 0, 1, 2], Rule::Arguments);
    let most = Function::MOST_ARITY.into();
    limit(CallFun, &[0, most], &[0, most + 1], Rule::Arity);
    limit(TailCallFun, &[0, most, 0], &[0, most + 1, 0], Rule::Arity);
}

#[test]
fn lists_are_whole() {
    limit(Tuple, &[0, ESCAPE, 0, 0], &[0, ESCAPE, 0], Rule::List);
    limit(MapPut, &[0, 0, 1, 2], &[0, 0, 1, 2, 3], Rule::List);
    limit(MapUpdate, &[0, 0, 1, 2], &[0, 0, 1], Rule::List);
    limit(SelectInt, &[0, 7, 0, 0, 0], &[0, 7, 0, 0], Rule::List);
}

#[test]
fn cases_ascend() {
    limit(SelectInt, &[0, 7, 0, 0, 0, 8, 0, 2, 0], &[0, 7, 0, 0, 0, 7, 0, 2, 0], Rule::CaseOrder);
    limit(SelectAtom, &[0, 0, 0x10, 0, 0], &[0, 1, 0x10, 0, 0], Rule::Key);
}

#[test]
fn segments_are_well_formed() {
    use SegmentKind::{Integer, Skip};
    let (byte, sized) = (Size::Fixed(8), |it: i32| Size::Variable { register: it as u8, unit: 1 });
    let build = |kind, size, source: &[i32]| with_segment(&[0], kind, size, source);
    let good = build(Integer, sized(LAST_X), &[0]);
    limit(Build, &good, &build(Integer, sized(LAST_X + 1), &[0]), Rule::Register);
    limit(Build, &good, &build(Integer, byte, &[LAST_X + 1]), Rule::Register);
    limit(Build, &good, &build(Integer, byte, &[]), Rule::List);
    limit(Build, &good, &build(Skip, byte, &[0]), Rule::List);
    limit(Build, &good, &[0, 7, 8, 0, 0], Rule::List);
    limit(Append, &good, &[0], Rule::List);

    let take = |size, rest: &[i32]| with_segment(&[0, 0, 0], Skip, size, rest);
    limit(Take, &take(byte, &[]), &take(byte, &[0]), Rule::List);
    limit(Take, &take(byte, &[]), &[0, 0, 0], Rule::List);
    limit(Take, &take(sized(LAST_Y), &[]), &take(sized(LAST_Y + 1), &[]), Rule::Register);
    limit(TakeUnsigned, &[0, 0, 24, 0], &[0, 0, 25, 0], Rule::Width);
}

#[test]
fn a_handler_is_kept_on_the_stack() {
    limit(Try, &[Y0, 0], &[0, 0], Rule::TrySlot);
}

#[test]
fn every_jump_lands_on_an_instruction_of_its_function() {
    // After each come two instructions of two bytes.
    for bad in [1, 3, 4] {
        limit(IsNil, &[0, 2], &[0, bad], Rule::JumpTarget);
        limit(Try, &[Y0, 2], &[Y0, bad], Rule::JumpTarget);
        limit(OnFail, &[2], &[bad], Rule::JumpTarget);
        let cases = |label| [0, 1, 0, 0, 0, 2, 0, label, 0];
        limit(SelectArity, &cases(2), &cases(bad), Rule::JumpTarget);
    }
    limit(Jump, &[-3], &[-2], Rule::JumpTarget);
    limit(Wait, &[-3], &[-5], Rule::JumpTarget);
    limit(JumpFar, &[-5], &[i32::MIN], Rule::JumpTarget);
}

#[test]
fn a_jump_is_judged_beyond_the_scratch() {
    let far = |label| Draft::of(&[&[(IsNil, &[0, label][..])][..], &[RETURN; 200]].concat());
    far(300).passes();
    far(301).breaks(Rule::JumpTarget, at(0));
}
