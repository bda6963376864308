//! Control stays among a method's own instructions.

use mote_isa::card::{Handler, Opcode};
use mote_isa::verify::{Place, Rule};

use super::assemble::*;
use crate::verdicts::Assemble;

/// Three methods, at 0, 3 and 9. The second has two instructions, and the others one.
fn catching(ranges: &[(u16, u16, u16)]) -> Draft {
    changed(|it| {
        it.method(OWN, &[END, END]);
        it.method(OWN, &[END]);
        let handler = |&(start, end, target)| Handler { start, end, target, class: 1, register: 0 };
        it.handlers = ranges.iter().map(handler).collect();
    })
}

#[test]
fn instructions_are_known_and_end_with_their_method() {
    changed(|it| it.code[0] = Opcode::ONE_BYTE as u8).breaks(Rule::Opcode, FIRST_INSTRUCTION);
    changed(|it| it.code = vec![0xff, 0xff]).breaks(Rule::Opcode, FIRST_INSTRUCTION);
    changed(|it| it.code.truncate(2)).breaks(Rule::Overrun, FIRST_INSTRUCTION);
    Draft::of(&[(Opcode::Touch, &[R0])]).breaks(Rule::Overrun, FIRST_INSTRUCTION);
    doing(Opcode::Fill, &[R0, 0])
        .with(|it| it.code[4] = 200)
        .breaks(Rule::Overrun, FIRST_INSTRUCTION);
}

#[test]
fn jumps_and_cases_land_on_instructions() {
    type Operands = fn(i16) -> Vec<i32>;
    let jumps: [(Opcode, Operands, i16); 4] = [
        (Opcode::Jump, |label| vec![label.into()], 2),
        (Opcode::JumpFar, |label| vec![label.into()], 3),
        (Opcode::JumpIfLess, |label| vec![N2, N3, label.into()], 4),
        (Opcode::Switch, |label| switch(&[0, label]), 11),
    ];
    for (opcode, operands, size) in jumps {
        for label in -20..10 {
            let draft = changed(|it| {
                it.method(OWN, &[END, (opcode, &operands(label)), END]);
                it.method(OWN, &[END]);
            });
            match [-size - 3, -size, 0].contains(&label) {
                true => draft.passes(),
                false => {
                    draft.breaks(Rule::JumpTarget, Place::Instruction { function: 1, offset: 6 })
                }
            }
        }
    }
}

#[test]
fn a_far_jump_is_judged_across_stretches() {
    let over = |label| Draft::of(&[&[(Opcode::JumpFar, &[label][..])], &[END; 1000][..]].concat());
    over(2997).passes();
    over(2996).breaks(Rule::JumpTarget, FIRST_INSTRUCTION);
}

#[test]
fn a_switch_has_whole_cases() {
    doing(Opcode::Switch, &switch(&[])).passes();
    doing(Opcode::Switch, &switch(&[0; 63])).passes();
    doing(Opcode::Switch, &switch(&[0, 0])[..8]).breaks(Rule::Cases, FIRST_INSTRUCTION);
}

#[test]
fn handlers_lie_on_one_method_s_instructions() {
    catching(&[(0, 3, 0), (6, 9, 3), (3, 9, 6), (9, 12, 9)]).passes();
    for (start, end) in [(3, 3), (6, 3), (4, 9), (3, 8), (3, 12), (9, 13), (12, 15)] {
        catching(&[(start, end, 3)]).breaks(Rule::TryRange, Place::Handler(0));
    }
    for target in [0, 4, 9] {
        catching(&[(3, 9, target)]).breaks(Rule::CatchTarget, Place::Handler(0));
    }
    catching(&[(9, 12, 9), (0, 3, 0)]).breaks(Rule::TryRange, Place::Handler(1));
    catching(&[(0, 3, 0)])
        .with(|it| it.handlers[0].class = 2)
        .breaks(Rule::Pool, Place::Handler(0));
}
