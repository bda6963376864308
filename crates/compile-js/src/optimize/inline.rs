//! Puts the library's own functions in place of calls to them, where that saves room.

use mote_isa::js::Instruction::*;
use mote_isa::js::{Flags, FunctionKind};

use super::{Goal, optimize};
use crate::ir::{Action, Code, Instruction, Label, Register, Step};
use crate::{Error, Map};

/// A frame may grow to this many registers. A larger one costs RAM, and bits in every operand.
const ROOMY_FRAME: u8 = 8;

/// One of the library's functions, before it is optimised.
pub struct Lowered {
    pub code: Code,
    pub goal: Goal,
}

/// The top-level code is the last of the `functions`. Those that are for speed stay so.
pub fn inline_calls(functions: &mut [Lowered], called_once: &[u16]) -> Result<(), Error> {
    let Some((top_level, functions)) = functions.split_last_mut() else { return Ok(()) };
    let definitions = top_level.code.steps.windows(2).filter_map(|pair| {
        match (pair[0].instruction()?, pair[1].instruction()?) {
            (&NewClosure { to, function, .. }, &InitGlobal { global, value }) if to == value => {
                Some((global, usize::from(function)))
            }
            _ => None,
        }
    });
    let is_begun = vec![false; functions.len()];
    let mut inliner = Inliner { bindings: definitions.collect(), functions, called_once, is_begun };
    (0..inliner.functions.len()).try_for_each(|index| inliner.finish(index))
}

struct Inliner<'i> {
    functions: &'i mut [Lowered],
    /// The function that each binding holds.
    bindings: Map<u16, usize>,
    called_once: &'i [u16],
    is_begun: Vec<bool>,
}

impl Inliner<'_> {
    fn finish(&mut self, caller: usize) -> Result<(), Error> {
        let Lowered { code, goal } = &self.functions[caller];
        // A coroutine keeps its whole frame in the heap.
        if std::mem::replace(&mut self.is_begun[caller], true)
            || code.kind != FunctionKind::Plain
            || *goal == Goal::Speed
        {
            return Ok(());
        }
        for site in (0..code.steps.len()).rev() {
            let call = self.functions[caller].code.steps[site].instruction();
            let Some(&CallLibrary { binding, .. }) = call else { continue };
            let Some(&callee) = self.bindings.get(&binding) else { continue };
            self.finish(callee)?;
            let outer = &self.functions[caller].code;
            let Lowered { code: inner, goal } = &self.functions[callee];
            let is_spare = *goal == Goal::Size && self.called_once.contains(&binding);
            if inner.kind != FunctionKind::Plain
                || inner.prologue.flags != Flags::STRICT
                || !is_spare && !is_tiny(inner)?
            {
                continue;
            }
            let (merged, frame) =
                (inlined(outer, site, inner), optimized(outer)?.prologue.frame_size);
            if optimized(&merged)?.prologue.frame_size <= ROOMY_FRAME.max(frame + 1) {
                self.functions[caller].code = merged;
            }
        }
        Ok(())
    }
}

fn optimized(code: &Code) -> Result<Code, Error> {
    let mut code = code.clone();
    optimize(&mut code, Goal::Size).map(|()| code)
}

/// Whether it is one instruction and a return, and so no larger than a call.
fn is_tiny(code: &Code) -> Result<bool, Error> {
    Ok(code.steps.len() < 16 && optimized(code)?.steps.len() <= 2)
}

/// `outer`, with `inner` in place of the call at `site`.
fn inlined(outer: &Code, site: usize, inner: &Code) -> Code {
    let (mut code, call) = (outer.clone(), &outer.steps[site]);
    let Some(CallLibrary { to: result, arguments, .. }) = call.instruction() else {
        unreachable!("the site is a call")
    };
    let (first_register, first_label) = (code.registers as u32, code.labels as u32);
    code.registers += inner.registers;
    code.labels += inner.labels;
    let register =
        |it: Register| if it == Register::CALLEE { it } else { Register(it.0 + first_register) };
    let (label, end) = (|it: Label| Label(it.0 + first_label), code.new_label());

    let give = |to, from: Option<Register>| -> Instruction {
        from.map_or(LoadUndefined { to }, |from| Move { to, from })
    };
    let mut steps = vec![call.with(give(register(Register::THIS), None))];
    for position in 0..inner.prologue.parameters.into() {
        let parameter = register(Register::incoming(position));
        steps.push(call.with(give(parameter, arguments.get(position).copied())));
    }
    for mut step in inner.steps.iter().cloned() {
        step.map_inputs(register);
        step.map_output(register);
        step.target().into_iter().for_each(|target| step.set_target(label(target)));
        step.handler = step.handler.map(label).or(call.handler);
        let returned = match &mut step.action {
            Action::Label(it) | Action::Catch(it, _) => {
                *it = label(*it);
                None
            }
            Action::Run(Return { value }) => Some(Some(*value)),
            Action::Run(ReturnUndefined {}) => Some(None),
            Action::Run(_) => None,
        };
        match returned {
            Some(value) => {
                steps.extend([give(*result, value), Jump { target: end }].map(|it| call.with(it)))
            }
            None => steps.push(step),
        }
    }
    steps.push(Step { action: Action::Label(end), ..call.clone() });
    code.steps.splice(site..=site, steps);
    code
}
