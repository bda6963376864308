//! Joins neighbouring instructions, and picks short forms.

use mote_isa::beam::{Instruction as I, Register};

use crate::ir::{Body, FunctionId, Instruction, Item, Op};
use crate::term::Term;

/// Joins each instruction with those before it, for as long as `join` gives one for the last two.
fn fold(body: &mut Body, join: impl Fn(&Instruction, &Instruction) -> Option<Instruction>) {
    for mut item in std::mem::take(&mut body.items) {
        while let (Some(Item::Op(first)), Item::Op(second)) = (body.items.last(), &mut item)
            && let Some(joined) = join(&first.instruction, &second.instruction)
        {
            second.instruction = joined;
            body.items.pop();
        }
        body.items.push(item);
    }
}

/// Has the instruction that leaves a function pop its frame.
pub fn exits(body: &mut Body) {
    fold(body, |first, second| {
        Some(match (first, second) {
            (I::Free { slots }, I::Free { slots: more }) => {
                I::Free { slots: slots.checked_add(*more)? }
            }
            (I::Free { slots }, I::Return { slots: more }) => {
                I::Return { slots: slots.checked_add(*more)? }
            }
            (I::Free { slots }, &I::TailCall { slots: more, function }) => {
                I::TailCall { slots: slots.checked_add(more)?, function }
            }
            // What is about to be popped need not be cleared.
            (
                I::Load { to: Register::Y(y), .. },
                I::Free { slots } | I::Return { slots } | I::TailCall { slots, .. },
            ) if *y < u16::from(*slots) => second.clone(),
            _ => return None,
        })
    });
}

pub fn pairs(body: &mut Body) {
    fold(body, |first, second| match (first, second) {
        (&I::Move { to: Register::X(0), from: value }, &I::Return { slots }) => {
            Some(I::ReturnValue { value, slots })
        }
        (&I::Head { to: head, list }, &I::Tail { to: tail, list: same }) if head != list => {
            (list == same && head != tail).then_some(I::Split { head, tail, list })
        }
        (&I::Tail { to: tail, list }, &I::Head { to: head, list: same }) if tail != list => {
            (list == same && head != tail).then_some(I::Split { head, tail, list })
        }
        (&I::IsPair { value, or }, &I::Split { head, tail, list }) if value == list => {
            Some(I::SplitOr { head, tail, list, or })
        }
        (&I::Field { to, tuple, index }, &I::Field { to: other, tuple: same, index: next })
            if tuple == same && to != tuple && to != other =>
        {
            match i16::from(next) - i16::from(index) {
                1 => Some(I::Fields { to, next_to: other, tuple, index }),
                -1 => Some(I::Fields { to: other, next_to: to, tuple, index: next }),
                _ => None,
            }
        }
        (&I::Allocate { slots }, &I::Move { to, from }) => {
            Some(I::AllocateMove { slots, to, from })
        }
        (&I::Move { to, from }, &I::Move { to: next_to, from: next_from }) => {
            Some(I::MoveTwo { to, from, next_to, next_from })
        }
        (&I::Move { to, from }, &I::Call { function }) => Some(I::MoveCall { to, from, function }),
        (&I::Move { to, from }, &I::TailCall { slots, function }) => {
            Some(I::MoveTailCall { to, from, slots, function })
        }
        _ => None,
    });
}

pub fn short_forms(body: &mut Body, own: FunctionId) {
    let start = body.new_label();
    body.items.insert(0, Item::Label(start));
    for Op { instruction, .. } in body.ops_mut() {
        *instruction = match *instruction {
            I::Load { to, value: Term::Nil } => I::LoadNil { to },
            I::Load { to, ref value } if let Some(value) = value.as_short() => {
                I::LoadInt { to, value }
            }
            I::TailCall { slots: 0, function } if function.id == own => I::Jump { to: start },
            _ => continue,
        };
    }
}
