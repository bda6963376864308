//! Fits the virtual registers into a frame.

use mote_isa::js::{Opcode, Prologue};

use crate::Error;
use crate::ir::{Action, Code, Instruction, MAX_LIST, Register, Step};
use crate::liveness::{Lifetime, Liveness};

const MAX_FRAME: u32 = u8::MAX as u32;
/// In a frame that is too small, this register holds a scope for the values that do not fit.
/// Those after it take such values in turn, for the one instruction that uses them.
const OVERFLOW: Register = Register(MAX_FRAME - MAX_LIST as u32 - 3);

pub fn allocate(code: &mut Code) -> Result<(), Error> {
    let liveness = Liveness::of(code);
    let unset: Vec<_> = (0..code.registers as u32)
        .map(Register)
        .filter(|&it| code.is_local(it) && liveness.is_live_on_entry(it))
        .collect();
    let mut groups = Groups::coalesce(code, liveness.lifetimes);

    let mut order: Vec<_> = groups.unplaced(code).collect();
    order.sort_by_key(|&group| groups.lifetimes[group].start());
    let (places, overflow) = match groups.place(code, &order, MAX_FRAME) {
        Some(fitted) => fitted,
        None => {
            // The shortest go first, and before them those that the engine writes as it jumps.
            let mut is_pinned = vec![false; code.registers];
            for step in &code.steps {
                if step.instruction().is_none_or(|it| it.opcode() == Opcode::Yield) {
                    step.output().into_iter().for_each(|it| is_pinned[groups.find(it)] = true);
                }
            }
            order.sort_by_cached_key(|&it| (!is_pinned[it], groups.lifetimes[it].duration()));
            groups.place(code, &order, OVERFLOW.0).expect("this limit leaves room to overflow")
        }
    };

    let entry = Step { handler: None, ..code.steps[0].clone() };
    let clears = unset.into_iter().map(|to| entry.with(Instruction::LoadUndefined { to }));
    code.steps.splice(..0, clears);
    for step in &mut code.steps {
        step.map_inputs(|input| places[groups.find(input)]);
        step.map_output(|output| places[groups.find(output)]);
    }
    code.steps.retain(|step| step.as_move().is_none_or(|(to, from)| to != from));
    if overflow > 0 {
        let too_many = |_| Error::limit("A function has at most 65535 variables in use at once");
        spill(code, &entry, u16::try_from(overflow).map_err(too_many)?);
    }

    let mut size =
        u32::from(Prologue::LEAST_FRAME_SIZE).max(code.prologue.filled_registers() as u32);
    // Every other register that is read is also written.
    for step in &code.steps {
        size = size.max(step.output().map_or(0, |output| output.0 + 1));
    }
    code.prologue.frame_size = size as u8;
    Ok(())
}

/// Sets of virtual registers that will share a place. Each is named by its lowest.
struct Groups {
    parents: Vec<Register>,
    lifetimes: Vec<Lifetime>,
}

impl Groups {
    /// Joins the two ends of each move, wherever they are never live at once.
    fn coalesce(code: &Code, lifetimes: Vec<Lifetime>) -> Self {
        let mut groups =
            Groups { parents: (0..code.registers as u32).map(Register).collect(), lifetimes };
        for (to, from) in code.steps.iter().filter_map(Step::as_move) {
            let (to, from) = (groups.find(to), groups.find(from));
            let (low, high) = (to.min(from), to.max(from));
            if low >= code.first_writable()
                && !code.is_incoming(high)
                && !groups.lifetimes[low].overlaps(&groups.lifetimes[high])
            {
                let absorbed = std::mem::take(&mut groups.lifetimes[high]);
                groups.lifetimes[low].absorb(absorbed);
                groups.parents[high] = low;
            }
        }
        groups
    }

    fn find(&mut self, mut register: Register) -> Register {
        while self.parents[register] != register {
            self.parents[register] = self.parents[self.parents[register]];
            register = self.parents[register];
        }
        register
    }

    fn unplaced(&self, code: &Code) -> impl Iterator<Item = Register> {
        let all = (0..code.registers as u32).map(Register);
        all.filter(|&it| code.is_local(it) && self.lifetimes[it].start().is_some())
    }

    /// Gives each group the lowest free register below `limit`, or else a number of its own from
    /// [`MAX_FRAME`] up. Says how many got the latter, or gives up if the limit leaves no room for that.
    fn place(&self, code: &Code, order: &[Register], limit: u32) -> Option<(Vec<Register>, u32)> {
        let mut places: Vec<_> = (0..code.registers as u32).map(Register).collect();
        code.constants.iter().for_each(|&(it, operand)| places[it] = Register(operand.into()));
        let mut taken = self.lifetimes[..code.prologue.filled_registers()].to_vec();
        let mut overflow = 0;
        for &group in order {
            let lifetime = &self.lifetimes[group];
            let mut candidates = (code.first_writable().0..limit).map(Register);
            let is_free =
                |it: &Register| taken.get(it.0 as usize).is_none_or(|it| !it.overlaps(lifetime));
            if let Some(free) = candidates.find(is_free) {
                taken.resize_with(taken.len().max(free.0 as usize + 1), Lifetime::default);
                taken[free].absorb(lifetime.clone());
                places[group] = free;
            } else if limit > OVERFLOW.0 {
                return None;
            } else {
                places[group] = Register(MAX_FRAME + overflow);
                overflow += 1;
            }
        }
        Some((places, overflow))
    }
}

/// Keeps the registers that are beyond the frame in a scope.
fn spill(code: &mut Code, entry: &Step, size: u16) {
    let slot_of = |register: Register| register.0.checked_sub(MAX_FRAME).map(|slot| slot as u16);
    let scope = OVERFLOW;
    let new_scope = Instruction::NewScope { to: scope, parent: Register::CALLEE, size, holes: 0 };
    let mut steps = vec![entry.with(new_scope)];
    for mut step in std::mem::take(&mut code.steps) {
        let (handler, position) = (step.handler, step.position);
        let beside = |instruction| Step { action: Action::Run(instruction), handler, position };
        let mut scratch = scope;
        step.map_inputs(|input| {
            let Some(slot) = slot_of(input) else { return input };
            scratch.0 += 1;
            steps.push(beside(Instruction::GetScoped { to: scratch, scope, slot }));
            scratch
        });
        let (slot, value) = (step.output().and_then(slot_of), Register(scope.0 + 1));
        step.map_output(|output| if slot.is_some() { value } else { output });
        steps.push(step);
        steps.extend(slot.map(|slot| beside(Instruction::SetScoped { scope, slot, value })));
    }
    code.steps = steps;
}
