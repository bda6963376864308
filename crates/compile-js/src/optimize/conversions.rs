//! Removes conversions of values that are sure to need none.

use mote_isa::js::Instruction::*;

use crate::ir::{Action, Code, Instruction, Register, Step};
use crate::liveness::Liveness;

/// Rounds needed beyond this many mean a long chain of variables, which is not worth following.
const MAX_ROUNDS: usize = 8;

bitflags::bitflags! {
    /// What a register may hold anywhere in the function.
    #[derive(Clone, Copy, PartialEq, Eq)]
    struct Kinds: u8 {
        const INT32 = 1 << 0;
        const NUMBER = Self::INT32.bits() | 1 << 1;
        /// Any primitive but a BigInt.
        const KEY = Self::NUMBER.bits() | 1 << 2;
        const BIGINT = 1 << 3;
        const NUMERIC = Self::NUMBER.bits() | Self::BIGINT.bits();
        const PRIMITIVE = Self::KEY.bits() | Self::BIGINT.bits();
        const ANY = Self::PRIMITIVE.bits() | 1 << 4;
    }
}

/// Turns them into moves, and says whether there were any. Of `liveness`, only the entry must be current.
pub fn remove_needless(code: &mut Code, liveness: Liveness) -> bool {
    let has_conversions = code.steps.iter().any(|step| as_conversion(step).is_some());
    let Some(kinds) = has_conversions.then(|| infer(code, &liveness)).flatten() else {
        return false;
    };
    let mut has_changed = false;
    for index in 0..code.steps.len() {
        let Some((to, from, unchanged)) = as_conversion(&code.steps[index]) else { continue };
        // The instructions that read and write a property take a BigInt for a key, but helpers do not.
        let is_skipped = unchanged == Kinds::KEY
            && Kinds::PRIMITIVE.contains(kinds[from])
            && skip_early_read(&mut code.steps[..index], from);
        if is_skipped || unchanged.contains(kinds[from]) {
            code.steps[index].action = Action::Run(Move { to, from });
            has_changed = true;
        }
    }
    delay_counting(code, &kinds);
    has_changed
}

/// `object[key] += value` reads early from a nullish object, only so as to throw before converting.
fn skip_early_read(before: &mut [Step], key: Register) -> bool {
    if let [.., guard, read, throw, end] = before
        && let Some(&JumpUnlessNullish { value, target }) = guard.instruction()
        && let Some(&Throw { value: to }) = throw.instruction()
        && read.instruction() == Some(&GetKeyed { to, object: value, key })
        && end.label() == Some(target)
    {
        guard.action = Action::Run(Jump { target });
        return true;
    }
    false
}

/// The output, the input, and the kind of input that comes out as it went in.
fn as_conversion(step: &Step) -> Option<(Register, Register, Kinds)> {
    match *step.instruction()? {
        BitOrInt { to, left, right: 0 } | ShiftRightInt { to, left, right: 0 } => {
            Some((to, left, Kinds::INT32))
        }
        ToNumber { to, value } => Some((to, value, Kinds::NUMBER)),
        ToNumeric { to, value } => Some((to, value, Kinds::NUMERIC)),
        ToKey { to, value } => Some((to, value, Kinds::KEY)),
        _ => None,
    }
}

fn infer(code: &Code, liveness: &Liveness) -> Option<Vec<Kinds>> {
    let on_entry = |register| match register {
        _ if code.is_incoming(register) => Kinds::ANY,
        _ if liveness.is_live_on_entry(register) => Kinds::KEY,
        _ => Kinds::INT32,
    };
    let mut kinds: Vec<_> = (0..code.registers as u32).map(Register).map(on_entry).collect();
    for _ in 0..MAX_ROUNDS {
        let mut has_changed = false;
        for step in &code.steps {
            let Some(output) = step.output() else { continue };
            let kind = step.instruction().map_or(Kinds::ANY, |it| result(it, &kinds));
            has_changed |= !kinds[output].contains(kind);
            kinds[output] |= kind;
        }
        if !has_changed {
            return Some(kinds);
        }
    }
    None
}

fn result(instruction: &Instruction, kinds: &[Kinds]) -> Kinds {
    let kind = |register: Register| kinds[register.0 as usize];
    // An operator throws unless both of its operands are BigInts, or neither is.
    let bigint = |left, right| kind(left) & kind(right) & Kinds::BIGINT;
    let text =
        |register| if Kinds::NUMERIC.contains(kind(register)) { Kinds::NUMBER } else { Kinds::KEY };
    match *instruction {
        Move { from, .. } => kind(from),
        LoadInt { .. } | LoadWideInt { .. } => Kinds::INT32,
        BitAndInt { .. } | BitOrInt { .. } | ShiftLeftInt { .. } | ShiftRightInt { .. } => {
            Kinds::INT32
        }
        BitNot { value, .. } => Kinds::INT32 | bigint(value, value),
        BitAnd { left, right, .. }
        | BitOr { left, right, .. }
        | BitXor { left, right, .. }
        | ShiftLeft { left, right, .. }
        | ShiftRight { left, right, .. } => Kinds::INT32 | bigint(left, right),
        LoadNumber { .. } | ToNumber { .. } | SubtractInt { .. } | MultiplyInt { .. } => {
            Kinds::NUMBER
        }
        ShiftRightUnsigned { .. } | ShiftRightUnsignedInt { .. } => Kinds::NUMBER,
        ToNumeric { value, .. }
        | Negate { value, .. }
        | Increment { value, .. }
        | Decrement { value, .. } => Kinds::NUMBER | bigint(value, value),
        Subtract { left, right, .. }
        | Multiply { left, right, .. }
        | Divide { left, right, .. }
        | Remainder { left, right, .. }
        | Power { left, right, .. } => Kinds::NUMBER | bigint(left, right),
        Add { left, right, .. } => text(left) | text(right) | bigint(left, right),
        AddInt { left, .. } => text(left),
        LoadBigInt { .. } => Kinds::BIGINT,
        LoadKey { .. } | LoadUndefined { .. } | ToString { .. } | ToKey { .. } => Kinds::KEY,
        _ => Kinds::ANY,
    }
}

/// Counts on only after the old value has been used, so that `list[i++]` needs no copy of `i`.
fn delay_counting(code: &mut Code, kinds: &[Kinds]) {
    const REACH: usize = 12;
    for index in 1..code.steps.len() {
        let Some((old, counter)) = code.steps[index - 1].as_move() else { continue };
        let step = &code.steps[index];
        let Some(&(Increment { to, value } | Decrement { to, value })) = step.instruction() else {
            continue;
        };
        if (to, value) != (counter, old)
            || !Kinds::NUMERIC.contains(kinds[old.0 as usize])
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
