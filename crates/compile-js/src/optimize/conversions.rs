//! Removes conversions of values that are sure to need none.

use mote_isa::js::Instruction::*;

use crate::ir::{Action, Code, Instruction, Register, Step};
use crate::liveness::Liveness;

/// Rounds needed beyond this many mean a long chain of variables, which is not worth following.
const MAX_ROUNDS: usize = 8;

/// What a register may hold anywhere in the function. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Int32,
    Number,
    Primitive,
    Any,
}

/// Turns them into moves, and says whether there were any.
pub fn remove_needless(code: &mut Code) -> bool {
    let has_conversions = code.steps.iter().any(|step| as_conversion(step).is_some());
    let Some(kinds) = has_conversions.then(|| infer(code)).flatten() else { return false };
    let mut has_changed = false;
    for index in 0..code.steps.len() {
        if let Some((to, from, kind)) = as_conversion(&code.steps[index])
            && kinds[from] <= kind
        {
            code.steps[index].action = Action::Run(Move { to, from });
            skip_early_read(&mut code.steps[..index], from);
            has_changed = true;
        }
    }
    delay_counting(code, &kinds);
    has_changed
}

/// `object[key] += value` reads early from a nullish object, only so as to throw before converting.
fn skip_early_read(before: &mut [Step], key: Register) {
    if let [.., guard, read, throw, end] = before
        && let Some(&JumpUnlessNullish { value, target }) = guard.instruction()
        && let Some(&Throw { value: to }) = throw.instruction()
        && read.instruction() == Some(&GetKeyed { to, object: value, key })
        && end.label() == Some(target)
    {
        guard.action = Action::Run(Jump { target });
    }
}

/// The output, the input, and the kind of input that comes out as it went in.
fn as_conversion(step: &Step) -> Option<(Register, Register, Kind)> {
    match *step.instruction()? {
        BitOrInt { to, left, right: 0 } | ShiftRightInt { to, left, right: 0 } => {
            Some((to, left, Kind::Int32))
        }
        ToNumber { to, value } | ToNumeric { to, value } => Some((to, value, Kind::Number)),
        ToKey { to, value } => Some((to, value, Kind::Primitive)),
        _ => None,
    }
}

fn infer(code: &Code) -> Option<Vec<Kind>> {
    let liveness = Liveness::of(code);
    let on_entry = |register| match register {
        _ if code.is_incoming(register) => Kind::Any,
        _ if liveness.is_live_on_entry(register) => Kind::Primitive,
        _ => Kind::Int32,
    };
    let mut kinds: Vec<_> = (0..code.registers as u32).map(Register).map(on_entry).collect();
    for _ in 0..MAX_ROUNDS {
        let mut has_changed = false;
        for step in &code.steps {
            let Some(output) = step.output() else { continue };
            let kind = step.instruction().map_or(Kind::Any, |it| result(it, &kinds));
            has_changed |= kind > kinds[output];
            kinds[output] = kinds[output].max(kind);
        }
        if !has_changed {
            return Some(kinds);
        }
    }
    None
}

/// Counts on there being no BigInts.
fn result(instruction: &Instruction, kinds: &[Kind]) -> Kind {
    let kind = |register: Register| kinds[register.0 as usize];
    match *instruction {
        Move { from, .. } => kind(from),
        LoadInt { .. } | LoadWideInt { .. } | BitNot { .. } => Kind::Int32,
        BitAnd { .. } | BitOr { .. } | BitXor { .. } | ShiftLeft { .. } | ShiftRight { .. } => {
            Kind::Int32
        }
        BitAndInt { .. } | BitOrInt { .. } | ShiftLeftInt { .. } | ShiftRightInt { .. } => {
            Kind::Int32
        }
        LoadNumber { .. } | ToNumber { .. } | ToNumeric { .. } | Negate { .. } => Kind::Number,
        Subtract { .. } | Multiply { .. } | Divide { .. } | Remainder { .. } | Power { .. } => {
            Kind::Number
        }
        SubtractInt { .. } | MultiplyInt { .. } | Increment { .. } | Decrement { .. } => {
            Kind::Number
        }
        ShiftRightUnsigned { .. } | ShiftRightUnsignedInt { .. } => Kind::Number,
        Add { left, right, .. } => kind(left).max(kind(right)).clamp(Kind::Number, Kind::Primitive),
        AddInt { left, .. } => kind(left).clamp(Kind::Number, Kind::Primitive),
        LoadKey { .. } | LoadUndefined { .. } | ToString { .. } | ToKey { .. } => Kind::Primitive,
        _ => Kind::Any,
    }
}

/// Counts on only after the old value has been used, so that `list[i++]` needs no copy of `i`.
fn delay_counting(code: &mut Code, kinds: &[Kind]) {
    const REACH: usize = 12;
    for index in 1..code.steps.len() {
        let Some((old, counter)) = code.steps[index - 1].as_move() else { continue };
        let step = &code.steps[index];
        let Some(&(Increment { to, value } | Decrement { to, value })) = step.instruction() else {
            continue;
        };
        if (to, value) != (counter, old)
            || kinds[old.0 as usize] > Kind::Number
            || step.handler.is_some()
        {
            continue;
        }
        let can_pass = |step: &&Step| {
            let is_straight =
                step.instruction().is_some() && step.continues() && step.target().is_none();
            let is_apart =
                !step.reads(counter) && step.output().is_none_or(|it| it != counter && it != old);
            is_straight && is_apart && step.handler.is_none()
        };
        let passable = code.steps[index + 1..].iter().take(REACH).take_while(can_pass);
        if let Some((distance, _)) = passable.enumerate().filter(|(_, it)| it.reads(old)).last() {
            code.steps[index..=index + 1 + distance].rotate_left(1);
        }
    }
}
